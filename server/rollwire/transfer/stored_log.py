"""Reading a stored log a few entries at a time, and writing it out safely."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import mkstemp

import gevent

from rollwire.fairness.pacing import pacer
from rollwire.stores.base import EMPTY, LogHead, Store
from rollwire.stores.format import DamagedData
from rollwire.tables.portraits import PORTRAITS
from rollwire_rules.engine.entries import Entry
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject

# The ending of a file that is still being written.
PART = ".part"


class StoredLog:
    """A table's log as it stood when this was made, or at entry `last`. Play can go on while it is read."""

    def __init__(self, store: Store, table: str, last: int | None = None) -> None:
        self.table = table
        self._store = store
        (head,) = store.heads([table])
        if head == EMPTY:
            raise Refusal(f"There is no table with the id {table}.", Code.NOT_FOUND)
        self.format = store.format_of(table)
        self._head = head
        self.newest = self.entry(last or head.seq)

    def __iter__(self) -> Iterator[Entry]:
        return self.after(0)

    def after(self, seq: int) -> Iterator[Entry]:
        entry = self.newest
        for entry in pacer.paced(self._read(seq + 1, self.newest.seq)):
            yield entry
        if entry.mark != self.newest.mark:
            raise _changed()

    def holds(self, entry: LogHead) -> bool:
        """Whether the log has only grown since that was its newest entry."""
        return 0 < entry.seq <= self.newest.seq and self.entry(entry.seq).mark == entry.mark

    def check(self) -> None:
        """Reads it all, and raises if any of it cannot be read."""
        deque(self, maxlen=0)

    def entry(self, seq: int) -> Entry:
        return next(self._read(seq, seq))

    def portraits(self) -> JsonObject:
        return self._store.values(self.table, PORTRAITS)

    def _read(self, first: int, last: int) -> Iterator[Entry]:
        for entry, _ in self._store.read(self.table, first, last):
            if entry.seq != first:
                break
            yield entry
            first += 1
        if first > last:
            return
        newest = self._store.entries(self.table, self._head.seq, self._head.seq)
        is_the_same_log = [entry.mark for entry in newest] == [self._head.mark]
        if is_the_same_log or self._store.heads([self.table]) == [self._head]:
            raise DamagedData(f"the log from entry {first} to {last}")
        raise _changed()


def _changed() -> Refusal:
    return Refusal("The table was replaced or deleted while it was being read.", Code.CONFLICT)


def write_atomically(path: Path, lines: Iterable[bytes]) -> None:
    """The file appears complete or not at all, and only its owner can read it."""
    descriptor, name = mkstemp(dir=path.parent, prefix=".", suffix=PART)
    try:
        with os.fdopen(descriptor, "wb") as part:
            part.writelines(lines)
            part.flush()
            # On a thread, since a large file takes long enough to hold up every table.
            gevent.get_hub().threadpool.apply(os.fsync, (descriptor,))
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
