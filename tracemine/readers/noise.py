"""The rows of a file that are no data: units, totals, footers, and the header once more."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

UNIT = re.compile(r"[-–—=:+]*|\[\D*\]|\(\D*\)")  # blank, a dash or a rule, [kg], (text)
TOTAL = re.compile(r"(?i)(grand |sub-?)?totals?:?")
FOOTER = re.compile(r"(?i)\(?\d+ rows?(\(s\))?( affected| selected)?\)?\.?|completion time: .*")
SUMS = re.compile(rf"(?i)(.+ )?{TOTAL.pattern[4:]}|{FOOTER.pattern[4:]}")  # "1001 Total" too


def plain(name: Hashable) -> str:
    """A column's name without what people vary.

    >>> plain(" Case_ID") == plain("case id")
    True
    """
    letters = "".join(unicodedata.normalize("NFC", str(name)).split())
    return letters.replace("_", "").replace("-", "").casefold()


def is_units(cells: Sequence[str], names: Sequence[str], expected: Iterable[Hashable]) -> bool:
    """Whether a row has only units in the expected columns, or in all."""
    wanted = set(map(plain, expected))
    places = [at for at, name in enumerate(names) if plain(name) in wanted]
    texts = [text for at, text in enumerate(cells) if at in places or len(places) < 2]
    return len(names) > 1 and any(texts) and all(map(UNIT.fullmatch, texts))


def sum_labels(cells: Iterable[Any]) -> set[str]:
    """Those of the cells with which a total or a footer may start."""
    texts = list(map(str, cells))
    joined = "".join(texts).lower()  # one search spares most files a match for each cell
    likely = any(word in joined for word in ("total", " row", "completion"))
    return set(filter(SUMS.fullmatch, texts if likely else ()))


def noise_rows(
    suspects: Iterable[int], filled: Any, cells: Callable[[int], list[str]], names: Sequence[str]
) -> list[int]:
    """Those of the suspects that repeat the names, or are totals or footers.

    `filled` has all the rows that are not blank, and `cells` gives a row's texts.
    """
    noise, end = [], len(filled) - 1
    for row in sorted(set(suspects), reverse=True):
        texts, last = cells(row), row == filled[end]
        if [*filter(None, texts)] == [*filter(None, names)] or _is_sum(texts, last):
            noise.append(row)
            end -= last
    return noise


def _is_sum(cells: Sequence[str], last: bool) -> bool:
    """Whether a row is a database's footer, or a total: a label and numbers, last or with a gap.

    >>> [_is_sum(row, last=False) for row in (["1 Total", "", "2"], ["1", "Total"])]
    [True, False]
    """
    label, *rest = [cell for cell in cells if cell] or [""]
    if not SUMS.fullmatch(label) or re.search(r"[^\W\d]|:", "".join(rest)):
        return False
    closing = last and rest and TOTAL.fullmatch(label)
    return bool("" in cells or closing or FOOTER.fullmatch(label))
