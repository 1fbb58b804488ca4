"""Divide and conquer: the one search behind `depth_first`, `eclat` and `fp_growth`.

The frequent itemsets either hold the last item or they do not. Those that do come from its
conditional database; the others, from the database without it. The three miners differ only in how
they store a database.
"""

from collections.abc import Callable, Iterator

from tracemine.tracing import Step

from .calls import Call, Database
from .steps import Returned


def fset(call: Call, database: Database, projected: Callable[[Call], Step]) -> Iterator[Step]:
    """Find the frequent itemsets of a database whose frequent items are known."""
    for turn in call.turns:  # the last item first; the first has nothing left to join
        earlier = call.live[:turn]  # so an item is gone once it has had its turn
        conditional = database.conditional(call.live[turn], earlier)
        inner = Call(call.run, call, turn, conditional)  # notes its frequent items, plus this one
        yield projected(inner)
        if inner.turns:
            yield from fset(inner, conditional, projected)
        if inner.turns or call.run.plain:
            yield Returned(inner, call.run.found.mark)
