"""The embedded store: one file, for one process."""

import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Final

import orjson
from filelock import FileLock, Timeout

from rollwire.stores.base import (
    DRAFT,
    EMPTY,
    PAGE,
    PAGE_BYTES,
    Duplicates,
    HeadMoved,
    LogHead,
    StoredTable,
)
from rollwire.stores.format import (
    EncodedEntry,
    StoreUnusable,
    command_key,
    count_tallies,
    decode,
    parse_record,
    parse_value,
    records_after,
)
from rollwire.stores.single_process import SingleProcessStore
from rollwire.stores.sqlite_file import SqliteFile
from rollwire.stores.sqlite_repair import Database
from rollwire_rules.shapes import Json, JsonObject

FILE_NAME: Final = "rollwire.sqlite3"
OF_TABLE: Final = "number = (SELECT number FROM tables WHERE id = ?)"
PROBE_BYTES: Final = 64 * 1024


class SqliteStore(SingleProcessStore):
    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        super().__init__()
        self.path = folder / FILE_NAME
        self._lock = FileLock(folder / "rollwire.lock", thread_local=False)
        if read_only and not self.path.exists():
            raise StoreUnusable(f"There is no Rollwire data in {folder}.")
        try:
            if not read_only:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._lock.acquire(timeout=0)
            self._file = SqliteFile(self.path, read_only=read_only)
        except Timeout:
            raise StoreUnusable(
                f"Another Rollwire is using {folder}. Stop it, choose another folder with --data, "
                "or use --redis to run several workers."
            ) from None
        except StoreUnusable:
            self._lock.release()
            raise
        except (OSError, sqlite3.Error) as error:
            self._lock.release()
            raise StoreUnusable(f"The data in {folder} cannot be opened: {error}") from error

    def ping(self) -> None:
        if self._file.failing:
            probe = "REPLACE INTO server VALUES ('probe', randomblob(?))"
            self._file.write(lambda db: db.execute(probe, [PROBE_BYTES]).close())

    def close(self) -> None:
        self._file.close()
        self._lock.release()

    def host_key(self, offered: str) -> str:
        for (key,) in self._file.read("SELECT value FROM server WHERE key = 'host_key'"):
            return str(key)
        keep = "INSERT INTO server VALUES ('host_key', ?)"
        self._file.write(lambda db: db.execute(keep, [offered]).close())
        return offered

    def tables(self) -> list[str]:
        return [
            table for (table,) in self._file.read("SELECT id FROM tables") if DRAFT not in table
        ]

    def heads(self, tables: Sequence[str]) -> list[LogHead]:
        found = (
            self._file.read("SELECT seq, mark FROM tables WHERE id = ?", each) for each in tables
        )
        return [LogHead(*rows[0]) if rows else EMPTY for rows in found]

    def format_of(self, table: str) -> int:
        return int(self._file.read("PRAGMA user_version")[0][0])

    def load(self, table: str) -> StoredTable | None:
        queries = (
            "SELECT seq, mark FROM tables WHERE id = ?",
            f"SELECT body FROM records WHERE {OF_TABLE}",
            f"SELECT key, count FROM tallies WHERE {OF_TABLE}",
        )
        heads, records, tallies = self._file.read_together(queries, table)
        if not heads:
            return None
        parsed = [parse_record(body) for (body,) in records]
        return StoredTable(LogHead(*heads[0]), parsed, dict(tallies))

    def record(self, table: str, record_id: str) -> JsonObject | None:
        rows = self._file.read(
            f"SELECT body FROM records WHERE {OF_TABLE} AND id = ?", table, record_id
        )
        return parse_record(rows[0][0]) if rows else None

    def page(self, table: str, first: int, last: int, *, backwards: bool) -> list[EncodedEntry]:
        query = f"SELECT body, seq FROM entries WHERE {OF_TABLE} AND seq BETWEEN ? AND ? ORDER BY 2"
        order = " DESC" if backwards else ""
        rows = self._file.read_up_to(PAGE_BYTES, query + order, table, first, last)
        return [decode(*row) for row in rows]

    def append(
        self, table: str, head: LogHead, entries: Sequence[EncodedEntry], keys: Sequence[str] = ()
    ) -> HeadMoved | Duplicates | None:
        if self.heads([table]) == [head]:
            # Safe outside the transaction: a new command id would move the head, which it checks.
            query = f"SELECT command, seq FROM entries WHERE {OF_TABLE} AND command = ?"
            known = dict(row for key in keys for row in self._file.read(query, table, key))
            if known:
                return Duplicates(known)
            if not entries or self._file.write(lambda db: _append(db, table, head, entries)):
                return None
        return HeadMoved(self.entries(table, head.seq, head.seq + PAGE))

    def publish(self, draft: str, table: str, *, replace: bool) -> bool:
        def rename(db: Database) -> bool:
            if replace:
                db.execute("DELETE FROM tables WHERE id = ?", [table])
            change = "UPDATE OR IGNORE tables SET id = ? WHERE id = ?"
            return db.execute(change, [table, draft]).rowcount == 1

        return self._file.write(rename)

    def delete(self, table: str) -> None:
        self._file.write(lambda db: db.execute("DELETE FROM tables WHERE id = ?", [table]).close())

    def put(self, table: str, shelf: str, values: Mapping[str, Json]) -> None:
        keep = "REPLACE INTO shelves SELECT number, ?, ?, ? FROM tables WHERE id = ?"
        remove = f"DELETE FROM shelves WHERE shelf = ? AND key = ? AND {OF_TABLE}"

        def write(db: Database) -> None:
            for key, value in values.items():
                if value is None:
                    db.execute(remove, [shelf, key, table])
                else:
                    db.execute(keep, [shelf, key, orjson.dumps(value), table])

        self._file.write(write)

    def get(self, table: str, shelf: str, key: str) -> Json:
        query = f"SELECT body FROM shelves WHERE {OF_TABLE} AND shelf = ? AND key = ?"
        rows = self._file.read(query, table, shelf, key)
        return parse_value(rows[0][0]) if rows else None

    def values(self, table: str, shelf: str) -> JsonObject:
        query = f"SELECT key, body FROM shelves WHERE {OF_TABLE} AND shelf = ?"
        return {key: parse_value(body) for key, body in self._file.read(query, table, shelf)}


def _append(db: Database, table: str, head: LogHead, entries: Sequence[EncodedEntry]) -> bool:
    newest = entries[-1].entry
    if head == EMPTY:
        db.execute("INSERT OR IGNORE INTO tables (id, seq, mark) VALUES (?, ?, ?)", [table, *EMPTY])
    query = "SELECT number FROM tables WHERE id = ? AND seq = ? AND mark = ?"
    found = db.execute(query, [table, *head]).fetchall()
    if not found:
        return False
    (number,) = found[0]
    db.execute(
        "UPDATE tables SET seq = ?, mark = ? WHERE number = ?", [newest.seq, newest.mark, number]
    )
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?)",
        [(number, e.seq, command_key(e.seat, e.command_id), body) for e, body in entries],
    )
    for record, body in records_after(entries).items():
        if body:
            db.execute("REPLACE INTO records VALUES (?, ?, ?)", [number, record, body])
        else:
            db.execute("DELETE FROM records WHERE number = ? AND id = ?", [number, record])
    db.executemany(
        "INSERT INTO tallies VALUES (?, ?, ?) "
        "ON CONFLICT (number, key) DO UPDATE SET count = count + excluded.count",
        [(number, key, count) for key, count in count_tallies(entries).items()],
    )
    return True
