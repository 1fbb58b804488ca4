"""PrefixSpan's entries in the problem bank."""

from collections.abc import Iterator

from tracemine.bank import Build, Data, Dice, Draw, building, other_size, problem
from tracemine.data.sequence_notation import Pattern, write
from tracemine.data.sequences import Sequences
from tracemine.sequences.questions import ADJACENT, FIRST_ONLY, NO_GAP_LIMIT, TWICE
from tracemine.sequences.random_sequences import four_sequences, frequent

from .algorithm import prefixspan
from .suffixes import traps

MINIMUM = 2


@problem("prefixspan", "PrefixSpan: grow a prefix", lesson=16)
def two_steps_deep(dice: Dice) -> Draw | None:
    """The first item grows in four ways, one within its element, and one of those grows on."""
    items = dice.letters(4).lower()
    rows, first = four_sequences(dice, items, 4), (frozenset(items[0]),)

    def grown(prefix: Pattern) -> dict[Pattern, int]:
        after = [(*prefix, frozenset(x)) for x in items]
        within = [(*prefix[:-1], prefix[-1] | {x}) for x in items if x > max(map(str, prefix[-1]))]
        return frequent(rows, after + within, MINIMUM)

    pairs = grown(first)
    if len(pairs) != 4 or not MINIMUM == min(pairs.values()) < max(pairs.values()):
        return None
    if all(len(pair) == 2 for pair in pairs):
        return None
    if not (growing := [pair for pair in pairs if len(grown(pair)) >= 2]):
        return None
    parts = {"suffix": f"suffix {items[0]}", "grow": f"grow {items[0]}"}
    parts["deeper"] = f"grow {write(growing[0], '')}"
    # A count question names the commonest patterns, so it would give away the same prefix's growth.
    parts["count"] = f"count {items[1]}"
    draw = Draw(prefixspan(map(list, rows), min_count=MINIMUM, max_size=3), parts)
    count = draw.questions["count"]
    if traps(draw.questions["suffix"]) < 2:
        return None
    return draw if count.key not in (count.mistakes[TWICE], count.mistakes[ADJACENT]) else None


@problem("gaps", "Sequences: count with a limit on gaps", lesson=17)
def within_reach(dice: Dice) -> Draw | None:
    """Counts that differ with no limit, with no gap at all, and from the first match alone."""
    items = dice.letters(3).lower()
    rows = [dice.word(items, 6) for _ in range(4)]
    trace = prefixspan(rows, min_count=3, max_gap=1, max_size=2)
    count = trace.questions[f"count {dice.choice(items)}"]
    slips = [count.mistakes[name] for name in (ADJACENT, FIRST_ONLY, NO_GAP_LIMIT)]
    fair = len(count.key) == 3 and count.key not in slips
    return Draw(trace, {"count": count.name}) if fair else None


@building("prefixspan")
def orders_and_element(dice: Dice) -> Build | None:
    """Four counts that add up to more than there are sequences, so each must do several jobs."""
    items = dice.letters(3).lower()
    a, b = sorted(dice.sample(items, 2))
    rows, ab = four_sequences(dice, items, 3), (frozenset(a), frozenset(b))
    if sum(frequent(rows, [ab, ab[::-1]], 1).values()) <= len(rows):
        return None
    example = Sequences(map(list, rows))

    def counts(db: Sequences) -> dict[str, int]:
        found = prefixspan(db, min_count=1, max_size=3).result
        patterns = [ab, ab[::-1], (frozenset(a + b),), (*ab, ab[0])]
        return {f"⟨{write(pattern, '')}⟩": found.get(pattern, 0) for pattern in patterns}

    wanted = counts(example)
    forward, backward, together, back_again = wanted.values()
    if not (0 < back_again < min(forward, backward) and together):
        return None

    def faults(db: Sequences) -> Iterator[str]:
        yield from other_size(db, 4, "sequence")
        for name, count in counts(db).items():
            if count != wanted[name]:
                yield f"{name} has a count of {count}, not {wanted[name]}."

    prompt = (
        f"Give 4 sequences of the items {', '.join(items)} in which ⟨{a}{b}⟩ has a count of "
        f"{forward}, ⟨{b}{a}⟩ of {backward}, ⟨({a}{b})⟩ of {together} and ⟨{a}{b}{a}⟩ of "
        f"{back_again}."
    )
    return Build(prompt, Data(Sequences([items]), '"xy; x(yz)x; zy; y"'), example, faults)
