"""Examples for graphs."""
