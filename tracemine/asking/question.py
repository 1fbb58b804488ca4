"""A question, and how an answer to it is marked."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from .forms import Form, Unreadable
from .typos import readings

LONGEST = 20_000  # characters in an answer


class Mark(NamedTuple):
    """How an answer fared. The feedback never gives the key away."""

    share: float  # of the points, from 0 to 1
    status: str  # "right", "partly right", "wrong", "unreadable" or "not answered"
    feedback: str
    mistake: str = ""  # the misconception that gives exactly this answer


@dataclass(frozen=True, eq=False, repr=False)
class Question:
    """Something to predict. The key and the wrong answers are values as `form` reads them."""

    name: str  # a topic, then what sets it apart in its trace: "join 3"
    prompt: str
    key: Any
    form: Form
    why: str = ""  # shown with the key, once a quiz question is answered
    mistakes: Mapping[str, Any] = field(default_factory=dict)  # misconception -> its answer
    given: tuple[Any, ...] = ()  # plain data from which a student's function can compute the key
    after: str | tuple[str, ...] = ()  # the earlier questions that this one builds on,
    follow: Callable[..., Any] | None = None  # and this one's key, from answers to those
    among: Collection[Any] = ()  # the parts that an answer picks from, or gives a value each
    bare: str = ""  # the prompt without the earlier answers that it states, if it states any
    on_show: bool = False  # whether the player has shown the answer by then, so a quiz skips it
    needs: Mapping[str, Any] = field(default_factory=dict)  # data that the run's arguments lack
    for_sheets: bool = False  # whether no one step works it out, so that practice skips it
    # `why`, about one part of an answer: a key of a map, an index of a list, or a member of a set.
    why_at: Callable[[Any], str] | None = None

    @property
    def topic(self) -> str:
        return self.name.split()[0]

    @property
    def builds_on(self) -> tuple[str, ...]:
        """The names in `after`."""
        return tuple(filter(None, [self.after] if isinstance(self.after, str) else self.after))

    @property
    def exposed(self) -> dict[str, Any]:
        """The mistakes that give a wrong answer on this data."""
        return {name: x for name, x in self.mistakes.items() if not self.form.same(x, self.key)}

    @property
    def strict(self) -> "Question":
        """This question, with every digit of a number taken at its word."""
        return replace(self, form=self.form.strict)

    def read(self, answer: Any) -> Any:
        """An answer's value. Where a slip of the pen leaves doubt, the one that earns the most."""
        values = readings(self.form, answer)
        return max(values, key=lambda value: self.form.compare(value, self.key)[0])

    def mark(self, answer: Any) -> Mark:
        """The mark for an answer as the student wrote it."""
        if is_blank(answer):
            return Mark(0, "not answered", "Not answered yet.")
        try:
            if len(str(answer)) > LONGEST:
                raise Unreadable("it is far too long")
            value = self.read(answer)
        except Unreadable as error:
            advice = f"Write it in this form: {self.form.example}"
            return Mark(0, "unreadable", f"Could not read that: {error}. {advice}")
        # An answer that is a named mistake to the last digit does not pass as rough working.
        strict = self.form.strict
        mistaken = any(strict.same(value, wrong) for wrong in self.mistakes.values())
        form = strict if mistaken else self.form
        share, hint = form.compare(value, self.key)
        if share == 1:
            return Mark(1, "right", "Right.")
        slips = (name for name, wrong in self.mistakes.items() if form.same(value, wrong))
        mistake = next(slips, "")
        status, opening = ("partly right", "Partly right.") if share else ("wrong", "Not right.")
        return Mark(
            share,
            status,
            " ".join(filter(None, [opening, "" if mistake in hint else mistake, hint])),
            mistake,
        )

    def why_not(self, value: Any) -> str:
        """`why_at` the first part that a wrong answer has wrong, if there is one."""
        wrong = self.form.wrong(value, self.key)
        return next(filter(None, map(self.why_at, wrong)), "") if self.why_at else ""

    def followed(self, run: Mapping[str, "Question"], own: Callable[["Question"], Any]) -> Any:
        """The key that follows from someone's own answers to a run's earlier questions.

        `own` gives their answer to a question, or None.
        """
        names = self.builds_on
        if self.follow is None or not names or not all(name in run for name in names):
            return self.key
        answers = ((run[name], own(run[name])) for name in names)
        return self.follow(*(q.followed(run, own) if x is None else x for q, x in answers))

    def __repr__(self) -> str:
        return f"{self.name}: {self.prompt}"


def is_blank(answer: Any) -> bool:
    """Whether the student has left the answer as it came."""
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip(" .\n"))
