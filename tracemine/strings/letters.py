"""How letters are written, so that a space can be seen and a hyphen is never taken for a gap."""

from collections.abc import Collection, Hashable

GAP = "-"
BLANKS = {" ": "␣", "\t": "⇥", "\n": "↵"}


def gap_sign(letters: Collection[Hashable]) -> str:
    """A dash, unless that is one of the letters.

    >>> gap_sign("email"), gap_sign("e-mail")
    ('-', '_')
    """
    return next((sign for sign in (GAP, "_") if sign not in letters), "∅")


def visible(letter: Hashable) -> str:
    """A letter or a word as it is drawn."""
    return "".join(BLANKS.get(character, character) for character in str(letter))


def named(letter: Hashable) -> str:
    """A letter or a word in a sentence, where a bare sign would pass for punctuation.

    >>> print(*map(named, "e -"))
    e '␣' '-'
    """
    return str(letter) if str(letter).isalnum() else f"'{visible(letter)}'"
