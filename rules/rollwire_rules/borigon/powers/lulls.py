"""Recovery that found no pips to take, kept for those that may still be waiting in the GM's queue."""

from dataclasses import replace

from rollwire_rules.engine.records import Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.queue import QueueItem


class Lull(Record, tag="lull"):
    """The GM's alone, since it shows that something is in the queue."""

    is_bookkeeping = True

    pool: str
    # The entry in which it began. Later rolls missed it.
    began: int
    # The character's rulings that were in the queue throughout.
    waiting: tuple[str, ...]
    # In the units of `Detriments.mended`.
    unused: int


def _lulls(tx: Transaction, character_id: str, pool: str) -> list[Lull]:
    return [each for each in tx.all(Lull, character_id) if each.pool == pool]


def keep_lull(tx: Transaction, character_id: str, pool: str, unused: int) -> None:
    """Also forgets those that nothing in the queue can use any more."""
    waiting = tuple(item.id for item in tx.all(QueueItem, character_id) if not item.asker)
    for lull in _lulls(tx, character_id, pool):
        if set(lull.waiting).isdisjoint(waiting):
            tx.remove(lull)
    if waiting and unused:
        same = (each for each in _lulls(tx, character_id, pool) if each.waiting == waiting)
        new = Lull(character=character_id, pool=pool, began=tx.seq, waiting=waiting, unused=0)
        lull = next(same, new)
        tx.put(replace(lull, unused=lull.unused + unused))


def spend_lulls(tx: Transaction, character_id: str, pool: str, since: int, wanted: int) -> int:
    """Uses up to `wanted` of the recovery that has gone unused since that entry. Returns how much."""
    spent = 0
    for lull in _lulls(tx, character_id, pool):
        if lull.began > since and (part := min(lull.unused, wanted - spent)):
            tx.put(replace(lull, unused=lull.unused - part))
            spent += part
    return spent
