"""The rows of a file that are no data: units, totals, footers, and the header once more."""

import re
from collections.abc import Hashable, Iterable, Sequence

UNIT = re.compile(r"[-–—=:]*|\[\D*\]|\(\D*\)")  # blank, a dash or a rule, [kg], (text)
TOTAL = re.compile(r"(?i)(grand |sub-?)?totals?:?")
FOOTER = re.compile(r"(?i)\(?\d+ rows?(\(s\))?( affected| selected)?\)?\.?|completion time: .*")
SUMS = re.compile(rf"(?i)(.+ )?{TOTAL.pattern[4:]}|{FOOTER.pattern[4:]}")  # "1001 Total" too


def plain(name: Hashable) -> str:
    """A column's name without what people vary.

    >>> plain(" Case_ID") == plain("case id")
    True
    """
    return re.sub(r"[\s_-]", "", str(name)).casefold()


def is_units(cells: Sequence[str], names: Sequence[str], expected: Iterable[Hashable]) -> bool:
    """Whether a row has only units in the expected columns, or in all."""
    wanted = set(map(plain, expected))
    places = [at for at, name in enumerate(names) if plain(name) in wanted]
    texts = [text for at, text in enumerate(cells) if at in places or len(places) < 2]
    return len(names) > 1 and any(texts) and all(map(UNIT.fullmatch, texts))


def is_noise(cells: Sequence[str], gap: bool, last: bool) -> bool:
    """Whether a row is a database's footer, or a total: a label and numbers, last or with a gap.

    >>> [is_noise(row, True, False) for row in (["1 Total", "", "2"], ["1", "Total"])]
    [True, False]
    """
    label, *rest = [cell for cell in cells if cell] or [""]
    if not SUMS.fullmatch(label) or re.search(r"[^\W\d]|:", "".join(rest)):
        return False
    return gap or bool(FOOTER.fullmatch(label) or (last and rest and TOTAL.fullmatch(label)))
