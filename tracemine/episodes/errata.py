"""The answers on Calders' slides 83 to 86 that differ from the definition on his slide 76."""

from typing import Any

from tracemine.data.examples.episodes import winepi_events

from .level import Search

FOLLOWS = (
    "That follows from slide 85, which is wrong: it miscounts bc, ca and cb. Count them again."
)


def _counts(text: str) -> dict[tuple[str, ...], int]:
    return {tuple(word): int(count) for word, count in map(str.split, text.split(","))}


def _episodes(text: str) -> set[tuple[str, ...]]:
    return set(map(tuple, text.split()))


ERRATA: dict[str, dict[str, Any]] = {
    "count 1": {
        "Those are the numbers on slide 83, and the slide is wrong about b and c. "
        "List the windows that hold each.": _counts("a 12, b 12, c 14")
    },
    "count 2": {
        "Those are the numbers on slide 85, and the slide is wrong about bc, ca and cb. List the "
        "windows that hold each.": _counts("aa 0, ab 6, ac 2, ba 3, bb 7, bc 3, ca 3, cb 1, cc 3")
    },
    "frequent 2": {FOLLOWS: _episodes("ab ba bb bc ca cc")},
    "join 3": {FOLLOWS: _episodes("aba abb abc bab bba bbb bbc bca bcc cab cca ccc")},
    "prune 3": {FOLLOWS: _episodes("aba abc cab")},
    "count 3": {
        "That is C3 on slide 86, and the slide is wrong: it builds on slide 85, which miscounts "
        "bc, ca and cb.": _counts("abb 2, bab 2, bba 2, bbb 2, bbc 0, bca 0, bcc 0, cca 0, ccc 0")
    },
}


def errata(search: Search, question: str) -> dict[str, Any]:
    """What the slides answer to a question, if this is their very example."""
    timeline, events = search.timeline, search.timeline.events
    settings = timeline.window, timeline.windows, timeline.parallel, search.minimal
    same = settings == (4, 21, False, False) and list(events) == list(winepi_events)
    applies = same and (search.limits.min_count == 3 or question in ("count 1", "count 2"))
    return ERRATA.get(question, {}) if applies else {}
