"""Using Items for Modifiers: an item's plus and damage in a roll, and the ammunition that it spends."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.gear.carrying import Item, item_named, items_called
from rollwire_rules.d10.gear.traits import Carried
from rollwire_rules.d10.rolling.attempt import Attempt, Source
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.characters import Character
from rollwire_rules.words import listed

# The names of the items that an attempt takes without being asked, as a rite's step does.
items_called_for: Hook[Callable[[Transaction, Attempt], Iterable[str]]] = Hook()


def _at_hand(tx: Transaction, character: Character, name: str, field: str) -> Item:
    item = item_named(tx, character, name, field)
    if item.carried is Carried.STOWED:
        raise Refusal(f"{item.name} is stowed. Hold or wear it first.", field=field)
    return item


def _best_at_hand(tx: Transaction, character: Character, name: str) -> Item | None:
    at_hand = (i for i in items_called(tx, character, name) if i.carried is not Carried.STOWED)
    return max(at_hand, key=lambda item: item.plus, default=None)


def _called_for(tx: Transaction, attempt: Attempt) -> dict[str, Item | None]:
    return {
        name: _best_at_hand(tx, attempt.character, name)
        for wanted in attempt.steps(items_called_for)
        for name in wanted(tx, attempt)
    }


def _chosen(tx: Transaction, attempt: Attempt) -> list[Item]:
    chosen = [_at_hand(tx, attempt.character, name, "items") for name in attempt.command.items]
    for item in chosen:
        ability = tx.find(Ability, item.used_with)
        if ability and ability.id != attempt.primary.id:
            raise Refusal(f"{item.name} is used only with {ability.name}.", field="items")
    return chosen


def _tied_to_the_primary(tx: Transaction, attempt: Attempt, chosen: list[Item]) -> list[Item]:
    """Of several kinds of ammunition, one goes in: the one chosen, or else the first with any left."""
    if attempt.used is None:
        return []
    at_hand = (i for i in tx.all(Item, attempt.character.id) if i.carried is not Carried.STOWED)
    tied = [item for item in at_hand if item.used_with == attempt.used.id]
    ammunition = [item for item in tied if item.quantity is not None]
    ammunition.sort(key=lambda item: (item not in chosen, not item.quantity))
    return [item for item in tied if item.quantity is None] + ammunition[:1]


def items_in_use(tx: Transaction, attempt: Attempt) -> list[Item]:
    """Each once, whether it is the primary, tied to it, chosen, or called for."""
    chosen = _chosen(tx, attempt)
    items = [
        *(tx.find(Item, source.id) for source in attempt.sources),
        *_called_for(tx, attempt).values(),
        *_tied_to_the_primary(tx, attempt, chosen),
        *chosen,
    ]
    return list({item.id: item for item in items if item}.values())


def armour_of(tx: Transaction, character: Character) -> list[Item]:
    return [i for i in tx.all(Item, character.id) if i.armour and i.carried is Carried.WORN]


def armour_total(tx: Transaction, character: Character) -> int:
    return sum(item.armour for item in armour_of(tx, character))


def item_as_source(tx: Transaction, character: Character, name: str) -> Source | None:
    if not items_called(tx, character, name):
        return None
    item = _at_hand(tx, character, name, "primary")
    return Source(id=item.id, name=item.name, level=item.plus, grade=item.grade)


def _use_up(tx: Transaction, attempt: Attempt, item: Item, left: int) -> None:
    tx.put(replace(item, quantity=left))
    attempt.remarks.append(f"{item.name}: {left} left after this.")


def add_items(tx: Transaction, attempt: Attempt) -> None:
    has_gear = attempt.command.items or tx.all(Item, attempt.character.id)
    for item in items_in_use(tx, attempt) if has_gear else ():
        if all(source.id != item.id for source in attempt.sources):
            attempt.add(item.name, item.plus)
        if item.damage:
            attempt.damage_lines.append(Line(label=item.name, value=item.damage))
        if item.quantity == 0:
            raise Refusal(f"{attempt.character.name} is out of {item.name}.", field="items")
        if item.quantity:
            price = f"1 of {item.quantity} {item.name}"
            attempt.charge(price, partial(_use_up, tx, attempt, item, item.quantity - 1))
    if missing := [name for name, item in _called_for(tx, attempt).items() if item is None]:
        attempt.remarks.append(f"Not at hand: {listed(missing)}.")
