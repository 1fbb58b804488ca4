"""Quizzes, exercise sheets, and their release and grading."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs={"hand": ["solve"]})
