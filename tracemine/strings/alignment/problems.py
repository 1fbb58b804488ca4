"""The entries for edit distance, common subsequences and alignment in the problem bank."""

from collections.abc import Iterator

from tracemine.bank import Build, Dice, Draw, building, problem
from tracemine.strings.substrings.steps import Word
from tracemine.tracing import Trace

from .algorithm import align, edit_distance, lcs
from .questions import ALWAYS_DIAGONAL, NO_BORDER, NO_FLOOR, NO_SUBSTITUTION
from .result import Alignment


def two_strings(dice: Dice) -> tuple[str, str]:
    letters = dice.letters(4)
    return "".join(dice.word(letters, 5)), "".join(dice.word(letters, 6))


def row_and_alignment(dice: Dice, trace: Trace[Alignment], *mistakes: str) -> Draw | None:
    """Ask for a row that each of these mistakes gets wrong, and then for the whole alignment."""
    rows = [question for question in trace.questions.values() if question.topic == "row"][1:]
    rows = [row for row in rows if list(row.key) != row.given[0][1:]]  # no copy of the row above
    telling = [row.name for row in rows if all(row.mistakes[x] != row.key for x in mistakes)]
    if not telling:
        return None
    return Draw(trace, {"row": dice.choice(telling), "alignment": "alignment best"})


@problem("edit_distance", "Edit distance", lesson=18)
def three_edits(dice: Dice) -> Draw | None:
    """Three edits are enough, but not if the strings are just written one above the other."""
    a, b = two_strings(dice)
    trace = edit_distance(a, b)
    unshifted = min(sum(map(str.__ne__, a, part)) + 1 for part in (b[:-1], b[1:]))
    if not trace.result.score == 3 < unshifted:
        return None
    return row_and_alignment(dice, trace, NO_BORDER, NO_SUBSTITUTION, ALWAYS_DIAGONAL)


@problem("lcs", "Longest common subsequence", lesson=19)
def common_but_apart(dice: Dice) -> Draw | None:
    """A common subsequence of three or four that is a substring of neither."""
    a, b = two_strings(dice)
    trace = lcs(a, b)
    common = str(trace.result.common)
    if len(common) < 3 or common in a or common in b:
        return None
    return row_and_alignment(dice, trace, ALWAYS_DIAGONAL)


@problem("align", "Local alignment", lesson=19)
def shared_piece(dice: Dice) -> Draw | None:
    """The best piece has a gap in it, and leaves out an end of each string."""
    *core, extra, other = dice.shuffled(dice.letters(6))
    a = dice.choice([[other, *core], [*core, other]])
    core.insert(dice.integer(1, 3), extra)
    b = dice.choice([[dice.choice(core), *core], [*core, dice.choice(core)]])
    scores = {"match": dice.integer(3, 5), "mismatch": -dice.integer(1, 3), "gap": 2}
    trace = align("".join(a), "".join(b), local=True, **scores)
    if "-" not in trace.result.rows[0]:
        return None
    return row_and_alignment(dice, trace, NO_FLOOR, ALWAYS_DIAGONAL)


@building("edit_distance")
def rearranged(dice: Dice) -> Build | None:
    word = "".join(dice.shuffled(dice.letters(6)))
    example = "".join(dice.shuffled(word))
    distance, common = (measure(word, example).result.score for measure in (edit_distance, lcs))
    if distance not in (3, 4):
        return None

    def faults(text: str) -> Iterator[str]:
        if sorted(text) != sorted(word):
            yield f"It must have each letter of {word} once, and no other."
            return
        if (edits := edit_distance(word, text).result.score) != distance:
            yield f"Its edit distance from {word} is {edits}, not {distance}."
        if (shared := lcs(word, text).result).score != common:
            yield f"A longest common subsequence is {shared.common}, not one of {common} letters."

    prompt = (
        f"Rearrange the letters of {word} into a string whose edit distance from it is {distance}, "
        f"and whose longest common subsequence with it has {common} letters."
    )
    return Build(prompt, Word(word, len(word)), example, faults)
