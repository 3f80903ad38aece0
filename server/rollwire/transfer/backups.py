"""The embedded store's daily backups. Each is an export, so restoring one starts a new seed."""

import logging
import shutil
from datetime import date
from pathlib import Path

import gevent

from rollwire.stores.base import Store
from rollwire.transfer.file import SUFFIX, export_lines
from rollwire.transfer.stored_log import StoredLog, write_atomically
from rollwire_rules.engine.records import SERVER
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes.store import UnknownStoredData

log = logging.getLogger(__name__)

DAYS_KEPT = 7
SECONDS_BETWEEN_CHECKS = 60 * 60
A_DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"


def keep_backups(store: Store, folder: Path) -> None:
    while True:
        back_up(store, folder, date.today())
        gevent.sleep(SECONDS_BETWEEN_CHECKS)


def back_up(store: Store, folder: Path, today: date) -> None:
    """Writes each table that has no backup from today. Old days go only once all are written."""
    try:
        day_folder = folder / today.isoformat()
        written = [_back_up_table(store, table, day_folder) for table in store.tables()]
        if not all(written):
            return
        # A clock that was once wrong must not push today's folder out.
        earlier = sorted(day for day in folder.glob(A_DAY) if day.name <= today.isoformat())
        for day in earlier[:-DAYS_KEPT]:
            shutil.rmtree(day)
    except (OSError, Refusal) as error:
        log.warning("Today's backup failed, and will be tried again in an hour: %s", error)


def _back_up_table(store: Store, table: str, day_folder: Path) -> bool:
    """False for a table that this Rollwire cannot read, which must not stop the others."""
    path = day_folder / f"{table}{SUFFIX}"
    if path.exists():
        return True
    day_folder.mkdir(parents=True, exist_ok=True)
    try:
        stored = StoredLog(store, table)
        write_atomically(path, export_lines(table, stored.newest, stored, stored.entry, SERVER))
    except UnknownStoredData as unknown:
        log.warning("Table %s cannot be backed up. %s", table, unknown.message)
        return False
    return True
