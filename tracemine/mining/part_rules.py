"""Rules part ⇒ whole, between episodes, sequences or subgraphs: their record and steps."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple, Self

import numpy as np

from tracemine.asking import Question
from tracemine.data.arrays import Array
from tracemine.errors import TooManyPatterns
from tracemine.options import fraction, whole_number
from tracemine.tracing import Lazy, Step, Verdict
from tracemine.vocabulary import two_sides
from tracemine.words import listing, spell

from .results import Columns
from .rules import Rules
from .simpler import NO_RIVAL, Rivals, SimplerRule

UPSIDE_DOWN = "It looks as if you divided the wrong way: the part's count goes below the line."

WIDTH = re.compile(r"(?<=[⟩>}])\[[^\[\]]*\]\s*$")  # after a side of a rule: ⟨a⟩[2] ⇒ ⟨a, b⟩[5]


class Trial(NamedTuple):
    """What came of trying one whole's parts."""

    number: int  # how many wholes were tried before it
    whole: Any
    parts: Sequence[Any]
    both: Sequence[int]  # for each part, how often its rule holds
    alone: Sequence[int]  # and how often the part does
    strong: Sequence[int]  # the rows of the parts whose rules were kept


class PartRun:
    """One run of a rule miner. A subclass describes its kind of pattern."""

    example: str  # of a rule as text
    advice: str  # on how to get fewer rules

    def __init__(self, min_confidence: Any, max_patterns: Any) -> None:
        self.min_confidence = fraction("min_confidence", min_confidence, zero=True)
        self.max_patterns = whole_number("max_patterns", max_patterns)
        self.lefts: list[Any] = []  # the part of each rule that is kept
        self.wholes: list[Any] = []
        self.both: list[int] = []
        self.alone: list[int] = []
        self.tried = 0

    def record(self, whole: Any, parts: Any, both: Any, alone: Any, strong: Any) -> Trial:
        """Keep the rules of the parts at the rows `strong`."""
        self.lefts += [parts[row] for row in strong]
        self.wholes += [whole] * len(strong)
        self.both += [both[row] for row in strong]
        self.alone += [alone[row] for row in strong]
        if len(self.wholes) > self.max_patterns:
            raise TooManyPatterns(
                f"There are more than {self.max_patterns:,} rules. Raise min_confidence, "
                f"{self.advice}, or allow more with max_patterns=."
            )
        self.tried += 1
        return Trial(self.tried - 1, whole, parts, both, alone, strong)

    def read(self, rule: Any) -> tuple[Any, Any]:
        """The part and the whole of a rule as a user writes it."""
        part, whole = two_sides(rule, f"Write a rule as (part, whole), or like {self.example!r}.")
        part, whole = (WIDTH.sub("", x) if isinstance(x, str) else x for x in (part, whole))
        return self.key(part), self.key(whole)

    def key(self, pattern: Any) -> Any:
        raise NotImplementedError

    def name(self, pattern: Any) -> str:
        raise NotImplementedError

    def rule(self, part: Any, whole: Any) -> str:
        return f"{self.name(part)} ⇒ {self.name(whole)}"

    def evidence(self, part: Any, whole: Any, both: int, alone: int) -> str:
        """The two counts behind a confidence, as the start of a sentence."""
        raise NotImplementedError

    def rivals(self) -> Rivals:
        raise NotImplementedError

    def questions(self, trial: Trial) -> Iterable[Question]:
        return ()


class PartRules(Rules):
    """Rules whose consequent is a whole pattern, which holds its antecedent."""

    lefts: Sequence[Any]
    wholes: Sequence[Any]

    def __init__(self, run: PartRun, total: int | None, *columns: Sequence) -> None:
        """The rules that a run has kept, or only those in the columns given."""
        self.run: Any = run
        self.total, self.min_confidence = total, run.min_confidence
        self.lefts, self.wholes, *counts = columns or (run.lefts, run.wholes, run.both, run.alone)
        self.counts, self.antecedent_counts = np.array(counts, np.int64)

    @cached_property
    def rules(self) -> list[tuple[Any, Any]]:
        """The part and the whole of each rule."""
        return list(zip(self.lefts, self.wholes, strict=True))

    def decode(self, part: Any, whole: Any) -> tuple[Any, Any]:
        """A rule's sides as users see them."""
        return part, whole

    def sides(self, index: int) -> tuple[Any, Any]:
        return self.decode(self.lefts[index], self.wholes[index])

    def columns(self) -> Columns:
        return {
            "rule": lambda i: self.run.rule(self.lefts[i], self.wholes[i]),
            "count": self.counts.item,
            "confidence": lambda i: self.counts.item(i) / self.antecedent_counts.item(i),
        }

    def _index(self, rule: Any) -> int:
        if (wanted := self.run.read(rule)) not in self.rules:
            raise KeyError(f"{self.run.rule(*wanted)} is not among the rules")
        return self.rules.index(wanted)

    def confidence(self, part: Any, whole: Any) -> float:
        return float(self.confidences[self._index((part, whole))])

    def __contains__(self, rule: Any) -> bool:
        try:
            return self.run.read(rule) in self.rules
        except KeyError:  # a side that is not frequent
            return False

    def simpler(self, rule: Any) -> SimplerRule | None:
        """The most confident of the rules that `productive` compares this one with, if any."""
        index = self._index(rule)
        if (rival := self.run.rivals().best(self.lefts[index], self.wholes[index])) is NO_RIVAL:
            return None
        part, whole, both, alone = rival
        return SimplerRule(
            self.run.rule(part, whole), *self.decode(part, whole), both, both / alone
        )

    def _rival_counts(self) -> Array:
        rivals = map(self.run.rivals().best, self.lefts, self.wholes)
        # Python's own integers, since windows can be too many to multiply in 64 bits.
        return np.array([(x.both, x.alone) for x in rivals], object).reshape(-1, 2).T

    def _only(self, chosen: Array) -> Self:
        columns = self.lefts, self.wholes, self.counts, self.antecedent_counts
        return type(self)(self.run, self.total, *(list(compress(x, chosen)) for x in columns))


class Taken(Step):
    """A whole whose rules are yet to be tried, which is where a quiz stops to ask about them."""

    line = "take"
    run: PartRun
    whole: Any
    parts: Sequence[Any]

    @property
    def task(self) -> Any:
        return self.whole

    @property
    def note(self) -> str:
        return f"Next we make rules from {self.run.name(self.whole)}."


class OnTrial(Step):
    run: Any  # the miner's own kind of `PartRun`
    trial: Trial

    @property
    def task(self) -> Any:
        return self.trial.whole


class PartsTried(OnTrial):
    line = "try"

    @property
    def note(self) -> str:
        trial, name = self.trial, self.run.name
        if len(trial.parts) == 1:
            verdict = "strong" if trial.strong else "weak"
            return f"{name(trial.whole)} gives one rule to try, and it is {verdict}."
        tried = f"{name(trial.whole)} gives {len(trial.parts):,} rules to try"
        if not trial.strong:
            return f"{tried}, and none is strong."
        kept = Lazy(len(trial.strong), lambda i: name(trial.parts[trial.strong[i]]))
        strong = "one starts" if len(kept) == 1 else "ones start"
        return f"{tried}. The strong {strong} from {listing(kept, most=4)}."

    @property
    def costs(self) -> Mapping[str, int]:
        return {"rules tried": len(self.trial.parts), "rules kept": len(self.trial.strong)}

    def substeps(self) -> Sequence[Step]:
        return Lazy(len(self.trial.parts), lambda row: RuleJudged(self.run, self.trial, row))

    def questions(self) -> Iterable[Question]:
        return self.run.questions(self.trial)

    def why(self, pattern: Any) -> Verdict | None:
        (part, whole), name = self.run.read(pattern), self.run.name
        if whole != self.trial.whole:
            return None
        if part not in self.trial.parts:
            return Verdict(
                "pruned",
                f"A part of {name(whole)} that holds {name(part)} gave a weak rule already, and a "
                "smaller part cannot be more confident.",
            )
        row = self.trial.parts.index(part)
        note = RuleJudged(self.run, self.trial, row).note
        return Verdict("kept" if row in self.trial.strong else "weak", note, row)


class RuleJudged(OnTrial):
    line = "judge"
    row: int

    @property
    def note(self) -> str:
        run, trial, row = self.run, self.trial, self.row
        part, both, alone = trial.parts[row], trial.both[row], trial.alone[row]
        rule = run.rule(part, trial.whole)
        if not alone:
            return f"{run.name(part)} never fits in its window, so {rule} has no confidence."
        verdict = "reaches" if row in trial.strong else "falls short of"
        return (
            f"{run.evidence(part, trial.whole, both, alone)}. So {rule} has confidence "
            f"{spell(both / alone)}, which {verdict} {spell(run.min_confidence)}."
        )
