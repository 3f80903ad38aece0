"""What the feed needs in order to explain an entry, and to offer only the buttons that fit it."""

from rollwire_rules.borigon.checks import EFFORT_MULTIPLIERS, Unexpected
from rollwire_rules.catalogue import catalogue_part
from rollwire_rules.engine.commands import Command
from rollwire_rules.shapes import Shape

MEANINGS = {
    Unexpected.MIRACLE: "It works, however hard the task.",
    Unexpected.FAVORABLE: "Something extra goes their way, often a new skill or level.",
    Unexpected.MISHAP: "A minor accident, for the GM to describe.",
    Unexpected.DISASTER: "A serious accident, for the GM to describe.",
} | dict.fromkeys(EFFORT_MULTIPLIERS, "It takes that much longer, or costs that much more.")


class SecondDie(Shape):
    label: str
    meaning: str


@catalogue_part()
def second_die() -> dict[Unexpected, SecondDie]:
    return {each: SecondDie(label=each.label, meaning=MEANINGS[each]) for each in Unexpected}


@catalogue_part()
def never_undone() -> tuple[str, ...]:
    return tuple(sorted(tag for tag, command in Command.members.items() if not command.undoable))
