"""Using Items for Modifiers: an item's plus, as one more line or in place of an ability."""

from rollwire_rules.borigon.items.carrying import Item, item_named, items_called
from rollwire_rules.borigon.power_parts import Carried
from rollwire_rules.borigon.powers.rites import step_of
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.characters import Character
from rollwire_rules.table.rolling.attempt import Attempt, Source, other_sources, preparing
from rollwire_rules.words import listed


def _at_hand(tx: Transaction, character: Character, name: str, field: str) -> Item:
    item = item_named(tx, character, name, field)
    if item.carried is Carried.STOWED:
        raise Refusal(f"{item.name} is stowed. Hold or wear it first.", field=field)
    return item


def _best_at_hand(tx: Transaction, character: Character, name: str) -> Item | None:
    at_hand = (i for i in items_called(tx, character, name) if i.carried is not Carried.STOWED)
    return max(at_hand, key=lambda item: item.plus, default=None)


def _for_the_rite(tx: Transaction, attempt: Attempt) -> dict[str, Item | None]:
    in_hand = step_of(tx, attempt)
    names = in_hand.step.items if in_hand else ()
    return {name: _best_at_hand(tx, attempt.character, name) for name in names}


def items_in_use(tx: Transaction, attempt: Attempt) -> list[Item]:
    """Each once, whether it is the primary, chosen, or called for by a rite."""
    items = [
        *(tx.find(Item, source.id) for source in attempt.sources),
        *_for_the_rite(tx, attempt).values(),
        *(_at_hand(tx, attempt.character, name, "items") for name in attempt.command.items),
    ]
    return list({item.id: item for item in items if item}.values())


@other_sources()
def item_as_source(tx: Transaction, character: Character, name: str) -> Source | None:
    if not items_called(tx, character, name):
        return None
    item = _at_hand(tx, character, name, "primary")
    return Source(id=item.id, name=item.name, level=item.plus, grade=item.grade)


@preparing(57)
def add_items(tx: Transaction, attempt: Attempt) -> None:
    if not (attempt.command.items or step_of(tx, attempt)):
        return
    for_the_rite = _for_the_rite(tx, attempt)
    for item in items_in_use(tx, attempt):
        if all(source.id != item.id for source in attempt.sources):
            attempt.add(item.name, item.plus)
    if missing := [name for name, item in for_the_rite.items() if item is None]:
        attempt.remarks.append(f"Not at hand: {listed(missing)}.")
