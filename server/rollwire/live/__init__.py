"""The tables that are in use: one writer for each, and the sockets that follow it."""
