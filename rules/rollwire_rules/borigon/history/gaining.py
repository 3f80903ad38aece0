"""Gaining abilities, pips, levels and specials, whoever pays. Nothing here costs HP or refuses."""

from collections.abc import Callable
from dataclasses import replace

from rollwire_rules.borigon.history.training import (
    first_level,
    fix_hp_spent_on_dependants,
    training_of,
    untrained,
)
from rollwire_rules.borigon.pips import level_of, pips_in
from rollwire_rules.borigon.skill_parts import (
    SkillTraits,
    Special,
    banked_pips_of,
    specials_of,
)
from rollwire_rules.d10.abilities import HIGHEST_LEVEL, Ability, Identity, Kind, attributes_of
from rollwire_rules.d10.trade import put_new_ability
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import Character, whose

# Runs when a new ability is the character's in full: at once, or when it has been learned.
ability_acquired: Hook[Callable[[Transaction, Character, Ability], None]] = Hook(even_if_off=True)
# Runs with the ability as it now is, and the levels that it has just entered.
levels_gained: Hook[Callable[[Transaction, Ability, range], None]] = Hook()


def put_on_sheet(tx: Transaction, character: Character, identity: Identity) -> Ability:
    """At its starting level, with nothing spent on it yet."""
    level = first_level(identity, attributes_of(tx, character))
    ability = put_new_ability(tx, character, identity, level)
    tx.put(replace(untrained(ability), start_level=ability.level))
    return ability


def acquire(tx: Transaction, character: Character, ability: Ability) -> None:
    for react in tx.handlers(ability_acquired):
        react(tx, character, ability)


def grant_ability(tx: Transaction, character: Character, identity: Identity) -> Ability:
    """A new ability for free, with no time to learn it. It says so."""
    ability = put_on_sheet(tx, character, identity)
    tx.say(f"{character.name} gains {ability.name} {ability.level}.", character.readers)
    acquire(tx, character, ability)
    return ability


def book_as_free(tx: Transaction, old: Ability | None, new: Ability) -> None:
    """Keeps a granted level or ability from counting as bought."""
    if old is None:
        tx.put(replace(untrained(new), start_level=new.level))
        acquire(tx, whose(tx, new), new)
    else:
        tx.put(training_of(tx, old))
        enter_levels(tx, new, range(old.level + 1, new.level + 1))


def pips_held(ability: Ability) -> int:
    """Those of all its levels, and those that are banked."""
    return pips_in(ability.level) + banked_pips_of(ability)


def pips_up_to(ability: Ability, level: int) -> int:
    return max(0, pips_in(level) - pips_held(ability))


def pips_to_next_level(ability: Ability) -> int:
    return pips_up_to(ability, ability.level + 1)


def level_with(ability: Ability, pips: int) -> tuple[int, int]:
    """The level that so many more pips lead to, and the pips left in the bank."""
    total = min(pips_in(HIGHEST_LEVEL), pips_held(ability) + pips)
    level = level_of(total)
    return level, total - pips_in(level)


def add_pips(tx: Transaction, ability: Ability, pips: int) -> Ability:
    return _rise(tx, ability, *level_with(ability, pips))


def _rise(tx: Transaction, ability: Ability, level: int, banked: int) -> Ability:
    tx.put(training_of(tx, ability))  # fixes the HP spent so far, before the level changes
    if ability.kind is Kind.ATTRIBUTE:
        fix_hp_spent_on_dependants(tx, ability)
    risen = replace(ability, level=level).changing(SkillTraits, banked_pips=banked or None)
    enter_levels(tx, tx.put(risen), range(ability.level + 1, level + 1))
    return tx.find(Ability, ability.id) or risen


def enter_levels(tx: Transaction, risen: Ability, levels: range) -> None:
    if levels:
        for react in tx.handlers(levels_gained):
            react(tx, risen, levels)


def add_special(tx: Transaction, ability: Ability, special: Special) -> str:
    """Returns its id. There is room, since a special that is still to come has its place kept."""
    character = whose(tx, ability)
    added = tx.put(ability.changing(SkillTraits, specials=(*specials_of(ability), special)))
    news = f"{character.name}'s {ability.name} gains a special: {special.text}"
    tx.say(news if news.endswith((".", "!", "?")) else f"{news}.", character.readers)
    return specials_of(added)[-1].id or ""
