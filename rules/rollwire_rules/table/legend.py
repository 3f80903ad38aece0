"""What the feed needs in order to explain an entry, and to offer only the buttons that fit it."""

from rollwire_rules.borigon.checks import EFFORT_MULTIPLIERS, Unexpected
from rollwire_rules.catalogue import catalogue_part
from rollwire_rules.engine.commands import Command
from rollwire_rules.shapes import Shape

MEANINGS = {
    Unexpected.MIRACLE: "It works, however hard the task.",
    Unexpected.FAVORABLE: "Something extra goes right, often a new ability or a level.",
    Unexpected.MISHAP: "A small accident, such as a light injury or broken gear.",
    Unexpected.DISASTER: "A grave accident, which need not come from the attempt.",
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
