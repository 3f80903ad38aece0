"""Abilities and History Points: earning them, and spending them on pips and levels."""
