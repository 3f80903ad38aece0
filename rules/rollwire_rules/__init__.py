"""The rules of the table: pure functions from a command to an entry, with no I/O of any kind."""
