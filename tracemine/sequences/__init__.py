"""Patterns in a database of sequences."""
