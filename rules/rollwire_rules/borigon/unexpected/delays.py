"""What a roll makes lasts from the end of the work, also when that took longer than expected."""

from dataclasses import replace

from rollwire_rules.borigon.hung_effects.effects import HungEffect
from rollwire_rules.borigon.hung_effects.purchases import Purchase
from rollwire_rules.borigon.items.carrying import Item
from rollwire_rules.engine.entries import Change
from rollwire_rules.engine.records import NOBODY
from rollwire_rules.engine.turn import Turn
from rollwire_rules.shapes import plain
from rollwire_rules.table.rolling.settling import WORKINGS, reopen


def start_later(turn: Turn, seq: int, seconds: int) -> None:
    """The roll's workings move too, for whatever is held back or is amended afterwards."""
    _, workings = reopen(turn, seq)
    consequences = tuple(
        replace(each, at=each.at + seconds) if isinstance(each, Purchase) else each
        for each in workings.consequences
    )
    applied = tuple(_moved(turn, change, seconds) for change in workings.applied)
    turn.show(WORKINGS, replace(workings, consequences=consequences, applied=applied), NOBODY)


def _moved(turn: Turn, change: Change, seconds: int) -> Change:
    made = turn.find(HungEffect, change.id) or turn.find(Item, change.id)
    if change.before or made is None or made.due is None:
        return change
    made = replace(made, due=made.due + seconds)
    if isinstance(made, HungEffect):
        made = replace(made, started=made.started + seconds)
    return replace(change, after=plain(turn.put(made)))
