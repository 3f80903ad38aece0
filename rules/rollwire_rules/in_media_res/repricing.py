"""Paying for a change to one ability, which can reprice all that share something with it."""

from collections.abc import Callable
from dataclasses import replace

from rollwire_rules.d10.abilities import HIGHEST_LEVEL, Ability
from rollwire_rules.d10.rolling.lines import total_of
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.groups import AbilityGroups, groups_of
from rollwire_rules.in_media_res.karma import afford_to_buy
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.characters import Character, whose

# Charges for an ability that was not bought with karma, given it and its option total, each
# before and after a change.
repriced: Hook[Callable[[Transaction, Ability, Ability, int, int], None]] = Hook()


def _affected(before: AbilityGroups, after: AbilityGroups, ability: Ability) -> list[str]:
    return sorted(before.circle(ability.id) | after.circle(ability.id))


def karma_changes(tx: Transaction, before: AbilityGroups, ability: Ability) -> tuple[Line, ...]:
    """What each ability costs more or less, now that this one has come, changed or gone."""
    after = groups_of(tx, ability.character)
    return tuple(
        Line(label=after.by_id.get(each, ability).name or "This ability", value=change)
        for each in _affected(before, after, ability)
        if (change := after.karma(each) - before.karma(each))
    )


def pay_for_change(
    tx: Transaction, before: AbilityGroups, ability: Ability, field: str = "ability"
) -> str:
    """Moves the karma and the HP. Returns the karma as the end of a sentence, if any moved."""
    after = groups_of(tx, ability.character)
    for each in _affected(before, after, ability):
        old, new = before.by_id.get(each), after.by_id.get(each)
        if old and new and not new.uses_karma:
            was, total = before.price(old).total, after.price(new).total
            if was != total:
                for charge in tx.handlers(repriced):
                    charge(tx, old, new, was, total)
    changes = karma_changes(tx, before, ability)
    cost = total_of(changes)
    if not cost:
        return ""
    purse = tx.put(afford_to_buy(tx, whose(tx, ability), cost, ability.name, field))
    verb = f"for {cost} karma" if cost > 0 else f"and gets {-cost} karma back"
    # Without the others of its group, the sum would not match its own price.
    others = (
        f"; {each.label} now costs {abs(each.value)} {'more' if each.value > 0 else 'less'}"
        for each in changes
        if each.label != ability.name
    )
    return f" {verb} ({purse.karma} left{''.join(others)})"


def level_price_in_karma(tx: Transaction, ability: Ability, level: int) -> int:
    before = groups_of(tx, ability.character)
    with tx.trial() as trial:
        raised = trial.put(replace(ability, level=level))
        return total_of(karma_changes(trial, before, raised))


def buy_level_with_karma(tx: Transaction, character: Character, ability: Ability) -> None:
    if ability.level >= HIGHEST_LEVEL:
        raise Refusal(f"{ability.name} can go no higher.", field="ability")
    before = groups_of(tx, character.id)
    raised = tx.put(replace(ability, level=ability.level + 1))
    paid = pay_for_change(tx, before, raised)
    tx.say(f"{character.name} raises {raised.name} to {raised.level}{paid}.", character.readers)
