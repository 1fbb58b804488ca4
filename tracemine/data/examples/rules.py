"""Examples for rules. The lectures give figures for these but no rows, so the rows are made up.

The figures are from Han & Kamber, Data Mining: Concepts and Techniques, chapter 5 of the 2nd
edition, unless another source is named.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from tracemine.data.hierarchy import Hierarchy
from tracemine.data.records import Records
from tracemine.data.transactions import Transactions

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "customer_records",
    "customers",
    "electronics",
    "electronics_sales",
    "games_and_videos",
    "gene_records",
    "genes",
    "laptop_sales",
    "null_invariance",
    "rule_lattice",
    "tv_customers",
    "tv_records",
]


def _repeated(baskets: Mapping[str, int]) -> Transactions:
    rows = [basket.split(", ") for basket in baskets]
    return Transactions([r for r, n in zip(rows, baskets.values(), strict=True) for _ in range(n)])


# For the lattice in T. Calders, Data Mining, slide 69: at 75% confidence, BCD → A fails.
rule_lattice = Transactions(map(list, ["ABCD", "ABCD", "ABCD", "BCD", "BCD", "ABC", "A"]))

# Table 5.7.
games_and_videos = _repeated({"game, video": 4000, "game": 2000, "video": 3500, "other": 500})

# Four rows of Table 6.9 in the 3rd edition (Han, Kamber & Pei), for coffee (X) and milk (Y).
null_invariance = [
    {"both": 10_000, "x_only": 1000, "y_only": 1000, "neither": 100_000},
    {"both": 10_000, "x_only": 1000, "y_only": 1000, "neither": 100},
    {"both": 100, "x_only": 1000, "y_only": 1000, "neither": 100_000},
    {"both": 1000, "x_only": 100, "y_only": 10_000, "neither": 100_000},
]

# After Figure 5.10.
electronics = Hierarchy(
    {
        "computer": {"laptop": ["IBM laptop", "Dell laptop"], "desktop": ["Dell desktop"]},
        "software": {"office": ["MS Office"], "antivirus": ["Norton"]},
        "printer & camera": {
            "printer": ["HP printer", "Canon printer"],
            "digital camera": ["Canon camera"],
        },
        "accessory": {"wrist pad": ["Fellowes pad"], "mouse": ["Logitech mouse"]},
    }
)

# Figures 5.11 and 5.12: of 100 sales, 10 hold a computer, 6 a laptop and 4 a desktop.
electronics_sales = _repeated(
    {
        "IBM laptop, HP printer": 2,
        "Dell laptop, HP printer, MS Office": 3,
        "Dell laptop, Logitech mouse": 1,
        "Dell desktop, MS Office, Norton": 3,
        "Dell desktop": 1,
        "MS Office": 14,
        "Norton": 12,
        "HP printer": 9,
        "Canon printer, Canon camera": 2,
        "Canon printer": 5,
        "Logitech mouse, Fellowes pad": 10,
        "Logitech mouse": 30,
        "Fellowes pad": 8,
    }
)

# laptop → HP printer at 8% and 70%, and IBM laptop → HP printer at 2% and 72%.
laptop_sales = _repeated(
    {
        "IBM laptop, HP printer": 126,
        "IBM laptop": 49,
        "Dell laptop, HP printer": 378,
        "Dell laptop": 167,
        "Dell desktop, HP printer": 70,
        "Dell desktop": 210,
        "HP printer": 400,
        "Canon printer": 500,
        "Logitech mouse": 4400,
    }
)


def customer_records() -> Records:
    """Twelve made-up cinema customers: a number, a category and a list."""
    rows = [
        (19, "student", "coke popcorn"),
        (21, "student", "coke"),
        (22, "student", "coke popcorn"),
        (24, "student", "coke nachos"),
        (25, "nurse", "coke popcorn"),
        (23, "cook", "water"),
        (28, "student", "coffee"),
        (34, "nurse", "coffee popcorn"),
        (39, "cook", "coke nachos"),
        (45, "teacher", "coffee"),
        (52, "teacher", "popcorn water"),
        (61, "teacher", "coffee"),
    ]
    table = [(age, occupation, buys.split()) for age, occupation, buys in rows]
    return Records.of_rows(["age", "occupation", "buys"], table)


def gene_records() -> Records:
    """Seventeen made-up genes: their annotations, and the experiments that over-express them."""
    kinds = [
        (6, "cell_cycle apoptosis", "1234678"),
        (3, "cell_cycle", "1234"),
        (4, "apoptosis", "678"),
        (3, "apoptosis", "5678"),
        (1, "transport", "15"),
    ]
    rows = [(a.split(), [f"Exp{e}" for e in up]) for n, a, up in kinds for _ in range(n)]
    return Records.of_rows(["annotation", "over"], rows, [f"gene{n}" for n in range(1, 18)])


def tv_records() -> Records:
    """Made-up customers for Figure 5.14, by age and by income in thousands."""
    # Buyers of a high-resolution TV out of customers, for the ages 32 to 37.
    grid = {
        58: "0/1 0/0 1/3 0/2 1/1 0/1",
        46: "0/2 1/3 3/4 4/4 2/5 0/1",
        35: "1/1 0/2 2/2 4/6 1/3 0/0",
        24: "0/2 0/1 1/4 0/2 0/0 0/1",
    }
    rows = [
        (age, income + n % 3, "high-resolution TV" if n < int(cell[0]) else "radio")
        for income, line in reversed(grid.items())
        for age, cell in enumerate(line.split(), 32)
        for n in range(int(cell[2]))
    ]
    return Records.of_rows(["age", "income", "buys"], rows)


def customers() -> "pd.DataFrame":
    return customer_records().to_frame()


def genes() -> "pd.DataFrame":
    return gene_records().to_frame()


def tv_customers() -> "pd.DataFrame":
    return tv_records().to_frame().reset_index(drop=True)
