"""The embedded store's file: opening it, reading it, and writing it on a thread of its own."""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from gevent.threadpool import ThreadPool

from rollwire.stores.base import DRAFT, StoreUnavailable
from rollwire.stores.batching import Batcher
from rollwire.stores.format import DamagedData, StoreUnusable, check_format
from rollwire.stores.sqlite_repair import (
    Database,
    create_schema,
    is_damage,
    repair_closed_file,
    repair_open_file,
)
from rollwire.stores.sqlite_upgrade import upgrade_sqlite

log = logging.getLogger(__name__)

T = TypeVar("T")


class SqliteFile:
    """A read or a write that meets damage has the file repaired, and is tried once more."""

    def __init__(self, path: Path, *, read_only: bool) -> None:
        if not read_only:
            _prepare_or_repair(path)
        self._path = path
        self._can_repair = not read_only
        self._repairs = 0
        self._reader = _connect(path)
        self._writer = _connect(path)
        self._thread = ThreadPool(1)
        self._writes: Batcher[Callable[[Database], Any]] = Batcher(self._commit)

    @property
    def failing(self) -> bool:
        return self._writes.failing

    def close(self) -> None:
        self._thread.apply(self._writer.close)
        self._thread.kill()
        self._reader.close()

    def read(self, query: str, *values: object) -> list[Any]:
        return self._read(lambda db: db.execute(query, values).fetchall())

    def read_up_to(self, size: int, query: str, *values: object) -> list[Any]:
        """Stops at the row with which the first column reaches `size` bytes in all."""

        def take(db: Database) -> list[Any]:
            rows, left = [], size
            with closing(db.execute(query, values)) as cursor:
                while left > 0 and (row := cursor.fetchone()):
                    rows.append(row)
                    left -= len(row[0])
            return rows

        return self._read(take)

    def read_together(self, queries: Sequence[str], *values: object) -> list[list[Any]]:
        """Each query's rows, as they all stood at one moment."""

        def in_one_transaction(db: Database) -> list[list[Any]]:
            with db:
                db.execute("BEGIN")
                return [db.execute(query, values).fetchall() for query in queries]

        return self._read(in_one_transaction)

    def write(self, step: Callable[[Database], T]) -> T:
        result: T = self._writes.run(step)[0]
        return result

    def _read(self, step: Callable[[Database], T], *, may_repair: bool = True) -> T:
        try:
            return step(self._reader)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise StoreUnavailable from error
            if not (may_repair and self._repair()):
                raise DamagedData(f"part of {self._path.name}") from error
        return self._read(step, may_repair=False)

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
        if isinstance(results, sqlite3.Error) and is_damage(results) and self._repair():
            results = self._thread.apply(transaction)
        if isinstance(results, sqlite3.Error):
            raise results
        return results

    def _repair(self) -> bool:
        """Callers that met the same damage share one repair. One that fails is not tried again."""
        repairs_before = self._repairs

        def repair() -> None:
            if self._can_repair and self._repairs == repairs_before:
                try:
                    repair_open_file(self._writer, self._path)
                    self._repairs += 1
                except (OSError, sqlite3.Error) as error:
                    self._can_repair = False
                    log.error("The store's file needs a restart to be rebuilt: %s", error)

        self._thread.apply(repair)
        return self._can_repair


def _connect(path: Path) -> Database:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        check_format(db.execute("PRAGMA user_version").fetchone()[0])
        db.execute("PRAGMA synchronous = FULL")
    except (StoreUnusable, sqlite3.Error):
        db.close()
        raise
    db.execute("PRAGMA foreign_keys = ON")
    return db


def _prepare_or_repair(path: Path) -> None:
    # To SQLite an empty file is a new one, but it cannot be if there are backups beside it.
    is_emptied = path.exists() and not path.stat().st_size and path.with_name("backups").exists()
    if not is_emptied:
        try:
            return _prepare(path)
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
    repair_closed_file(path)
    return _prepare(path)


def _prepare(path: Path) -> None:
    path.touch(mode=0o600)
    with closing(_connect(path)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version == 0:
            create_schema(db)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("DELETE FROM tables WHERE instr(id, ?)", [DRAFT])
        if version == 1:
            upgrade_sqlite(db, path)
