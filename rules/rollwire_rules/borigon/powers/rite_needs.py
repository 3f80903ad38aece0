"""What a step of a rite calls for: its helpers, its tools, its hour of the day, and what it uses up."""

from rollwire_rules.borigon.crafting import not_owned
from rollwire_rules.borigon.power_parts import RiteStep
from rollwire_rules.borigon.powers.kinds import method_of
from rollwire_rules.d10.abilities import Ability, Attribute, Kind, abilities_called
from rollwire_rules.d10.gear.carrying import items_called
from rollwire_rules.d10.gear.traits import Carried
from rollwire_rules.d10.rolling.attempt import Attempt, Source
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.calendar import time_of_day
from rollwire_rules.table.characters import Character
from rollwire_rules.words import DAY, HOUR, listed, span

MOST_HELPERS = 2


def _named(tx: Transaction, character: Character, step: RiteStep) -> list[Ability]:
    return [each for name in step.helpers for each in abilities_called(tx, character, name)]


def _is_similar(ability: Ability, step: RiteStep) -> bool:
    """A typed sheet often gives a skill no basis, and then the player's choice of it stands."""
    if step.similar is None or ability.kind is not Kind.SKILL:
        return False
    return not ability.basis or Attribute(step.similar) in ability.basis


def helpers_called_for(tx: Transaction, attempt: Attempt, step: RiteStep) -> list[Ability]:
    """Those of an attempt's helpers that the step names, or else one that is similar."""
    named = {each.id for each in _named(tx, attempt.character, step)}
    chosen = [helper.ability for helper in attempt.helpers if helper.ability]
    similar = [each for each in chosen if _is_similar(each, step)]
    return [each for each in chosen if each.id in named] or similar[:1]


def seat_helpers(tx: Transaction, attempt: Attempt, step: RiteStep, carried: Source | None) -> None:
    """Adds the helpers that the step calls for, where the player has left room for them."""
    wanted = [carried] if carried else []
    if (step.helpers or step.similar) and not helpers_called_for(tx, attempt, step):
        named = _named(tx, attempt.character, step)
        if not named:
            kinds = (*step.helpers, *([f"a skill of {step.similar}"] if step.similar else []))
            raise Refusal(f"{step.name} needs {listed(kinds, 'or')} as a helper.", field="helpers")
        wanted.append(Source.of(max(named, key=lambda ability: ability.level)))
    if len(attempt.helpers) + len(wanted) > MOST_HELPERS:
        names = listed(source.name for source in wanted)
        raise Refusal(f"{step.name} needs room among the helpers for {names}.", field="helpers")
    attempt.helpers += wanted


def must_have_its_tools(tx: Transaction, character: Character, power: Ability) -> None:
    if lacking := not_owned(tx, character, method_of(power).tools):
        message = f"{power.name} needs {listed(lacking)} among {character.name}'s items."
        raise Refusal(message, field="primary")


def wait_for_its_hour(tx: Transaction, step: RiteStep) -> int:
    """The seconds until the step can be begun."""
    if step.hour is None or time_of_day(tx) // HOUR == step.hour:
        return 0
    return (step.hour * HOUR - time_of_day(tx)) % DAY


def must_be_its_hour(tx: Transaction, step: RiteStep) -> None:
    wait = wait_for_its_hour(tx, step)
    if wait and not tx.authority.waited:
        why = (
            f"{step.name} must begin in the hour from {step.hour:02}:00, which is in {span(wait)}."
        )
        raise Refusal(why, field="primary")


def use_up(tx: Transaction, character: Character, name: str) -> None:
    """Of several of that name, it takes the one whose plus a step would count."""
    items = items_called(tx, character, name)
    if item := max(items, key=lambda i: (i.carried is not Carried.STOWED, i.plus), default=None):
        tx.remove_whole(item)
        tx.say(f"{character.name}'s {item.name} is used up.", character.readers)
