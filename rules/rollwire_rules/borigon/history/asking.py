"""Knowing that something still waits for the GM's word."""

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import plain
from rollwire_rules.table.queue import QueueItem


def is_with_the_gm(tx: Transaction, character_id: str, command: Command) -> bool:
    """True while the command is a choice in the GM's queue, whoever may see that item."""
    waiting, wanted = tx.unfiltered.all(QueueItem, character_id), plain(command)
    return any(choice.command == wanted for item in waiting for choice in item.choices)
