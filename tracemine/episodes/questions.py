"""What WinEpi's and MinEpi's steps ask, and what the usual mistakes would answer."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from tracemine.asking import MapOf, Number, Question, SetOf
from tracemine.data.ticks import Clock
from tracemine.mining.limits import reaching
from tracemine.mining.verdicts import REACHES_NOT_EXCEEDS
from tracemine.words import listing, ordered

from .forms import Interval, episode_form
from .level import Level, Search, parents, shorter
from .slides import errata
from .timeline import Episode, Occurrences, Timeline

BY_HAND = 30  # the most events, or episodes, that we ask anyone to go through
SAMPLE = 4
LONGEST = 5  # longer episodes teach nothing new

NO_OVERHANG = "It looks as if you left out the windows that hang over the ends of the sequence."
OCCURRENCES = "It looks as if you counted occurrences: count the windows that hold at least one."
TOO_LONG = "It looks as if your window is a tick too long: from s it reaches to s + w − 1."
WINDOWS = "It looks as if you counted windows: MinEpi counts minimal occurrences."
TOO_WIDE = "It looks as if you kept minimal occurrences that are too wide for the window."
NOT_MINIMAL = "It looks as if you kept occurrences that have a shorter one inside them."
NO_REPEATS = "It looks as if you never joined an episode with itself: an event may repeat."
ONE_ORDER = "It looks as if you joined as for itemsets: a serial episode's order matters."
PRUNED_EARLY = "It looks as if you pruned already: the join looks only at two sub-episodes."
PRUNED_MIDDLE = (
    "It looks as if you pruned by every sub-episode, as slide 90 says. For MinEpi the slide is "
    "wrong: only the prefix and the suffix have to be frequent."
)
NO_PRUNE = "It looks as if you skipped the prune step: leave out each event in turn, and check."
SURVIVORS = "Those are the candidates that stay; the question asks for those that go."

EPISODES = '"xy, yx" or ["xy", "yx"]'


def by_hand(timeline: Timeline) -> bool:
    return 0 < len(timeline.events) <= BY_HAND and timeline.events.clock == Clock()


def after(level: Level, whole: bool) -> str:
    """The question on the frequent level below, if both it and this one ask for everything."""
    below = level.lower[-1] if level.lower else None
    asked = below and by_hand(level.search.timeline) and below.tried <= BY_HAND
    return f"frequent {level.size - 1}" if whole and asked else ""


def named(search: Search, episodes: Collection[Episode]) -> str:
    return listing([search.name(episode) for episode in ordered(episodes)], most=len(episodes))


def joins(parallel: bool, episodes: Collection[Episode]) -> frozenset[Episode]:
    """The join of any episodes, such as a student's own answer for the level before."""
    made = {a + b[-1:] for a, b in product(episodes, repeat=2)}
    return frozenset(
        episode
        for episode in made
        if parents(episode, parallel)[1] in episodes
        and (not parallel or list(episode) == ordered(episode))
    )


def prunes(parallel: bool, episodes: Collection[Episode]) -> frozenset[Episode]:
    joined = joins(parallel, episodes)
    return frozenset(e for e in joined if any(sub not in episodes for sub in shorter(e)))


def candidates(search: Search, episodes: Collection[Episode]) -> frozenset[Episode]:
    joined = joins(search.timeline.parallel, episodes)
    return joined if search.minimal else joined - prunes(search.timeline.parallel, episodes)


def counted(search: Search, episodes: Collection[Episode]) -> dict[Episode, int]:
    return {episode: search.count(episode) for episode in ordered(episodes)}


def without_overhang(timeline: Timeline, found: Occurrences) -> int:
    """How many of the windows that lie wholly in the period hold one of these occurrences."""
    events, up_to = timeline.events, partial(timeline.windows_up_to, found)
    return max(0, up_to(events.end - timeline.window + 1) - up_to(events.start - 1))


def every_occurrence(timeline: Timeline, episode: Episode) -> dict[tuple[int, int], int]:
    """The number of ways that a serial episode occurs between each two times in one window."""
    ways = {(time, time): 1 for kind, time in timeline.events if kind == episode[0]}
    for wanted in episode[1:]:
        longer: dict[tuple[int, int], int] = {}
        for ((first, last), n), (kind, time) in product(ways.items(), list(timeline.events)):
            if kind == wanted and last < time < first + timeline.window:
                longer[first, time] = longer.get((first, time), 0) + n
        ways = longer
    return ways


def miscounts(search: Search, episodes: list[Episode]) -> dict[str, dict[Episode, int]]:
    timeline = search.timeline
    longer = replace(search, timeline=replace(timeline, window=timeline.window + 1))
    other = counted(replace(search, minimal=not search.minimal), episodes)
    every = {e: sum(every_occurrence(timeline, e).values()) for e in episodes}
    if search.minimal:
        wide = counted(replace(search, timeline=timeline.unbounded), episodes)
        slips = {WINDOWS: other, TOO_WIDE: wide, NOT_MINIMAL: every}
    else:
        inner = {e: without_overhang(timeline, timeline.occurrences(e)) for e in episodes}
        slips = {NO_OVERHANG: inner, OCCURRENCES: other if timeline.parallel else every}
        slips[f"{OCCURRENCES} Minimal occurrences are MinEpi's measure."] = other
    return slips | {TOO_LONG: counted(longer, episodes)}


def windows(timeline: Timeline) -> Question:
    events, w = timeline.events, timeline.window
    inner = max(0, timeline.windows - 2 * (w - 1))
    return Question(
        "windows all",
        f"How many windows of length {w} are there, "
        f"for events observed from {events.start} to {events.end}?",
        timeline.windows,
        Number(),
        why=f"The first starts at {events.start - w + 1} and the last at {events.end}.",
        mistakes={NO_OVERHANG: inner, TOO_LONG: timeline.windows + 1},
        given=(events.start, events.end, w),
    )


def occurrences(level: Level) -> Question:
    """About a candidate with occurrences that fit and, if there is one, that do not."""
    timeline = level.search.timeline

    def interest(episode: Episode) -> tuple[bool, bool, bool]:
        fit = level.search.count(episode)
        wide = len(timeline.unbounded.occurrences(episode).first) - fit
        return fit > 0, fit >= level.search.limits.min_count, wide > 0

    episode = max(level.episodes(range(len(level))[:BY_HAND]), key=interest)
    longer = replace(timeline, window=timeline.window + 1)
    key, wide, late = (
        frozenset(line.intervals(line.occurrences(episode)))
        for line in (timeline, timeline.unbounded, longer)
    )
    return Question(
        f"occurrences {level.size}",
        f"Which minimal occurrences of {level.search.name(episode)} "
        f"fit in a window of {timeline.window}?",
        key,
        SetOf(Interval(), Interval.example),
        why="Each is a stretch that holds the episode, and no longer does once either end is cut.",
        mistakes={
            TOO_WIDE: wide,
            NOT_MINIMAL: set(every_occurrence(timeline, episode)),
            TOO_LONG: late,
        },
        given=(list(timeline.events), episode, timeline.window),
    )


def counts(level: Level) -> Iterator[Question]:
    search, timeline, k = level.search, level.search.timeline, level.size
    if not by_hand(timeline) or k > LONGEST:
        return
    if k == 1 and not search.minimal:
        yield windows(timeline)
    if k > 1 and search.minimal:
        yield occurrences(level)
    whole = len(level) <= 16
    episodes = level.episodes(None if whole else np.argsort(-level.count, kind="stable")[:SAMPLE])
    subject = f"each candidate in C{k}" if whole else f"each of {named(search, episodes)}"
    example = max(episodes, key=search.count)
    spans = [Interval().write(span) for span in timeline.intervals(timeline.occurrences(example))]
    lead = "the minimal occurrences of {} are" if search.minimal else "{} is in the windows around"
    yield Question(
        f"count {k}",
        f"Give {subject} with its number of {search.unit}s{', even if 0' * (whole and k > 1)}.",
        counted(search, episodes),
        MapOf(episode_form(timeline, k), example='"xy: 3, yx: 1" or {"xy": 3}'),
        why=f"For one, {lead.format(search.name(example))} {listing(spans)}." if spans else "",
        mistakes=errata(search, f"count {k}") | miscounts(search, episodes),
        given=(list(timeline.events), frozenset(episodes), timeline.window),
        after=after(level, whole),
        follow=lambda earlier: counted(search, candidates(search, earlier)),
    )


def frequent(level: Level) -> Iterator[Question]:
    search, k, minimum = level.search, level.size, level.search.limits.min_count
    if k > LONGEST:
        return
    whole = len(level) <= BY_HAND and by_hand(search.timeline)
    rows = range(len(level))[: BY_HAND if whole else SAMPLE]
    known = dict(zip(level.episodes(rows), level.count[rows].tolist(), strict=True))
    sample = listing([f"{search.name(e)} (count {n:,})" for e, n in known.items()])
    yield Question(
        f"frequent {k}",
        f"Which {f'episodes of size {k}' if whole else f'of {sample}'} are frequent, "
        f"at a minimum count of {minimum:,}?",
        reaching(minimum, known),
        SetOf(episode_form(search.timeline, k), EPISODES),
        why=f"A count of {minimum:,} or more is frequent.",
        mistakes=errata(search, f"frequent {k}")
        | {REACHES_NOT_EXCEEDS: reaching(minimum + 1, known)},
        given=(known, minimum),
        after=f"count {k}" if whole and len(level) <= 16 else "",
        follow=partial(reaching, minimum),
    )


def join(joined: Level) -> Iterator[Question]:
    search, k, below = joined.search, joined.size, joined.lower[-1]
    if not joined or k > LONGEST:
        return
    parallel, whole = search.timeline.parallel, max(len(joined), len(below)) <= BY_HAND
    some = joined.episodes(range(len(joined))[:3])
    given = frozenset(
        below.episodes() if whole else (p for e in some for p in parents(e, parallel))
    )
    key = joins(parallel, given)
    mistakes = {
        PRUNED_MIDDLE if search.minimal else PRUNED_EARLY: key - prunes(parallel, given),
        NO_REPEATS: {episode for episode in key if len(set(episode)) > 1},
        ONE_ORDER: {e for e in key if list(e) == ordered(e)},
    }
    yield Question(
        f"join {k}",
        f"Which episodes of size {k} does joining {f'F{k - 1}' if whole else named(search, given)} "
        f"make{'' if search.minimal else ', before any pruning'}?",
        key,
        SetOf(episode_form(search.timeline, k), EPISODES),
        why="Two episodes join when they differ at most in their last event."
        if parallel
        else "An episode is made if it is frequent without its last event, and without its first.",
        mistakes=errata(search, f"join {k}") | mistakes,
        given=(given,),
        after=after(joined, whole),
        follow=partial(joins, parallel),
    )


def prune(joined: Level) -> Iterator[Question]:
    search, k, below = joined.search, joined.size, joined.lower[-1]
    if not joined or not 2 < k <= LONGEST:
        return
    whole = max(len(joined), len(below)) <= BY_HAND
    asked = frozenset(joined.episodes(range(len(joined))[: BY_HAND if whole else 2]))
    lacks = {e: missing for e in ordered(asked) if (missing := joined.missing(e))}
    known = frozenset(sub for e in asked for sub in shorter(e) if below.row(sub) is not None)
    reasons = [f"{search.name(e)} holds the infrequent {search.name(s)}." for e, s in lacks.items()]
    yield Question(
        f"prune {k}",
        f"Which of the joined episodes of size {k} are pruned?"
        if whole
        else f"Which of {named(search, asked)} are pruned? Frequent are {named(search, known)}.",
        frozenset(lacks),
        SetOf(episode_form(search.timeline, k), EPISODES),
        why=" ".join(reasons) or "Every sub-episode of each of them is frequent.",
        mistakes=errata(search, f"prune {k}") | {NO_PRUNE: set(), SURVIVORS: asked - set(lacks)},
        given=(asked, known),
        after=after(joined, whole),
        follow=partial(prunes, search.timeline.parallel),
    )
