"""The few records that reading one session needs, copied so that play can go on meanwhile."""

from collections.abc import Iterable
from typing import NamedTuple

from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import Record, Seat, TableInfo
from rollwire_rules.engine.table import Table
from rollwire_rules.table.characters import Character
from rollwire_rules.table.sessions.records import Foreword, GameSession, numbered

# Kinds of record that are about one entry, and whose ids are their tag, a dash and its number.
about_entries: Hook[type[Record]] = Hook(even_if_off=True)


class Excerpt(NamedTuple):
    """`table` is not filtered. It has the seats, characters, settings and this session's own records."""

    table: Table
    session: GameSession
    number: int
    last: int

    def tally(self, entries: Iterable[Entry]) -> None:
        """Gives `table` the counters of these entries, so that statistics cover only them."""
        for entry in entries:
            self.table.tallies.update(each.key for each in entry.tallies)


def excerpt_of(table: Table, number: int | None) -> Excerpt:
    """Of the latest session, unless one is named. Its cost does not grow with the rest of the log."""
    sessions, rulebook = table.all(GameSession), table.rulebook
    number = number or len(sessions)
    session = numbered(sessions, number)
    last = min(session.last or table.seq, table.seq)
    settings = (kind for each in rulebook.rule_sets for kind in each.settings)
    kinds: tuple[type[Record], ...] = (TableInfo, Seat, Character, *settings)
    records = [record for kind in kinds for record in table.all(kind)]
    tags = [kind.tag for kind in rulebook.handlers(about_entries)]
    ids = (f"{tag}-{seq}" for seq in range(session.first, last + 1) for tag in tags)
    records += filter(None, map(table.records.get, ids))
    if foreword := table.find(Foreword, Foreword.id_for(session)):
        records.append(foreword)
    return Excerpt(Table(rulebook, records), session, number, last)
