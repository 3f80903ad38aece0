"""Sessions for a table that is older than they are, from the gaps in its log."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime

from rollwire_rules.engine.cards import tellers
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import EVERYONE, SERVER
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.clock import Clock
from rollwire_rules.table.sessions.records import GameSession, SessionsKept
from rollwire_rules.table.undo import Seq
from rollwire_rules.words import HOUR

# Longer than a break for dinner, and shorter than a night.
LONG_GAP = 4 * HOUR


def session_gap(rulebook: Rulebook) -> int:
    """In seconds of real time. After so long a silence, the page offers to start a session."""
    return LONG_GAP


class Sitting(Shape):
    first: Seq
    last: Seq


def sittings_in(rulebook: Rulebook, log: Iterable[Entry]) -> Iterator[Sitting]:
    """The stretches between long gaps, but not those of preparation alone."""
    told = {teller.key.name for teller in rulebook.handlers(tellers)}
    first, last, last_at, was_played = 0, 0, 0.0, False
    for entry in log:
        if entry.seat == SERVER.id:
            continue  # a restart renews the seed, at any hour
        at = _seconds(entry.at)
        if not first or at - last_at >= LONG_GAP:
            if was_played:
                yield Sitting(first=first, last=last)
            first, was_played = entry.seq, False
        last, last_at = entry.seq, at
        was_played = was_played or _is_play(entry, told)
    if was_played:
        yield Sitting(first=first, last=last)


def _seconds(at: str) -> float:
    moment = datetime.fromisoformat(at)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _is_play(entry: Entry, told: set[str]) -> bool:
    is_told_openly = any(fact.key in told and fact.to == EVERYONE for fact in entry.facts)
    return is_told_openly or any(change.id == Clock.tag for change in entry.changes)


class KeepSessions(Command, tag="session.found"):
    """Stores the sessions that were found in an older table's log, before any that the GM started."""

    who = Who.SERVER
    undoable = False

    sittings: tuple[Sitting, ...] = ()

    def run(self, tx: Transaction) -> None:
        if tx.find(SessionsKept, SessionsKept.tag):
            return  # another worker got there first
        tx.put(tx.one(SessionsKept))
        started = min((session.first for session in tx.all(GameSession)), default=tx.seq)
        for first, last in ((each.first, each.last) for each in self.sittings):
            if first < started:
                session = GameSession(id=GameSession.id_for(first), first=first)
                tx.put(replace(session, last=min(last, started - 1)))
