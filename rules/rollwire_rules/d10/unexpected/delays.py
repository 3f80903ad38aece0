"""What a roll makes lasts from the end of the work, also when that took longer than expected."""

from dataclasses import replace

from rollwire_rules.d10.rolling.reopening import WORKINGS, reopen
from rollwire_rules.d10.rolling.workings import Made
from rollwire_rules.engine.entries import Change
from rollwire_rules.engine.records import NOBODY
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import plain


def start_later(tx: Transaction, seq: int, seconds: int) -> None:
    """The roll's workings move too, for whatever is held back or is amended afterwards."""
    _, workings = reopen(tx, seq)
    consequences = tuple(each.later(seconds) for each in workings.consequences)
    applied = tuple(_moved(tx, change, seconds) for change in workings.applied)
    tx.show(WORKINGS, replace(workings, consequences=consequences, applied=applied), NOBODY)


def _moved(tx: Transaction, change: Change, seconds: int) -> Change:
    made = tx.find(Made, change.id)
    if change.before or made is None:
        return change
    return replace(change, after=plain(tx.put(made.later(seconds))))
