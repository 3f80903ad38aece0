"""A character's standing defence: the ability that meets a roll made against them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Self

from rollwire_rules.d10.abilities import (
    Ability,
    AbilityName,
    ability_named,
    name_on_a_sheet,
)
from rollwire_rules.d10.fights.order import Declaration
from rollwire_rules.d10.health import health_of
from rollwire_rules.d10.rolling.attempt import source_named
from rollwire_rules.d10.sheets.sheet import Sheet, Stored
from rollwire_rules.d10.sheets.typed.defences import is_a_defence
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.table.characters import (
    Character,
    CharacterId,
    CharacterRecord,
    controlled,
    whose,
)


class Defence(CharacterRecord, tag="defence"):
    ability: str | None = None
    automatic: Annotated[
        bool, Field(label="Rolled without asking", reads="rolled without asking")
    ] = True

    @property
    def always_told(self) -> tuple[str, ...]:
        """Its ability is in a sentence's subject, so the usual defence would have nothing to list."""
        return ("automatic",) if self.ability else ()

    def needs(self) -> tuple[str | None, ...]:
        return self.character, self.ability

    def without(self, tx: Transaction, gone: Mapping[str, Record]) -> Self:
        character = whose(tx, self)
        left = None if self.automatic else StandingDefence(automatic=False)
        tx.say(f"{character.name} {_in_words(left)}.", character.readers)
        return replace(self, ability=None)


class StandingDefence(Shape):
    # These are absent for someone who is asked each time, and has no ability to suggest.
    ability: str | None = None
    name: str | None = None
    level: int | None = None
    automatic: bool


def standing_defence(tx: Transaction, character: Character) -> StandingDefence | None:
    defence = tx.one(Defence, character.id)
    if ability := tx.find(Ability, defence.ability):
        return StandingDefence(
            ability=ability.id, name=ability.name, level=ability.level, automatic=defence.automatic
        )
    return None if defence.automatic else StandingDefence(automatic=False)


def is_past_defending(tx: Transaction, character: Character) -> bool:
    """Whoever is down makes no defence, unless they have declared in this scene."""
    return health_of(tx, character).is_down and not tx.all(Declaration, character.id)


class SetDefence(Command, tag="defence.set"):
    """Sets what a character defends with, and whether it rolls by itself or they are asked.

    Either field alone leaves the other as it is. With neither, they have no defence.
    """

    who = Who.SEATED

    character: CharacterId
    ability: Annotated[AbilityName | None, Field(label="Defends with")] = None
    automatic: Annotated[bool | None, Field(label="Roll it without asking")] = None

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        defence = tx.one(Defence, character.id)
        if self.ability:
            source = source_named(tx, character, self.ability, "ability")
            if source.ability is None:
                raise Refusal(f"{source.name} is no ability to defend with.", field="ability")
            defence = replace(defence, ability=source.id)
        if self.automatic is not None:
            defence = replace(defence, automatic=self.automatic)
        if self.ability or self.automatic is not None:
            tx.put(defence)
        else:
            tx.remove(defence)
        tx.say(f"{character.name} {_in_words(standing_defence(tx, character))}.", character.readers)


def _in_words(defence: StandingDefence | None) -> str:
    if defence is None:
        return "has no defence"
    if defence.name is None:
        return "is asked how to defend each time"
    return f"defends with {defence.name}{'' if defence.automatic else ', when asked'}"


def take_up_as_defence(tx: Transaction, character: Character, ability: Ability) -> None:
    """A new skill such as Dodge becomes the defence of one who has none, as on a typed sheet."""
    defence = tx.one(Defence, character.id)
    if defence.ability is None and is_a_defence(ability):
        tx.put(replace(defence, ability=ability.id))
        tx.say(f"{character.name} {_in_words(standing_defence(tx, character))}.", character.readers)


def store_defence(tx: Transaction, stored: Stored) -> None:
    """Like items, it is state of play, which an update leaves alone."""
    character, name = stored.character, stored.sheet.defence
    if name and stored.is_new:
        ability = ability_named(tx, character, name, "defence")
        tx.put(replace(tx.one(Defence, character.id), ability=ability.id))


def fill_in_defence(tx: Transaction, character: Character, sheet: Sheet) -> Sheet:
    """A borrowed ability is not on the sheet, so it is left out."""
    ability = tx.find(Ability, tx.one(Defence, character.id).ability)
    if ability is None or ability.character != character.id:
        return sheet
    return replace(sheet, defence=name_on_a_sheet(tx, ability.id))
