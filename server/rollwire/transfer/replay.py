"""Turns an export back into a log, checking each entry against the table built so far."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from rollwire.transfer.file import ExportFile, damaged, load_exported
from rollwire_rules.engine.dice import DRAWS
from rollwire_rules.engine.entries import Change, Entry, Fact
from rollwire_rules.engine.records import Record, Seed, TableInfo
from rollwire_rules.engine.table import Table
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import JsonObject, UnknownStoredData, plain


class ExportReplay:
    """Holds the table's records, and never more than one entry."""

    def __init__(self, export: ExportFile) -> None:
        if not export.header.whole:
            raise damaged(
                "This export holds only what a player or a spectator could see. "
                "To import a table, use its GM's export."
            )
        self.export = export
        self.table = Table(RULEBOOK)

    def __iter__(self) -> Iterator[Entry]:
        with self.export.naming_the_line():
            for written in self.export:
                yield self._apply(written)
            self._check_complete()

    def _apply(self, written: JsonObject) -> Entry:
        entry = load_exported(Entry, written)
        if entry.seq != self.table.seq + 1:
            raise damaged(f"Entry {self.table.seq + 1} belongs here, but this is {entry.seq}.")
        for fact in entry.facts:
            _check_fact(fact)
        if entry.public_rolls != self.table.public_rolls + (entry.fact(DRAWS) is not None):
            raise damaged("public_rolls does not follow from the entries before it.")
        try:
            datetime.fromisoformat(entry.at)
        except ValueError:
            raise damaged("at is not a time.") from None
        entry = replace(entry, changes=tuple(map(self._with_before, entry.changes)))
        self.table.apply(entry)
        return entry

    def _with_before(self, change: Change) -> Change:
        if change.after is not None:
            record = load_exported(Record, change.after, change.id)
            if record.id != change.id:
                raise damaged(f"The change to {change.id} holds another record.")
        return replace(change, before=plain(self.table.records.get(change.id)))

    def _check_complete(self) -> None:
        table, header = self.table, self.export.header
        if table.seq != header.seq:
            raise damaged(f"The export ends at entry {table.seq}, and should have {header.seq}.")
        for kind in (TableInfo, Seed):
            if table.find(kind, kind.tag) is None:
                raise damaged(f"The export ends with no {kind.tag} record.")
        for record in table.records.values():
            if record.character is not None and record.character not in table.records:
                raise damaged(f"The export ends without the character that has {record.id}.")


def _check_fact(fact: Fact) -> None:
    key = RULEBOOK.facts.get(fact.key)
    if key is None:
        raise UnknownStoredData(f"the fact {fact.key[:60]!r}")
    load_exported(key.kind, fact.value, key.name)
