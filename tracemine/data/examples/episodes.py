"""Examples for episodes."""
