"""The server: sockets, HTTP, stores and the command line around the rules."""
