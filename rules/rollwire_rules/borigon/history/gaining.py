"""Gaining abilities, pips, levels and specials, whoever pays. Nothing here costs HP or refuses."""

from collections.abc import Callable
from dataclasses import replace

from rollwire_rules.borigon.history.training import first_level, training_of, untrained
from rollwire_rules.borigon.pips import level_of, pips_in, pips_to_enter
from rollwire_rules.borigon.powers.kinds import stated_in_full
from rollwire_rules.borigon.skill_parts import MOST_SPECIALS, Special
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import Game
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.abilities import Ability, Identity, attributes_of, identity_of
from rollwire_rules.table.characters import Character, whose

HIGHEST_LEVEL = 1000

# Runs when a new ability is the character's in full: at once, or when it has been learned.
ability_acquired: Hook[Callable[[Transaction, Character, Ability], None]] = Hook()
# Runs with the ability as it now is, and the levels that it has just entered.
levels_gained: Hook[Callable[[Transaction, Ability, range], None]] = Hook()


def put_on_sheet(tx: Transaction, character: Character, identity: Identity) -> Ability:
    """At its starting level, with nothing spent on it yet."""
    level = min(HIGHEST_LEVEL, first_level(identity, attributes_of(tx, character)))
    fields = identity_of(stated_in_full(identity))
    fields["bought_with_karma"] |= not tx.plays(Game.BORIGON)
    ability = tx.put(Ability(character=character.id, level=level, **fields))
    tx.put(untrained(ability))
    return ability


def acquire(tx: Transaction, character: Character, ability: Ability) -> None:
    for react in ability_acquired:
        react(tx, character, ability)


def grant_ability(tx: Transaction, character: Character, identity: Identity) -> Ability:
    """A new ability for free, with no time to learn it. It says so."""
    ability = put_on_sheet(tx, character, identity)
    tx.say(f"{character.name} gains {ability.name} {ability.level}.", character.readers)
    acquire(tx, character, ability)
    return ability


def grant_level(tx: Transaction, ability: Ability) -> Ability:
    """One level for free. Banked pips stay banked. It says so."""
    character, level = whose(tx, ability), min(HIGHEST_LEVEL, ability.level + 1)
    tx.say(f"{character.name}'s {ability.name} rises to {level}.", character.readers)
    return _rise(tx, ability, level, ability.banked_pips or 0)


def pips_to_next_level(ability: Ability) -> int:
    return max(0, pips_to_enter(ability.level + 1) - (ability.banked_pips or 0))


def level_with(ability: Ability, pips: int) -> tuple[int, int]:
    """The level that so many more pips lead to, and the pips left in the bank."""
    total = min(pips_in(HIGHEST_LEVEL), pips_in(ability.level) + (ability.banked_pips or 0) + pips)
    level = level_of(total)
    return level, total - pips_in(level)


def add_pips(tx: Transaction, ability: Ability, pips: int) -> Ability:
    return _rise(tx, ability, *level_with(ability, pips))


def _rise(tx: Transaction, ability: Ability, level: int, banked: int) -> Ability:
    tx.put(training_of(tx, ability))  # or a free level would later count as bought
    risen = tx.put(replace(ability, level=level, banked_pips=banked or None))
    if level > ability.level:
        for react in levels_gained:
            react(tx, risen, range(ability.level + 1, level + 1))
    return tx.find(Ability, ability.id) or risen


def add_special(tx: Transaction, ability: Ability, special: Special) -> None:
    character = whose(tx, ability)
    if len(ability.specials) >= MOST_SPECIALS:
        tx.say(f"{ability.name} has no room for a special: {special.text}", character.readers)
        return
    tx.put(replace(ability, specials=(*ability.specials, special)))
    tx.say(f"{character.name}'s {ability.name} gains a special: {special.text}", character.readers)
