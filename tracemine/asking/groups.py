"""Forms for several answers at once, which earn partial credit."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tracemine.vocabulary import ARROW
from tracemine.words import listing, ordered

from .forms import NUMBER, ROUNDING, Form, Number, Unreadable, quote

NOTHING = re.compile(r"\s*(none|nothing|empty|∅|-|set\(\)|[{\[(]\s*[}\])])\s*", re.IGNORECASE)
GROUP = re.compile(r"[{(\[<⟨][^{}()\[\]<>⟨⟩]*[})\]>⟩]")
THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
OUTER_COMMA = re.compile(r",(?![^{(\[⟨]*[})\]⟩])")


def splittings(answer: Any) -> Iterator[list[Any]]:
    """The ways to take an answer as several, the most explicit first."""
    if isinstance(answer, str) and NOTHING.fullmatch(answer):
        yield []
    elif isinstance(answer, str):
        text = ARROW.sub("→", answer.strip())
        if " and " in text:
            yield from splittings(text.replace(" and ", ", "))
        if GROUP.search(text) and not GROUP.sub("", text).strip("{}[]()<>⟨⟩,; \n"):
            yield GROUP.findall(text)
        for separator in (r"[;\n]", OUTER_COMMA, ",", r"\s+"):
            if len(parts := re.split(separator, text)) > 1:
                yield [part for part in parts if part.strip()]
        yield [text]
        yield list(text)
    elif isinstance(answer, list | tuple | set | frozenset | Mapping):
        yield list(answer)
        yield [answer]
    else:
        yield [answer]


def read_members(form: Form, answer: Any) -> list[Any]:
    """The members under the first splitting that gives each the expected shape."""
    readings, errors = [], []
    for parts in splittings(answer):
        try:
            readings.append([form.read(part) for part in parts])
        except Unreadable as error:
            errors.append(error)
            continue
        if all(map(form.fits, readings[-1])):
            return readings[-1]
    if not readings:
        raise errors[0]
    return readings[0]


def tally(right: int, wrong: list[str], missing: int) -> tuple[float, str]:
    """The share that is right, of all that was given or wanted, and a hint."""
    hints = [f"{right} right"]
    if wrong:
        hints.append(f"{len(wrong)} wrong (look again at {min(wrong)})")
    if missing:
        hints.append(f"{missing} missing")
    total = right + len(wrong) + missing
    return right / total if total else 1.0, ", ".join(hints) + "."


def _rounding(form: Form, pairs: Iterable[tuple[Any, Any]]) -> str:
    """A remark to add if rounding is all that is wrong with these values, each beside its key."""
    hints = {hint for share, hint in (form.compare(*pair) for pair in pairs) if share < 1}
    return f" {ROUNDING}" if hints == {ROUNDING} else ""


def told(groups: Mapping[str, list[str]]) -> str:
    """A sentence for each heading that has something under it."""
    return " ".join(f"{title}: {listing(names)}." for title, names in groups.items() if names)


class SetOf(Form):
    """Any number of answers, in any order, read as a frozenset."""

    def __init__(self, member: Form, example: str = '"{X, Y}, {X, Z}" or ["XY", "XZ"]') -> None:
        self.member, self.example = member, f'{example}; "none" if there are none'

    def read(self, answer: Any) -> frozenset[Any]:
        return frozenset(read_members(self.member, answer))

    def write(self, value: Any) -> str:
        return "; ".join(map(self.member.write, ordered(value))) or "none"

    def compare(self, value: Any, key: Any) -> tuple[float, str]:
        value, key = set(value), set(key)
        extra = list(map(self.member.mention, value - key))
        return tally(len(value & key), extra, len(key - value))

    def wrong(self, value: Any, key: Any) -> list[Any]:
        return [*ordered(value - key), *ordered(key - value)]

    def differences(self, value: Any, key: Any) -> str:
        missing, extra = (
            list(map(self.member.mention, self.member.in_order(set(a) - set(b))))
            for a, b in [(key, value), (value, key)]
        )
        return told({"Missing": missing, "Should not be there": extra})


class ListOf(Form):
    """Answers in a fixed order, marked place by place, read as a tuple.

    With `labels` for its places, a quiz gives each a box.
    """

    def __init__(
        self, member: Form, example: str = '"3, 0, 2" or [3, 0, 2]', labels: Iterable[str] = ()
    ) -> None:
        self.member, self.example, self.labels = member, example, list(labels)

    def read(self, answer: Any) -> tuple[Any, ...]:
        if isinstance(answer, Mapping | set | frozenset):
            raise Unreadable("the order matters here, so give a list")
        bare = answer.strip().removeprefix("[").removesuffix("]") if isinstance(answer, str) else ""
        if re.search(r"[\s;]", bare):  # with spaces between numbers, a comma in one marks thousands
            bare = THOUSANDS.sub("", bare)
        return tuple(read_members(self.member, bare or answer))

    def write(self, value: Any) -> str:
        return ", ".join(map(self.member.write, value)) or "none"

    def as_data(self, value: Any) -> Any:
        return list(value)

    def compare(self, value: Any, key: Any) -> tuple[float, str]:
        wrong = [i for i, v in enumerate(value) if i >= len(key) or not self.member.same(v, key[i])]
        places = [self.labels[i] if i < len(self.labels) else f"place {i + 1}" for i in wrong[:1]]
        places *= len(wrong)  # the hint points to the first
        share, hint = tally(len(value) - len(wrong), places, max(0, len(key) - len(value)))
        return share, hint + _rounding(self.member, zip(value, key, strict=False))

    def wrong(self, value: Any, key: Any) -> list[Any]:
        same = self.member.same
        return [i for i, due in enumerate(key) if i >= len(value) or not same(value[i], due)]

    @property
    def strict(self) -> Form:
        return self.but(member=self.member.strict)


class MapOf(Form):
    """A value, by default a number, for each of several patterns, read as a dict."""

    def __init__(
        self, keys: Form, values: Form | None = None, example: str = '"XY: 3, XZ: 1" or {"XY": 3}'
    ) -> None:
        self.keys, self.values, self.example = keys, values or Number(), example

    def read(self, answer: Any) -> dict[Any, Any]:
        entries: dict[Any, Any] = {}
        for key, value in self._pairs(answer):
            key, value = self.keys.read(key), self.values.read(value)
            if entries.setdefault(key, value) is not value and entries[key] != value:
                raise Unreadable(f"{self.keys.write(key)} is given two values")
        return entries

    def _pairs(self, answer: Any) -> list[Any]:
        if isinstance(answer, str):
            return [] if NOTHING.fullmatch(answer) else self._pairs_in(answer.strip())
        pairs = list(answer.items()) if isinstance(answer, Mapping) else answer
        if isinstance(pairs, list | tuple | set | frozenset) and all(
            isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs
        ):
            return list(pairs)
        raise Unreadable(f"{quote(answer)} does not give each entry a value")

    def _pairs_in(self, text: str) -> list[Any]:
        if isinstance(self.values, Number):
            sign = r":\s*" if ":" in text else r"[=\s]\s*"
            *parts, rest = re.split(rf"{sign}({NUMBER})(?![\w/%.])[\s,;]*", text)
            if parts and not rest.strip("}]) ."):
                return list(zip(parts[::2], parts[1::2], strict=True))
        else:
            entries = [entry.split(":", 1) for entry in re.split(r"[;\n]", text) if entry.strip()]
            if all(len(entry) == 2 for entry in entries):
                return entries
        raise Unreadable(f"{quote(text)} does not give each entry a value")

    def write(self, value: Any) -> str:
        return self._listed(value, ordered(value))

    def echo(self, value: Any) -> str:
        return self._listed(value, self.keys.in_order(value))

    def _listed(self, value: Any, keys: Iterable[Any]) -> str:
        entries = (f"{self.keys.write(k)}: {self.values.write(value[k])}" for k in keys)
        return "; ".join(entries) or "none"

    def as_data(self, value: Any) -> Any:
        return {self.keys.as_data(key): value[key] for key in ordered(value)}

    def compare(self, value: Any, key: Any) -> tuple[float, str]:
        wrong = [k for k in value if k not in key or not self.values.same(value[k], key[k])]
        missing = sum(k not in value for k in key)
        share, hint = tally(len(value) - len(wrong), list(map(self.keys.mention, wrong)), missing)
        return share, hint + _rounding(self.values, ((value[k], key[k]) for k in wrong if k in key))

    @property
    def strict(self) -> Form:
        return self.but(values=self.values.strict)

    def wrong(self, value: Any, key: Any) -> list[Any]:
        """The keys with a wrong value, then those with none."""
        keys = sorted(self.keys.in_order(key), key=lambda k: k not in value)
        return [k for k in keys if k not in value or not self.values.same(value[k], key[k])]

    def differences(self, value: Any, key: Any) -> str:
        """Of several wrong values, only the first is spelled out."""
        name, form, rest = self.keys.mention, self.values, SetOf(self.keys).differences(value, key)
        if not (wrong := [k for k in self.wrong(value, key) if k in value]):
            return rest
        k, *others = wrong
        first = f"For {name(k)} you gave {form.echo(value[k])}; it should be {form.write(key[k])}."
        return " ".join(filter(None, [first, told({"Also wrong": list(map(name, others))}), rest]))
