"""Reading a stored log a few entries at a time, and writing it out safely."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import mkstemp
from typing import TypeVar

import gevent

from rollwire.stores.base import EMPTY, Store
from rollwire.stores.format import DamagedData
from rollwire.tables.portraits import PORTRAITS
from rollwire_rules.engine.entries import Entry
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject

T = TypeVar("T")

ENTRIES_AT_A_TIME = 50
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
        (self.newest,) = self._read(last or head.seq, last or head.seq)

    def __iter__(self) -> Iterator[Entry]:
        return yielding_to_others(self._entries())

    def check(self) -> None:
        """Reads it all, and raises if any of it cannot be read."""
        deque(self, maxlen=0)

    def entry(self, seq: int) -> Entry:
        return self._read(seq, seq)[0]

    def portraits(self) -> JsonObject:
        return self._store.values(self.table, PORTRAITS)

    def _entries(self) -> Iterator[Entry]:
        for first in range(1, self.newest.seq + 1, ENTRIES_AT_A_TIME):
            page = self._read(first, min(first + ENTRIES_AT_A_TIME - 1, self.newest.seq))
            yield from page
        if page[-1].mark != self.newest.mark:
            raise _changed()

    def _read(self, first: int, last: int) -> list[Entry]:
        entries = self._store.entries(self.table, first, last)
        if len(entries) == last - first + 1:
            return entries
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
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def yielding_to_others(items: Iterable[T]) -> Iterator[T]:
    """Lets other greenlets run now and then, or a long log would hold up every socket."""
    for number, item in enumerate(items, 1):
        yield item
        if number % ENTRIES_AT_A_TIME == 0:
            gevent.sleep(0.0001)
