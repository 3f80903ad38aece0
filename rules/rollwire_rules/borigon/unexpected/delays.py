"""What a roll makes lasts from the end of the work, also when that took longer than expected."""

from dataclasses import replace

from rollwire_rules.borigon.hung_effects.effects import HungEffect
from rollwire_rules.borigon.hung_effects.purchases import Purchase
from rollwire_rules.borigon.items.carrying import Item
from rollwire_rules.engine.entries import Change
from rollwire_rules.engine.records import NOBODY
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import plain
from rollwire_rules.table.rolling.settling import WORKINGS, reopen


def start_later(tx: Transaction, seq: int, seconds: int) -> None:
    """The roll's workings move too, for whatever is held back or is amended afterwards."""
    _, workings = reopen(tx, seq)
    consequences = tuple(
        replace(each, at=each.at + seconds) if isinstance(each, Purchase) else each
        for each in workings.consequences
    )
    applied = tuple(_moved(tx, change, seconds) for change in workings.applied)
    tx.show(WORKINGS, replace(workings, consequences=consequences, applied=applied), NOBODY)


def _moved(tx: Transaction, change: Change, seconds: int) -> Change:
    made = tx.find(HungEffect, change.id) or tx.find(Item, change.id)
    if change.before or made is None or made.due is None:
        return change
    made = replace(made, due=made.due + seconds)
    if isinstance(made, HungEffect):
        made = replace(made, started=made.started + seconds)
    return replace(change, after=plain(tx.put(made)))
