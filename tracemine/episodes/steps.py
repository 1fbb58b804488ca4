"""The steps of WinEpi and MinEpi: what each one says, costs and unfolds into."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from tracemine.asking import Question
from tracemine.data.arrays import Array
from tracemine.mining.verdicts import judge
from tracemine.tracing import Lazy, Step, Verdict
from tracemine.words import listing, plural

from . import questions as ask
from .level import Level, parents
from .sliding import is_empty, movement, windows_in


def named(level: Level, rows: Sequence[int] | Array) -> str:
    some = level.episodes(rows[: max(2, 12 // level.size)])
    return listing([level.search.name(episode) for episode in some], len(rows), len(some))


class Listed(Step):
    line = "start"
    level: Level

    @property
    def note(self) -> str:
        search, timeline = self.level.search, self.level.search.timeline
        least, w = search.limits.min_count, timeline.events.clock.length(timeline.window)
        needs = (
            f"have {least:,} or more minimal occurrences that fit in a window"
            if search.minimal
            else f"occur in {least:,} or more windows"
        )
        return (
            f"The first candidates are the {plural(len(self.level), 'event type')}. "
            f"To be frequent, an episode must {needs} of length {w}."
        )

    def why(self, pattern: Any) -> Verdict | None:
        search = self.level.search
        episode = search.episode(pattern)
        if unknown := [kind for kind in episode if kind not in search.timeline.events.code]:
            return Verdict("never generated", f"There is no event {unknown[0]!r} in the data.")
        if not episode:
            return Verdict("never generated", "The search starts from single events.")
        if not search.limits.allows(len(episode)):
            return Verdict("never generated", f"{search.name(episode)} is longer than max_size.")
        return None


class Counted(Step):
    line = "count"
    level: Level

    @property
    def note(self) -> str:
        search, k = self.level.search, self.level.size
        many = plural(len(self.level), "candidate")
        if not search.minimal:
            windows = plural(search.timeline.windows, "window")
            return f"One pass through all {windows} has counted C{k}: {many}."
        if k == 1:
            return f"Each event is a minimal occurrence of its type, so one scan counts C1: {many}."
        return f"The minimal occurrences of F{k - 1} have given those of C{k}: {many}."

    @property
    def costs(self) -> Mapping[str, int]:
        scans = int(self.level.size == 1 or not self.level.search.minimal)
        return {"scans": scans, "candidates counted": len(self.level)}

    def substeps(self) -> Sequence[Step]:
        level, timeline = self.level, self.level.search.timeline
        if level.search.minimal:
            return Lazy(len(level), lambda row: Bracketed(level, row))
        return Lazy(timeline.stops, lambda number: Slid(level, timeline.stop(number)))

    def questions(self) -> Iterable[Question]:
        return ask.counts(self.level)


class Slid(Step):
    line = "slide"
    level: Level
    starts: range  # of the windows at this stop

    @cached_property
    def held(self) -> Array:
        return self.level.inside(self.starts.start)

    @property
    def note(self) -> str:
        timeline, many = self.level.search.timeline, windows_in(self.starts)
        moved, subject = movement(timeline, self.starts), "It holds" if many == 1 else "Each holds"
        if not len(self.held):
            nothing = "event" if is_empty(timeline, self.starts.start) else "candidate"
            return f"{moved} {subject} no {nothing}, so no count changes."
        rise = "their counts rise" if len(self.held) > 1 else "its count rises"
        return f"{moved} {subject} {named(self.level, self.held)}, so {rise} by {many:,}."


class Bracketed(Step):
    line = "bracket"
    level: Level
    row: int

    @property
    def note(self) -> str:
        search, episode = self.level.search, self.level.episode(self.row)
        timeline, fit = search.timeline, int(self.level.count[self.row])
        name, many = search.name(episode), plural(fit, search.unit)
        if len(episode) == 1:
            return f"{name} has {many}, one wherever it happens."
        first = timeline.intervals(timeline.occurrences(episode).take(slice(3)))
        spans = listing([timeline.events.clock.interval(*span) for span in first], fit)
        wide = len(timeline.unbounded.occurrences(episode).first) - fit
        return (
            f"Following each {search.name(episode[:-1])} to the next {episode[-1]}, and keeping "
            f"the tightest, gives {name} {many} within the window"
            f"{f': {spans}' if fit else ''}.{f' Too wide: {wide:,} more.' if wide else ''}"
        )


class Filtered(Step):
    line = "filter"
    level: Level
    frequent: Level

    @property
    def note(self) -> str:
        kept, k = len(self.frequent), self.level.size
        minimum = f"the minimum count of {self.level.search.limits.min_count:,}"
        if not kept:
            return f"No candidate reaches {minimum}, so F{k} is empty."
        names = named(self.frequent, range(kept))
        share = f"{kept:,} of {plural(len(self.level), 'candidate')}"
        return f"{share} {'reach' if kept > 1 else 'reaches'} {minimum}, so F{k} is {names}."

    def substeps(self) -> Sequence[Step]:
        return Lazy(len(self.level), lambda row: Judged(self.level, row))

    def questions(self) -> Iterable[Question]:
        return ask.frequent(self.level)

    def why(self, pattern: Any) -> Verdict | None:
        if (row := self.level.row(self.level.search.episode(pattern))) is None:
            return None
        return Judged(self.level, row).verdict._replace(substep=row)


class Judged(Step):
    line = "filter"
    level: Level
    row: int

    @property
    def verdict(self) -> Verdict:
        search, count = self.level.search, int(self.level.count[self.row])
        name, many = search.name(self.level.episode(self.row)), plural(count, search.unit)
        fact = f"{name} has {many} within the window" if search.minimal else f"{name} is in {many}"
        return judge(fact, count, search.limits.min_count)

    @property
    def note(self) -> str:
        return self.verdict.reason


class Joined(Step):
    line = "join"
    level: Level

    @property
    def note(self) -> str:
        k, made = self.level.size - 1, plural(len(self.level), "candidate")
        parallel = self.level.search.timeline.parallel
        if not self.level:
            return f"F{k} has no episodes that join, so C{k + 1} is empty."
        if k == 1:
            order = "" if parallel else ", in either order"
            return f"Each frequent event pairs with itself and with each other{order}: {made}."
        rule = "differ at most in their last event" if parallel else "overlap in all but one event"
        return f"Joining the episodes of F{k} that {rule} gives {made}."

    @property
    def costs(self) -> Mapping[str, int]:
        return {"joined": len(self.level)}

    def substeps(self) -> Sequence[Step]:
        return Lazy(len(self.level), lambda row: Paired(self.level, row))

    def questions(self) -> Iterable[Question]:
        return ask.join(self.level)

    def why(self, pattern: Any) -> Verdict | None:
        episode = self.level.search.episode(pattern)
        if len(episode) != self.level.size or self.level.row(episode) is not None:
            return None
        return never_joined(self.level.lower[-1], episode)


def never_joined(frequent: Level, episode: tuple[Any, ...]) -> Verdict:
    """The verdict on an episode that is longer than the frequent ones, and was not made."""
    name, needed = frequent.search.name, episode[: frequent.size]
    if len(episode) == frequent.size + 1:
        pair = parents(episode, frequent.search.timeline.parallel)
        needed = next((parent for parent in pair if frequent.row(parent) is None), needed)
    elif frequent.row(needed) is not None:
        needed = episode[: frequent.size + 1]
    reason = f"{name(episode)} would be built from {name(needed)}, which is not frequent."
    return Verdict("never generated", reason)


class Paired(Step):
    line = "join"
    level: Level
    row: int

    @property
    def note(self) -> str:
        search, episode = self.level.search, self.level.episode(self.row)
        a, b = parents(episode, search.timeline.parallel)
        name = search.name
        if a == b:
            return f"An event may repeat, so {name(a)} joins with itself to make {name(episode)}."
        shared = a[:-1] if search.timeline.parallel else a[1:]
        reason = f"overlap in {name(shared)}" if shared else "are both frequent"
        return f"{name(a)} and {name(b)} {reason}, so they join to make {name(episode)}."


class Pruned(Step):
    line = "prune"
    level: Level  # as joined
    candidates: Level

    @property
    def note(self) -> str:
        k, left = self.level.size, len(self.candidates)
        if not self.level:
            return f"There is nothing to prune: C{k} is empty, so the search is over."
        if left == len(self.level):
            return f"Every sub-episode of every candidate is frequent, so C{k} keeps all {left:,}."
        dropped = plural(len(self.level) - left, "candidate")
        return f"An infrequent sub-episode rules out {dropped} uncounted, leaving {left:,} in C{k}."

    @property
    def costs(self) -> Mapping[str, int]:
        return {"pruned": len(self.level) - len(self.candidates)}

    def substeps(self) -> Sequence[Step]:
        return Lazy(len(self.level) * (self.level.size > 2), lambda row: Checked(self.level, row))

    def questions(self) -> Iterable[Question]:
        return ask.prune(self.level)

    def why(self, pattern: Any) -> Verdict | None:
        episode = self.level.search.episode(pattern)
        if (row := self.level.row(episode)) is None or not self.level.missing(episode):
            return None
        return Verdict("pruned", Checked(self.level, row).note, row)


class Checked(Step):
    line = "prune"
    level: Level
    row: int

    @property
    def note(self) -> str:
        episode, name = self.level.episode(self.row), self.level.search.name
        if missing := self.level.missing(episode):
            return (
                f"{name(episode)} holds {name(missing)}, which is not frequent, "
                "so it cannot be frequent either and is pruned."
            )
        return f"Every sub-episode of {name(episode)} is frequent, so it stays a candidate."


class Finished(Step):
    line = "return"
    level: Level

    @property
    def note(self) -> str:
        sizes = [len(level) for level in self.level.levels if level]
        more = self.level.search.limits.allows(self.level.size + 1)
        by_size = listing([f"{n:,} of size {k}" for k, n in enumerate(sizes, 1)], most=8)
        return (
            f"{'No candidates are left' if more else 'That is max_size'}. The result is "
            f"{plural(sum(sizes), 'frequent episode')}{f': {by_size}' if sizes else ''}."
        )

    def why(self, pattern: Any) -> Verdict | None:
        return never_joined(self.level, self.level.search.episode(pattern))
