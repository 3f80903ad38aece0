"""Paying for a change to one ability, which can reprice all that share something with it."""

from dataclasses import replace

from rollwire_rules.borigon.history.training import charge_for_options, training_of
from rollwire_rules.engine.turn import Turn
from rollwire_rules.in_media_res.karma import afford
from rollwire_rules.in_media_res.kin import Kin, kin_of
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.abilities import Ability, level_buyers
from rollwire_rules.table.characters import Character, whose
from rollwire_rules.table.rolling.lines import Line, total_of

HIGHEST_LEVEL = 1000


def _affected(before: Kin, after: Kin, ability: Ability) -> list[str]:
    return sorted(before.circle(ability.id) | after.circle(ability.id))


def karma_changes(turn: Turn, before: Kin, ability: Ability) -> tuple[Line, ...]:
    """What each ability costs more or less, now that this one has come, changed or gone."""
    after = kin_of(turn, ability.character)
    return tuple(
        Line(label=after.by_id.get(each, ability).name or "This ability", value=change)
        for each in _affected(before, after, ability)
        if (change := after.karma(each) - before.karma(each))
    )


def pay_for_change(turn: Turn, before: Kin, ability: Ability, field: str = "ability") -> str:
    """Moves the karma and the HP. Returns the karma as the end of a sentence, if any moved."""
    after = kin_of(turn, ability.character)
    for each in _affected(before, after, ability):
        old, new = before.by_id.get(each), after.by_id.get(each)
        if old and new and not new.uses_karma:
            was, total = before.price(old).total, after.price(new).total
            if was != total:
                turn.put(training_of(turn, old))
                charge_for_options(turn, new, was, total)
    cost = total_of(karma_changes(turn, before, ability))
    if not cost:
        return ""
    purse = turn.put(afford(turn, whose(turn, ability), cost, ability.name, field))
    verb = f"for {cost} karma" if cost > 0 else f"and gets {-cost} karma back"
    return f" {verb} ({purse.karma} left)"


@level_buyers(-10)
def buy_level_with_karma(turn: Turn, character: Character, ability: Ability) -> bool:
    if not ability.uses_karma:
        return False
    if ability.level >= HIGHEST_LEVEL:
        raise Refusal(f"{ability.name} can go no higher.", field="ability")
    before = kin_of(turn, character.id)
    raised = turn.put(replace(ability, level=ability.level + 1))
    paid = pay_for_change(turn, before, raised)
    turn.say(f"{character.name} raises {raised.name} to {raised.level}{paid}.", character.readers)
    return True
