"""What one use of a power costs: its ordinary detriment, a guarantee's pips, and Power Source."""

from functools import partial

from rollwire_rules.borigon.power_parts import PowerChoices, PowerCondition, PowerTraits, PowerType
from rollwire_rules.borigon.powers.detriments import (
    PSYCHIC_PIPS,
    MagicRules,
    Pool,
    change_detriment,
    penalty_of,
)
from rollwire_rules.borigon.powers.kinds import condition_level, psychic_type_of, style_of
from rollwire_rules.borigon.powers.rites import step_of
from rollwire_rules.d10.abilities import Ability, Kind
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.workings import Consequence, Rolled, Verdict
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.words import counted


class Toll(Shape):
    """The detriment of one use. Power Source's relief comes off once, after any multiplier."""

    pool: Pool
    ordinary: int
    relief: int

    def pips(self, multiplier: int = 1, lift: int = 0) -> int:
        return max(0, self.ordinary * multiplier + lift - self.relief)


def toll_for(tx: Transaction, power: Ability, *, free: bool = False) -> Toll:
    if style_of(power):
        rules = tx.one(MagicRules)
        pool, pips = Pool.SUPERNATURAL, rules.pips_for(power.grade)
        is_exempt = (
            rules.internal_is_free and PowerTraits.of(power).power_type is PowerType.INTERNAL
        )
    else:
        pool, pips = Pool.PSYCHIC, PSYCHIC_PIPS[power.grade]
        is_exempt = psychic_type_of(power) is PowerType.INTERNAL
    relief = condition_level(tx, power.character, PowerCondition.POWER_SOURCE)
    return Toll(pool=pool, ordinary=0 if free or is_exempt else pips, relief=relief)


def toll_of(tx: Transaction, attempt: Attempt) -> Toll | None:
    """None unless the primary is a power."""
    power = attempt.used
    if power is None or power.kind is not Kind.POWER:
        return None
    upcoming = step_of(tx, attempt)
    return toll_for(tx, power, free=upcoming is not None and upcoming.step.free)


def guarantee(tx: Transaction, attempt: Attempt) -> None:
    if not PowerChoices.of(attempt.command).guarantee:
        return
    power = attempt.primary.ability
    if power is None or power.kind is not Kind.POWER:
        raise Refusal("Only a power's success can be guaranteed.", field="guarantee")
    attempt.guaranteed = True


def add_detriment_penalty(tx: Transaction, attempt: Attempt) -> None:
    if toll := toll_of(tx, attempt):
        attempt.add(toll.pool.label, -penalty_of(tx, attempt.character, toll.pool))


def charge_detriment(tx: Transaction, attempt: Attempt) -> None:
    toll = toll_of(tx, attempt)
    if toll is None:
        return
    character, why = attempt.character, f"for {attempt.primary.name}"
    if spared := toll.ordinary - toll.pips():
        attempt.remarks.append(f"Power Source spares {counted(spared, 'pip')}.")
    attempt.costs.append(
        partial(change_detriment, tx, character, toll.pool, toll.pips(), why, attempt.audience)
    )
    if attempt.guaranteed:
        attempt.consequences.append(GuaranteeCost(toll=toll))


class GuaranteeCost(Consequence, tag="guarantee_cost"):
    toll: Toll

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        pips = self._pips(rolled.verdict)
        return f"The guarantee costs {counted(pips, 'pip')}." if pips else None

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        pips, why = self._pips(rolled.verdict), "for the guarantee"
        change_detriment(tx, rolled.character, self.toll.pool, pips, why, rolled.audience)

    def _pips(self, verdict: Verdict) -> int:
        effort = verdict.effort
        return self.toll.pips(effort, verdict.guarantee_lift) - self.toll.pips(effort)
