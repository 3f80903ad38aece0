"""Sharing a worker's one core: what each client has cost, and when long work gives way."""
