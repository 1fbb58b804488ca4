"""Suffixes as the textbook writes them, and the question that asks for one."""

from collections.abc import Iterator

from tracemine.asking import Question, Word
from tracemine.data.sequence_notation import Pattern
from tracemine.data.sequences import Sequences
from tracemine.sequences.matching import matches
from tracemine.sequences.questions import PatternForm
from tracemine.words import ordered

from .calls import Call

LONGEST = 12  # elements in a sequence that we ask anyone to cut

LATER_MATCH = "It looks as if you cut after a later match: the first one leaves the most."
REST_DROPPED = "It looks as if you dropped the rest of the element in which the match ends."
NO_UNDERSCORE = "It looks as if you left out the _ before items that share the prefix's element."
NOT_SHARED = (
    "It looks as if you wrote a _ too many: it is only for the rest of the matched element."
)
MATCH_KEPT = "It looks as if you kept the match itself: the suffix is only what comes after it."


def suffix(db: Sequences, sequence: Pattern, prefix: Pattern, end: int, most: int = LONGEST) -> str:
    """What follows a match that ends in element `end`. An underscore stands for that match's end.

    >>> db = Sequences(["a(abc)(ac)d"])
    >>> suffix(db, db[0], db.pattern("ab"), 1), suffix(db, db[0], db.pattern("a"), 0)
    ('⟨(_c)(ac)d⟩', '⟨(abc)(ac)d⟩')
    """
    items, gap = ordered(sequence[end]), "" if db.letters else ", "
    rest = items[items.index(ordered(prefix[-1])[-1]) + 1 :]
    shared = f"({gap.join(['_', *map(str, rest)])})" if rest else ""
    later = db.name(sequence[end + 1 :], most)[1:-1]
    return f"⟨{gap.join(filter(None, [shared, later]))}⟩"


class SuffixForm(PatternForm):
    """A suffix of letters, whose first element may have an underscore.

    >>> form = SuffixForm(Sequences(["ABC"]))
    >>> form.write(form.read("(_c)(ba)"))
    '⟨(_C)(AB)⟩'
    """

    kinds, example = (), '"(_z)x(yz)" or "xy(xz)"'

    def __init__(self, db: Sequences) -> None:
        super().__init__(db, size=0)
        self.word = Word([*db.items, "_"])

    def write(self, value: Pattern) -> str:
        text = super().write(value)
        return "⟨(_" + text[2:].replace("_", "", 1) if value and {"_"} < value[0] else text

    def options(self) -> Iterator[Pattern]:
        return iter(())

    def fits(self, value: Pattern) -> bool:
        return True


def which_suffix(call: Call) -> Iterator[Question]:
    """About the sequence that is the easiest to cut wrongly."""
    db, prefix = call.run.db, call.prefix
    if not prefix or call.run.gap or not db.letters or "_" in db.code:
        return
    form = SuffixForm(db)

    def about(s: int) -> Question:
        sequence, found = db[s], matches(db[s], prefix)
        first, last = (suffix(db, sequence, prefix, match[-1]) for match in (found[0], found[-1]))
        key = form.read(first)
        slips = {
            LATER_MATCH: form.read(last),
            REST_DROPPED: sequence[found[0][-1] + 1 :],
            NO_UNDERSCORE: tuple(element - {"_"} for element in key),
            NOT_SHARED: tuple(x | {"_"} for x in key[:1]) + key[1:],
            MATCH_KEPT: sequence[found[0][-1] :],
        }
        return Question(
            f"suffix {form.write(prefix)[1:-1]}",
            f"What is the suffix of sequence {db.ids[s]}, {form.write(sequence)}, "
            f"in the projected database of {form.write(prefix)}?",
            key,
            form,
            why=f"The first match ends in element {found[0][-1] + 1}, so the cut is made there.",
            mistakes={name: wrong for name, wrong in slips.items() if wrong != key},
            given=(sequence, prefix),
        )

    questions = (about(s) for s in call.projected if len(db[s]) <= LONGEST)
    if asked := [question for question in questions if question.key]:
        yield max(asked, key=lambda question: (traps(question), len(question.key)))


def traps(question: Question) -> int:
    """How many slips a sequence invites, beyond those that nearly any allows."""
    return len(question.mistakes.keys() - {NOT_SHARED, MATCH_KEPT})
