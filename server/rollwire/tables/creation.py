"""Creating a table in a store, new or imported. It appears whole or not at all."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from rollwire.access.credentials import INVITE, TABLE_ID, issue
from rollwire.limits import LONGEST_LOG
from rollwire.stores.base import DRAFT, PAGE, Store, StoreUnavailable
from rollwire.tables.portraits import PORTRAITS
from rollwire.tables.replica import TableReplica, new_key
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import SPECTATOR, Seat
from rollwire_rules.engine.table import Table
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.table.seats import OpenTable
from rollwire_rules.table.seeds import RestartSeed


@dataclass(frozen=True)
class NewTable:
    table: str
    gm_token: str
    invite: str
    spectator_token: str


def open_table(store: Store, opening: OpenTable) -> NewTable:
    return create_table(store, secrets.token_hex(6), lambda replica: replica.start_seed(opening))


def import_table(
    store: Store,
    table: str,
    entries: Iterable[Entry],
    *,
    replace: bool,
    last_seed: str | None = None,
    portraits: Mapping[str, str] | None = None,
) -> NewTable:
    """Stores a log, numbered from 1, with new links and a new seed. `entries` may raise to stop it."""

    def write(replica: TableReplica) -> None:
        _copy(entries, replica)
        # Only now, since an export's portraits follow its entries.
        if portraits:
            store.put(replica.id, PORTRAITS, portraits)
        replica.start_seed(RestartSeed(last_seed=last_seed))

    return create_table(store, table, write, replace=replace)


def first_gm(table: Table) -> Seat:
    for seat in table.all(Seat):
        if seat.is_gm and not seat.revoked:
            return seat
    raise Refusal("This table has no GM.", Code.INVALID)


def create_table(
    store: Store, table: str, write: Callable[[TableReplica], object], *, replace: bool = False
) -> NewTable:
    """Builds the table as an unlisted draft, which `write` adds entries to, then publishes it."""
    if not TABLE_ID.fullmatch(table):
        raise Refusal("A table's id is up to 40 letters, digits, - and _.", Code.INVALID)
    taken = Refusal(f"There is already a table with the id {table}.", Code.CONFLICT)
    if not replace and store.heads([table])[0].seq:
        raise taken
    draft = f"{table}{DRAFT}{secrets.token_hex(6)}"
    try:
        replica = TableReplica(store, draft, new_key(), Table(RULEBOOK))
        write(replica)
        _store(replica)
        replica.store_key()
        holders = (first_gm(replica.table).id, INVITE, SPECTATOR.id)
        tokens = [issue(store, draft, holder) for holder in holders]
        if not store.publish(draft, table, replace=replace):
            raise taken
    except BaseException:
        with suppress(StoreUnavailable):
            store.delete(draft)
        raise
    return NewTable(table, *tokens)


def _copy(history: Iterable[Entry], replica: TableReplica) -> None:
    entries = iter(history)
    while page := list(islice(entries, PAGE)):
        for entry in page:
            if entry.seq != replica.table.seq + 1:
                raise Refusal(f"Entry {replica.table.seq + 1} is missing.", Code.INVALID)
            if entry.seq > LONGEST_LOG:
                raise Refusal(f"A log has at most {LONGEST_LOG:,} entries.", Code.TOO_LARGE)
            replica.add(entry)
        _store(replica)


def _store(replica: TableReplica) -> None:
    # Nobody else writes to a draft, so an append fails only if the store has lost part of it.
    if not isinstance(replica.store_pending(), list):
        raise StoreUnavailable
