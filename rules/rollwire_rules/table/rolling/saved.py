"""Saved rolls: a combination kept on the sheet for one click."""

from typing import Annotated

from rollwire_rules.engine.commands import Command, Who, gm_only
from rollwire_rules.engine.records import GM, Audience
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About, Name
from rollwire_rules.table.characters import Belonging, Character, controlled
from rollwire_rules.table.rolling.roll import Roll
from rollwire_rules.words import folded

MOST_SAVED = 50


class SavedRoll(Belonging, tag="saved_roll"):
    name: str
    roll: Roll

    def audience(self, table: Table) -> Audience:
        character = table.find(Character, self.character)
        return character.controllers if character else GM

    def needs(self) -> tuple[str | None, ...]:
        named = (self.roll.primary, *self.roll.helpers)
        return (self.character, *(name for name in named if name.startswith("ability-")))


class SaveRoll(Command, tag="roll.save"):
    """Keeps a `roll` command on its character's sheet, replacing any of the same name."""

    who = Who.SEATED

    name: Name
    roll: Roll

    def run(self, turn: Turn) -> None:
        character = controlled(turn, self.roll.character)
        gm_only(turn, self.roll, "difficulty", "applicability", "grade_bonus", "ruling")
        others = turn.all(SavedRoll, character.id)
        same = next((old.id for old in others if folded(old.name) == folded(self.name)), "")
        if not same and len(others) >= MOST_SAVED:
            raise Refusal(f"A character has at most {MOST_SAVED} saved rolls.", Code.TOO_LARGE)
        turn.put(SavedRoll(id=same, character=character.id, name=self.name, roll=self.roll))


class ForgetRoll(Command, tag="roll.forget"):
    """Removes a saved roll."""

    who = Who.SEATED

    saved: Annotated[str, About(high=100, refers="saved_roll")]

    def run(self, turn: Turn) -> None:
        saved = turn.get(SavedRoll, self.saved, "saved")
        controlled(turn, saved.character)
        turn.remove(saved)
