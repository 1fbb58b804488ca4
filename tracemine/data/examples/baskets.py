"""Small transaction databases from the lectures and their textbooks."""

from tracemine.data.transactions import Transactions

__all__ = ["abcd", "all_electronics", "market_baskets", "monkey", "tid_lists"]


def _numbered(baskets: list[list[str]]) -> Transactions:
    return Transactions({f"T{i}00": basket for i, basket in enumerate(baskets, 1)})


# Tan, Steinbach & Kumar, Introduction to Data Mining.
market_baskets = Transactions.from_text("""
    Bread Milk
    Bread Diaper Beer Eggs
    Milk Diaper Beer Coke
    Bread Milk Diaper Beer
    Bread Milk Diaper Coke
""")
tid_lists = Transactions(map(list, "ABE BCD CE ACD ABCD AE AB ABC ACD B".split()))  # noqa: SIM905

# T. Calders, Data Mining, slides 29 to 60.
abcd = Transactions(map(list, ["BC", "BC", "ACD", "ABCD", "BD"]))

# Han & Kamber, Data Mining: Concepts and Techniques, 2nd edition, Table 5.1 and Exercise 5.3.
all_electronics = _numbered(
    [[f"I{n}" for n in row] for row in ["125", "24", "23", "124", "13", "23", "13", "1235", "123"]]
)
monkey = _numbered([list(word) for word in ["MONKEY", "DONKEY", "MAKE", "MUCKY", "COOKIE"]])
