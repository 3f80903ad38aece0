"""What is switched in to a modular framework, and the switches that queue up for it."""

from dataclasses import replace

from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import CharacterRecord
from rollwire_rules.table.clock import now
from rollwire_rules.table.pending import PendingAction

SWITCH = "gift.switch"


class Slot(Shape):
    ability: str
    level: int


class Slots(CharacterRecord, tag="slots"):
    """What is active in a framework, the latest first. With no such record, its first members are."""

    is_bookkeeping = True

    key: str
    active: tuple[Slot, ...]


def _queued(tx: Transaction, character: str) -> list[tuple[int, PendingAction]]:
    begun = tx.all(PendingAction, character)
    return [(each.due, each) for each in begun if each.due and each.command["type"] == SWITCH]


def switching_left(tx: Transaction, character: str) -> int:
    """A new switch starts when those under way are done."""
    return max((due for due, _ in _queued(tx, character)), default=now(tx)) - now(tx)


def bring_the_next_forward(tx: Transaction, ended: PendingAction) -> None:
    """Those behind a switch that is cut short gain the time that it still needed for itself."""
    if ended.due is None or ended.command["type"] != SWITCH:
        return
    queued = _queued(tx, ended.character)
    its_start = max((due for due, _ in queued if due < ended.due), default=now(tx))
    for due, later in queued:
        if due > ended.due:
            tx.put(replace(later, due=due - (ended.due - its_start)))
