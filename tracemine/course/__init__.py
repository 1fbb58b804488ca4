"""Quizzes, exercise sheets, and their release and grading."""

from .sheet import solve

__all__ = ["solve"]
