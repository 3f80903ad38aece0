"""Pip Cost for a Level Increase."""

from math import isqrt

LEVELS_A_STEP = 5


def pips_to_enter(level: int) -> int:
    """Levels 1 to 5 cost a pip each, and every further five cost one more."""
    return max(1, -(-level // LEVELS_A_STEP))


def pips_in(level: int) -> int:
    """All the pips from level 0 up to this level: 9 for level 7."""
    steps, rest = divmod(max(0, level), LEVELS_A_STEP)
    return LEVELS_A_STEP * steps * (steps + 1) // 2 + rest * (steps + 1)


def level_of(pips: int) -> int:
    """The highest level that this many pips reach from level 0."""
    steps = (isqrt(8 * (pips // LEVELS_A_STEP) + 1) - 1) // 2
    level = steps * LEVELS_A_STEP
    return level + (pips - pips_in(level)) // (steps + 1)
