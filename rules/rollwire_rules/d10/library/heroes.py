"""A new character in one step: a ready hero, or a few packages."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.library.materials import EntryId, Package, ReadyHero
from rollwire_rules.d10.library.packages import take_package, trades_for
from rollwire_rules.d10.library.shelves import look_up
from rollwire_rules.d10.library.trades import check_playable
from rollwire_rules.d10.sheets.building import add_character
from rollwire_rules.d10.sheets.commands import bring_in, owner_of_a_new_sheet
from rollwire_rules.d10.sheets.sheet import Sheet
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field, Name
from rollwire_rules.table.characters import Character, dressed
from rollwire_rules.table.seats import SeatId


class PickHero(Command, tag="hero.pick"):
    """Makes a character from a ready hero. The entry has `character`, the new id.

    The GM has put it in the library, so a player's first is in play at once. Any more wait for the GM.
    """

    who = Who.SEATED

    hero: EntryId
    name: Annotated[Name | None, Field(hint="Blank to keep the hero's own")] = None
    owner: SeatId | None = None

    def run(self, tx: Transaction) -> None:
        owner = owner_of_a_new_sheet(tx, self.owner)
        hero = look_up(tx, ReadyHero, self.hero, "hero").material
        check_playable(tx, hero, "hero")
        is_first = not any(each.owner == owner and each.approved for each in tx.all(Character))
        sheet = replace(hero.sheet, name=self.name or hero.sheet.name)
        character = add_character(tx, sheet, owner, approved=tx.actor.is_gm or is_first)
        character = dressed(tx, replace(character, colour=hero.colour, emblem=hero.emblem))
        bring_in(tx, tx.put(character))


class AssembleHero(Command, tag="hero.assemble"):
    """Makes a character from packages, paid from the starting budget. A player's waits for the GM.

    One that is listed twice is taken for two terms. The entry has `character`, the new id.
    """

    who = Who.SEATED

    name: Name
    packages: Annotated[tuple[EntryId, ...], Field(min=1, max=20)]
    owner: SeatId | None = None

    def run(self, tx: Transaction) -> None:
        owner = owner_of_a_new_sheet(tx, self.owner)
        entries = [look_up(tx, Package, each, "packages") for each in self.packages]
        # Abilities start from the attributes, which a race sets.
        entries.sort(key=lambda each: not each.material.race)
        paying = (trade for each in entries for trade in trades_for(tx, each.material))
        sheet = Sheet(name=self.name).having(*(trade.starting_funds(tx) for trade in paying))
        character = add_character(tx, sheet, owner, approved=tx.actor.is_gm)
        for entry in entries:
            take_package(tx, character, entry)
        bring_in(tx, character)
