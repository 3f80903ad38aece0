"""The numbers that the Options chapter leaves to other chapters, as each table sets them."""

from typing import Annotated

from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.ladders import Time, look_up
from rollwire_rules.shapes import Field
from rollwire_rules.table.clock import TimeRules
from rollwire_rules.table.settings import HouseRules
from rollwire_rules.words import DAY, HOUR, MINUTE

KARMA_A_LEVEL = 10

Small = Annotated[int, Field(min=0, max=100)]
Positive = Annotated[int, Field(min=1, max=100)]
Twelfths = Annotated[int, Field(min=1, max=12)]


class OptionRules(HouseRules, tag="option_rules"):
    """The game's dice chapter and karma formula were not available, so these are house numbers."""

    title = "In Media Res"

    starting_karma: Annotated[
        int, Field(min=0, max=100_000, label="Starting karma, for a character made from packages")
    ] = 300
    least_karma: Annotated[Positive, Field(label="Least karma for a level")] = 1
    karma_a_point: Annotated[Positive, Field(label="Karma a level for each point of options")] = 1
    group_of_4: Annotated[Small, Field(label="Skill group of 4")] = 6
    group_of_5: Annotated[Small, Field(label="Skill group of 5 or 6")] = 7
    group_of_7: Annotated[Small, Field(label="Skill group of 7 or 8")] = 8
    group_of_9: Annotated[Small, Field(label="Skill group of 9 or more")] = 9
    people_over_5: Annotated[Small, Field(label="Cooperative for 6 people or more")] = 7
    active_over_10: Annotated[Small, Field(label="Modular with more than 10 active")] = 9
    cost_over_1000: Annotated[Small, Field(label="Discount for a cost over $1000")] = 20
    least_piercing: Annotated[Small, Field(label="Least value of Phased or Resistant")] = 1
    crescent_moon: Annotated[Twelfths, Field(label="Twelfths of a level at crescent moon")] = 4
    half_moon: Annotated[Twelfths, Field(label="Twelfths of a level at half moon")] = 6
    gibbous_moon: Annotated[Twelfths, Field(label="Twelfths of a level at gibbous moon")] = 8
    passive_divisor: Annotated[
        Positive, Field(label="Levels for a point of passive resistance")
    ] = 3
    upkeep_penalty: Annotated[Small, Field(label="Penalty for each ability kept up")] = 1
    rush_penalty: Annotated[Small, Field(label="Penalty for rushing")] = 2
    care_bonus: Annotated[Small, Field(label="Bonus for taking care")] = 2
    haste_factor: Annotated[
        Positive, Field(label="Rushing divides and care multiplies time by")
    ] = 2
    partner_bonus: Annotated[Small, Field(label="Bonus for each partner")] = 1
    initiative_bonus: Annotated[Small, Field(label="Bonus for a point of initiative")] = 1
    karma_bonus: Annotated[Small, Field(label="Bonus for a point of karma")] = 1
    fatigue_penalty: Annotated[Small, Field(label="Penalty for each level of fatigue")] = 0
    injury_penalty: Annotated[Small, Field(label="Penalty for each point of health lost")] = 0
    must_confirm: Annotated[
        bool,
        Field(label="Refuse a use until the player confirms a condition that the GM has not set"),
    ] = False

    def group_value(self, skills: int) -> int:
        house = {4: self.group_of_4, 5: self.group_of_5, 7: self.group_of_7, 9: self.group_of_9}
        return look_up({1: 0, 2: 3, 3: 5} | house, skills)

    def passive_resistance(self, level: int) -> int:
        return max(1, level // self.passive_divisor)


def seconds_in(lengths: TimeRules, time: Time, count: int | None = None) -> int:
    units = (0, lengths.action, lengths.round, MINUTE, HOUR, DAY, lengths.month, lengths.year)
    return units[time.rung] * (count or 1)


def seconds_of(tx: Transaction, time: Time, count: int | None = None) -> int:
    return seconds_in(tx.one(TimeRules), time, count)
