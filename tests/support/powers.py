"""Characters who have the chapter's example powers, and readings of their sheets."""

from rollwire_rules.borigon.library.example_powers import EXAMPLE_POWERS
from rollwire_rules.shapes import plain

MINUTE, HOUR, DAY = 60, 3600, 86400


def example(name, level, /, **changes):
    power = next(each for each in EXAMPLE_POWERS if each.name == name)
    return plain(power) | {"level": level} | changes


def pips(hero, pool="psychic"):
    return hero.sheet.detriments[pool].pips


def plusses(hero, tag="item"):
    return {record.name: record.plus for record in hero.records(tag)}


def finishes(hero, *, dice=(), **roll):
    """Rolls, first letting the time pass if it takes any. Returns the roll."""
    if "begun" not in hero.asks("roll", **roll):
        return hero.rolls(dice=dice, **roll)
    begun = hero.does("roll", **roll).begun
    hero.seat.table.gm.does("begun.ready", begun=begun)
    return hero.seat.does("begun.finish", begun=begun, faces=dice).roll


def rule(table, label, **fields):
    """The GM clicks the one choice in the queue that has this label."""
    ((item, choice),) = [
        (waiting.id, index)
        for waiting in table.gm.records("waiting")
        for index, each in enumerate(waiting.choices)
        if each.label == label
    ]
    return table.gm.does("queue.accept", item=item, choice=choice, **fields)


RITUAL_TOOLS = ("Brazier", "Crystal", "Gong", "Dagger", "Wand")
