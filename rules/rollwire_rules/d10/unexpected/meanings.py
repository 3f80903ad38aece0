"""What each unexpected result means, for its card and the queue."""

from rollwire_rules.d10.checks import EFFORT_MULTIPLIERS, Unexpected

MEANINGS = {
    Unexpected.MIRACLE: "The result is at least 1, however hard the task.",
    Unexpected.FAVORABLE: "Something extra goes right, often a new ability or a level.",
    Unexpected.MISHAP: "A small accident, such as a light injury or broken gear.",
    Unexpected.DISASTER: "A grave accident, which need not come from the attempt.",
} | dict.fromkeys(EFFORT_MULTIPLIERS, "It takes that much longer, or costs that much more.")
