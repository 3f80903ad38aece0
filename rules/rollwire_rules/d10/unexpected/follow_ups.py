"""The GM's rulings on an unexpected result. They belong to the d10, so every table has them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.abilities import (
    HIGHEST_LEVEL,
    PROWESSES,
    Ability,
    AbilityName,
    Attribute,
    Identity,
    Kind,
    ability_named,
    attributes_of,
    check_abilities,
    starting_level,
)
from rollwire_rules.d10.checks import Grade
from rollwire_rules.d10.gear.carrying import ItemName, RemoveItem
from rollwire_rules.d10.harm import hurt
from rollwire_rules.d10.trade import put_new_ability
from rollwire_rules.d10.unexpected.delays import start_later
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import GM, Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Extensible, Field, Name, Part, Seconds, Sentence
from rollwire_rules.table.characters import Character, CharacterId, controlled
from rollwire_rules.table.clock import AdvanceClock
from rollwire_rules.table.undo import Seq

Says = Annotated[Sentence, Field(label="What happens")]


# Given an ability before and after it got a level for nothing. For a new one, there is no before.
granted: Hook[Callable[[Transaction, Ability | None, Ability], None]] = Hook(even_if_off=True)


class Fortune(Command, tag="unexpected.fortune"):
    """Rules on a miracle or a favorable result: a free level, a free new ability, or just words."""

    character: CharacterId
    says: Says = ""
    raises: Annotated[AbilityName | None, Field(label="A free level in")] = None
    gains: Annotated[Name | None, Field(label="A new ability called")] = None
    basis: Annotated[Attribute | None, Field(label="Based on")] = None
    grade: Grade = Grade.BASIC

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        tx.say(f"Fortune favors {character.name}. {self.says}".strip(), character.readers)
        if self.raises:
            _grant_level(tx, character, ability_named(tx, character, self.raises, "raises"))
        if self.gains:
            basis = (self.basis,) if self.basis else ()
            kind = Kind.POWER if self.basis in PROWESSES else Kind.SKILL
            new = Identity(name=self.gains, kind=kind, grade=self.grade, basis=basis)
            _grant_ability(tx, character, new)


def _grant_level(tx: Transaction, character: Character, ability: Ability) -> None:
    level = min(HIGHEST_LEVEL, ability.level + 1)
    tx.say(f"{character.name}'s {ability.name} rises to {level}.", character.readers)
    risen = tx.put(replace(ability, level=level))
    for react in tx.handlers(granted):
        react(tx, ability, risen)


def _grant_ability(tx: Transaction, character: Character, identity: Identity) -> None:
    level = starting_level(identity, attributes_of(tx, character))
    ability = put_new_ability(tx, character, identity, level)
    tx.say(f"{character.name} gains {ability.name} {ability.level}.", character.readers)
    for react in tx.handlers(granted):
        react(tx, None, ability)
    check_abilities(tx, character, [ability])


class Accident(Command, tag="unexpected.accident"):
    """Rules on a mishap or a disaster. `harm` comes off their health."""

    character: CharacterId
    says: Says = ""
    harm: Annotated[int, Field(min=0, max=1000, label="Damage")] = 0
    breaks: Annotated[ItemName | None, Field(label="An item is lost")] = None

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        tx.say(f"{character.name} has an accident. {self.says}".strip(), character.readers)
        if self.harm:
            hurt(tx, character, self.harm)
        if self.breaks:
            RemoveItem(character=character.id, item=self.breaks).run(tx)


class EffortCost(Part):
    """A part of `Effort`: what multiplied effort costs in one game, besides time."""

    @property
    def is_owed(self) -> bool:
        raise TypeError(f"{type(self).__name__} does not say whether it is owed.")

    def pay(self, tx: Transaction, character: Character, to: Audience, roll: int | None) -> None:
        raise TypeError(f"{type(self).__name__} does not say how it is paid.")


class Effort(Command, Extensible, tag="unexpected.effort"):
    """Lets multiplied effort stand, or waives it. `pips` are added to the pool, or taken off it."""

    character: CharacterId
    seconds: Seconds = 0
    # The roll that took that much longer.
    roll: Seq | None = None
    waived: bool = False
    # After secret dice, a ruling that changes nothing is told to nobody else.
    quietly: bool = False

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        ruling = "is waived" if self.waived else "stands"
        costs = [part for part in self.parts if isinstance(part, EffortCost) and part.is_owed]
        to = GM if self.quietly and not (costs or self.seconds) else character.readers
        tx.say(f"{character.name}'s extra effort {ruling}.", to)
        for cost in costs:
            cost.pay(tx, character, to, self.roll)
        if self.seconds and self.roll:
            start_later(tx, self.roll, self.seconds)
        if self.seconds:
            AdvanceClock(seconds=self.seconds).run(tx)
