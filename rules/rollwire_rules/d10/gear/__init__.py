"""Gear: items on a sheet, and their plus in a roll."""
