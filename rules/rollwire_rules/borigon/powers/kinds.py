"""Which sort of power an ability is, when its sheet may have left that unsaid."""

from dataclasses import replace
from typing import TypeVar

from rollwire_rules.borigon.power_parts import (
    MAGIC_ONLY,
    PSYCHIC_ONLY,
    Method,
    PowerCondition,
    PowerType,
    Style,
)
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.abilities import Ability, Attribute, Identity, Kind, ability_checks
from rollwire_rules.words import folded

A = TypeVar("A", bound=Identity)

CONDITIONS_BY_NAME = {folded(condition.label): condition for condition in PowerCondition}
NO_METHOD = Method()


def style_of(ability: Identity | None) -> Style | None:
    """None for anything but a supernatural power."""
    if ability is None or ability.kind is not Kind.POWER:
        return None
    is_mystical, is_psychic = Attribute.MP in ability.basis, Attribute.PY in ability.basis
    if is_mystical == is_psychic and ability.power_type in PSYCHIC_ONLY | MAGIC_ONLY:
        is_mystical = ability.power_type in MAGIC_ONLY  # the basis leaves it open
    return ability.style or (Style.LOW if is_mystical else None)


def psychic_type_of(ability: Identity | None) -> PowerType | None:
    """None for anything but a psychic power."""
    if ability is None or ability.kind is not Kind.POWER or style_of(ability):
        return None
    return ability.power_type or PowerType.THOUGHT


def power_condition_of(ability: Identity) -> PowerCondition | None:
    """A typed sheet has only the name with which to say that it means the book's condition."""
    if ability.power_condition or ability.kind not in (Kind.CONDITION, Kind.SKILL):
        return ability.power_condition
    return CONDITIONS_BY_NAME.get(folded(ability.name))


def method_of(ability: Identity | None) -> Method:
    return (
        ability.method if ability and ability.method and ability.kind is Kind.POWER else NO_METHOD
    )


def stated_in_full(ability: A) -> A:
    """With the type or the style that a power has when none is given."""
    if ability.kind is not Kind.POWER:
        return ability
    power_type = psychic_type_of(ability) or ability.power_type
    return replace(ability, power_type=power_type, style=style_of(ability))


def condition_level(turn: Turn, character_id: str, condition: PowerCondition) -> int:
    return turn.table.index(Ability, character_id, _condition_levels).get(condition, 0)


def _condition_levels(abilities: list[Ability]) -> dict[PowerCondition, int]:
    levels: dict[PowerCondition, int] = {}
    for ability in abilities:
        if condition := power_condition_of(ability):
            levels[condition] = max(ability.level, levels.get(condition, 0))
    return levels


@ability_checks()
def _type_fits(turn: Turn, ability: Ability) -> None:
    if style_of(ability) and ability.power_type in PSYCHIC_ONLY:
        fitting = "Magic is natural, ritual, constructive or internal."
    elif psychic_type_of(ability) in MAGIC_ONLY:
        fitting = "A psychic power is internal, or of thought, perception, emotion or dream."
    else:
        return
    raise Refusal(f"{ability.name}: {ability.power_type} does not fit. {fitting}", Code.INVALID)
