"""Undo: an entry's records go back to how they were, if nothing since has built on them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated

from rollwire_rules.engine.cards import told_in
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.entries import Change, Entry
from rollwire_rules.engine.facts import NOTICE, FactKey
from rollwire_rules.engine.records import EVERYONE, GM, NOBODY, Audience, Record
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, JsonObject, plain, restore
from rollwire_rules.table.clock import Clock, Dated, fall_due_by, now
from rollwire_rules.table.visibility import REVEALS

UNDOES = FactKey("undoes", int)
# The entry whose roll this one takes a step further, as a defence or applied damage does.
CONTINUES = FactKey("continues", int)

# How far back to look for the entry that stands in the way.
SEARCHED_ENTRIES = 2000

Seq = Annotated[int, Field(min=1)]


class EntryStatus(Record, tag="footnote"):
    """What became of an entry afterwards. Entries themselves never change."""

    is_bookkeeping = True

    seq: int
    to: Annotated[str, Field(secret=True)] = GM
    undone_by: str | None = None
    # The later entry that holds a roll's current workings.
    reworked_in: Annotated[int | None, Field(secret=True)] = None
    # For an opposed roll's defence: the entry that last amended it, as a part of the actor's roll.
    retold_in: Annotated[int | None, Field(secret=True)] = None

    def audience(self, table: Table) -> Audience:
        return self.to


def taken_back(notice: str) -> str:
    """What an amendment says of a notice that no longer holds."""
    return f"Taken back: {notice}"


def status_id(seq: int) -> str:
    return f"{EntryStatus.tag}-{seq}"


def status_of(tx: Transaction, entry: Entry) -> EntryStatus:
    audiences = {fact.to for fact in entry.facts} - {GM, NOBODY}
    widest = EVERYONE if EVERYONE in audiences else min(audiences, default=GM)
    blank = EntryStatus(id=status_id(entry.seq), seq=entry.seq, to=widest)
    return tx.find(EntryStatus, blank.id) or blank


def standing_entry(tx: Transaction, seq: int) -> Entry:
    """An earlier entry that has not been undone. For the GM's commands only: it is unfiltered."""
    entry = tx.log.entry(seq) if seq < tx.seq else None
    if entry is None:
        raise Refusal(f"There is no entry {seq}.", Code.NOT_FOUND, field="seq")
    if status_of(tx, entry).undone_by:
        raise Refusal(f"Entry {seq} has been undone already.", Code.CONFLICT, field="seq")
    return entry


def revert(tx: Transaction, changes: tuple[Change, ...], seq: int) -> None:
    """Takes back changes that entry `seq` made, or refuses and names what stands in the way."""
    moved_on = {c.id for c in changes if not _is_as(tx.unfiltered.records.get(c.id), c.after)}
    if moved_on:
        raise _blocked(tx, seq, moved_on)
    restored = [_record(change.before) for change in changes]
    for change, record in zip(changes, restored, strict=True):
        tx.write(change.id, record)
    removed = {change.id for change in changes if change.before is None}
    dangling = {record.id for record in tx.needing(removed)} if removed else set()
    needed = {needed for record in restored if record for needed in record.needs() if needed}
    dangling |= {each for each in needed if each not in tx.unfiltered.records}
    if dangling:
        raise _blocked(tx, seq, dangling)


def _record(stored: JsonObject | None) -> Record | None:
    return restore(Record, stored) if stored else None


def _is_as(record: Record | None, stored: JsonObject | None) -> bool:
    """Encoding is the quicker way, but an older entry lacks the fields that have been added since."""
    return bool(plain(record) == stored) or record == _record(stored)


def _standing_since(tx: Transaction, seq: int) -> Iterator[Entry]:
    later = islice(tx.log.newest_first(), min(SEARCHED_ENTRIES, tx.seq - 1 - seq))
    changing = (entry for entry in later if entry.changes and entry.type != Undo.tag)
    return (entry for entry in changing if not status_of(tx, entry).undone_by)


def last_state(tx: Transaction, record_id: str, since: int) -> Record | None:
    """A record as it stands or, if it was removed after entry `since`, as it then was."""
    if record := tx.find(Record, record_id):
        return record
    changes = (change for entry in _standing_since(tx, since) for change in entry.changes)
    removals = (each.before for each in changes if each.id == record_id and each.after is None)
    return _record(next(removals, None))


def _blocked(tx: Transaction, seq: int, record_ids: set[str]) -> Refusal:
    for entry in _standing_since(tx, seq):
        if any(change.id in record_ids for change in entry.changes):
            return _stands_in_the_way(tx, entry)
    return Refusal("A later entry has built on this one.", Code.CONFLICT, field="seq")


def _check_time_can_go_back(tx: Transaction, seq: int) -> None:
    """A minute's modifier, pushed after a day has passed, must not come to last that day too."""
    if tx.seq - seq > SEARCHED_ENTRIES:
        raise Refusal(
            "Too much has happened since to turn the clock back.", Code.CONFLICT, field="seq"
        )
    for entry in _standing_since(tx, seq):
        changed = (tx.find(Dated, change.id) for change in entry.changes)
        if any(record and record.holds_a_date for record in changed):
            raise _stands_in_the_way(tx, entry)


def _stands_in_the_way(tx: Transaction, entry: Entry) -> Refusal:
    # A roll that has been amended is undone from its latest amendment.
    latest = tx.log.entry(status_of(tx, entry).reworked_in or entry.seq)
    if latest and not latest.fact(CONTINUES):
        entry = latest
    told = told_in(tx.rulebook, entry, tx.seat, entry.by)
    # The feed shows only the notices of an entry that continues a roll.
    is_a_sequel = entry.fact(CONTINUES) and entry.fact(NOTICE)
    gist = told.action.deed if told and not is_a_sequel else entry.fact(NOTICE)
    aside = f" ({gist.rstrip('.')})" if gist else ""
    message = f"Entry {entry.seq} stands in the way{aside}. Undo that one first."
    return Refusal(message, Code.CONFLICT, field="seq")


def _stands_for_its_roll(tx: Transaction, entry: Entry) -> bool:
    """A roll or an amendment. Applying what was held back reworks a roll too, but has no card."""
    if entry.fact(CONTINUES) or entry.fact(REVEALS):
        return False
    return told_in(tx.rulebook, entry, tx.seat, entry.by) is not None


def _sequel_to(tx: Transaction, entry: Entry) -> Entry | None:
    """The newest entry of this one's roll, if that only continues it and so is undone along with it."""
    if not _stands_for_its_roll(tx, entry):
        return None
    reworked = (_record(c.after) for c in entry.changes if c.id.startswith(EntryStatus.tag))
    first = next(
        (r for r in reworked if isinstance(r, EntryStatus) and r.reworked_in == entry.seq), None
    )
    status = tx.find(EntryStatus, first.id if first else status_id(entry.seq))
    newest = tx.log.entry(status.reworked_in) if status and status.reworked_in else None
    return newest if newest and newest.seq > entry.seq and newest.fact(CONTINUES) else None


def _take_back(tx: Transaction, entry: Entry) -> EntryStatus:
    status = status_of(tx, entry)
    if status.reworked_in:
        raise _stands_in_the_way(tx, standing_entry(tx, status.reworked_in))
    if any(change.id == Clock.tag for change in entry.changes):
        _check_time_can_go_back(tx, entry.seq)
    revert(tx, entry.changes, entry.seq)
    return tx.put(replace(status, undone_by=tx.seat.name))


class Undo(Command, tag="entry.undo"):
    """Takes an entry back. It stays in the feed, struck through, and its dice are not drawn again.

    Undoing a roll also undoes the defences that answered it, and the damage that was applied.
    """

    seq: Seq

    def run(self, tx: Transaction) -> None:
        entry = standing_entry(tx, self.seq)
        if entry.final:
            raise Refusal("Seats, messages and the dice's seed are never undone.", field="seq")
        while sequel := _sequel_to(tx, entry):
            _take_back(tx, sequel)
        status = _take_back(tx, entry)
        tx.show(UNDOES, entry.seq, status.to)
        tx.say(f"{tx.seat.name} undoes entry {entry.seq}.", status.to)
        fall_due_by(tx, now(tx))  # what has come back may have run out meanwhile


def never_undone(rulebook: Rulebook) -> tuple[str, ...]:
    return tuple(sorted(tag for tag, kind in rulebook.commands.items() if not kind.undoable))
