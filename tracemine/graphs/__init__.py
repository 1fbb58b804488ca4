"""Frequent subgraphs."""
