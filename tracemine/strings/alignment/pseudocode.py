"""What the player shows beside each of the three tables."""

EDIT_DISTANCE = """
row 0 and column 0: gaps only         # border
for each other cell, row by row:      # fill
  take the smallest of:               # fill cell
    ↖ diagonal + 1 if they differ     # cell
    ↑ above + 1                       # cell
    ← left + 1                        # cell
trace back from the last cell         # back
"""
LCS = """
row 0 and column 0: zeros             # border
for each other cell, row by row:      # fill
  take the largest of:                # fill cell
    ↖ diagonal + 1, if they match     # cell
    ↑ above                           # cell
    ← left                            # cell
trace back from the last cell         # back
"""
ALIGN = """
row 0 and column 0: gaps (local: 0)   # border
for each other cell, row by row:      # fill
  take the largest of:                # fill cell
    ↖ diagonal + score of the pair    # cell
    ↑ above − gap                     # cell
    ← left − gap                      # cell
    0, if local                       # cell
trace back from last (local: best) cell  # back
"""
