"""Gear: items and their plus in a roll, purses, and the stashes where loot waits."""
