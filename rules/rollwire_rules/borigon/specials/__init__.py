"""Specials: gaining them, researching them, and using them in a roll."""
