"""Frequent episodes in one long sequence of events."""
