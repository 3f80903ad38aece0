"""Psychic Powers: the time that each type takes, and concentration."""

from rollwire_rules.borigon.power_parts import PowerChoices, PowerType
from rollwire_rules.borigon.powers.kinds import psychic_type_of
from rollwire_rules.d10.rolling.attempt import Attempt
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


def activate(tx: Transaction, attempt: Attempt) -> None:
    power_type = psychic_type_of(attempt.used)
    points = PowerChoices.of(attempt.command).concentration
    if points and power_type not in CONCENTRATION:
        message = "Concentration helps only a power of thought, perception, emotion or dream."
        raise Refusal(message, field="concentration")
    if power_type is None:
        return
    concentrating = points * CONCENTRATION.get(power_type, 0)
    attempt.takes_at_least(ACTIVATION[power_type])
    attempt.takes_longer(concentrating)
    attempt.add(f"Concentration, {span(concentrating)}", points)
