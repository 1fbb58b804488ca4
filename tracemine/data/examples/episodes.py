"""Event sequences from the lectures and from the paper that introduced episodes."""

from tracemine.data.events import Events

__all__ = ["abacbc", "mannila_events", "minepi_events", "window_events", "winepi_events"]

# T. Calders, Data Mining, slides 77, 82 to 86, and 87 to 89.
window_events = Events("baacbaabc")
winepi_events = Events.from_text("a@1 b@2 c@4 b@5 b@6 a@7 b@8 b@9 c@13 a@14 c@17 c@18")
minepi_events = Events("abcbbabbcacccbb")

# Made up: abc has more minimal occurrences in a window of 4 than its sub-episode ac.
abacbc = Events("abacbc")

# Mannila, Toivonen & Verkamo, Discovery of frequent episodes in event sequences, 1997.
mannila_events = Events.from_text("""
    E@31 D@32 F@33 A@35 B@37 C@38 E@39 F@40 C@42 D@44 B@46 A@47 D@48
    C@50 E@53 F@54 C@55 B@57 E@58 A@59 E@60 C@61 F@62 A@65 D@67
""").during(29, 67)
