"""Sequential patterns and strings."""
