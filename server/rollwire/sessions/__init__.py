"""Reading one game session from the store, outside the writer of its table."""
