"""Saved rolls: a combination that is pinned to the sheet, for one tap."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.rolling.choices import GM_ONLY_CHOICES
from rollwire_rules.d10.rolling.roll import Roll
from rollwire_rules.engine.commands import Command, Who, gm_only
from rollwire_rules.engine.records import GM, Audience
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Name
from rollwire_rules.table.characters import Character, CharacterRecord, controlled
from rollwire_rules.table.references import resolved
from rollwire_rules.words import folded

MOST_SAVED = 50


class SavedRoll(CharacterRecord, tag="saved_roll"):
    name: str
    roll: Roll

    def audience(self, table: Table) -> Audience:
        character = table.find(Character, self.character)
        return character.controllers if character else GM

    def needs(self) -> tuple[str | None, ...]:
        named = (self.roll.primary, *self.roll.helpers)
        return (self.character, *(name for name in named if name.startswith("ability-")))


class SaveRoll(Command, tag="roll.save"):
    """Keeps a `roll` command on its character's sheet, replacing any of the same name.

    Its `request` is not kept, since a request is answered only once.
    """

    who = Who.SEATED

    name: Name
    roll: Roll

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.roll.character)
        gm_only(tx, self.roll, *GM_ONLY_CHOICES)
        others = tx.all(SavedRoll, character.id)
        same = next((old.id for old in others if folded(old.name) == folded(self.name)), "")
        if not same and len(others) >= MOST_SAVED:
            raise Refusal(f"A character has at most {MOST_SAVED} pinned rolls.", Code.TOO_LARGE)
        if same:
            tx.say(f"This replaces the pinned roll called {self.name}.", character.controllers)
        roll = resolved(tx, character, replace(self.roll, request=None, unasked=None))
        tx.put(SavedRoll(id=same, character=character.id, name=self.name, roll=roll))


class ForgetRoll(Command, tag="roll.forget"):
    """Removes a saved roll."""

    who = Who.SEATED

    saved: Annotated[str, Field(max=100, refers="saved_roll")]

    def run(self, tx: Transaction) -> None:
        saved = tx.get(SavedRoll, self.saved, "saved")
        controlled(tx, saved.character)
        tx.remove(saved)
