"""Backing up what has changed, restoring it, and finding the tables that cannot be read."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from itertools import chain
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import Final

import gevent

from rollwire.fairness.pacing import ClientWork, pacer
from rollwire.stores.base import LogHead, Store, StoreUnavailable
from rollwire.stores.format import UNREADABLE
from rollwire.tables.creation import NewTable, import_table
from rollwire.tables.replica import TableReplica, current_seed
from rollwire.transfer.backup_folder import BackupFolder, Label
from rollwire.transfer.file import ExportFile, closing_lines, header_line, whole_line
from rollwire.transfer.replay import ExportReplay
from rollwire.transfer.stored_log import StoredLog
from rollwire_rules.engine.records import TableInfo
from rollwire_rules.refusal import Code, Refusal

log = logging.getLogger(__name__)

SECONDS_BETWEEN_BACKUPS: Final = 3 * 60


class Backups:
    def __init__(self, store: Store, data_folder: Path) -> None:
        self.folder = BackupFolder(data_folder / "backups")
        # Why each of these tables could not be read, when it was last tried.
        self.damage: dict[str, str] = {}
        # Why the last round of backups could not be written.
        self.problem: str | None = None
        self._store = store
        self._checked: set[str] = set()
        self._replacements: Counter[str] = Counter()
        self._checked_on: date | None = None

    def keep(self) -> None:
        """Runs until it is killed. On starting, and then daily, it also reads every table through."""
        with suppress(OSError, StoreUnavailable):
            for table in self.missing_tables():
                log.error(
                    "Table %s is missing from the store. The host page can restore it.", table
                )
        while True:
            today = date.today()
            with pacer.working_for(ClientWork()):
                self.back_up_all(today, check=today != self._checked_on)
            gevent.sleep(SECONDS_BETWEEN_BACKUPS)

    def back_up_all(self, today: date, *, check: bool = False) -> None:
        problem = None
        try:
            tables = self._store.tables()
            self.damage = {table: why for table, why in self.damage.items() if table in tables}
            for table in tables:
                problem = self._back_up_one_of_all(table, today, check=check) or problem
            if self.folder.path.exists():
                with self.folder.locked():
                    # Listed again, since one may have been deleted meanwhile.
                    self.folder.tidy(self._store.tables(), today)
            if check:
                self._checked_on = today
        except (OSError, Refusal) as error:
            problem = str(error)
        if problem and not self.problem:
            log.warning("A backup failed, and will be tried again shortly: %s", problem)
        self.problem = problem

    def back_up(self, table: str, today: date | None = None) -> None:
        """Backs one table up now, if it has changed. Raises `OSError` or a `Refusal`.

        Only a day's first backup reads the whole log. Later ones copy what that has already.
        """
        with self.folder.locked(), self.noting_damage(table):
            stored = StoredLog(self._store, table)
            labels = (file.label() for file in self.folder.files(table))
            if any(label and label.mark == stored.newest.mark for label in labels):
                return
            file = self.folder.file_for(table, today or date.today())
            entries: Iterator[bytes] = map(whole_line, stored)
            if file.path.exists():
                earlier = file.label()
                if not (earlier and stored.holds(LogHead(earlier.seq, earlier.mark))):
                    # The table has been replaced or has gone back, so this holds play that it lacks.
                    file.set_aside()
                elif file.is_intact(earlier):
                    newer = map(whole_line, stored.after(earlier.seq))
                    entries = chain(file.entry_lines(earlier), newer)
            header = header_line(table, stored.newest, whole=True)
            file.write(header, entries, closing_lines(stored.portraits()), self._label(stored))

    def back_up_if_possible(self, table: str) -> None:
        """For what must go ahead even if this fails, such as replacing a table that is damaged."""
        # As the server's own work, since the caller's limits must not cause it to be skipped.
        with suppress(OSError, Refusal), pacer.working_for(ClientWork()):
            self.back_up(table)

    def note_replacement(self, table: str) -> None:
        self._replacements[table] += 1
        self.damage.pop(table, None)

    def note_deletion(self, table: str) -> None:
        self.note_replacement(table)
        with suppress(OSError), self.folder.locked():
            self.folder.note_deletion(table, date.today())

    def restore(self, backup_id: str) -> NewTable:
        """Imports it in place of its table, whose present state is backed up first."""
        file = next((each for each in self.folder.files() if each.id == backup_id), None)
        if file is None:
            raise Refusal("There is no such backup any more.", Code.NOT_FOUND)
        # From a copy, since backing the table up may write over this very file.
        with TemporaryFile() as copy:
            with file.path.open("rb") as original:
                copyfileobj(original, copy)
            label = file.label()
            copy.seek(0)
            export = ExportFile(copy)
            entries = ExportReplay(export)
            self.back_up_if_possible(file.table)
            seed = label.seed if label else None
            return import_table(
                self._store,
                file.table,
                pacer.paced(entries),
                replace=True,
                last_seed=seed,
                portraits=export.portraits,
            )

    def missing_tables(self) -> set[str]:
        """Those that were backed up and never deleted, and yet are not in the store."""
        backed_up = {file.table for file in self.folder.files() if file.label_path.exists()}
        return backed_up - {*self._store.tables(), *self.folder.deletions()}

    def check(self, table: str, *, whole_log: bool = False) -> str | None:
        """Why the table cannot be read, if it cannot. One that has failed before is read through."""
        with suppress(*UNREADABLE), self.noting_damage(table):
            if TableReplica.load(self._store, table) and (whole_log or table in self.damage):
                StoredLog(self._store, table).check()
            self.damage.pop(table, None)
        self._checked.add(table)
        return self.damage.get(table)

    def is_known_to_be_sound(self, table: str) -> bool:
        return table in self._checked and table not in self.damage

    @contextmanager
    def noting_damage(self, table: str) -> Iterator[None]:
        """A read that began before the table was replaced says nothing of the new one."""
        replacements = self._replacements[table]
        try:
            yield
        except UNREADABLE as cause:
            if replacements != self._replacements[table]:
                raise
            if table not in self.damage:
                log.error("Table %s cannot be read. %s", table, cause.message)
            self.damage[table] = cause.message
            raise

    def _back_up_one_of_all(self, table: str, today: date, *, check: bool) -> str | None:
        """One table's trouble must not stop the others. Returns why its file was not written."""
        problem = None
        try:
            try:
                self.back_up(table, today)
            except OSError as error:
                problem = str(error)
            if check or table in self.damage:
                self.check(table, whole_log=True)
        except StoreUnavailable:
            raise
        except Refusal:
            # It is damaged, which has been noted, or it was replaced or deleted meanwhile.
            pass
        pacer.give_way_if_due()
        return problem

    def _label(self, stored: StoredLog) -> Label:
        """A whole log is worth backing up even if the records made from it are damaged."""
        name, seed = stored.table, None
        with suppress(*UNREADABLE):
            name = (self._store.record(stored.table, TableInfo.tag) or {}).get("name", name)
            seed = current_seed(self._store, stored.table)
        newest = stored.newest
        return Label(name=name, seq=newest.seq, mark=newest.mark, at=newest.at, seed=seed)
