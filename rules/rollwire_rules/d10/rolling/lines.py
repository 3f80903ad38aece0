"""The lines of a roll's sum, and the part of it that is the GM's judgement."""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import Annotated

from rollwire_rules.d10.checks import GRADE_BONUSES, Band, Grade, band_of
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Amount, Field, Shape
from rollwire_rules.table.settings import HouseRules
from rollwire_rules.words import counted

NamedBand = Annotated[Band | None, Field(label="Difficulty")]
Difficulty = Annotated[Amount | None, Field(label="Exact difficulty", hint="Below 0 is harder")]
Applicability = Annotated[int, Field(min=-10, max=0, hint="0 if it fits, −10 if it barely does")]
GradeBonus = Annotated[int, Field(min=0, max=9, hint="Replaces the usual bonus")]


class RollRules(HouseRules, tag="roll_rules"):
    """The book gives ranges or words for these. They stand until the GM names another number."""

    title = "The roll"

    difficult_bonus: Annotated[int, Field(min=1, max=4, label="Bonus for a difficult ability")] = 1
    extreme_bonus: Annotated[int, Field(min=5, max=9, label="Bonus for an extreme ability")] = 5
    easy: Annotated[int, Field(min=10, max=1000, label="Easy task")] = 10
    simple: Annotated[int, Field(min=5, max=9, label="Simple task")] = 5
    normal: Annotated[int, Field(min=-4, max=4, label="Normal task")] = 0
    challenging: Annotated[int, Field(min=-9, max=-5, label="Challenging task")] = -5
    hard: Annotated[int, Field(min=-19, max=-10, label="Hard task")] = -10
    master: Annotated[int, Field(min=-39, max=-20, label="Master-level task")] = -20
    legendary: Annotated[int, Field(min=-79, max=-40, label="Legendary task")] = -40
    impossible: Annotated[int, Field(min=-1000, max=-80, label="Impossible task")] = -80
    fumble_dice: Annotated[int, Field(min=1, max=10, label="Fumble dice in a natural 10")] = 1
    mishap_harm: Annotated[int, Field(min=1, max=1000, label="Damage of a mishap")] = 1

    def value_of(self, band: Band) -> int:
        value: int = getattr(self, band.value)
        return value

    def bonus_for(self, grade: Grade) -> int:
        bonuses = {Grade.DIFFICULT: self.difficult_bonus, Grade.EXTREME: self.extreme_bonus}
        return bonuses.get(grade, 0)


@lru_cache(maxsize=4096)
def open_line(label: str, value: int) -> Line:
    """For the lines that come up in roll after roll, which are quicker to find than to make."""
    return Line(label=label, value=value)


class Judgement(Shape):
    """What the GM applies last, and can amend after the die."""

    # Basic where no bonus is due, whatever the ability's own grade.
    grade: Grade = Grade.BASIC
    grade_bonus: int | None = None
    applicability: int | None = None
    band: Band | None = None
    band_is_players_word: bool | None = None
    difficulty: int | None = None
    difficulty_is_hidden: bool | None = None
    # The task is at least this hard, whatever was named.
    at_least: Band | None = None
    stages_easier: int = 0

    def lines(self, tx: Transaction) -> list[Line]:
        rules = tx.one(RollRules)
        lines = []
        bonus = rules.bonus_for(self.grade) if self.grade_bonus is None else self.grade_bonus
        if bonus:
            lines.append(open_line(f"{self.grade.title()} ability", bonus))
        if self.applicability:
            lines.append(Line(label="Applicability", value=self.applicability))
        return lines + self._difficulty_lines(rules, hide=tx.previewing and not tx.seat.is_gm)

    def check(self) -> None:
        allowed = GRADE_BONUSES[self.grade]
        if not self.grade_bonus or self.grade_bonus in allowed:
            return
        message = "This roll gets no grade bonus."
        if allowed:
            message = f"The bonus for {self.grade} is +{allowed[0]} to +{allowed[-1]}, or 0."
        raise Refusal(message, Code.INVALID, field="grade_bonus")

    def _difficulty_lines(self, rules: RollRules, *, hide: bool) -> list[Line]:
        hidden = self.difficulty_is_hidden or None
        is_named = self.band or self.difficulty is not None
        is_plain = not (is_named or self.at_least or self.stages_easier or rules.normal)
        if is_plain or (hidden and hide):
            return []
        value, word = self.difficulty, ""
        if value is None:
            value = rules.value_of(self.band or Band.NORMAL)
            word = " (player's word)" if self.band_is_players_word else ""
        if self.at_least and value > rules.value_of(self.at_least):
            value, word = rules.value_of(self.at_least), ""
        band = band_of(value)
        lines = []
        if value or is_named:
            lines.append(Line(label=f"{band.label} task{word}", value=value, hidden=hidden))
        if self.stages_easier and (easier := band.easier(self.stages_easier)) is not band:
            stages = list(Band).index(band) - list(Band).index(easier)
            label = f"{counted(stages, 'stage')} easier"
            lines.append(Line(label=label, value=rules.value_of(easier) - value, hidden=hidden))
        return lines


_VALUE: Callable[[Line], int] = attrgetter("value")


def total_of(lines: "list[Line] | tuple[Line, ...]") -> int:
    return sum(map(_VALUE, lines))
