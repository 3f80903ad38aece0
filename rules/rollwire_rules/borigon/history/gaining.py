"""Gaining abilities, pips, levels and specials, whoever pays. Nothing here costs HP or refuses."""

from collections.abc import Callable
from dataclasses import replace

from rollwire_rules.borigon.history.training import first_level, training_of, untrained
from rollwire_rules.borigon.pips import level_of, pips_in, pips_to_enter
from rollwire_rules.borigon.powers.kinds import stated_in_full
from rollwire_rules.borigon.skill_parts import MOST_SPECIALS, Special
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import Game
from rollwire_rules.engine.turn import Turn
from rollwire_rules.table.abilities import Ability, Identity, attributes_of, identity_of
from rollwire_rules.table.characters import Character, whose

HIGHEST_LEVEL = 1000

# Runs when a new ability is the character's in full: at once, or when it has been learned.
ability_acquired: Hook[Callable[[Turn, Character, Ability], None]] = Hook()
# Runs with the ability as it now is, and the levels that it has just entered.
levels_gained: Hook[Callable[[Turn, Ability, range], None]] = Hook()


def put_on_sheet(turn: Turn, character: Character, identity: Identity) -> Ability:
    """At its starting level, with nothing spent on it yet."""
    level = min(HIGHEST_LEVEL, first_level(identity, attributes_of(turn, character)))
    fields = identity_of(stated_in_full(identity))
    fields["bought_with_karma"] |= not turn.plays(Game.BORIGON)
    ability = turn.put(Ability(character=character.id, level=level, **fields))
    turn.put(untrained(ability))
    return ability


def acquire(turn: Turn, character: Character, ability: Ability) -> None:
    for react in ability_acquired:
        react(turn, character, ability)


def grant_ability(turn: Turn, character: Character, identity: Identity) -> Ability:
    """A new ability for free, with no time to learn it. It says so."""
    ability = put_on_sheet(turn, character, identity)
    turn.say(f"{character.name} gains {ability.name} {ability.level}.", character.readers)
    acquire(turn, character, ability)
    return ability


def grant_level(turn: Turn, ability: Ability) -> Ability:
    """One level for free. Banked pips stay banked. It says so."""
    character, level = whose(turn, ability), min(HIGHEST_LEVEL, ability.level + 1)
    turn.say(f"{character.name}'s {ability.name} rises to {level}.", character.readers)
    return _rise(turn, ability, level, ability.banked_pips or 0)


def pips_to_next_level(ability: Ability) -> int:
    return max(0, pips_to_enter(ability.level + 1) - (ability.banked_pips or 0))


def level_with(ability: Ability, pips: int) -> tuple[int, int]:
    """The level that so many more pips lead to, and the pips left in the bank."""
    total = min(pips_in(HIGHEST_LEVEL), pips_in(ability.level) + (ability.banked_pips or 0) + pips)
    level = level_of(total)
    return level, total - pips_in(level)


def add_pips(turn: Turn, ability: Ability, pips: int) -> Ability:
    return _rise(turn, ability, *level_with(ability, pips))


def _rise(turn: Turn, ability: Ability, level: int, banked: int) -> Ability:
    turn.put(training_of(turn, ability))  # or a free level would later count as bought
    risen = turn.put(replace(ability, level=level, banked_pips=banked or None))
    if level > ability.level:
        for react in levels_gained:
            react(turn, risen, range(ability.level + 1, level + 1))
    return turn.find(Ability, ability.id) or risen


def add_special(turn: Turn, ability: Ability, special: Special) -> None:
    character = whose(turn, ability)
    if len(ability.specials) >= MOST_SPECIALS:
        turn.say(f"{ability.name} has no room for a special: {special.text}", character.readers)
        return
    turn.put(replace(ability, specials=(*ability.specials, special)))
    turn.say(
        f"{character.name}'s {ability.name} gains a special: {special.text}", character.readers
    )
