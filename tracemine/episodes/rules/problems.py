"""The entries for episode rules in the problem bank."""

from collections.abc import Iterator

from tracemine.bank import Build, Dice, Draw, building, problem
from tracemine.data.events import Events
from tracemine.episodes.minepi.algorithm import minepi, minimal_occurrences
from tracemine.episodes.random_events import events_form, scattered
from tracemine.episodes.winepi.algorithm import winepi
from tracemine.words import plural

from .algorithm import episode_rules, leading_to, proper_parts

MINIMUM = 6
WINDOW, PART_WINDOW = 5, 2  # of a timed rule


@problem("episode_rules", "Episode rules: confidence by windows", lesson=15)
def rules_of_a_triple(dice: Dice) -> Draw | None:
    """Six rules from a short table of counts. Some are strong, and one of those only just."""
    whole = tuple(dice.letters(3).lower())
    events = scattered(dice, whole * 3, ticks=16)
    found = winepi(events, window=5, min_count=MINIMUM, max_size=3, parallel=True).result
    if whole not in found or len(found) > 10:
        return None
    shares = sorted(found[whole] / found[part] for part in proper_parts(whole, False))
    plain = [share for share in shares if shares[0] < share < 1 and round(share, 2) == share]
    if not plain:
        return None
    parts = {part: f"{part} {' '.join(whole)}" for part in ("confidence", "strong")}
    return Draw(episode_rules(found, min_confidence=dice.choice(plain)), parts)


@problem("timed_rules", "Episode rules: confidence with time limits", lesson=15)
def pair_and_triple(dice: Dice) -> Draw | None:
    """A pair whose rule is not one count over another, and a triple whose prefix has a limit."""
    x, y, z = dice.shuffled(dice.letters(3).lower())
    events = scattered(dice, x * dice.integer(5, 8) + y * dice.integer(3, 4) + z * 2, ticks=22)
    pairs, triples = (minimal_occurrences(e, events, WINDOW) for e in [(x, y), (x, y, z)])
    starts = [time for kind, time in events if kind == x]
    if len(triples) < 2 or not len(pairs) < leading_to(pairs, starts, WINDOW) < len(starts):
        return None
    if not 2 <= len(minimal_occurrences((x, y), events, PART_WINDOW)) < len(pairs):
        return None
    found = minepi(events, window=WINDOW, min_count=2, max_size=3).result
    rules = episode_rules(found, min_confidence=0.5, part_window=PART_WINDOW, prefixes_only=True)
    parts = {"pair": f"confidence {x} {y}", "triple": f"confidence {x} {y} {z}"}
    draw = Draw(rules, parts, dict.fromkeys(rules.arguments) | {"events": Events(events)})
    return draw if set(parts.values()) <= rules.questions.keys() else None


@building("timed_rules")
def shared_ending(dice: Dice) -> Build:
    """More predictions come true than the whole has occurrences, so some must share their end."""
    a, b = dice.shuffled(dice.letters(2).lower())
    window, ends = dice.integer(4, 6), dice.integer(2, 3)
    hits = ends + dice.integer(1, 2)
    total = hits + dice.integer(1, 2)
    example = Events(
        [(a, 10 * (n % ends) + 3 - n // ends) for n in range(hits)]
        + [(b, 10 * n + 4) for n in range(ends)]
        + [(a, 10 * ends + n) for n in range(total - hits)]
    )
    whole = f"⟨{a}, {b}⟩"

    def faults(events: Events) -> Iterator[str]:
        found = minepi(events, window=window, min_count=1, max_size=2).result
        rules = episode_rules(found, min_confidence=0, part_window=1, prefixes_only=True).result
        starts, fit = found.get((a,), 0), found.get((a, b), 0)
        if starts != total:
            yield f"It has {plural(starts, 'event')} of type {a}, not {total}."
        if fit != ends:
            yield f"{whole} has a count of {fit} under MinEpi, not {ends}."
        if fit and (led := round(rules.confidence((a,), (a, b)) * starts)) != hits:
            yield f"The confidence is {led}/{starts}, not {hits}/{total}."

    prompt = (
        f"Give events of the types {a} and {b}, with exactly {total} of type {a}. The rule "
        f"⟨{a}⟩[1] ⇒ {whole}[{window}] must have confidence {hits}/{total}, although {whole} has "
        f"only {ends} minimal occurrences that fit in a window of {window}."
    )
    return Build(prompt, events_form(a, b), example, faults)
