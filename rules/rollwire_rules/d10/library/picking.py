"""Taking an ability or a piece of gear from the library."""

from dataclasses import replace

from rollwire_rules.d10.abilities import abilities_called
from rollwire_rules.d10.gear.carrying import AddItem
from rollwire_rules.d10.library.materials import EntryId, Equipment, Gear, ListedAbility, Material
from rollwire_rules.d10.library.shelves import look_up, shelved
from rollwire_rules.d10.library.trades import required_trade, trade_in
from rollwire_rules.d10.trade import Acquisition
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character, CharacterId, controlled


class LibraryPrices(Shape):
    entries: dict[str, Acquisition]


class ReadLibraryPrices(Question, tag="library.terms"):
    """For each ability in the library, the level that a character would start at, and the price."""

    character: CharacterId

    def answer(self, tx: Transaction) -> LibraryPrices:
        character = tx.get(Character, self.character, "character")
        return LibraryPrices(
            entries={
                each.id: trade.terms(tx, character, each.material.ability)
                for each in shelved(tx, ListedAbility)
                if (trade := trade_in(tx, each.material.ability))
            }
        )


def fitted(tx: Transaction, character: Character, item: Equipment) -> Equipment:
    """Tied to the character's ability of that name, or else to none."""
    abilities = abilities_called(tx, character, item.used_with or "")
    return replace(item, used_with=abilities[0].id if abilities else None)


class PickFromLibrary(Command, tag="library.pick"):
    """Buys an ability of the library, or takes a piece of its gear. In play, a player's goes to the GM first.

    One of the book's is named with its grade, as in "Swimming (basic)".
    """

    who = Who.SEATED

    character: CharacterId
    entry: EntryId

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        entry = look_up(tx, Material, self.entry, "entry")
        match entry.material:
            case ListedAbility(ability=ability):
                pick = replace(self, entry=entry.id)
                required_trade(tx, ability, "entry").sell(tx, character, ability, pick)
            case Gear(item=item):
                AddItem(character=character.id, **vars(fitted(tx, character, item))).run(tx)
            case _:
                raise Refusal("Pick an ability or a piece of gear.", Code.INVALID, field="entry")
