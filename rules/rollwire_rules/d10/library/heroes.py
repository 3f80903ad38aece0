"""A new character in one step: a ready hero, or a few packages."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.library.materials import EntryId, Package, ReadyHero
from rollwire_rules.d10.library.packages import Term, take_package
from rollwire_rules.d10.library.shelves import look_up
from rollwire_rules.d10.library.trades import check_playable
from rollwire_rules.d10.sheets.building import add_character
from rollwire_rules.d10.sheets.commands import bring_in, owner_of_a_new_sheet
from rollwire_rules.d10.sheets.sheet import Sheet
from rollwire_rules.d10.trade import trades
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field, Name
from rollwire_rules.table.characters import Character, dressed
from rollwire_rules.table.seats import SeatId

PlayedBy = Annotated[SeatId | None, Field(label="Played by", hint="With none, it is your secret")]


class PickHero(Command, tag="hero.pick"):
    """Makes a character from a ready hero. The entry has `character`, the new id.

    The GM has put it in the library, so a player's first is in play at once. Any more wait for the GM.
    """

    who = Who.SEATED

    hero: EntryId
    name: Annotated[Name | None, Field(hint="Blank to keep the hero's own")] = None
    owner: PlayedBy = None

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
    owner: PlayedBy = None

    def run(self, tx: Transaction) -> None:
        owner = owner_of_a_new_sheet(tx, self.owner)
        entries = [look_up(tx, Package, each, "packages") for each in self.packages]
        # Abilities start from the attributes, which a race sets.
        entries.sort(key=lambda each: not each.material.race)
        character = add_character(tx, Sheet(name=self.name), owner, approved=tx.actor.is_gm)
        games = tx.handlers(trades)
        for trade in games:
            trade.credit(tx, character, trade.starting_budget(tx), f"Starting {trade.unit}")
        for entry in entries:
            take_package(tx, character, entry)
        receipts = [each for term in tx.all(Term, character.id) for each in term.receipts]
        for trade in games:
            paid = sum(each.paid for each in receipts if each.unit == trade.unit)
            left = trade.starting_budget(tx) - paid
            if trade is games[0]:
                news = f"{character.name} has {left} {trade.unit} left to spend."
                tx.say(news, character.readers)
            else:
                trade.credit(tx, character, -left, "One budget to a character")
        bring_in(tx, character)
