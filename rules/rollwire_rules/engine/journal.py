"""What a transaction has written and told so far, so that it can be compared or rolled back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from rollwire_rules.engine.entries import Change, Fact
from rollwire_rules.engine.records import Record
from rollwire_rules.engine.table import Table
from rollwire_rules.shapes import plain

R = TypeVar("R", bound=Record)


class Bookmark(NamedTuple):
    writes: int
    facts: int


START = Bookmark(0, 0)


class Journal:
    """Writes go straight to the table, so later reads see them; `roll_back` then undoes them all."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.facts: list[Fact] = []
        self.writes: list[tuple[str, Record | None]] = []

    def write(self, record_id: str, record: Record | None) -> None:
        self.writes.append((record_id, self._table.records.get(record_id)))
        self._table.write(record_id, record)

    def replaced_since(self, bookmark: Bookmark = START) -> dict[str, Record | None]:
        """By id, what stood in the place of each record that has changed."""
        before: dict[str, Record | None] = {}
        for record_id, old in self.writes[bookmark.writes :]:
            before.setdefault(record_id, old)
        return {key: old for key, old in before.items() if self._table.records.get(key) != old}

    def changes_since(self, bookmark: Bookmark = START) -> tuple[Change, ...]:
        if not self.writes:
            return ()
        return tuple(
            Change(id=key, before=plain(old), after=plain(self._table.records.get(key)))
            for key, old in self.replaced_since(bookmark).items()
        )

    def replaced(self, kind: type[R]) -> list[tuple[R, R]]:
        """Each record of this kind that has been changed so far: as it was, and as it is."""
        if not self.writes:
            return []
        first = dict(reversed(self.writes))
        pairs = ((first[key], self._table.records.get(key)) for key in sorted(first))
        return [(old, new) for old, new in pairs if isinstance(old, kind) and isinstance(new, kind)]

    def bookmark(self) -> Bookmark:
        return Bookmark(len(self.writes), len(self.facts))

    def roll_back(self, to: Bookmark = START) -> None:
        """Forgets what has been written and told since."""
        while len(self.writes) > to.writes:
            self._table.write(*self.writes.pop())
        del self.facts[to.facts :]

    @contextmanager
    def as_it_was(self) -> Iterator[None]:
        """Meanwhile the table reads as it did before this entry. Nothing may be written."""
        now = {key: self._table.records.get(key) for key, _ in self.writes}
        for key, old in reversed(self.writes):
            self._table.write(key, old)
        try:
            yield
        finally:
            for key, record in now.items():
                self._table.write(key, record)
