"""Examples for process."""
