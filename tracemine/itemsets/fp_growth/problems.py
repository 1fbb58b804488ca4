"""The problem bank's entries on FP-growth."""

from collections.abc import Iterator

from tracemine.bank import Build, Dice, Draw, building, keys, problem
from tracemine.data.transactions import Transactions
from tracemine.itemsets.random_baskets import baskets_in_which, tally
from tracemine.words import plural

from .algorithm import fp_growth
from .questions import ALPHABETICAL, ONCE_EACH


@problem("fp_growth", "FP-growth: the tree and a pattern base", lesson=7)
def last_item(dice: Dice) -> Draw | None:
    """No ties in the header table. Its last item has two nodes, and one of them is shared."""
    letters = dice.letters(5)
    rare = dice.choice(letters)
    items = letters.replace(rare, "")
    baskets = dice.baskets(items, 7, least=2, most=3)
    counts = {item: sum(item in basket for basket in baskets) for item in items}
    if sorted(counts.values()) != [3, 4, 5, 6]:
        return None
    last = min(items, key=counts.__getitem__)
    rows = [basket for basket in baskets if last in basket]
    if len(set(map(frozenset, rows))) != 2 or len(max(rows, key=rows.count)) != 3:
        return None
    dice.choice(rows).add(rare)
    trace = fp_growth(baskets, min_count=2)
    parts = {"order": "order", "tree": "tree"}
    parts |= {topic: f"{topic} {last}" for topic in ("base", "frequent", "itemsets")}
    fair = keys(trace)["nodes"] in (8, 9)
    return Draw(trace, parts).exposing(ALPHABETICAL, ONCE_EACH) if fair else None


@building("fp_growth")
def from_its_tree(dice: Dice) -> Build | None:
    items = dice.letters(4)
    example = dice.baskets(items, dice.integer(5, 6), most=3)
    counts = tally(example, items, 1).values()
    if min(counts) < 2 or len(set(counts)) < 3:
        return None

    def shape(db: Transactions) -> tuple[tuple[str, ...], int, int]:
        """The header table, the number of nodes, and how many of those the last item has."""
        key = keys(fp_growth(db, min_count=2))
        order, tree = key.get("order", ()), key.get("tree", {})
        return order, len(tree), sum(order[-1] in path for path in tree)

    order, nodes, linked = shape(Transactions(example))
    if order == tuple(items) or not 7 <= nodes <= 9 or linked < 2:
        return None

    def faults(db: Transactions) -> Iterator[str]:
        its_order, its_nodes, its_linked = shape(db)
        if its_order != order:
            yield f"Its header table is {' '.join(its_order) or 'empty'}."
            return
        if its_nodes != nodes:
            yield f"Its tree has {plural(its_nodes, 'node')}, not {nodes}."
        if its_linked != linked:
            yield f"{order[-1]} has {plural(its_linked, 'node')}, not {linked}."

    conditions = (
        f"at a minimum count of 2, the header table is {' '.join(order)}, and the FP-tree has "
        f"exactly {nodes} nodes besides the root, {linked} of them for {order[-1]}. Ties in the "
        "table go by the alphabet."
    )
    return baskets_in_which(conditions, items, example, faults)
