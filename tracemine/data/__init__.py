"""Containers, thresholds, file readers and the lectures' examples."""
