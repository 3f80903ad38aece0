"""Telling who has fallen or got up, and how a shown foe looks, whatever has changed their health."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rollwire_rules.d10.derived import HarmCount, Vitals
from rollwire_rules.d10.fights.order import Fighter, UsedAction, miss_a_skipped_turn
from rollwire_rules.d10.fights.showing import is_known, is_shown
from rollwire_rules.d10.health import Health, harm_counts, health_of
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, GM, Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import Character
from rollwire_rules.table.undo import UNDOES

# By character, whether a fighter is down: as it falls or gets up, and as it joins or leaves.
DOWN = FactKey("down", dict[str, bool])


class State(NamedTuple):
    character: Character
    health: Health
    is_known: bool
    is_fighting: bool


def tell_of_health(tx: Transaction) -> None:
    """Compares the table before and after, since a capacity can change in many ways."""
    affected = sorted(_affected(tx))
    if not affected:
        return
    with tx.as_it_was():
        earlier = dict(_states(tx, affected))
    down: dict[str, bool] = {}
    known: dict[str, bool] = {}
    for each, state in list(_states(tx, affected)):
        if before := earlier.get(each):
            character = state.character
            after = state._replace(health=_once_healed(tx, character, before.health, state.health))
            _tell(tx, character, before.health, after.health)
            if before.health.is_down and not after.health.is_down and not _is_undoing(tx):
                for fighter in tx.all(Fighter, each):
                    miss_a_skipped_turn(tx, fighter)
            if _is_news_of_a_fighter(before, after):
                down[each] = after.health.is_down
                if before.is_known or after.is_known:
                    known[each] = down[each]
    if down != known:
        tx.show(DOWN, down, GM)
    if known:
        tx.show(DOWN, known, EVERYONE)


def _affected(tx: Transaction) -> set[str]:
    """Someone who has no harm, and had none, is unhurt whatever their capacity."""
    written = (tx.find(Record, key) or old for key, old in tx.writes)
    changed = [each for each in written if each and not isinstance(each, UsedAction)]
    if not changed:
        return set()
    affected = {each.character for each in changed if isinstance(each, HarmCount | Fighter)}
    # A record of nobody's, such as the clock or a setting, can bear on anyone.
    whose = {each.character for each in changed}
    for kind in tx.handlers(harm_counts):
        harmed = {count.character for count in tx.all(kind) if count.harm}
        affected |= harmed if None in whose else harmed & whose
    return affected


def _states(tx: Transaction, ids: list[str]) -> Iterator[tuple[str, State]]:
    for each in ids:
        if character := tx.find(Character, each):
            is_fighting = bool(tx.all(Fighter, each))
            yield (
                each,
                State(character, health_of(tx, character), is_known(tx, character), is_fighting),
            )


def has_just_fallen(tx: Transaction, character: Character) -> bool:
    """Whether the entry that is being made has put them down."""
    if not health_of(tx, character).is_down or _is_undoing(tx):
        return False
    with tx.as_it_was():
        return not health_of(tx, character).is_down


def _is_undoing(tx: Transaction) -> bool:
    return any(fact.key == UNDOES.name for fact in tx.facts)


def _once_healed(tx: Transaction, character: Character, before: Health, after: Health) -> Health:
    """The GM's word on whether they are down holds until they heal."""
    vitals = tx.one(Vitals, character.id)
    has_healed = after.damage < before.damage and after.left != 0
    if vitals.ruled_down is None or not has_healed or _is_undoing(tx):
        return after
    tx.put(replace(vitals, ruled_down=None))
    return health_of(tx, character)


def _tell(tx: Transaction, character: Character, before: Health, after: Health) -> None:
    if after.word is before.word:
        return
    if is_shown(tx, character):
        tx.say(f"{character.name} is {after.word.label}.", EVERYONE)
    elif after.is_down != before.is_down:
        state = "down" if after.is_down else "up again"
        tx.say(f"{character.name} is {state}.", character.readers)


def _is_news_of_a_fighter(before: State, after: State) -> bool:
    if not after.is_fighting:
        return before.is_fighting
    is_new = not before.is_fighting or (after.is_known and not before.is_known)
    return after.health.is_down != before.health.is_down or (is_new and after.health.is_down)
