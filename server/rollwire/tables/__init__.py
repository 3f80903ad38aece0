"""A table apart from its sockets: creating it, holding it in memory, and encoding its entries."""
