"""Quizzes, exercise sheets, and their release and grading."""
