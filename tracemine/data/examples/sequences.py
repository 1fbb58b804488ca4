"""Sequences, strings and a substitution matrix from the lectures and their textbooks."""

from types import MappingProxyType

import numpy as np

from tracemine.data.items import encode
from tracemine.data.sequences import Sequences

__all__ = ["blosum50_excerpt", "dna", "proteins", "purchases", "shoe_shop", "textbook_sequences"]

# Han & Kamber, Data Mining: Concepts and Techniques, 2nd edition, chapter 8.
textbook_sequences = Sequences(["a(abc)(ac)d(cf)", "(ad)c(bc)(ae)", "(ef)(ab)(df)cb", "eg(af)cbc"])

# Made up: what five customers bought, visit by visit.
purchases = Sequences.from_text("""
    PC (printer, ink) ink
    (PC, mouse) camera printer ink
    camera PC mouse
    printer PC (printer, ink)
    PC mouse camera ink
""")


def _dated(customers: list[dict[int, str]]) -> Sequences:
    """From what each customer buys on some days of March 2024."""
    rows = [
        (s, day, x) for s, days in enumerate(customers) for day in days for x in days[day].split()
    ]
    owners, days, bought = zip(*rows, strict=True)
    items, codes = encode(bought)
    times = np.datetime64("2024-02-29") + np.array(days, "timedelta64[D]")
    return Sequences.from_codes(
        items, np.array(owners), times, codes, range(1, len(customers) + 1), times
    )


# Of the ten customers who buy shoes and socks, nine go on to buy polish: seven within five days.
shoe_shop = _dated(
    [
        {1: "shoes socks", 3: "polish"},
        {2: "shoes socks", 7: "polish"},
        {2: "shoes socks", 8: "polish"},
        {4: "shoes socks", 5: "laces", 6: "polish"},
        {1: "shoes socks", 12: "shoes socks", 14: "polish"},
        {5: "polish", 9: "shoes socks"},
        {6: "laces shoes socks", 7: "polish"},
        {8: "shoes socks", 12: "laces polish"},
        {9: "shoes socks", 11: "laces", 25: "polish"},
        {10: "shoes socks", 13: "polish"},
        {3: "shoes", 20: "polish"},
        {7: "socks", 9: "laces"},
    ]
)

# T. Calders, Data Mining, slide 94.
dna = "CGATGGGCCAGTCGATACGTCGATGCCGATGTCACGA"

# Durbin, Eddy, Krogh & Mitchison, Biological Sequence Analysis, with the part of BLOSUM50
# (Henikoff & Henikoff) that the two strings need.
proteins = ("HEAGAWGHEE", "PAWHEAE")
blosum50_excerpt = MappingProxyType(
    {
        (row, column): score
        for row, scores in {
            "A": (5, -1, 0, -2, -3),
            "E": (-1, 6, -3, 0, -3),
            "H": (-2, 0, -2, 10, -3),
            "P": (-1, -1, -2, -2, -4),
            "W": (-3, -3, -3, -3, 15),
        }.items()
        for column, score in zip("AEGHW", scores, strict=True)
    }
)
