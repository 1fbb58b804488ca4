"""Frames on paper. The same markup and styles as on screen, so no view is written twice.

No HTML-to-PDF library installs everywhere from wheels alone, so we lay out the few kinds of
element that views use, and matplotlib draws them.
"""
