"""Upgrades the embedded store from format 1: a copy of the file, then one transaction."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import orjson

from rollwire.stores.base import PAGE
from rollwire.stores.format import FORMAT, not_upgraded
from rollwire.stores.sqlite_repair import mark_as_damaged
from rollwire.upgrade.table_upgrade import TableUpgrade, UpgradeFailed, tallies_in
from rollwire_rules.shapes import JsonObject

log = logging.getLogger(__name__)


def backup_folder(data_folder: Path) -> Path:
    """It is a data folder itself, which the release before can serve."""
    return data_folder / "backups" / "format-1"


def upgrade_sqlite(db: sqlite3.Connection, path: Path) -> None:
    """The caller holds the folder's lock, so no other server is running."""
    backup = backup_folder(path.parent) / path.name
    _back_up(db, backup)
    log.warning("Upgrading to format %d. The old data is kept in %s.", FORMAT, backup.parent)
    with db:
        db.execute("BEGIN IMMEDIATE")
        for number, table, newest in db.execute("SELECT number, id, seq FROM tables").fetchall():
            if _is_damaged(db, number):
                _close_for_good(db, number)
                continue
            try:
                _upgrade_table(db, number, newest)
            except UpgradeFailed as failure:
                raise not_upgraded(table, failure) from failure
        db.execute(f"PRAGMA user_version = {FORMAT}")


def _back_up(db: sqlite3.Connection, backup: Path) -> None:
    backup.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    backup.touch(mode=0o600)
    # SQLite writes the copy in one transaction, so an earlier one is replaced whole or not at all.
    with closing(sqlite3.connect(backup)) as copy:
        db.backup(copy)


def _is_damaged(db: sqlite3.Connection, number: int) -> bool:
    broken = "SELECT 1 FROM {} WHERE number = ? AND NOT json_valid(CAST(body AS TEXT))"
    return any(db.execute(broken.format(of), [number]).fetchone() for of in ("records", "entries"))


def _close_for_good(db: sqlite3.Connection, number: int) -> None:
    """It cannot be upgraded, so it must be neither opened nor exported as the newer format."""
    mark_as_damaged(db, number)
    db.execute("UPDATE entries SET body = x'' WHERE number = ? AND seq = 1", [number])


def _upgrade_table(db: sqlite3.Connection, number: int, newest: int) -> None:
    def tallies_of(seq: int) -> list[JsonObject]:
        one = "SELECT body FROM entries WHERE number = ? AND seq = ?"
        return tallies_in(db.execute(one, [number, seq]).fetchone()[0])

    records = db.execute("SELECT body FROM records WHERE number = ?", [number])
    with TableUpgrade((orjson.loads(body) for (body,) in records), tallies_of) as upgrade:
        db.executemany(
            "UPDATE records SET body = ? WHERE number = ? AND id = ?",
            [(orjson.dumps(record), number, record["id"]) for record in upgrade.records],
        )
        read = "SELECT seq, body FROM entries WHERE number = ? AND seq > ? ORDER BY seq LIMIT ?"
        write = "UPDATE entries SET body = ? WHERE number = ? AND seq = ?"
        for after in range(0, newest, PAGE):
            for seq, old in db.execute(read, [number, after, PAGE]).fetchall():
                new = upgrade.stored_entry(old)
                if new != old:
                    db.execute(write, [new, number, seq])
