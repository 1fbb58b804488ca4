"""Examples for rules."""
