"""A table that lives in memory alone, for reading a sheet or pricing an ability with no server."""

from collections.abc import Iterator
from dataclasses import replace

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.decide import Envelope, Stamp, decide, look
from rollwire_rules.engine.dice import Dice
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import SERVER, Seat
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.engine.table import Table
from rollwire_rules.shapes import JsonObject


class MemoryTable:
    """Its default dice are predictable, so it is not for play."""

    def __init__(self, rulebook: Rulebook, dice: Dice | None = None) -> None:
        self.table = Table(rulebook)
        self.entries: list[Entry] = []
        self.dice = dice or Dice(b"", lambda sides: 0)

    def do(
        self,
        command: Command,
        seat: Seat = SERVER,
        sight: Seat | None = None,
        max_price: int | None = None,
    ) -> Entry:
        number = str(self.table.seq + 1)
        envelope = Envelope(id=number, command=command, sight=sight, max_price=max_price)
        stamp = Stamp(at="1970-01-01T00:00:00.000Z", mark=number)
        entry = decide(self.table, seat, envelope, dice=self.dice, stamp=stamp, log=self)
        # As a store would give it back.
        entry = replace(entry, facts=tuple(replace(each, value=each.json) for each in entry.facts))
        self.table.apply(entry)
        self.entries.append(entry)
        return entry

    def look(self, command: Command, seat: Seat = SERVER, sight: Seat | None = None) -> JsonObject:
        return look(self.table, seat, command, log=self, sight=sight)

    def entry(self, seq: int) -> Entry | None:
        return self.entries[seq - 1] if 0 < seq <= len(self.entries) else None

    def newest_first(self) -> Iterator[Entry]:
        return reversed(self.entries)
