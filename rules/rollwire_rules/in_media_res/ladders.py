"""The ladders of time and duration, and the arithmetic that the chapter's tables share."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from rollwire_rules.shapes import Field, Shape
from rollwire_rules.words import counted

Units = Annotated[int, Field(min=1, max=1000)]
HowMany = Annotated[Units | None, Field(label="How many", hint="Of that time")]
Levels = Annotated[int, Field(min=0, max=100)]
Label = Annotated[str, Field(max=100)]


class Time(StrEnum):
    NONE = "none"
    ACTIONS = "actions"
    ROUNDS = "rounds"
    MINUTES = "minutes"
    HOURS = "hours"
    DAYS = "days"
    MONTHS = "months"
    YEARS = "years"

    @property
    def rung(self) -> int:
        return TIMES.index(self)

    @property
    def label(self) -> str:
        return "No time" if self is Time.NONE else self.capitalize()

    @property
    def difficulty(self) -> int:
        return self.rung + 1

    def longer(self, levels: int) -> "Time":
        return TIMES[min(self.rung + levels, len(TIMES) - 1)]

    def words(self, count: int | None = None) -> str:
        if self is Time.NONE:
            return "no time"
        return counted(count or 1, self.value.removesuffix("s"))


TIMES = tuple(Time)


class Duration(StrEnum):
    """Seven that have a name, then the seven times that stand on the same rungs."""

    TOTAL_COMMITMENT = "total_commitment"
    COMMITTED = "committed"
    CONSTANT = "constant"
    SECOND_NATURE = "second_nature"
    INSTANT = "instant"
    SEMIPERMANENT = "semipermanent"
    PERMANENT = "permanent"
    ACTIONS = "actions"
    ROUNDS = "rounds"
    MINUTES = "minutes"
    HOURS = "hours"
    DAYS = "days"
    MONTHS = "months"
    YEARS = "years"

    @property
    def rung(self) -> int:
        return DURATIONS.index(self) % 7 + 1

    @property
    def difficulty(self) -> int:
        return self.rung + 1

    @property
    def timed(self) -> Time | None:
        return Time(self.value) if self.value in TIMES else None

    @property
    def is_below_instant(self) -> bool:
        return self.rung < Duration.INSTANT.rung

    @property
    def is_kept_up(self) -> bool:
        """It lasts for as long as the character chooses."""
        return self.is_below_instant and not self.timed

    @property
    def takes_effort(self) -> bool:
        return self.is_kept_up and self is not Duration.SECOND_NATURE

    @property
    def below_second_nature(self) -> int:
        return max(0, Duration.SECOND_NATURE.rung - self.rung)

    def words(self, count: int | None = None) -> str:
        return self.timed.words(count) if self.timed else self.value.replace("_", " ")

    def lasting(self, count: int | None = None) -> str:
        return f"lasts {self.words(count)}" if self.timed else self.words()


DURATIONS = tuple(Duration)
ChoreDuration = Annotated[
    Duration, Field(offers=tuple(each for each in Duration if each.is_kept_up))
]


class Definitions(Shape):
    """How long an ability takes and lasts, and how far it reaches. A blank count is 1."""

    time: Time = Time.ACTIONS
    time_count: HowMany = None
    duration: Duration = Duration.INSTANT
    duration_count: Annotated[HowMany, Field(hint="If it is timed")] = None
    range: Annotated[Label | None, Field(hint="Such as touch, or 3 meters")] = None
    area: Annotated[Label | None, Field(hint="Such as self, individual or globe")] = None


def look_up(table: Mapping[int, int], key: int) -> int:
    """A table keyed by the least number of each row. Beyond either end, the end row holds."""
    return table[max((least for least in table if least <= key), default=min(table))]


def rounded(value: Fraction) -> int:
    """Magnitudes round half up: 10.5 is 11, and -10.5 is -11."""
    magnitude = int(abs(value) + Fraction(1, 2))
    return -magnitude if value < 0 else magnitude
