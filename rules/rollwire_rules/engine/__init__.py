"""Runs a command against a table. It knows of seats, records and entries, and of no game."""
