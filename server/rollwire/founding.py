"""Bringing a table into a store, new or with a history. It appears whole or not at all."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from rollwire.credentials import INVITE, TABLE_ID, issue
from rollwire.ledger import Ledger, new_key
from rollwire.limits import LONGEST_LOG
from rollwire.stores.base import DRAFT, PAGE, Store, StoreAway
from rollwire_rules.engine.commands import Command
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


def open_table(store: Store, opening: OpenTable, table: str | None = None) -> Founded:
    return _found(store, table or secrets.token_hex(6), (), opening, replace=False)


def import_table(store: Store, table: str, entries: Iterable[Entry], *, replace: bool) -> Founded:
    """Stores a log, numbered from 1, with new links and a new seed. `entries` may raise to stop it."""
    return _found(store, table, entries, RestartSeed(), replace=replace)


def first_gm(table: Table) -> Seat:
    for seat in table.all(Seat):
        if seat.is_gm and not seat.revoked:
            return seat
    raise Refusal("This table has no GM.", Code.INVALID)


def _found(
    store: Store, table: str, history: Iterable[Entry], last: Command, *, replace: bool
) -> Founded:
    if not TABLE_ID.fullmatch(table):
        raise Refusal("A table's id is up to 40 letters, digits, - and _.", Code.INVALID)
    taken = Refusal(f"There is already a table with the id {table}.", Code.CONFLICT)
    if not replace and store.tips([table])[0].seq:
        raise taken
    draft = f"{table}{DRAFT}{secrets.token_hex(6)}"
    try:
        gm = _write_log(Ledger(store, draft, new_key(), Table()), history, last)
        tokens = [issue(store, draft, holder) for holder in (gm.id, INVITE, SPECTATOR.id)]
        if not store.publish(draft, table, replace=replace):
            raise taken
    except BaseException:
        with suppress(StoreAway):
            store.delete(draft)
        raise
    return Founded(table, *tokens)


def _write_log(ledger: Ledger, history: Iterable[Entry], last: Command) -> Seat:
    entries = iter(history)
    while page := list(islice(entries, PAGE)):
        for entry in page:
            if entry.seq != ledger.table.seq + 1:
                raise Refusal(f"Entry {ledger.table.seq + 1} is missing.", Code.INVALID)
            if entry.seq > LONGEST_LOG:
                raise Refusal(f"A log has at most {LONGEST_LOG:,} entries.", Code.TOO_LARGE)
            ledger.add(entry)
        _store(ledger)
    ledger.decide_as_server(last)
    _store(ledger)
    ledger.store_key()
    return first_gm(ledger.table)


def _store(ledger: Ledger) -> None:
    # Nobody else writes to a draft, so an append fails only if the store has lost part of it.
    if not isinstance(ledger.store_added(), list):
        raise StoreAway
