"""Examples for sequences."""
