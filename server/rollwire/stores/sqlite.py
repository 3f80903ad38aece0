"""The embedded store: one file, for one process. Writes run on a thread of their own."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Final, TypeVar

import gevent
import orjson
from filelock import FileLock, Timeout
from gevent.threadpool import ThreadPool

from rollwire.stores.base import (
    DRAFT,
    EMPTY,
    PAGE,
    Duplicates,
    HeadMoved,
    LogHead,
    StoredTable,
    StoreUnavailable,
)
from rollwire.stores.batching import Batcher
from rollwire.stores.format import (
    FORMAT,
    EncodedEntry,
    StoreUnusable,
    check_format,
    command_key,
    decode,
    records_after,
    tallies_of,
)
from rollwire.stores.single_process import SingleProcessStore
from rollwire.stores.sqlite_upgrade import upgrade_sqlite
from rollwire_rules.engine.entries import Entry
from rollwire_rules.shapes import Json, JsonObject

T = TypeVar("T")
Database = sqlite3.Connection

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
                self.path.touch(mode=0o600)
                _prepare(self.path)
            self._reader = _connect(self.path)
            self._writer = _connect(self.path)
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
        self._thread = ThreadPool(1)
        self._writes: Batcher[Callable[[Database], Any]] = Batcher(self._commit)

    def ping(self) -> None:
        if self._writes.failing:
            probe = "REPLACE INTO server VALUES ('probe', randomblob(?))"
            self._write(lambda db: db.execute(probe, [PROBE_BYTES]).close())

    def close(self) -> None:
        self._thread.apply(self._writer.close)
        self._thread.kill()
        self._reader.close()
        self._lock.release()

    def host_key(self, offered: str) -> str:
        for (key,) in self._read("SELECT value FROM server WHERE key = 'host_key'"):
            return str(key)
        keep = "INSERT INTO server VALUES ('host_key', ?)"
        self._write(lambda db: db.execute(keep, [offered]).close())
        return offered

    def tables(self) -> list[str]:
        return [table for (table,) in self._read("SELECT id FROM tables") if DRAFT not in table]

    def heads(self, tables: Sequence[str]) -> list[LogHead]:
        found = (self._read("SELECT seq, mark FROM tables WHERE id = ?", each) for each in tables)
        return [LogHead(*rows[0]) if rows else EMPTY for rows in found]

    def format_of(self, table: str) -> int:
        return int(self._read("PRAGMA user_version")[0][0])

    def load(self, table: str) -> StoredTable | None:
        self._read("BEGIN")
        try:
            (head,) = self.heads([table])
            records = self._read(f"SELECT body FROM records WHERE {OF_TABLE}", table)
            tallies = self._read(f"SELECT key, count FROM tallies WHERE {OF_TABLE}", table)
        finally:
            self._reader.rollback()
        if head == EMPTY:
            return None
        return StoredTable(head, [orjson.loads(body) for (body,) in records], dict(tallies))

    def record(self, table: str, record_id: str) -> JsonObject | None:
        rows = self._read(f"SELECT body FROM records WHERE {OF_TABLE} AND id = ?", table, record_id)
        return orjson.loads(rows[0][0]) if rows else None

    def entries(self, table: str, first: int, last: int) -> list[Entry]:
        if last - first >= PAGE - 1:
            # Reads do not yield by themselves, and a long one must not hold up every socket.
            gevent.sleep(0.001)
        query = f"SELECT body FROM entries WHERE {OF_TABLE} AND seq BETWEEN ? AND ? ORDER BY seq"
        return [decode(body) for (body,) in self._read(query, table, first, last)]

    def append(
        self, table: str, head: LogHead, entries: Sequence[EncodedEntry], keys: Sequence[str] = ()
    ) -> HeadMoved | Duplicates | None:
        if self.heads([table]) == [head]:
            # Safe outside the transaction: a new command id would move the head, which it checks.
            query = f"SELECT command, seq FROM entries WHERE {OF_TABLE} AND command = ?"
            known = dict(row for key in keys for row in self._read(query, table, key))
            if known:
                return Duplicates(known)
            if not entries or self._write(lambda db: _append(db, table, head, entries)):
                return None
        return HeadMoved(self.entries(table, head.seq, head.seq + PAGE))

    def publish(self, draft: str, table: str, *, replace: bool) -> bool:
        def rename(db: Database) -> bool:
            if replace:
                db.execute("DELETE FROM tables WHERE id = ?", [table])
            change = "UPDATE OR IGNORE tables SET id = ? WHERE id = ?"
            return db.execute(change, [table, draft]).rowcount == 1

        return self._write(rename)

    def delete(self, table: str) -> None:
        self._write(lambda db: db.execute("DELETE FROM tables WHERE id = ?", [table]).close())

    def put(self, table: str, shelf: str, values: Mapping[str, Json]) -> None:
        keep = "REPLACE INTO shelves SELECT number, ?, ?, ? FROM tables WHERE id = ?"
        remove = f"DELETE FROM shelves WHERE shelf = ? AND key = ? AND {OF_TABLE}"

        def write(db: Database) -> None:
            for key, value in values.items():
                if value is None:
                    db.execute(remove, [shelf, key, table])
                else:
                    db.execute(keep, [shelf, key, orjson.dumps(value), table])

        self._write(write)

    def get(self, table: str, shelf: str, key: str) -> Json:
        query = f"SELECT body FROM shelves WHERE {OF_TABLE} AND shelf = ? AND key = ?"
        rows = self._read(query, table, shelf, key)
        return orjson.loads(rows[0][0]) if rows else None

    def values(self, table: str, shelf: str) -> JsonObject:
        query = f"SELECT key, body FROM shelves WHERE {OF_TABLE} AND shelf = ?"
        return {key: orjson.loads(body) for key, body in self._read(query, table, shelf)}

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._reader.execute(query, values).fetchall()
        except sqlite3.OperationalError as error:
            raise StoreUnavailable from error

    def _write(self, step: Callable[[Database], T]) -> T:
        result: T = self._writes.run(step)[0]
        return result

    def _commit(self, steps: list[Callable[[Database], Any]]) -> list[Any]:
        def transaction() -> list[Any] | sqlite3.Error:
            try:
                with self._writer as db:
                    db.execute("BEGIN IMMEDIATE")
                    return [step(db) for step in steps]
            except sqlite3.Error as error:
                # Returned, because the thread pool prints a traceback for whatever is raised.
                return error

        results: list[Any] | sqlite3.Error = self._thread.apply(transaction)
        if isinstance(results, sqlite3.Error):
            raise results
        return results


def _connect(path: Path) -> Database:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        check_format(db.execute("PRAGMA user_version").fetchone()[0])
    except (StoreUnusable, sqlite3.Error):
        db.close()
        raise
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA foreign_keys = ON")
    return db


def _prepare(path: Path) -> None:
    with closing(_connect(path)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version == 0:
            schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            db.executescript(f"BEGIN; {schema} PRAGMA user_version = {FORMAT}; COMMIT;")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("DELETE FROM tables WHERE instr(id, ?)", [DRAFT])
        if version == 1:
            upgrade_sqlite(db, path)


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
        [(number, key, count) for key, count in tallies_of(entries).items()],
    )
    return True
