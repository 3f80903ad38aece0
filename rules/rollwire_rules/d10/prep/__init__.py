"""Putting what the GM has prepared on the table, and clearing it away."""
