"""A session's entries and records, read at a cost that does not grow with the rest of the log."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from rollwire.live.live_table import LiveTable
from rollwire.stores.base import Store
from rollwire.tables.replica import TableReplica
from rollwire.transfer.stored_log import StoredLog
from rollwire_rules.engine.entries import Entry
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.table.sessions.excerpt import excerpt_of
from rollwire_rules.table.sessions.gaps import KeepSessions, sittings_in
from rollwire_rules.table.sessions.records import SessionsKept

# A roll's defences and damage follow it closely, and each of them looks up the others.
CACHED_ENTRIES: Final = 64


def _keeps_sessions(replica: TableReplica) -> bool:
    return SessionsKept.tag in replica.table.records


def find_old_sessions(store: Store, table: LiveTable) -> None:
    """Reads the whole log of a table that is older than sessions, the first time that it is asked."""
    if table.read(_keeps_sessions):
        return
    with table.finding_sessions:
        if not table.read(_keeps_sessions):
            sittings = tuple(sittings_in(RULEBOOK, StoredLog(store, table.id)))
            table.do(KeepSessions(sittings=sittings))


class StoredSession:
    """It is a `Log` too, for the entries elsewhere that amend or reveal the session's own."""

    def __init__(self, store: Store, table: LiveTable, number: int | None) -> None:
        find_old_sessions(store, table)
        self.excerpt, self._newest = table.read(
            lambda replica: (excerpt_of(replica.table, number), replica.head.seq)
        )
        self._log = StoredLog(store, table.id, self.excerpt.last)
        self._stored_entry = lru_cache(CACHED_ENTRIES)(self._log.entry)

    def entries(self) -> Iterator[Entry]:
        return self._log.after(self.excerpt.session.first - 1)

    def entry(self, seq: int) -> Entry | None:
        return self._stored_entry(seq) if 0 < seq <= self._newest else None

    def newest_first(self) -> Iterator[Entry]:
        return map(self._stored_entry, range(self._newest, 0, -1))
