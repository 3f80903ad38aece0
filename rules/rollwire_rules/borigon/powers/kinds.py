"""Which sort of power or condition an ability is, when its sheet may have left that unsaid."""

from typing import TypeVar

from rollwire_rules.borigon.library.example_skills import EXAMPLE_CONDITIONS
from rollwire_rules.borigon.power_parts import (
    MAGIC_ONLY,
    PSYCHIC_ONLY,
    Method,
    PowerCondition,
    PowerTraits,
    PowerType,
    Style,
)
from rollwire_rules.borigon.skill_parts import SkillTraits
from rollwire_rules.d10.abilities import Ability, Attribute, Identity, Kind
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.using import AbilityUse, blank_attempt, use_if_ready
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character
from rollwire_rules.words import folded

A = TypeVar("A", bound=Identity)

POWER_CONDITIONS = {folded(condition.label): condition for condition in PowerCondition}
DISADVANTAGES = {
    folded(each.name): condition
    for each in EXAMPLE_CONDITIONS
    if (condition := SkillTraits.of(each).condition) and (condition.penalty_on or condition.onset)
}
NO_METHOD = Method()


class PowerTypes(Shape):
    psychic: tuple[PowerType, ...]
    magic: tuple[PowerType, ...]


def power_types(rulebook: Rulebook) -> PowerTypes:
    return PowerTypes(
        psychic=tuple(each for each in PowerType if each not in MAGIC_ONLY),
        magic=tuple(each for each in PowerType if each not in PSYCHIC_ONLY),
    )


def style_of(ability: Identity | None) -> Style | None:
    """None for anything but a supernatural power."""
    if ability is None or ability.kind is not Kind.POWER:
        return None
    traits = PowerTraits.of(ability)
    is_mystical, is_psychic = Attribute.MP in ability.basis, Attribute.PY in ability.basis
    if is_mystical == is_psychic and traits.power_type in PSYCHIC_ONLY | MAGIC_ONLY:
        is_mystical = traits.power_type in MAGIC_ONLY  # the basis leaves it open
    return traits.style or (Style.LOW if is_mystical else None)


def psychic_type_of(ability: Identity | None) -> PowerType | None:
    """None for anything but a psychic power."""
    if ability is None or ability.kind is not Kind.POWER or style_of(ability):
        return None
    return PowerTraits.of(ability).power_type or PowerType.THOUGHT


def type_of_power(ability: Identity) -> str | None:
    return "magic" if style_of(ability) else psychic_type_of(ability) and "psychic"


def method_of(ability: Identity | None) -> Method:
    if ability is None or ability.kind is not Kind.POWER:
        return NO_METHOD
    return PowerTraits.of(ability).method or NO_METHOD


def stated_in_full(ability: A) -> A:
    """With a power's default type or style, or the rules of the book's condition of that name."""
    if ability.kind is not Kind.POWER:
        # It may have been read as a power, and had its kind corrected.
        if PowerTraits.of(ability).power_type:
            ability = ability.changing(PowerTraits, power_type=None)
        return _as_the_books_condition(ability)
    power_type = psychic_type_of(ability) or PowerTraits.of(ability).power_type
    return ability.changing(PowerTraits, power_type=power_type, style=style_of(ability))


def _as_the_books_condition(ability: A) -> A:
    """A typed sheet has only a name to say how a condition works, as in "Phobia (spiders)"."""
    if (
        ability.uses_karma
        or SkillTraits.of(ability).condition
        or PowerTraits.of(ability).power_condition
    ):
        return ability
    name = folded(ability.name.partition("(")[0].strip())
    is_a_real_skill = ability.kind is Kind.SKILL and ability.basis
    condition = None if is_a_real_skill else DISADVANTAGES.get(name)
    ability = ability.changing(SkillTraits, condition=condition)
    return ability.changing(PowerTraits, power_condition=POWER_CONDITIONS.get(name))


def conditions_of(tx: Transaction, user: Character, condition: PowerCondition) -> list[Ability]:
    """The highest first."""
    return tx.index(Ability, user.id, _by_condition).get(condition, [])


def _by_condition(abilities: list[Ability]) -> dict[PowerCondition, list[Ability]]:
    found: dict[PowerCondition, list[Ability]] = {}
    for ability in sorted(abilities, key=lambda each: -each.level):
        if condition := PowerTraits.of(ability).power_condition:
            found.setdefault(condition, []).append(ability)
    return found


def conditions_behind(tx: Transaction, use: AbilityUse) -> list[Ability]:
    """A power may draw on Power Source, and a psychic one on Psychic Leader too."""
    if use.ability.kind is not Kind.POWER or use.role is UseRole.HELPER:
        return []
    leading = psychic_type_of(use.ability) and conditions_of(
        tx, use.user, PowerCondition.PSYCHIC_LEADER
    )
    return [*conditions_of(tx, use.user, PowerCondition.POWER_SOURCE), *(leading or ())]


def use_condition(
    tx: Transaction, attempt: Attempt | None, user: Character, condition: PowerCondition
) -> AbilityUse | None:
    """Draws on the highest that is ready. With no attempt, it only looks."""
    for ability in conditions_of(tx, user, condition):
        within = attempt or blank_attempt(tx, user, ability)
        if use := use_if_ready(tx, within, user, ability, UseRole.PASSIVE):
            return use
    return None


def check_power_type(tx: Transaction, ability: Ability) -> None:
    if style_of(ability) and PowerTraits.of(ability).power_type in PSYCHIC_ONLY:
        fitting = "Magic is natural, ritual, constructive or internal."
    elif psychic_type_of(ability) in MAGIC_ONLY:
        fitting = "A psychic power is internal, or of thought, perception, emotion or dream."
    else:
        return
    raise Refusal(
        f"{ability.name}: {PowerTraits.of(ability).power_type} does not fit. {fitting}",
        Code.INVALID,
    )
