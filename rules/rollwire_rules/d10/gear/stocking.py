"""The GM's side of loot: making, filling, showing and clearing stashes."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.gear.carrying import Item, traits_of
from rollwire_rules.d10.gear.currency import Money, MoneyChange
from rollwire_rules.d10.gear.purses import add_money, in_coin, money_of
from rollwire_rules.d10.gear.stashes import (
    Loot,
    LootId,
    Stash,
    StashId,
    add_to_stash,
    as_loot,
    deposit,
    in_words,
    loot_in,
    new_stash,
    stash_at,
    stock,
)
from rollwire_rules.d10.gear.traits import MOST_ITEMS, ItemTraits, NewItem
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, JsonObject, Name, load, plain
from rollwire_rules.table.characters import CharacterIds, several

STASH = FactKey("stash", str)

NewItems = Annotated[tuple[NewItem, ...], Field(max=MOST_ITEMS)]
OtherStashId = Annotated[str, Field(max=100, refers="stash")]


def _other_stash(tx: Transaction, stash_id: str) -> Stash:
    stash = stash_at(tx, stash_id)
    if stash.is_the_partys:
        raise Refusal("The party stash is always there, and always shown.", field="stash")
    return stash


def _announce(tx: Transaction, stash: Stash) -> None:
    contents = in_words(tx, loot_in(tx, stash), stash.money) or "empty"
    tx.say(f"{'Hidden' if stash.hidden else 'Found'}: {stash.titled} ({contents}).", stash.readers)


class MakeStash(Command, tag="stash.make"):
    """Makes a stash beside the party's, such as a chest. The entry has `stash`."""

    name: Name
    hidden: Annotated[bool, Field(label="Hidden from the players")] = True
    items: NewItems = ()
    money: Money = 0

    def run(self, tx: Transaction) -> None:
        stash = new_stash(tx, self.name, hidden=self.hidden)
        stock(tx, stash, self.items, self.money)
        tx.show(STASH, stash.id, stash.readers)
        _announce(tx, stash_at(tx, stash.id))


class StockStash(Command, tag="stash.add"):
    """Puts new items and money in a stash. Negative money is taken out."""

    stash: StashId = None
    items: NewItems = ()
    money: Annotated[MoneyChange, Field(hint="Negative to take some out")] = 0

    def run(self, tx: Transaction) -> None:
        stash, money = stash_at(tx, self.stash), round(self.money, 2)
        if not (self.items or money):
            raise Refusal("Give an item or some money.", Code.INVALID)
        if put_in := stock(tx, stash, self.items, max(money, 0)):
            tx.say(f"Into {stash.titled}: {put_in}.", stash.readers)
        if money < 0:
            add_to_stash(tx, stash, money)
            tx.say(f"Out of {stash.titled}: {in_coin(tx, -money)}.", stash.readers)


class GatherLoot(Command, tag="stash.gather"):
    """Moves all that some characters carry, and their money, to a stash. It is for fallen foes."""

    stash: StashId = None
    characters: CharacterIds

    def run(self, tx: Transaction) -> None:
        stash = stash_at(tx, self.stash)
        items: list[Item] = []
        money = 0.0
        for character in several(tx, self.characters):
            items += (each for each in tx.all(Item, character.id) if not each.natural)
            money += money_of(tx, character)
            add_money(tx, character, -money_of(tx, character))
        if not (items or money):
            raise Refusal("They have nothing to take.", field="characters")
        gathered = deposit(tx, stash, [as_loot(tx, stash, item) for item in items], money)
        tx.remove_whole(*items)
        tx.say(f"Into {stash.titled}: {gathered}.", stash.readers)


class ShowStash(Command, tag="stash.show"):
    """Shows a stash to the players, who can then take from it, or hides it again."""

    stash: OtherStashId
    shown: bool = True

    def run(self, tx: Transaction) -> None:
        stash = _other_stash(tx, self.stash)
        if stash.hidden != self.shown:
            raise Refusal(f"{stash.name} is {'shown' if self.shown else 'hidden'} already.")
        tx.put(replace(stash, hidden=not self.shown))
        if self.shown:
            _announce(tx, stash_at(tx, stash.id))
        else:
            tx.say(f"{stash.titled} is out of reach.", EVERYONE)


class RemoveStash(Command, tag="stash.remove"):
    """Removes a stash, with all that is left in it."""

    stash: OtherStashId

    def run(self, tx: Transaction) -> None:
        stash = _other_stash(tx, self.stash)
        tx.remove_whole(stash)
        tx.say(f"{stash.titled} is gone.", stash.readers)


class ChangeLoot(Command, tag="loot.change"):
    """Changes an item in a stash. `values` has some of the fields that `item.add` gives an item."""

    loot: LootId
    values: JsonObject

    def run(self, tx: Transaction) -> None:
        old = tx.get(Loot, self.loot, "loot")
        traits = load(ItemTraits, plain(ItemTraits(**traits_of(old))) | self.values)
        new = replace(old, **traits_of(traits))
        if new == old:
            raise Refusal("Nothing has changed.")
        tx.put(new)
        stash = stash_at(tx, new.stash)
        is_noticeable = replace(new, used_with=old.used_with) != old
        tx.say(f"Changed in {stash.titled}: {new.counted}.", stash.readers if is_noticeable else GM)


class RemoveLoot(Command, tag="loot.remove"):
    """Takes an item out of a stash, and out of play."""

    loot: LootId

    def run(self, tx: Transaction) -> None:
        loot = tx.get(Loot, self.loot, "loot")
        stash = stash_at(tx, loot.stash)
        tx.remove(loot)
        tx.say(f"Out of {stash.titled}: {loot.counted}.", stash.readers)
