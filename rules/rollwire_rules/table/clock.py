"""The game clock, in seconds. It moves only when the GM moves it."""

from collections.abc import Callable
from dataclasses import replace
from heapq import heapify, heappop, heappush
from typing import Annotated

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import EVERYONE, PublicRecord, Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Seconds, Shape
from rollwire_rules.table.characters import CharacterIds, several
from rollwire_rules.table.settings import HouseRules
from rollwire_rules.words import DAY, listed, span

END_OF_TIME = 10**14


class Clock(PublicRecord, tag="clock"):
    now: int = 0


class TimeRules(HouseRules, tag="time_rules"):
    """Neither chapter says how long these last."""

    title = "Lengths of time"

    action: Annotated[int, Field(min=1, max=3600, label="Seconds in an action")] = 1
    round: Annotated[int, Field(min=1, max=3600, label="Seconds in a round")] = 6
    month_days: Annotated[int, Field(min=1, max=1000, label="Days in a month")] = 30
    year_days: Annotated[int, Field(min=1, max=10000, label="Days in a year")] = 365

    @property
    def month(self) -> int:
        return self.month_days * DAY

    @property
    def year(self) -> int:
        return self.year_days * DAY


class Dated(Record):
    """A record that holds a game time. While one is newer, the clock's advance cannot be undone."""

    @property
    def holds_a_date(self) -> bool:
        return True


class Timed(Dated):
    """A record with something to do when the clock reaches `due`."""

    due: int | None = None

    @property
    def holds_a_date(self) -> bool:
        return self.due is not None

    def fall_due(self, tx: Transaction) -> None:
        """Runs once, with the clock standing at `due`. It must remove the record or move `due` on."""
        tx.remove(self)


class Span(Shape):
    start: int
    end: int
    resting: tuple[str, ...]

    @property
    def seconds(self) -> int:
        return self.end - self.start


# For what changes steadily, such as recovery. Runs once for the whole span, after all that fell due.
time_passed: Hook[Callable[[Transaction, Span], None]] = Hook(even_if_off=True)


# Runs after each record has fallen due, with the clock still at that moment.
fell_due: Hook[Callable[[Transaction], None]] = Hook()


def now(tx: Transaction) -> int:
    return tx.one(Clock).now


def pass_time(tx: Transaction, seconds: int, resting: tuple[str, ...] = ()) -> None:
    clock = tx.one(Clock)
    passed = Span(start=clock.now, end=clock.now + seconds, resting=resting)
    if passed.end > END_OF_TIME:
        raise Refusal("The clock cannot go that far.", field="seconds")
    fall_due_by(tx, passed.end)
    tx.put(replace(clock, now=passed.end))
    for react in tx.handlers(time_passed):
        react(tx, passed)


def fall_due_by(tx: Transaction, end: int) -> None:
    """In order of time, with the clock moved on to each moment."""
    kinds = (kind for kind in tx.rulebook.records.values() if issubclass(kind, Timed))
    agenda = [(r.due, r.id) for kind in kinds for r in tx.all(kind) if r.due is not None]
    heapify(agenda)
    while agenda and agenda[0][0] <= end:
        due, record_id = done = heappop(agenda)
        record = tx.find(Timed, record_id)
        if record is None or record.due != due:
            continue
        if due > now(tx):
            tx.put(replace(tx.one(Clock), now=due))
        before = tx.bookmark()
        record.fall_due(tx)
        for react in tx.handlers(fell_due):
            react(tx)
        for written_id in {written_id for written_id, _ in tx.writes[before.writes :]}:
            written = tx.find(Timed, written_id)
            if written and written.due is not None and (written.due, written_id) != done:
                heappush(agenda, (written.due, written_id))


class AdvanceClock(Command, tag="clock.advance"):
    """Lets game time pass. `resting` characters recover faster."""

    seconds: Annotated[Seconds, Field(min=1)]
    resting: CharacterIds = ()

    def run(self, tx: Transaction) -> None:
        resting = several(tx, self.resting, "resting")
        tx.say(f"Time passes: {span(self.seconds)}.", EVERYONE)
        if seen := [character.name for character in resting if character.readers == EVERYONE]:
            tx.say(f"Resting: {listed(seen)}.", EVERYONE)
        pass_time(tx, self.seconds, tuple(character.id for character in resting))
