"""Abilities that take time to learn, on the game clock."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from rollwire_rules.borigon.history.gaining import acquire
from rollwire_rules.borigon.history.training import OfAnAbility, own_hp_ability, pay_for
from rollwire_rules.borigon.pips import pips_in
from rollwire_rules.d10.abilities import Ability, AbilityName, Kind, attributes_of, starting_level
from rollwire_rules.d10.checks import Grade
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterId, whose
from rollwire_rules.table.clock import Timed, now
from rollwire_rules.table.settings import HouseRules
from rollwire_rules.words import DAY, counted, span

Days = Annotated[int, Field(min=1, max=100_000)]


class Pace(StrEnum):
    SPARE_HOURS = "spare_hours"
    HALF_DAYS = "half_days"
    WHOLE_DAYS = "whole_days"

    @property
    def label(self) -> str:
        return PACE_LABELS[self]


PACE_LABELS = {
    Pace.SPARE_HOURS: "A couple of hours a day",
    Pace.HALF_DAYS: "Half of each day",
    Pace.WHOLE_DAYS: "All day",
}
SPEEDS = {Pace.SPARE_HOURS: 1, Pace.HALF_DAYS: 2, Pace.WHOLE_DAYS: 3}
HALF_DAYS_TAKEN = {Pace.SPARE_HOURS: 0, Pace.HALF_DAYS: 1, Pace.WHOLE_DAYS: 2}


class LearningRules(HouseRules, tag="learning_rules"):
    """For abilities that take time to learn. The days are those of the book's examples."""

    title = "Learning"

    basic: Annotated[Days, Field(label="Days for a basic ability")] = 30
    difficult: Annotated[Days, Field(label="Days for a difficult ability")] = 180
    extreme: Annotated[Days, Field(label="Days for an extreme ability")] = 365
    helper_pip: Annotated[Days, Field(min=0, label="Days saved by each pip of a helper")] = 1


class Learning(OfAnAbility, Timed, tag="learning"):
    when_gone = "ends"

    started: Annotated[int, Field(bookkeeping=True)]
    pace: Pace

    def left(self, tx: Transaction) -> int:
        return (self.due or 0) - now(tx)

    def fall_due(self, tx: Transaction) -> None:
        character, ability = whose(tx, self), self.subject(tx)
        tx.remove(self)
        tx.say(f"{character.name} has learned {ability.name}.", character.readers)
        acquire(tx, character, ability)


def days_to_learn(tx: Transaction, ability: Ability, helpers: list[Ability], pace: Pace) -> int:
    rules = tx.one(LearningRules)
    days: int = getattr(rules, ability.grade.value)
    if ability.kind is not Kind.CONDITION:
        days -= pips_in(starting_level(ability, attributes_of(tx, whose(tx, ability))))
    days -= rules.helper_pip * sum(pips_in(helper.level) for helper in helpers)
    return max(1, -(-days // SPEEDS[pace]))


def start_learning(tx: Transaction, ability: Ability, helpers: list[Ability], pace: Pace) -> None:
    days = days_to_learn(tx, ability, helpers, pace)
    learning = Learning(
        id=Learning.id_for(ability),
        character=ability.character,
        ability=ability.id,
        started=now(tx),
        due=now(tx) + days * DAY,
        pace=pace,
    )
    _check_the_day(tx, tx.put(learning))
    tx.say(f"Learning it takes {counted(days, 'day')}.", whose(tx, ability).readers)


def _check_the_day(tx: Transaction, learning: Learning) -> None:
    taken = sum(HALF_DAYS_TAKEN[each.pace] for each in tx.all(Learning, learning.character))
    if taken > HALF_DAYS_TAKEN[Pace.WHOLE_DAYS]:
        message = f"{whose(tx, learning).name}'s other studies leave no room for that pace."
        raise Refusal(message, field="pace")


def refuse_while_learning(tx: Transaction, ability: Ability) -> None:
    if learning := Learning.of(tx, ability):
        message = f"{ability.name} is still being learned: {span(learning.left(tx))} to go."
        raise Refusal(message, field="ability")


def use_while_learning(tx: Transaction, attempt: Attempt) -> None:
    takes_their_time = attempt.role.is_an_action and not attempt.is_involuntary
    for learning in tx.all(Learning, attempt.character.id):
        if learning.ability == attempt.primary.id:
            attempt.judge(grade=Grade.BASIC)
            attempt.remarks.append(f"Still learning {attempt.primary.name}: no grade bonus.")
        elif learning.pace is Pace.WHOLE_DAYS and takes_their_time:
            name = learning.subject(tx).name
            attempt.remarks.append(f"Studying {name} all day leaves no time for anything else.")


class LearningCommand(Command):
    character: CharacterId
    ability: AbilityName

    def study(self, tx: Transaction) -> tuple[Character, Ability, Learning]:
        character, ability = own_hp_ability(tx, self.character, self.ability)
        learning = Learning.of(tx, ability)
        if learning is None:
            raise Refusal(f"{character.name} is not learning {ability.name}.", field="ability")
        return character, ability, learning


def _leave(tx: Transaction, learning: Learning, seconds: int, news: str) -> None:
    tx.put(replace(learning, due=now(tx) + seconds))
    tx.say(f"{news}: {span(seconds)} to go.", whose(tx, learning).readers)


def in_whole_days(seconds: int, divisor: int) -> int:
    """The seconds divided, and rounded up to whole days."""
    return -(-seconds // (divisor * DAY)) * DAY


def halved(seconds: int) -> int:
    return in_whole_days(seconds, 2)


class Repurchase(LearningCommand, tag="learning.repurchase"):
    """Pays for an ability again, which halves the time that is left."""

    who = Who.SEATED

    def run(self, tx: Transaction) -> None:
        character, ability, learning = self.study(tx)
        left = learning.left(tx)
        if halved(left) >= left:
            raise Refusal(f"The last day of learning {ability.name} cannot be bought.")
        price = pay_for(tx, ability, 1, f"Buying {ability.name} again")
        news = f"{character.name} buys {ability.name} again for {price} HP"
        _leave(tx, learning, halved(left), news)


class ChangePace(LearningCommand, tag="learning.pace"):
    """Changes how much of each day goes into the study. What has been done so far is kept."""

    who = Who.SEATED

    pace: Pace

    def run(self, tx: Transaction) -> None:
        character, ability, learning = self.study(tx)
        if self.pace is learning.pace:
            raise Refusal(f"{ability.name} is studied at that pace already.", field="pace")
        work_left = learning.left(tx) * SPEEDS[learning.pace]
        learning = tx.put(replace(learning, pace=self.pace))
        _check_the_day(tx, learning)
        news = f"{character.name} studies {ability.name} {self.pace.label.lower()}"
        _leave(tx, learning, in_whole_days(work_left, SPEEDS[self.pace]), news)


class LoseDays(LearningCommand, tag="learning.lose_days"):
    """Marks days as lost to the study, as a strenuous day is."""

    days: Days = 1

    def run(self, tx: Transaction) -> None:
        character, ability, learning = self.study(tx)
        news = f"{character.name} loses {counted(self.days, 'day')} of learning {ability.name}"
        _leave(tx, learning, learning.left(tx) + self.days * DAY, news)
