"""The result of `association_rules`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from tracemine.data.arrays import Array, frozen
from tracemine.errors import InputError
from tracemine.mining.results import Columns
from tracemine.mining.rules import Rules
from tracemine.options import whole_number
from tracemine.tracing import Trace

from .catalogue import Catalogue
from .constraints import Constraints, groups
from .measures import COLUMNS, Contingency, check_measure
from .redundancy.algorithm import redundancy
from .redundancy.expected_support import Redundancy
from .rule import Rule, Sides, arrow, read_sides, rule_columns
from .simpler import best_simpler

if TYPE_CHECKING:
    import pandas as pd

NEED_COUNTS = ("count", "chi_square", "p_value", "fisher_p_value")  # the rest need only shares


class AssociationRules(Rules):
    """Rules as three rows of numbers in a catalogue: itemset, antecedent and consequent.

    Index it with a place, a slice, a mask, or a rule such as "A, B -> C".
    """

    asked: tuple[str, ...] = ()  # the measures that chose these rules, which a preview shows

    def __init__(self, catalogue: Catalogue, numbers: Array, min_confidence: float) -> None:
        self.catalogue, self.numbers = catalogue, frozen(numbers)
        self.min_confidence, self.db, self.total = min_confidence, catalogue.db, len(catalogue.db)
        counts = frozen(catalogue.counts.take(numbers))
        self.counts, self.antecedent_counts, self.consequent_counts = counts

    def sides(self, index: int) -> Sides:
        _, antecedent, consequent = self.numbers[:, index]
        return self.catalogue.itemset(antecedent), self.catalogue.itemset(consequent)

    def __iter__(self) -> Iterator[Rule]:
        counts = self.catalogue.counts.take(self.numbers).tolist()
        sides = self.catalogue.decode(self.numbers[1:])
        for both, x, y, left, right in zip(*counts, *sides, strict=True):
            yield Rule(both, x, y, self.total, left, right, self.catalogue.counted)

    def index(self, rule: Any) -> int | None:
        """A rule's place, if it is here."""
        antecedent, consequent = map(self.catalogue.number, read_sides(self.db, rule))
        places = np.flatnonzero((self.numbers[1] == antecedent) & (self.numbers[2] == consequent))
        return int(places[0]) if len(places) else None

    def __contains__(self, rule: Any) -> bool:
        return self.index(rule) is not None

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, int | np.integer):
            return self.catalogue.rule(*self.sides(int(key)))
        if isinstance(key, str | tuple | Rule):
            if (place := self.index(key)) is None:
                raise KeyError(f"{arrow(*read_sides(self.db, key))} is not among the rules")
            return self[place]
        return self._chosen(key)

    def _chosen(self, rows: Any, *by: str) -> "AssociationRules":
        rules = AssociationRules(self.catalogue, self.numbers[:, rows], self.min_confidence)
        rules.asked = (*self.asked, *by)
        return rules

    def measure(self, name: str) -> Array:
        """One measure, or "count", for every rule."""
        if check_measure(name) in NEED_COUNTS and not self.catalogue.counted:
            return np.full(len(self), np.nan)
        table = Contingency(self.counts, self.antecedent_counts, self.consequent_counts, self.total)
        return self.counts.astype("int64") if name == "count" else getattr(table, name)

    def _known(self, name: str) -> Array:
        if name in NEED_COUNTS and not self.catalogue.counted:
            raise InputError(f"{name} needs counts. Pass total= to association_rules.")
        return self.measure(name)

    def top(self, n: int | None = 10, by: str = "lift") -> "AssociationRules":
        """The best n by a measure, or all in order for None. A tie goes to the higher count."""
        values = self._known(by) * (1 if by.endswith("p_value") else -1)
        n = None if n is None else whole_number("n", n, 0)
        return self._chosen(np.lexsort((-self.counts, values))[:n], by)

    def where(self, item: Any = None, **options: Any) -> "AssociationRules":
        """Those with an item on either side, within limits such as min_lift=2 or max_p_value=0.01.

        It also takes the constraints that `association_rules` takes.
        """
        limits = {n: options.pop(n) for n in list(options) if n.startswith(("min_", "max_"))}
        constraints = Constraints.of(self.catalogue, **options)
        whole, antecedents, consequents = self.numbers
        chosen = constraints.usable.take(whole) & constraints.met(antecedents, consequents)
        for members in [] if item is None else groups(self.db, item):
            chosen &= self.catalogue.tally(members).take(whole) > 0
        for name, limit in limits.items():
            values = self._known(name[4:])
            chosen &= values >= limit if name.startswith("min_") else values <= limit
        return self._chosen(chosen, *(name[4:] for name in limits))

    def _rival_counts(self) -> Array:
        simpler = best_simpler(self.catalogue, self.numbers[0], self.numbers[1])
        return self.catalogue.counts.take(simpler).astype(np.int64)

    def _only(self, chosen: Array) -> Self:
        return self[chosen]

    def simpler(self, rule: Any) -> Rule:
        """The most confident of the rules that `productive` compares this one with."""
        antecedent, consequent = self[read_sides(self.db, rule)].sides
        numbers = [[self.catalogue.number(x)] for x in (antecedent | consequent, antecedent)]
        _, (best,) = best_simpler(self.catalogue, *np.array(numbers))
        return self.catalogue.rule(self.catalogue.itemset(best), consequent)

    def holding(self, rule: Any) -> list[Any]:
        """The ids of the transactions that hold both sides of a rule."""
        return self.db.holding(frozenset.union(*read_sides(self.db, rule)))

    def exceptions(self, rule: Any) -> list[Any]:
        """The ids of the transactions that hold its antecedent but not its consequent."""
        antecedent, consequent = read_sides(self.db, rule)
        places = np.setdiff1d(self.db.cover(antecedent), self.db.cover(consequent))
        return [self.db.tids[t] for t in places.tolist()]

    def redundancy(self, *, tolerance: float = 0.1) -> Trace[Redundancy]:
        """Multilevel rules against what their ancestors predict; `.result.kept` is the rest."""
        return redundancy(self, tolerance=tolerance)

    def to_frame(self, *more: str) -> "pd.DataFrame":
        """A row per rule: its sides, its count, the usual measures, and any more such as "phi"."""
        import pandas as pd

        antecedents, consequents = self.catalogue.decode(self.numbers[1:])
        measures = {name: self.measure(name) for name in [*COLUMNS, *more]}
        sides = {"antecedents": antecedents, "consequents": consequents}
        return pd.DataFrame(sides | measures, copy=False)

    @property
    def summary(self) -> str:
        if self.catalogue.hierarchy is not None and len(self) > 1:
            return f"{super().summary}: .redundancy() checks them against their ancestors"
        unknown = "" if self.catalogue.counted else ": counts are unknown without total="
        return super().summary + unknown

    def columns(self) -> Columns:
        shown = ["count", "support", "confidence", "lift"][not self.catalogue.counted :]
        return rule_columns(self.__getitem__, dict.fromkeys([*shown, *self.asked]))


def as_rules(rules: Any) -> AssociationRules:
    """Association rules, from themselves or their trace."""
    rules = rules.result if isinstance(rules, Trace) else rules
    if not isinstance(rules, AssociationRules):
        raise InputError("Expected rules, as from association_rules(itemsets, min_confidence=0.5).")
    return rules
