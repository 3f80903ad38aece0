"""The options, a file to a family, with each one's price beside its behaviour in play."""
