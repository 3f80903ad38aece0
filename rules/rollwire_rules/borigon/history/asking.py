"""What still needs the GM's word: checking it now, and knowing that it waits."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import plain
from rollwire_rules.table.queue import QueueItem


@contextmanager
def rehearsal(tx: Transaction) -> Iterator[None]:
    """Nothing written inside is kept, and only a preview keeps what is said."""
    began = tx.bookmark()
    yield
    tx.end_rehearsal(began)


def is_with_the_gm(tx: Transaction, character_id: str, command: Command) -> bool:
    """True while the command is a choice in the GM's queue, whoever may see that item."""
    waiting, wanted = tx.unfiltered.all(QueueItem, character_id), plain(command)
    return any(choice.command == wanted for item in waiting for choice in item.choices)
