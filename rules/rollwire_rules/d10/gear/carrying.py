"""Items on a sheet: getting them, carrying them and handing them over."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Self

from rollwire_rules.d10.abilities import (
    AbilityName,
    ability_named,
    name_on_a_sheet,
    the_only,
)
from rollwire_rules.d10.checks import Grade
from rollwire_rules.d10.gear.traits import (
    MOST_ITEMS,
    Carried,
    ItemTraits,
    NewItem,
    SheetItem,
    usual_place,
)
from rollwire_rules.d10.rolling.workings import Made
from rollwire_rules.d10.sheets.sheet import Sheet, Stored
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Count, Field
from rollwire_rules.shapes.spec import fields_of
from rollwire_rules.table.characters import (
    Character,
    CharacterId,
    CharacterRecord,
    controlled,
    whose,
)
from rollwire_rules.table.clock import now
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.words import folded

ITEM = FactKey("item", str)


ItemName = Annotated[str, Field(min=1, max=100, refers="item")]


class Goods(Made, ItemTraits):
    """An item, wherever it is. One with a `due` is a talisman, and crumbles then."""

    banked_pips: Annotated[Count, Field(correctable=True)] = 0

    @property
    def titled(self) -> str:
        return f"{self.name} +{self.plus}" if self.plus else self.name

    @property
    def counted(self) -> str:
        return self.titled if self.quantity is None else f"{self.titled} ({self.quantity})"


class Item(CharacterRecord, Goods, tag="item"):
    carried: Carried = Carried.HELD
    # The name of its ability, kept for the next taker while its holder has none of that name.
    # It is secret because it may come from a secret sheet.
    meant_for: Annotated[str | None, Field(max=100, secret=True, bookkeeping=True)] = None

    def needs(self) -> tuple[str | None, ...]:
        return self.character, self.used_with

    def without(self, tx: Transaction, gone: Mapping[str, Record]) -> Self:
        character = whose(tx, self)
        tx.say(
            f"{character.name}'s {self.name} is no longer tied to an ability.", character.readers
        )
        return replace(self, used_with=None)

    def fall_due(self, tx: Transaction) -> None:
        tx.remove(self)
        character = whose(tx, self)
        tx.say(f"{character.name}'s {self.name} crumbles to dust.", character.readers)


def traits_of(item: ItemTraits) -> dict[str, Any]:
    return {field.name: getattr(item, field.name) for field in fields_of(ItemTraits)}


def tie_to_pass_on(tx: Transaction, item: Item) -> str | None:
    """The name of the ability that the item's next taker would use it with."""
    return name_on_a_sheet(tx, item.used_with) or item.meant_for


def made_from(tx: Transaction, character: Character, new: NewItem) -> Item:
    carried = new.carried or usual_place(new)
    ability = new.used_with and ability_named(tx, character, new.used_with, "used_with").id
    item = Item(character=character.id, carried=carried, **traits_of(new))
    return replace(item, used_with=ability)


def take_up(tx: Transaction, character: Character, item: Item) -> Item:
    """Puts a new item on the sheet. A spare is stowed, or it would count on top of the one in use."""
    in_use = (each for each in tx.all(Item, character.id) if each.carried is not Carried.STOWED)
    rival = next((each for each in in_use if _do_one_job(each, item)), None)
    if rival and item.carried is not Carried.STOWED:
        item = replace(item, carried=Carried.STOWED)
        tx.say(f"{character.name} stows {item.name}, with {rival.name} in use.", character.readers)
    return tx.put(item)


def _do_one_job(one: Item, other: Item) -> bool:
    """Two weapons for one ability, or two of the same armour or tool. Ammunition has its own rule."""
    if one.quantity is not None or other.quantity is not None:
        return False
    is_tied_alike = one.used_with is not None and one.used_with == other.used_with
    if folded(one.name) == folded(other.name):
        return is_tied_alike or bool(one.armour and other.armour)
    return is_tied_alike and bool(one.damage and other.damage)


def items_called(tx: Transaction, character: Character, name: str) -> list[Item]:
    wanted = folded(name)
    return [item for item in tx.all(Item, character.id) if wanted in (item.id, folded(item.name))]


def item_named(tx: Transaction, character: Character, name: str, field: str = "item") -> Item:
    found = items_called(tx, character, name)
    if not found:
        raise Refusal(f"{character.name} has no such item.", Code.NOT_FOUND, field=field)
    return the_only(found, character, name, field)


def check_room_for_items(tx: Transaction, character: Character, needed: int = 1) -> None:
    if (count := len(tx.all(Item, character.id))) + needed > MOST_ITEMS:
        raise Refusal(f"{character.name} already has {count} items.", Code.TOO_LARGE)


class GearCommand(Command):
    who = Who.SEATED

    character: CharacterId


class AddItem(GearCommand, NewItem, tag="item.add"):
    """Puts an item on a sheet. If it has a plus, damage or armour, a player's waits for the GM."""

    is_repeatable = True

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        check_room_for_items(tx, character)
        item = made_from(tx, character, self)
        grade = "" if item.grade is Grade.BASIC else f" ({item.grade})"
        title = f"{character.name} gets {item.titled}{grade}"
        if (item.plus or item.damage or item.armour) and ask_gm(tx, self, title, character):
            return
        tx.say(f"{character.name} gets {item.titled}.", character.readers)
        item = tx.put(item) if self.carried else take_up(tx, character, item)
        tx.show(ITEM, item.id, character.readers)


class CarryItem(GearCommand, tag="item.carry"):
    """Holds, wears or stows an item. A stowed one adds nothing to a roll."""

    item: ItemName
    carried: Carried

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        item = item_named(tx, character, self.item)
        tx.put(replace(item, carried=self.carried))
        verb = {Carried.HELD: "holds", Carried.WORN: "wears", Carried.STOWED: "stows"}[self.carried]
        tx.say(f"{character.name} {verb} {item.name}.", character.readers)


class UseItemWith(GearCommand, tag="item.use_with"):
    """Ties an item to the ability whose rolls it then joins by itself. With none, it unties it."""

    item: ItemName
    ability: Annotated[AbilityName | None, Field(label="Used with")] = None

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        item = item_named(tx, character, self.item)
        ability = ability_named(tx, character, self.ability) if self.ability else None
        tx.put(replace(item, used_with=ability.id if ability else None, meant_for=None))
        tie = f"used with {ability.name}" if ability else "tied to no ability"
        tx.say(f"{character.name}'s {item.name} is {tie}.", character.readers)


class RemoveItem(GearCommand, tag="item.remove"):
    """Takes an item off a sheet: lost, sold, used up or broken."""

    item: ItemName

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        item = item_named(tx, character, self.item)
        tx.remove_whole(item)
        tx.say(f"{character.name} no longer has {item.titled}.", character.readers)


def _on_the_sheet(tx: Transaction, character: Character) -> tuple[SheetItem, ...]:
    return tuple(
        SheetItem(
            banked_pips=item.banked_pips,
            lasts=None if item.due is None else item.due - now(tx),
            carried=item.carried,
            **traits_of(replace(item, used_with=name_on_a_sheet(tx, item.used_with))),
        )
        for item in tx.all(Item, character.id)
    )


def _would_change(tx: Transaction, character: Character, items: tuple[SheetItem, ...]) -> bool:
    """The same edit may rename or remove an item's ability, so either name for it will do."""
    with tx.as_it_was():
        before = _on_the_sheet(tx, character)
    return items not in (before, _on_the_sheet(tx, character))


def store_items(tx: Transaction, stored: Stored) -> None:
    """Items are state of play, so an old file cannot bring back one that was given away."""
    character, items = stored.character, stored.sheet.items
    if not stored.is_new:
        if items and _would_change(tx, character, items):
            tx.say(f"{character.name}'s items stay as they were in play.", character.readers)
        return
    for written in items:
        item = replace(made_from(tx, character, written), banked_pips=written.banked_pips)
        tx.put(replace(item, due=now(tx) + written.lasts if written.lasts else None))


def fill_in_items(tx: Transaction, character: Character, sheet: Sheet) -> Sheet:
    return replace(sheet, items=_on_the_sheet(tx, character))
