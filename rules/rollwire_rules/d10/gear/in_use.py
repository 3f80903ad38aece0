"""Using Items for Modifiers: an item's plus, as one more line or in place of an ability."""

from collections.abc import Callable, Iterable

from rollwire_rules.d10.gear.carrying import Item, item_named, items_called
from rollwire_rules.d10.gear.traits import Carried
from rollwire_rules.d10.rolling.attempt import Attempt, Source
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
    names = (name for wanted in tx.handlers(items_called_for) for name in wanted(tx, attempt))
    return {name: _best_at_hand(tx, attempt.character, name) for name in names}


def items_in_use(tx: Transaction, attempt: Attempt) -> list[Item]:
    """Each once, whether it is the primary, chosen, or called for."""
    items = [
        *(tx.find(Item, source.id) for source in attempt.sources),
        *_called_for(tx, attempt).values(),
        *(_at_hand(tx, attempt.character, name, "items") for name in attempt.command.items),
    ]
    return list({item.id: item for item in items if item}.values())


def item_as_source(tx: Transaction, character: Character, name: str) -> Source | None:
    if not items_called(tx, character, name):
        return None
    item = _at_hand(tx, character, name, "primary")
    return Source(id=item.id, name=item.name, level=item.plus, grade=item.grade)


def add_items(tx: Transaction, attempt: Attempt) -> None:
    called_for = _called_for(tx, attempt)
    if not (attempt.command.items or called_for):
        return
    for item in items_in_use(tx, attempt):
        if all(source.id != item.id for source in attempt.sources):
            attempt.add(item.name, item.plus)
    if missing := [name for name, item in called_for.items() if item is None]:
        attempt.remarks.append(f"Not at hand: {listed(missing)}.")
