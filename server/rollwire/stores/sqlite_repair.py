"""Rebuilding a damaged SQLite file from what can still be read of it. The damaged file is kept.

Tables share the file's pages, so until then one table's damage can fail any table's writes.
Whatever is lost leaves an empty body in its place, which reads as `DamagedData`.
"""

import logging
import sqlite3
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from tempfile import mkdtemp

from rollwire.stores.format import FORMAT

log = logging.getLogger(__name__)

Database = sqlite3.Connection


def is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def damaged_folder(data_folder: Path) -> Path:
    return data_folder / "damaged"


def create_schema(db: Database, version: int = FORMAT) -> None:
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    db.executescript(f"BEGIN; {schema} PRAGMA user_version = {version}; COMMIT;")


def mark_as_damaged(db: Database, number: int) -> None:
    """The table will not open, as it would with part of it silently missing."""
    db.execute("REPLACE INTO records VALUES (?, '', x'')", [number])


def repair_closed_file(path: Path) -> None:
    kept = _place_to_keep(path)
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as db:
        _rebuild(kept, db)


def repair_open_file(db: Database, path: Path) -> None:
    """SQLite makes the copy, since closing the file behind its back would drop its locks."""
    kept = _place_to_keep(path)
    with closing(sqlite3.connect(kept)) as copy:
        db.backup(copy)
    _rebuild(kept, db)


def _place_to_keep(path: Path) -> Path:
    folder = damaged_folder(path.parent)
    folder.mkdir(mode=0o700, exist_ok=True)
    return Path(mkdtemp(dir=folder, prefix=f"{date.today()}-")) / path.name


def _rebuild(damaged: Path, target: Database) -> None:
    log.error("The store's file is damaged, and is rebuilt. It is kept as %s.", damaged)
    # Opening an empty file would delete its write-ahead log.
    if not damaged.stat().st_size:
        return
    with (
        closing(sqlite3.connect(f"{damaged.resolve().as_uri()}?mode=ro", uri=True)) as source,
        closing(sqlite3.connect("")) as rebuilt,
    ):
        # This makes SQLite read a file that is shorter than its header says.
        source.execute("PRAGMA writable_schema = ON")
        version = FORMAT
        with suppress(sqlite3.DatabaseError):
            version = source.execute("PRAGMA user_version").fetchone()[0] or FORMAT
        create_schema(rebuilt, version)
        with rebuilt:
            _Salvage(source, rebuilt).copy_everything()
        rebuilt.backup(target)


class _Salvage:
    def __init__(self, source: Database, target: Database) -> None:
        self._source = source
        self._target = target

    def copy_everything(self) -> None:
        self._copy("server")
        self._copy("tables")
        heads = self._target.execute("SELECT number, seq FROM tables").fetchall()
        parts = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%REFERENCES%'"
        for (part,) in self._target.execute(parts).fetchall():
            if not self._copy(part):
                for number, newest in heads:
                    self._copy_one_table(part, number, newest)
            # A later table could be given the number of one that is lost.
            self._target.execute(
                f"DELETE FROM {part} WHERE number NOT IN (SELECT number FROM tables)"
            )

    def _copy_one_table(self, part: str, number: int, newest: int) -> None:
        if self._copy(part, "WHERE number = ?", number):
            return
        if part != "entries":
            mark_as_damaged(self._target, number)
            return
        for seq in range(1, newest + 1):
            self._copy(part, "WHERE number = ? AND seq = ?", number, seq)
            self._target.execute(
                "INSERT OR IGNORE INTO entries VALUES (?, ?, '', x'')", [number, seq]
            )

    def _copy(self, part: str, where: str = "", *values: int) -> bool:
        """Copies rows until it meets damage, and says whether it got to the end."""
        try:
            rows = self._source.execute(f"SELECT * FROM {part} {where}", values)
            slots = ", ".join("?" * len(rows.description))
            self._target.executemany(f"INSERT OR IGNORE INTO {part} VALUES ({slots})", rows)
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
                raise
            # A file of an older format may never have had this part.
            return "no such table" in str(error)
        return True
