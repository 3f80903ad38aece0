"""Borigon's *Abilities* chapter, a file to a heading."""
