"""Undo: an entry's records go back to how they were, if nothing since has built on them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.entries import NOTICE, Change, Entry
from rollwire_rules.engine.records import EVERYONE, GM, NOBODY, Audience, Record
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About, JsonObject, restore
from rollwire_rules.table.clock import Clock, Dated, fall_due_by, now

# How far back to look for the entry that stands in the way.
SEARCHED_ENTRIES = 2000

Seq = Annotated[int, About(low=1)]


class Footnote(Record, tag="footnote"):
    """What became of an entry afterwards. Entries themselves never change."""

    seq: int
    to: Annotated[str, About(secret=True)] = GM
    undone_by: str | None = None
    # The later entry that holds a roll's current workings.
    reworked_in: Annotated[int | None, About(secret=True)] = None

    def audience(self, table: Table) -> Audience:
        return self.to


def footnote_to(turn: Turn, entry: Entry) -> Footnote:
    footnote_id = f"footnote-{entry.seq}"
    audiences = {fact.to for fact in entry.facts} - {GM, NOBODY}
    widest = EVERYONE if EVERYONE in audiences else min(audiences, default=GM)
    return turn.find(Footnote, footnote_id) or Footnote(id=footnote_id, seq=entry.seq, to=widest)


def standing_entry(turn: Turn, seq: int) -> Entry:
    """An earlier entry that has not been undone. For the GM's commands only: it is unfiltered."""
    entry = turn.log.entry(seq) if seq < turn.seq else None
    if entry is None:
        raise Refusal(f"There is no entry {seq}.", Code.NOT_FOUND, field="seq")
    if footnote_to(turn, entry).undone_by:
        raise Refusal(f"Entry {seq} has been undone already.", Code.CONFLICT, field="seq")
    return entry


def revert(turn: Turn, changes: tuple[Change, ...], seq: int) -> None:
    """Takes back changes that entry `seq` made, or refuses and names what stands in the way."""
    moved_on = {c.id for c in changes if turn.table.records.get(c.id) != _record(c.after)}
    if moved_on:
        raise _blocked(turn, seq, moved_on)
    restored = [_record(change.before) for change in changes]
    for change, record in zip(changes, restored, strict=True):
        turn.write(change.id, record)
    removed = {change.id for change in changes if change.before is None}
    dangling = {record.id for record in turn.needing(removed)} if removed else set()
    needed = {needed for record in restored if record for needed in record.needs() if needed}
    if dangling := dangling | {each for each in needed if each not in turn.table.records}:
        raise _blocked(turn, seq, dangling)


def _record(stored: JsonObject | None) -> Record | None:
    return restore(Record, stored) if stored else None


def _standing_since(turn: Turn, seq: int) -> Iterator[Entry]:
    later = islice(turn.log.newest_first(), min(SEARCHED_ENTRIES, turn.seq - 1 - seq))
    changing = (entry for entry in later if entry.changes and entry.type != Undo.tag)
    return (entry for entry in changing if not footnote_to(turn, entry).undone_by)


def _blocked(turn: Turn, seq: int, record_ids: set[str]) -> Refusal:
    for entry in _standing_since(turn, seq):
        if any(change.id in record_ids for change in entry.changes):
            return _stands_in_the_way(entry)
    return Refusal("A later entry has built on this one.", Code.CONFLICT, field="seq")


def _check_time_can_go_back(turn: Turn, seq: int) -> None:
    """A minute's modifier, pushed after a day has passed, must not come to last that day too."""
    if turn.seq - seq > SEARCHED_ENTRIES:
        raise Refusal(
            "Too much has happened since to turn the clock back.", Code.CONFLICT, field="seq"
        )
    for entry in _standing_since(turn, seq):
        changed = (turn.find(Dated, change.id) for change in entry.changes)
        if any(record and record.holds_a_date for record in changed):
            raise _stands_in_the_way(entry)


def _stands_in_the_way(entry: Entry) -> Refusal:
    roll = entry.fact("roll")
    gist = f"{roll['name']} rolls {roll['primary']}" if roll else entry.fact(NOTICE) or entry.type
    message = f"Entry {entry.seq} stands in the way ({gist.rstrip('.')}). Undo that one first."
    return Refusal(message, Code.CONFLICT, field="seq")


class Undo(Command, tag="entry.undo"):
    """Takes an entry back. It stays in the feed, struck through, and its dice are not drawn again."""

    seq: Seq

    def run(self, turn: Turn) -> None:
        entry = standing_entry(turn, self.seq)
        if entry.final:
            raise Refusal("Seats and the dice's seed are never undone.", field="seq")
        footnote = footnote_to(turn, entry)
        if footnote.reworked_in:
            raise _stands_in_the_way(standing_entry(turn, footnote.reworked_in))
        if any(change.id == Clock.tag for change in entry.changes):
            _check_time_can_go_back(turn, entry.seq)
        revert(turn, entry.changes, entry.seq)
        turn.put(replace(footnote, undone_by=turn.seat.name))
        turn.show("undoes", entry.seq, footnote.to)
        turn.say(f"{turn.seat.name} undoes entry {entry.seq}.", footnote.to)
        fall_due_by(turn, now(turn))  # what has come back may have run out meanwhile
