"""Showing the players a secret character: its name, its face, a word for its health, and nothing more."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.fights.order import Fighter, as_fighter
from rollwire_rules.d10.health import health_of
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import EVERYONE, GM, Audience
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import (
    Character,
    CharacterId,
    CharacterIds,
    CharacterRecord,
    controlled,
    whose,
)
from rollwire_rules.table.looks import ShownLook, show_look
from rollwire_rules.words import listed


class Sighting(CharacterRecord, tag="sighting"):
    """A secret character that is shown while it is in no fight. In one, its `Fighter` says so."""

    is_bookkeeping = True

    shown_as: Annotated[str, Field(names="character")]
    # It was down when its fight ended, so it is no longer one of those whom the party faces.
    fallen: bool = False

    def audience(self, table: Table) -> Audience:
        return EVERYONE


def is_shown(tx: Transaction, character: Character) -> bool:
    """Whether the players know this secret character by name."""
    if character.readers == EVERYONE:
        return False
    in_the_order = any(fighter.shown_as for fighter in tx.all(Fighter, character.id))
    return in_the_order or bool(tx.all(Sighting, character.id))


def is_known(tx: Transaction, character: Character) -> bool:
    return character.readers == EVERYONE or is_shown(tx, character)


def known_name(tx: Transaction, character_id: str, seen_in: int | None = None) -> str | None:
    """What the players call it, if they know of it. This needs no sight of a secret character.

    With the entry that it was `seen_in`, it has no name if it has since come back as someone new.
    """
    character = tx.find(Character, character_id)
    if character and character.readers == EVERYONE:
        return character.name
    if seen_in and tx.one(ShownLook, character_id).since > seen_in:
        return None
    showings: list[Fighter | Sighting] = [
        *tx.all(Fighter, character_id),
        *tx.all(Sighting, character_id),
    ]
    return next((each.shown_as for each in showings if each.shown_as), None)


def set_shown(tx: Transaction, character: Character, *, shown: bool) -> None:
    show_look(tx, character, shown=shown)
    for sighting in tx.all(Sighting, character.id):
        tx.remove(sighting)
    if fighter := as_fighter(tx, character):
        tx.put(replace(fighter, shown_as=character.name if shown else None))
    elif shown:
        tx.put(Sighting(character=character.id, shown_as=character.name))


def take_out_of_the_order(tx: Transaction, fighters: Iterable[Fighter]) -> None:
    """A shown foe that is down lies where it fell. One that is standing is out of sight again."""
    out_of_sight = []
    for fighter in fighters:
        tx.remove(fighter)
        # A foe that was given to a player meanwhile is in plain sight, like any hero.
        if not fighter.shown_as or whose(tx, fighter).readers == EVERYONE:
            continue
        if health_of(tx, whose(tx, fighter)).is_down:
            tx.put(Sighting(character=fighter.character, shown_as=fighter.shown_as, fallen=True))
        else:
            out_of_sight.append(whose(tx, fighter).name)
    if out_of_sight:
        tx.say(f"Out of the players' sight again: {listed(out_of_sight)}.", GM)


class Show(Command, tag="fight.show"):
    """Shows the players secret characters, in a fight or out of one, or hides them again.

    Players can then target them, and learn their names, faces, places in the order and a word
    for their health.
    """

    character: CharacterId | None = None
    characters: Annotated[CharacterIds, Field(hint="Several at once")] = ()
    shown: bool = True

    def run(self, tx: Transaction) -> None:
        named = [controlled(tx, self.character)] if self.character else []
        named += [controlled(tx, each, "characters") for each in self.characters]
        if not named:
            raise Refusal("Pick at least one character.", Code.INVALID, field="characters")
        for character in named:
            set_shown(tx, character, shown=self.shown)
        state = "Shown to" if self.shown else "Hidden from"
        tx.say(f"{state} the players: {listed([each.name for each in named])}.", GM)
