"""Process mining."""
