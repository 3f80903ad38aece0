"""What a name in a command means on a sheet, for a command that is kept for later."""

from contextlib import suppress

from rollwire_rules.d10.abilities import Ability, abilities_called, abilities_shortened_to
from rollwire_rules.d10.gear.carrying import items_called
from rollwire_rules.d10.rolling.attempt import other_sources
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.characters import Character
from rollwire_rules.table.references import Reference, only_id


def ability_id(tx: Transaction, character: Character, reference: Reference) -> str | None:
    """In a roll, an item, a hung condition or a borrowed ability can stand in for one."""
    if called := abilities_called(tx, character, reference.value):
        return only_id(called)
    with suppress(Refusal):
        for find in tx.handlers(other_sources):
            if source := find(tx, character, reference.value):
                return source.id
    return only_id(abilities_shortened_to(tx, character, reference.value))


def abilities_at_hand(tx: Transaction, character: Character, name: str) -> list[Ability]:
    """Those of the character's own that have this name or id, or else the one that it has borrowed."""
    if called := abilities_called(tx, character, name):
        return called
    with suppress(Refusal):
        for find in tx.handlers(other_sources):
            source = find(tx, character, name)
            if source and source.ability and source.ability.id == source.id:
                return [source.ability]
            if source:
                return []
    meant = abilities_shortened_to(tx, character, name)
    return meant if len(meant) == 1 else []


def item_id(tx: Transaction, character: Character, reference: Reference) -> str | None:
    return only_id(items_called(tx, character, reference.value))
