"""Moving items and money between a stash and a sheet."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.gear.carrying import GearCommand, Item, ItemName, item_named, traits_of
from rollwire_rules.d10.gear.currency import Money, at_least_a_coin
from rollwire_rules.d10.gear.handing_over import Share, part_with, receive, split_off
from rollwire_rules.d10.gear.purses import add_money, in_coin
from rollwire_rules.d10.gear.stashes import (
    Loot,
    LootId,
    Stash,
    StashId,
    add_to_stash,
    as_loot,
    deposit,
    stash_at,
)
from rollwire_rules.d10.gear.traits import usual_place
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import EVERYONE, GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, controlled, party
from rollwire_rules.words import listed


def _tell(tx: Transaction, character: Character, stash: Stash, what: str, *, taken: bool) -> None:
    """Where the character or the stash is secret, the players hear only the other half."""
    deed = f"takes {what} from" if taken else f"puts {what} in"
    is_open = character.readers == stash.readers == EVERYONE
    tx.say(f"{character.name} {deed} {stash.titled}.", EVERYONE if is_open else GM)
    if is_open:
        return
    if stash.readers == EVERYONE:
        tx.say(f"{'Out of' if taken else 'Into'} {stash.titled}: {what}.", EVERYONE)
    elif character.readers == EVERYONE:
        tx.say(f"{character.name} {'gets' if taken else 'no longer has'} {what}.", EVERYONE)


class TakeLoot(GearCommand, tag="loot.take"):
    """Moves an item, or some of its quantity, from a stash to a sheet."""

    loot: LootId
    quantity: Share = None

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        gone = "That is no longer in the stash."
        loot = split_off(tx, tx.get(Loot, self.loot, "loot", missing=gone), self.quantity)
        item = Item(character=character.id, carried=usual_place(loot), **traits_of(loot))
        _tell(tx, character, stash_at(tx, loot.stash), loot.counted, taken=True)
        receive(tx, character, replace(item, due=loot.due, banked_pips=loot.banked_pips))


class StashItem(GearCommand, tag="item.stash"):
    """Moves an item, or some of its quantity, from a sheet to a stash."""

    item: ItemName
    stash: StashId = None
    quantity: Share = None

    def run(self, tx: Transaction) -> None:
        character, stash = controlled(tx, self.character), stash_at(tx, self.stash)
        item = part_with(tx, item_named(tx, character, self.item), self.quantity)
        _tell(tx, character, stash, deposit(tx, stash, [as_loot(tx, stash, item)]), taken=False)


class TakeMoney(GearCommand, tag="money.take"):
    """Moves money from a stash to a purse."""

    stash: StashId = None
    amount: Annotated[Money | None, Field(hint="All of it, unless given")] = None

    def run(self, tx: Transaction) -> None:
        character, stash = controlled(tx, self.character), stash_at(tx, self.stash)
        if not stash.money:
            raise Refusal(f"There is no money in {stash.titled}.", field="amount")
        amount = stash.money if self.amount is None else at_least_a_coin(self.amount)
        add_to_stash(tx, stash, -amount)
        add_money(tx, character, amount)
        _tell(tx, character, stash, in_coin(tx, amount), taken=True)


class StashMoney(GearCommand, tag="money.stash"):
    """Moves money from a purse to a stash."""

    stash: StashId = None
    amount: Money

    def run(self, tx: Transaction) -> None:
        character, stash = controlled(tx, self.character), stash_at(tx, self.stash)
        amount = at_least_a_coin(self.amount)
        add_money(tx, character, -amount)
        _tell(tx, character, stash, deposit(tx, stash, [], amount), taken=False)


class ShareMoney(Command, tag="money.share"):
    """Shares a stash's money evenly among the party, in whole coins. What is over stays there."""

    stash: StashId = None

    def run(self, tx: Transaction) -> None:
        stash, heroes = stash_at(tx, self.stash), party(tx)
        if not heroes:
            raise Refusal("There is nobody in the party yet.")
        share = stash.money // len(heroes)
        if not share:
            raise Refusal(f"There is too little in {stash.titled} to go round.")
        add_to_stash(tx, stash, -share * len(heroes))
        for hero in heroes:
            add_money(tx, hero, share)
        names = listed(hero.name for hero in heroes)
        tx.say(f"Shared out: {in_coin(tx, share)} each to {names}.", EVERYONE)
