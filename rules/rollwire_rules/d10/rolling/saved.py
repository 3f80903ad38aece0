"""Saved rolls: a combination that is pinned to the sheet, for one tap."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Annotated, Any

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.rolling.choices import GM_ONLY_CHOICES
from rollwire_rules.d10.rolling.roll import Roll
from rollwire_rules.engine.commands import Command, Who, gm_only
from rollwire_rules.engine.records import Record
from rollwire_rules.engine.table import ANY_CHARACTER
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Name, Shape, build, flat
from rollwire_rules.shapes.declare import LONGEST_NAME
from rollwire_rules.table.characters import (
    PrivateRecord,
    controlled,
    whose,
)
from rollwire_rules.table.references import references_in, resolved
from rollwire_rules.words import folded, listed

MOST_SAVED = 50


class SavedRoll(PrivateRecord, tag="saved_roll"):
    # A notice tells of each change to one.
    is_bookkeeping = True

    name: str
    roll: Roll

    def needs(self) -> tuple[str | None, ...]:
        primary = self.roll.primary
        return self.character, primary if primary.startswith("ability-") else None

    def without(self, tx: Transaction, gone: Mapping[str, Record]) -> None:
        character = whose(tx, self)
        tx.say(f"{character.name}'s pinned roll {self.name} is removed.", character.controllers)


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


def follow_the_primarys_name(tx: Transaction) -> None:
    """A roll called after its primary, as "Bow" or "Bow 2", is renamed with it if the name is free."""
    for old, new in tx.replaced(Ability):
        for saved in tx.all(SavedRoll, new.character) if old.name != new.name else ():
            called = re.fullmatch(rf"{re.escape(old.name)}( \d+)?", saved.name)
            if called and saved.roll.primary == new.id:
                number = called[1] or ""
                name = new.name[: LONGEST_NAME - len(number)] + number
                others = (each for each in tx.all(SavedRoll, new.character) if each.id != saved.id)
                if all(folded(each.name) != folded(name) for each in others):
                    tx.put(replace(saved, name=name))


def _by_reference(rolls: list[SavedRoll]) -> dict[str, list[SavedRoll]]:
    using: dict[str, list[SavedRoll]] = {}
    for saved in rolls:
        for reference in dict.fromkeys(references_in(saved.roll)):
            using.setdefault(reference, []).append(saved)
    return using


def leave_out_what_has_gone(tx: Transaction) -> None:
    """A saved roll goes on without a helper, an item, a hung effect or a target that has left."""
    using = tx.index(SavedRoll, ANY_CHARACTER, _by_reference)
    gone = {
        key: old
        for key, old in tx.writes
        if old and key in using and _has_left(tx.unfiltered.records.get(key), old)
    }
    for saved in {each.id: each for key in gone for each in using[key]}.values():
        if saved.roll.primary in gone:
            saved.without(tx, gone)
            tx.remove(saved)
        else:
            names = {key: _name_for(saved, old) for key, old in gone.items() if saved in using[key]}
            go_on_without(tx, saved, names)


def go_on_without(tx: Transaction, saved: SavedRoll, names: Mapping[str, str]) -> None:
    """`names` has, by id, what each of the things that it loses is called."""
    choices = {field: _leaving_out(value, names) for field, value in flat(saved.roll).items()}
    tx.put(replace(saved, roll=build(Roll, choices)))
    character, lost = whose(tx, saved), listed(names.values())
    news = f"{character.name}'s pinned roll {saved.name} goes on without {lost}."
    tx.say(news, character.controllers)


def _name_for(saved: SavedRoll, old: Record) -> str:
    """Another character's name may be a secret by now."""
    is_its_own = old.character == saved.character
    return getattr(old, "name", old.noun) if is_its_own else "someone who has left"


def _has_left(now: Record | None, old: Record) -> bool:
    return now is None or now.character != old.character


def _leaving_out(choice: Any, gone: Container[str]) -> Any:
    if isinstance(choice, tuple):
        return tuple(each for each in choice if _leaving_out(each, gone) is not None)
    references = references_in(choice) if isinstance(choice, Shape) else (choice,)
    return None if any(each in gone for each in references) else choice
