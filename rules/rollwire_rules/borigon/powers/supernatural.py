"""Supernatural Powers: spells, the world that they reach, and helpers that stand too low."""

from dataclasses import replace

from rollwire_rules.borigon.history.gaining import grant_ability
from rollwire_rules.borigon.history.training import training_of
from rollwire_rules.borigon.hung_effects.effects import HungEffect
from rollwire_rules.borigon.power_parts import (
    PowerChoices,
    PowerCondition,
    PowerTraits,
    Spell,
    Style,
    World,
)
from rollwire_rules.borigon.powers.kinds import method_of, style_of
from rollwire_rules.borigon.powers.rite_needs import helpers_called_for
from rollwire_rules.borigon.powers.rites import step_of
from rollwire_rules.borigon.skill_parts import Mechanic, SkillTraits, specials_of
from rollwire_rules.borigon.specials.in_use import has_leave_to_help_magic
from rollwire_rules.d10.abilities import Ability, Attribute, Identity, Kind, abilities_called
from rollwire_rules.d10.rolling.attempt import Attempt, Source
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.characters import Character
from rollwire_rules.words import counted, folded

# Mundane and psychic abilities stand at 0.
RANKS = {None: 0, Style.LOW: 1, Style.SPIRIT: 2, Style.HIGH: 3, Style.RELIGIOUS: 3}
PENALTY_A_STEP = -80

# For each world that a style can reach: what it gains on the way down, and loses to the veil.
FROM_THE_DIVINE = {
    World.MUNDANE: (240, -140),
    World.PSYCHIC: (240, -130),
    World.ASTRAL: (160, -80),
    World.SPIRIT: (80, -40),
}
REACH = {
    Style.LOW: {World.MUNDANE: (80, -20), World.PSYCHIC: (80, -10), World.ASTRAL: (0, 0)},
    Style.SPIRIT: {
        World.MUNDANE: (160, -60),
        World.PSYCHIC: (160, -50),
        World.ASTRAL: (80, -40),
        World.SPIRIT: (0, 0),
    },
    Style.HIGH: FROM_THE_DIVINE,
    Style.RELIGIOUS: FROM_THE_DIVINE,
}


def spells_of(power: Ability) -> list[Spell]:
    """Those that came with the power, then those of its specials."""
    spells = list(method_of(power).spells)
    first_intention = spells[0].intention if spells else ""
    added = [
        Spell(name=special.spell, intention=special.intention or first_intention)
        for special in specials_of(power)
        if special.mechanic is Mechanic.NEW_SPELL and special.spell
    ]
    if added and not spells:
        # What it did all along now needs a name, or the new spell would take its place.
        spells = [Spell(name=power.name)]
    return spells + added


def work_magic(tx: Transaction, attempt: Attempt) -> None:
    power, command = attempt.used, PowerChoices.of(attempt.command)
    style = style_of(power)
    if modifier := method_of(power).modifier:
        attempt.add(f"{attempt.primary.name}'s own modifier", modifier)
    if power is None or style is None:
        if command.spell or command.world:
            message = "Only a supernatural power casts spells and reaches other worlds."
            raise Refusal(message, field="spell" if command.spell else "world")
        return
    upcoming = step_of(tx, attempt)
    called_for = helpers_called_for(tx, attempt, upcoming.step) if upcoming else []
    _weigh_helpers(tx, attempt, style, tuple(each.id for each in called_for))
    is_handiwork = command.improve or (command.craft and not command.craft.lasts)
    casts = upcoming.casts if upcoming else not (is_handiwork or method_of(power).steps)
    if casts:
        _cast(attempt, power, style)


def _cast(attempt: Attempt, power: Ability, style: Style) -> None:
    spell = _chosen_spell(power, PowerChoices.of(attempt.command).spell)
    world = PowerChoices.of(attempt.command).world or (spell.world if spell else World.MUNDANE)
    if world not in REACH[style]:
        raise Refusal(f"{style.label} cannot reach the {world} world.", field="world")
    if spell and spell != Spell(name=power.name):
        intention = f" ({spell.intention})" if spell.intention else ""
        attempt.remarks.append(f"Spell: {spell.name}{intention}.")
    gain, veil = REACH[style][world]
    attempt.effect_lines.append(Line(label=f"{style.label} in the {world} world", value=gain))
    if veil:
        attempt.effect_lines.append(Line(label="Crossing the veil", value=veil))


def _chosen_spell(power: Ability, name: str | None) -> Spell | None:
    spells = (each for each in spells_of(power) if not name or folded(each.name) == folded(name))
    spell = next(spells, None)
    if name and spell is None:
        raise Refusal(f"{power.name} has no spell called {name}.", Code.NOT_FOUND, field="spell")
    return spell


def _weigh_helpers(
    tx: Transaction, attempt: Attempt, style: Style, required: tuple[str, ...]
) -> None:
    method = method_of(attempt.used)
    names = (*required, *method.helpers, *([method.grants.name] if method.grants else []))
    named = {each.id for name in names for each in abilities_called(tx, attempt.character, name)}
    steps_below = [
        (RANKS[style] - RANKS[style_of(helper.ability)], helper.name)
        for helper in attempt.helpers
        if helper.id not in named
        and not (_suits_magic(tx, helper) or has_leave_to_help_magic(attempt, helper))
    ]
    steps, name = max(steps_below, default=(0, ""))
    if steps > 0:
        label = f"{name} is {counted(steps, 'step')} below {style} magic"
        attempt.add(label, steps * PENALTY_A_STEP)
        if tx.previewing:
            special = Mechanic.HELPS_MAGIC.label
            attempt.remarks.append(f"Leave {name} out, or give it the special “{special}”.")


def _suits_magic(tx: Transaction, helper: Source) -> bool:
    ability = helper.ability
    if ability is None:
        # Otherwise it is an item, or the last step's result.
        effect = tx.find(HungEffect, helper.id)
        return effect is None or effect.is_supernatural
    is_power_source = PowerTraits.of(ability).power_condition is PowerCondition.POWER_SOURCE
    if (
        PowerTraits.of(ability).helps_magic
        or SkillTraits.of(ability).is_supernatural_condition
        or is_power_source
    ):
        return True
    return ability.kind in (Kind.ATTRIBUTE, Kind.CONDITION) and Attribute.MP in ability.basis


def grant_its_skill(tx: Transaction, character: Character, ability: Ability) -> None:
    skill = method_of(ability).grants
    if skill and not abilities_called(tx, character, skill.name):
        basis = (Attribute(skill.basis),)
        free = grant_ability(
            tx, character, Identity(name=skill.name, grade=skill.grade, basis=basis)
        )
        tx.put(replace(training_of(tx, free), came_free=True))
