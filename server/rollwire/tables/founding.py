"""Bringing a table into a store, new or with a history. It appears whole or not at all."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from rollwire.access.credentials import INVITE, TABLE_ID, issue
from rollwire.limits import LONGEST_LOG
from rollwire.stores.base import DRAFT, PAGE, Store, StoreAway
from rollwire.tables.ledger import Ledger, new_key
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import SPECTATOR, Seat
from rollwire_rules.engine.table import Table
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.seats import OpenTable
from rollwire_rules.table.seeds import RestartSeed


@dataclass(frozen=True)
class Founded:
    table: str
    gm_token: str
    invite: str
    spectator_token: str


def open_table(store: Store, opening: OpenTable) -> Founded:
    return found(store, secrets.token_hex(6), lambda ledger: ledger.do(opening))


def import_table(store: Store, table: str, entries: Iterable[Entry], *, replace: bool) -> Founded:
    """Stores a log, numbered from 1, with new links and a new seed. `entries` may raise to stop it."""
    return found(store, table, lambda ledger: _copy(entries, ledger), replace=replace)


def first_gm(table: Table) -> Seat:
    for seat in table.all(Seat):
        if seat.is_gm and not seat.revoked:
            return seat
    raise Refusal("This table has no GM.", Code.INVALID)


def found(
    store: Store, table: str, write: Callable[[Ledger], object], *, replace: bool = False
) -> Founded:
    """`write` gives a draft its entries."""
    if not TABLE_ID.fullmatch(table):
        raise Refusal("A table's id is up to 40 letters, digits, - and _.", Code.INVALID)
    taken = Refusal(f"There is already a table with the id {table}.", Code.CONFLICT)
    if not replace and store.tips([table])[0].seq:
        raise taken
    draft = f"{table}{DRAFT}{secrets.token_hex(6)}"
    try:
        ledger = Ledger(store, draft, new_key(), Table())
        write(ledger)
        _store(ledger)
        ledger.store_key()
        holders = (first_gm(ledger.table).id, INVITE, SPECTATOR.id)
        tokens = [issue(store, draft, holder) for holder in holders]
        if not store.publish(draft, table, replace=replace):
            raise taken
    except BaseException:
        with suppress(StoreAway):
            store.delete(draft)
        raise
    return Founded(table, *tokens)


def _copy(history: Iterable[Entry], ledger: Ledger) -> None:
    entries = iter(history)
    while page := list(islice(entries, PAGE)):
        for entry in page:
            if entry.seq != ledger.table.seq + 1:
                raise Refusal(f"Entry {ledger.table.seq + 1} is missing.", Code.INVALID)
            if entry.seq > LONGEST_LOG:
                raise Refusal(f"A log has at most {LONGEST_LOG:,} entries.", Code.TOO_LARGE)
            ledger.add(entry)
        _store(ledger)
    ledger.do(RestartSeed())


def _store(ledger: Ledger) -> None:
    # Nobody else writes to a draft, so an append fails only if the store has lost part of it.
    if not isinstance(ledger.store_added(), list):
        raise StoreAway
