"""Small graph databases. Both are made up."""

from tracemine.data.graphs import Graphs

__all__ = ["molecules", "rule_molecules"]

molecules = Graphs(["S-C-C(=O)-N", "S-C-C-N-C", "C-S-C-C(=O)-N"])

# Made to have the counts on slide 98 of T. Calders, Data Mining: C-N, C=O and C-S are in 8, 5 and
# 7 of these, and N-C(=O)-S, which holds all three, is in 4.
rule_molecules = Graphs(
    [
        *["N-C(=O)-S", "C-N-C(=O)-S", "N-C(=O)-S-C", "C-N-C(=O)-S-C"],
        *["N-C-C=O", "N-C-C-S", "C-N-C", "N-C-S", "C-S-C"],
    ]
)
