"""A table apart from its sockets: how it is founded, held in memory, marked and encoded."""
