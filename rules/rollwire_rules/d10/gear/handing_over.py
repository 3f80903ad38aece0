"""Moving an item: splitting a pile, joining another, and handing it over."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Annotated, TypeVar

from rollwire_rules.d10.abilities import abilities_called
from rollwire_rules.d10.gear.carrying import (
    GearCommand,
    Goods,
    Item,
    ItemName,
    check_room_for_items,
    item_named,
    take_up,
    tie_to_pass_on,
    traits_of,
)
from rollwire_rules.d10.gear.traits import (
    Carried,
)
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import (
    Character,
    CharacterId,
    controlled,
)
from rollwire_rules.words import folded

LARGEST_PILE = 1_000_000

G = TypeVar("G", bound=Goods)
Share = Annotated[
    int | None, Field(min=1, max=LARGEST_PILE, label="How many", hint="All, unless given")
]

# Each may refuse to let an item leave its sheet for another sheet or a stash.
parting_checks: Hook[Callable[[Transaction, Item], None]] = Hook()


def split_off(tx: Transaction, goods: G, quantity: int | None) -> G:
    """Takes so many from where they are, or all. The result is to be put somewhere else."""
    there = 1 if goods.quantity is None else goods.quantity
    if quantity is None or quantity == there:
        tx.remove(goods)
        return goods
    if quantity > there:
        raise Refusal(f"{goods.name}: only {there} left.", field="quantity")
    tx.put(replace(goods, quantity=there - quantity))
    return replace(goods, id="", quantity=quantity)


def part_with(tx: Transaction, item: Item, quantity: int | None) -> Item:
    for check in tx.handlers(parting_checks):
        check(tx, item)
    return split_off(tx, item, quantity)


def _likeness(goods: Goods) -> object:
    traits = traits_of(replace(goods, name=folded(goods.name), quantity=None, used_with=None))
    return traits, goods.due, goods.banked_pips


def stacked(piles: Iterable[G], more: G) -> G | None:
    """The pile that these would join, with them in it. Only like items with a quantity pile up."""
    if more.quantity is None:
        return None
    for pile in piles:
        fits = pile.quantity is not None and pile.quantity + more.quantity <= LARGEST_PILE
        if fits and _likeness(pile) == _likeness(more):
            quantity = (pile.quantity or 0) + more.quantity
            return replace(pile, quantity=quantity, used_with=pile.used_with or more.used_with)
    return None


def receive(tx: Transaction, taker: Character, item: Item) -> None:
    """The item's `used_with` is a name, which ties it to the taker's ability of that name."""
    alike = abilities_called(tx, taker, item.used_with or "")
    used_with, meant_for = (alike[0].id, None) if alike else (None, item.used_with)
    item = replace(item, character=taker.id, used_with=used_with, meant_for=meant_for)
    if pile := stacked(tx.all(Item, taker.id), item):
        tx.put(pile)
    else:
        check_room_for_items(tx, taker)
        take_up(tx, taker, item)


def someone_else(tx: Transaction, giver: Character, taker_id: str) -> Character:
    taker = tx.get(Character, taker_id, "to")
    if taker.id == giver.id or not taker.approved:
        raise Refusal("Pick another character who is in play.", field="to")
    return taker


def tell_of_handing_over(tx: Transaction, giver: Character, what: str, taker: Character) -> None:
    if giver.readers == taker.readers:
        tx.say(f"{giver.name} hands {what} to {taker.name}.", giver.readers)
    elif giver.readers == EVERYONE:
        tx.say(f"{giver.name} hands over {what}.", EVERYONE)
    else:
        tx.say(f"{taker.name} is handed {what}.", taker.readers)


class GiveItem(GearCommand, tag="item.give"):
    """Hands an item, or some of its quantity, to another character. They hold it, and use it with
    their ability of the same name.
    """

    item: ItemName
    to: CharacterId
    quantity: Share = None

    def run(self, tx: Transaction) -> None:
        giver = controlled(tx, self.character)
        held = item_named(tx, giver, self.item)
        taker = someone_else(tx, giver, self.to)
        item = part_with(tx, held, self.quantity)
        used_with = tie_to_pass_on(tx, item)
        tell_of_handing_over(tx, giver, item.counted, taker)
        receive(tx, taker, replace(item, carried=Carried.HELD, used_with=used_with))
