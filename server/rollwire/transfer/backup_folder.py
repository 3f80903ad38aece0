"""The backups on disk: `DAY/TABLE.rollwire.jsonl`, which is an export, and a label beside each."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path
from typing import Final
from zlib import crc32

import orjson
from filelock import FileLock

from rollwire.fairness.pacing import pacer
from rollwire.transfer.file import SUFFIX
from rollwire.transfer.stored_log import PART, write_atomically
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape, plain, restore

DAYS_KEPT: Final = 7
A_DAY: Final = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
SECONDS_FOR_THE_LOCK: Final = 600
CHUNK_BYTES: Final = 256 * 1024


class Label(Shape):
    """What a backup holds. `seq`, `mark` and `at` are those of its newest entry."""

    name: str
    seq: int
    mark: str
    at: str
    # The seed that was in use. No export may hold it, but a restore must be able to reveal it.
    seed: str | None = None
    # Of the lines between the header and the portraits, which the next backup starts with.
    entry_bytes: int = 0
    entry_crc: int | None = None


@dataclass(frozen=True)
class BackupFile:
    path: Path

    @property
    def day(self) -> str:
        return self.path.parent.name

    @property
    def table(self) -> str:
        return self.path.name.partition(".")[0]

    @property
    def id(self) -> str:
        return f"{self.day}.{self.path.name.removesuffix(SUFFIX)}"

    @property
    def label_path(self) -> Path:
        return self.path.with_suffix(".label")

    def label(self) -> Label | None:
        """An export can be restored without one."""
        with suppress(OSError, ValueError, TypeError, Refusal):
            return restore(Label, orjson.loads(self.label_path.read_bytes()))
        return None

    def entry_lines(self, label: Label) -> Iterator[bytes]:
        """In chunks, as they stand in the file."""
        with self.path.open("rb") as file:
            file.readline()
            for start in pacer.paced(range(0, label.entry_bytes, CHUNK_BYTES)):
                yield file.read(min(CHUNK_BYTES, label.entry_bytes - start))

    def is_intact(self, label: Label) -> bool:
        crc = 0
        for chunk in self.entry_lines(label):
            crc = crc32(chunk, crc)
        return crc == label.entry_crc

    def write(
        self, header: bytes, entries: Iterable[bytes], closing: Iterable[bytes], label: Label
    ) -> None:
        size = crc = 0

        def lines() -> Iterator[bytes]:
            nonlocal size, crc
            yield header
            for chunk in entries:
                size, crc = size + len(chunk), crc32(chunk, crc)
                yield chunk
            yield from pacer.paced(closing)

        self.path.parent.mkdir(exist_ok=True)
        write_atomically(self.path, lines())
        label = replace(label, entry_bytes=size, entry_crc=crc)
        write_atomically(self.label_path, [orjson.dumps(plain(label))])

    def set_aside(self) -> None:
        """Keeps it under another name, for the same day."""
        aside = BackupFile(self.path.with_name(f"{self.table}.{secrets.token_hex(3)}{SUFFIX}"))
        self.path.rename(aside.path)
        with suppress(FileNotFoundError):
            self.label_path.rename(aside.label_path)

    def remove(self) -> None:
        self.path.unlink()
        self.label_path.unlink(missing_ok=True)


class BackupFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._deletions = path / "deleted"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Workers can share a folder. Hold this for any change to it."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.mkdir(mode=0o700, exist_ok=True)
        with FileLock(self.path.with_suffix(".lock"), timeout=SECONDS_FOR_THE_LOCK):
            yield

    def file_for(self, table: str, day: date) -> BackupFile:
        return BackupFile(self.path / day.isoformat() / f"{table}{SUFFIX}")

    def files(self, table: str = "*") -> list[BackupFile]:
        """The newest day's come first."""
        found = sorted(self.path.glob(f"{A_DAY}/{table}.*jsonl"), reverse=True)
        return [BackupFile(path) for path in found if path.name.endswith(SUFFIX)]

    def note_deletion(self, table: str, today: date) -> None:
        self._deletions.mkdir(exist_ok=True)
        (self._deletions / table).write_text(today.isoformat())

    def deletions(self) -> dict[str, str]:
        """The day on which each table was deleted on purpose."""
        return {note.name: note.read_text(errors="replace") for note in self._deletions.glob("*")}

    def tidy(self, stored_tables: Collection[str], today: date) -> None:
        """Each table keeps its last days of play, however long ago, unless it was deleted."""
        by_table = defaultdict(list)
        for file in self.files():
            by_table[file.table].append(file)
        for table, day in self.deletions().items():
            if table not in stored_tables:
                if day > (today - timedelta(days=DAYS_KEPT)).isoformat():
                    continue
                for file in by_table.pop(table, ()):
                    file.remove()
            (self._deletions / table).unlink()
        for files in by_table.values():
            # A clock that was once wrong must not push today's backup out.
            days = sorted({file.day for file in files if file.day <= today.isoformat()})
            for file in files:
                if file.day in days[:-DAYS_KEPT]:
                    file.remove()
        for part in self.path.glob(f"{A_DAY}/.*{PART}"):
            part.unlink()
        for folder in self.path.glob(f"{A_DAY}/"):
            # This removes only an empty one.
            with suppress(OSError):
                folder.rmdir()
