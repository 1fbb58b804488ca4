"""Sequences, strings and a substitution matrix from the lectures and their textbooks."""

from types import MappingProxyType

from tracemine.data.sequences import Sequences

__all__ = ["blosum50_excerpt", "dna", "proteins", "purchases", "textbook_sequences"]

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
