"""Frequent subgraphs, and rules between them."""
