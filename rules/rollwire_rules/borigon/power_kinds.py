"""Which sort of power an ability is, when its sheet may have left that unsaid."""

from dataclasses import replace
from typing import TypeVar

from rollwire_rules.borigon.power_parts import Method, PowerCondition, PowerType, Style
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.abilities import Ability, Attribute, Identity, Kind, ability_checks
from rollwire_rules.words import folded

A = TypeVar("A", bound=Identity)

PSYCHIC_ONLY = {PowerType.THOUGHT, PowerType.PERCEPTION, PowerType.EMOTION, PowerType.DREAM}
MAGIC_ONLY = {PowerType.NATURAL, PowerType.RITUAL, PowerType.CONSTRUCTIVE}
CONDITIONS_BY_NAME = {folded(condition.label): condition for condition in PowerCondition}
NO_METHOD = Method()


def style_of(ability: Identity | None) -> Style | None:
    """None for anything but a supernatural power."""
    if ability is None or ability.kind is not Kind.POWER:
        return None
    if ability.style or ability.power_type in PSYCHIC_ONLY:
        return ability.style
    return Style.LOW if Attribute.MP in ability.basis or ability.power_type in MAGIC_ONLY else None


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
def _type_fits_style(turn: Turn, ability: Ability) -> None:
    if ability.kind is Kind.POWER and ability.style and ability.power_type in PSYCHIC_ONLY:
        message = (
            f"{ability.name}: {ability.power_type} is a type of psychic power. "
            "Magic is natural, ritual, constructive or internal."
        )
        raise Refusal(message, Code.INVALID)
