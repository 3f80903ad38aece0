"""A table's records in memory, grouped by kind and character so that look-ups stay quick."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, TypeVar

from rollwire_rules.checkpoints import checkpoint
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import Record, TableInfo
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.shapes import UnknownStoredData, restore

R = TypeVar("R", bound=Record)
T = TypeVar("T")

ANY_CHARACTER: Final = "*"


class _Group:
    __slots__ = ("indexes", "records")

    def __init__(self) -> None:
        self.records: dict[str, Any] = {}
        self.indexes: dict[Callable[..., Any], Any] = {}


class Table:
    """The one mutable thing in the rules. Only `apply` changes it for good."""

    def __init__(
        self,
        rulebook: Rulebook,
        records: Iterable[Record] = (),
        newest: Entry | None = None,
        tallies: Mapping[str, int] | None = None,
    ) -> None:
        self.rulebook = rulebook
        self.records: dict[str, Record] = {}
        # Every step of a roll asks for these, so they are kept at hand.
        self.games: tuple[str, ...] = ()
        self.handlers = rulebook.handlers_at(self.games)
        self.newest = newest
        self.tallies = Counter(tallies)
        self.groups: dict[tuple[type, str | None], _Group] = {}
        for record in records:
            self.write(record.id, record)

    @property
    def seq(self) -> int:
        return self.newest.seq if self.newest else 0

    @property
    def mark(self) -> str:
        return self.newest.mark if self.newest else ""

    @property
    def public_rolls(self) -> int:
        return self.newest.public_rolls if self.newest else 0

    def apply(self, entry: Entry) -> None:
        for change in entry.changes:
            self.write(change.id, restore(Record, change.after) if change.after else None)
        for tally in entry.tallies:
            self.tallies[tally.key] += 1
        self.newest = entry

    def take_back(self, entry: Entry, newest: Entry | None) -> None:
        """Reverses `apply` for the newest entry, when it could not be stored after all."""
        for change in entry.changes:
            self.write(change.id, restore(Record, change.before) if change.before else None)
        for tally in entry.tallies:
            self.tallies[tally.key] -= 1
        self.newest = newest

    def write(self, record_id: str, record: Record | None) -> None:
        checkpoint.reached()
        if record is not None and record.tag not in self.rulebook.records:
            raise UnknownStoredData(f"a record of the kind {record.tag!r}")
        if record_id == TableInfo.tag:
            self.games = record.games if isinstance(record, TableInfo) else ()
            self.handlers = self.rulebook.handlers_at(self.games)
        if (old := self.records.pop(record_id, None)) is not None:
            for group in self._groups_of(old):
                del group.records[record_id]
        if record is not None:
            self.records[record_id] = record
            for group in self._groups_of(record):
                group.records[record_id] = record

    def find(self, kind: type[R], record_id: str | None) -> R | None:
        record = self.records.get(record_id or "")
        return record if isinstance(record, kind) else None

    def all(self, kind: type[R], character: str | None = ANY_CHARACTER) -> Sequence[R]:
        """Oldest first, of exactly this kind. A character of None gives those that have none."""
        return self.index(kind, character, tuple) if (kind, character) in self.groups else ()

    def index(self, kind: type[R], character: str | None, build: Callable[[list[R]], T]) -> T:
        """The result of `build` on those records, cached until one of them changes."""
        checkpoint.reached()
        group = self.groups.get((kind, character))
        if group is None:
            return build([])
        if build not in group.indexes:
            group.indexes[build] = build([group.records[key] for key in sorted(group.records)])
        built: T = group.indexes[build]
        return built

    def _groups_of(self, record: Record) -> Iterable[_Group]:
        for character in (ANY_CHARACTER, record.character):
            key = (type(record), character)
            group = self.groups.get(key) or self.groups.setdefault(key, _Group())
            group.indexes.clear()
            yield group
