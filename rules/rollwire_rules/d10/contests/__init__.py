"""Contests: a roll against targets, their defences, and the damage. The Opposed roll is one too."""
