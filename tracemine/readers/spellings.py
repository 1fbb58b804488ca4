"""Ids and items that were spoilt on their way into a file, or are spelt in two ways."""

import re
import warnings
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import repeat
from typing import Any

from tracemine.data.items import spelling
from tracemine.vocabulary import Vocabulary
from tracemine.words import listing

from .doubts import Doubt, Way
from .evidence import FEW, GAPS, MAYBE_GAPS, NO_IDS, mostly

ROUNDED = re.compile(r"\d([.,]\d+)?[Ee]\+\d+")
WHOLE = re.compile(r"0*(\d+?)(?:[.,]0*)?")
AS_WRITTEN = [Way("written", {"exact": True})]


def check_ids(source: str, column: str, ids: Sequence[Hashable]) -> None:
    """Refuse ids that may be two spellings of one, or one spelling of several."""
    start, keys = f"In {source}, {column!r} holds", _spellings(ids)
    for word in sorted(MAYBE_GAPS.intersection(ids)):
        if word in NO_IDS or (len(ids) > FEW and mostly(re.compile(r".*\d.*"), keys)):
            raise gap(f"{start} {word!r}, which is how a program writes a gap.", word)
    twins = len(set(map(str.lstrip, keys, repeat("0")))) < len(keys)
    if not (twins or any(map("".join(keys).__contains__, ".,+"))):
        return  # as for most files, at a tenth of the cost
    seen = dict[str, Any]()
    for one in ids:
        if ROUNDED.fullmatch(text := str(one)):
            cause = "which a spreadsheet has rounded, so several ids may have become one"
            raise Doubt(f"{start} {text!r}, {cause}. Export it again as text.", AS_WRITTEN)
        key = whole[1] if (whole := WHOLE.fullmatch(text := str(spelling(text)))) else text
        if seen.setdefault(key, one) is not one:
            cause = f"{start} both {seen[key]!r} and {one!r}. If they are one id, write them alike."
            raise Doubt(cause, AS_WRITTEN)


def check_items(source: str, items: Sequence[Any], exact: bool, remedy: str = "") -> None:
    """Refuse the text of a missing value, and warn once of items that differ only in case."""
    for word in () if exact else filter(items.__contains__, GAPS):
        raise gap(f"{source} holds {word!r}, which is how {GAPS[word]} writes a gap.", word)
    tell_twins(items, remedy or "write them alike")


def check_values(source: str, items: Iterable[Any], from_file: bool) -> None:
    """Refuse an item such as sex=NA. In a DataFrame, pandas has made gaps of those that were."""
    words = MAYBE_GAPS - {"None"} if from_file else GAPS  # None is a common answer
    for item in (item for item in items if item.value in words):
        raise gap(
            f"In {source}, {item.dimension!r} holds {item.value!r}, perhaps a gap.", item.value
        )


def gap(cause: str, word: str) -> Doubt:
    return Doubt(cause, [Way(f"a file in which {word} is a gap", {"missing": word}), *AS_WRITTEN])


def check_joined(source: str, items: Vocabulary, marks: str) -> None:
    """Refuse tea;jam beside tea and jam: a part of the file may have another separator."""
    for mark in filter("".join(map(str, items)).__contains__, marks):
        for item in map(str, items):
            if mark in item and all(x.strip() in items.code for x in item.split(mark)):
                cause = f"{item!r} looks like several items. Use one separator throughout."
                raise Doubt(f"In {source}, {cause}", AS_WRITTEN)


def _spellings(values: Iterable[Any]) -> list[str]:
    """`spelling` for many values in one call."""
    return str(spelling("\0".join(map(str, values)))).split("\0")


def tell_twins(items: Collection[Any], remedy: str) -> None:
    if len(set(map(str.strip, _spellings(items)))) == len(items):
        return
    spellings = defaultdict(list)
    for item in items:
        spellings[spelling(item)].append(item)
    if twins := [" / ".join(map(repr, names)) for names in spellings.values() if len(names) > 1]:
        message = (
            "These items differ only in case or spacing, and are kept apart: "
            f"{listing(twins, most=10)}. To merge them, {remedy}."
        )
        warnings.warn_explicit(message, UserWarning, "tracemine", 0)  # no line of code is at fault
