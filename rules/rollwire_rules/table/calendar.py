"""The date that the game clock stands at, setting the clock from outside, and the party's rest."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.commands import Command, Question
from rollwire_rules.engine.records import EVERYONE, PublicRecord
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Name, Seconds, Shape
from rollwire_rules.table.characters import party
from rollwire_rules.table.clock import AdvanceClock, TimeRules, now
from rollwire_rules.words import DAY, HOUR, MINUTE

MonthNames = Annotated[tuple[Name, ...], Field(max=100, label="Names of the months")]


class Calendar(PublicRecord, tag="calendar"):
    # Seconds from the start of year 0 to the clock's zero. None until the GM sets a date.
    epoch: int | None = None
    months: tuple[str, ...] = ()


class GameDate(Shape):
    year: Annotated[int, Field(min=-1_000_000, max=1_000_000)] = 1
    month: Annotated[int, Field(min=1, max=10_000)] = 1
    day: Annotated[int, Field(min=1, max=10_000)] = 1
    hour: Annotated[int, Field(min=0, max=23)] = 0
    minute: Annotated[int, Field(min=0, max=59)] = 0


class Today(Shape):
    date: GameDate
    day_in_words: str
    time_in_words: str


def _months_in_a_year(rules: TimeRules) -> int:
    return max(1, rules.year_days // rules.month_days)


def time_of_day(tx: Transaction) -> int:
    """In seconds since midnight."""
    return ((tx.one(Calendar).epoch or 0) + now(tx)) % DAY


def today(tx: Transaction) -> Today:
    """The days that a year has over its whole months fall at the end of the last one."""
    calendar, rules = tx.one(Calendar), tx.one(TimeRules)
    epoch = rules.year if calendar.epoch is None else calendar.epoch
    days, seconds = divmod(epoch + now(tx), DAY)
    year, day_of_year = divmod(days, rules.year_days)
    month = min(day_of_year // rules.month_days, _months_in_a_year(rules) - 1)
    day = day_of_year - month * rules.month_days
    hour, minute, second = seconds // HOUR, seconds % HOUR // MINUTE, seconds % MINUTE
    if calendar.epoch is None:
        words = f"Day {now(tx) // DAY + 1}"
    elif month < len(calendar.months):
        words = f"{day + 1} {calendar.months[month]} {year}"
    else:
        words = f"Day {day + 1}, month {month + 1}, year {year}"
    return Today(
        date=GameDate(year=year, month=month + 1, day=day + 1, hour=hour, minute=minute),
        day_in_words=words,
        time_in_words=f"{hour:02}:{minute:02}" + (f":{second:02}" if second else ""),
    )


class AskDate(Question, tag="calendar.today"):
    """The date and the time of day in the game."""

    def answer(self, tx: Transaction) -> Today:
        return today(tx)


class SetDate(Command, GameDate, tag="calendar.set"):
    """Says what the date is now. No time passes, so nothing runs out or recovers."""

    months: MonthNames | None = None

    def run(self, tx: Transaction) -> None:
        rules, calendar = tx.one(TimeRules), tx.one(Calendar)
        last_month = _months_in_a_year(rules)
        if self.month > last_month:
            raise Refusal(f"A year has {last_month} months.", Code.INVALID, field="month")
        days_before = (self.month - 1) * rules.month_days
        length = rules.year_days - days_before if self.month == last_month else rules.month_days
        if self.day > length:
            raise Refusal(f"That month has {length} days.", Code.INVALID, field="day")
        days = self.year * rules.year_days + days_before + self.day - 1
        moment = days * DAY + self.hour * HOUR + self.minute * MINUTE
        months = calendar.months if self.months is None else self.months
        tx.put(replace(calendar, epoch=moment - now(tx), months=months))
        date = today(tx)
        tx.say(f"The date is {date.day_in_words}, {date.time_in_words}.", EVERYONE)


class SetClock(Command, tag="clock.set"):
    """Lets time pass until the clock reads `seconds`. If it has come that far, nothing happens."""

    seconds: Seconds

    def run(self, tx: Transaction) -> None:
        if self.seconds > now(tx):
            AdvanceClock(seconds=self.seconds - now(tx)).run(tx)


class Rest(Command, tag="party.rest"):
    """Lets time pass with the whole party at rest."""

    seconds: Annotated[Seconds, Field(min=1)] = 8 * HOUR

    def run(self, tx: Transaction) -> None:
        AdvanceClock(seconds=self.seconds, resting=tuple(each.id for each in party(tx))).run(tx)
