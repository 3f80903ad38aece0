"""The road that every command takes. It knows of seats, records and entries, and of no game."""
