"""Psychic Powers: the time that each type takes, and concentration."""

from rollwire_rules.borigon.power_parts import PowerChoices, PowerType
from rollwire_rules.borigon.powers.kinds import psychic_type_of
from rollwire_rules.borigon.powers.rites import step_of
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.using import AbilityUse
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.words import HOUR, MINUTE, span

ACTIVATION = {
    PowerType.INTERNAL: 0,
    PowerType.THOUGHT: 1,
    PowerType.PERCEPTION: 5,
    PowerType.EMOTION: 5,
    PowerType.DREAM: 10 * MINUTE,
}

# The time that earns +1.
CONCENTRATION = {
    PowerType.THOUGHT: MINUTE,
    PowerType.PERCEPTION: MINUTE,
    PowerType.EMOTION: MINUTE,
    PowerType.DREAM: HOUR,
}


def take_a_powers_time(tx: Transaction, use: AbilityUse) -> None:
    """Its type's, or that of its rite's step. A power that only helps is not performed."""
    is_performed = use.role not in (UseRole.HELPER, UseRole.PASSIVE)
    if is_performed and (power_type := psychic_type_of(use.ability)):
        use.seconds = ACTIVATION[power_type]
    if use.role.leads and (upcoming := step_of(tx, use.attempt)):
        use.seconds = max(use.seconds, upcoming.step.seconds)


def concentrate(tx: Transaction, attempt: Attempt) -> None:
    power_type = psychic_type_of(attempt.used)
    points = PowerChoices.of(attempt.command).concentration
    if points and power_type not in CONCENTRATION:
        message = "Concentration helps only a power of thought, perception, emotion or dream."
        raise Refusal(message, field="concentration")
    if power_type is None:
        return
    concentrating = points * CONCENTRATION.get(power_type, 0)
    attempt.takes_longer(concentrating)
    attempt.add(f"Concentration, {span(concentrating)}", points)
