"""What one use of a power costs: its ordinary detriment, a guarantee's pips, and Power Source."""

from dataclasses import replace
from functools import partial

from rollwire_rules.borigon.power_parts import PowerChoices, PowerCondition, PowerTraits, PowerType
from rollwire_rules.borigon.powers.detriments import (
    PSYCHIC_PIPS,
    MagicRules,
    Pool,
    change_detriment,
    penalty_of,
)
from rollwire_rules.borigon.powers.kinds import psychic_type_of, style_of, use_condition
from rollwire_rules.borigon.powers.rites import step_of
from rollwire_rules.d10.abilities import Ability, Kind
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.workings import Consequence, Rolled, Verdict
from rollwire_rules.d10.using import AbilityUse, leading_use
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character
from rollwire_rules.words import counted

JOINING = (UseRole.PARTNER, UseRole.FOLLOWER)


class Toll(Shape):
    """The detriment of one use. Power Source's relief comes off once, after any multiplier."""

    pool: Pool
    ordinary: int
    relief: int

    def pips(self, multiplier: int = 1, lift: int = 0) -> int:
        return max(0, self.ordinary * multiplier + lift - self.relief)


def toll_for(tx: Transaction, power: Ability) -> Toll:
    """Before any relief."""
    if style_of(power):
        rules = tx.one(MagicRules)
        pool, pips = Pool.SUPERNATURAL, rules.pips_for(power.grade)
        is_exempt = (
            rules.internal_is_free and PowerTraits.of(power).power_type is PowerType.INTERNAL
        )
    else:
        pool, pips = Pool.PSYCHIC, PSYCHIC_PIPS[power.grade]
        is_exempt = psychic_type_of(power) is PowerType.INTERNAL
    return Toll(pool=pool, ordinary=0 if is_exempt else pips, relief=0)


def relieved(tx: Transaction, toll: Toll, attempt: Attempt | None, user: Character) -> Toll:
    source = use_condition(tx, attempt, user, PowerCondition.POWER_SOURCE)
    return replace(toll, relief=source.level) if source else toll


def toll_of(attempt: Attempt) -> Toll | None:
    """The primary's, once it has been charged. None unless that is a power."""
    use = leading_use(attempt)
    return use.noted(Toll) if use else None


def guarantee(tx: Transaction, attempt: Attempt) -> None:
    if not PowerChoices.of(attempt.command).guarantee:
        return
    power = attempt.primary.ability
    if power is None or power.kind is not Kind.POWER:
        raise Refusal("Only a power's success can be guaranteed.", field="guarantee")
    attempt.guaranteed = True
    # The sum's own line for it is missing wherever the result is a secret. A preview has its cost.
    if not tx.previewing:
        attempt.remarks.append("Made with a guarantee of success.")


def add_detriment_penalty(tx: Transaction, attempt: Attempt) -> None:
    if (power := attempt.used) and power.kind is Kind.POWER:
        pool = toll_for(tx, power).pool
        attempt.add(pool.label, -penalty_of(tx, attempt.character, pool))


def charge_detriment(tx: Transaction, use: AbilityUse) -> None:
    power, attempt, leads = use.ability, use.attempt, use.role.leads
    if power.kind is not Kind.POWER or use.role in (UseRole.HELPER, UseRole.PASSIVE):
        return
    toll = toll_for(tx, power)
    if leads and (upcoming := step_of(tx, attempt)) and upcoming.step.free:
        toll = replace(toll, ordinary=0)
    is_guaranteed = leads and attempt.guaranteed
    if toll.ordinary or is_guaranteed:
        toll = relieved(tx, toll, attempt, use.user)
    use.note(toll)
    if use.is_the_rollers and (spared := toll.ordinary - toll.pips()):
        attempt.remarks.append(f"Power Source spares {counted(spared, 'pip')}.")
    if toll.pips():
        why = f"{'for joining' if use.role in JOINING else 'for'} {power.name}"
        pay = partial(change_detriment, tx, use.user, toll.pool, toll.pips(), why, use.audience)
        use.charge(f"{counted(toll.pips(), 'pip')} of {toll.pool} detriment", pay)
    if is_guaranteed:
        use.quote("up to a pip for each point that the guarantee adds")
        attempt.consequences.append(GuaranteeCost(toll=toll))


def doubt_the_relief(tx: Transaction, attempt: Attempt) -> None:
    """A Power Source that fails on a fumble spares nothing then."""
    uses = attempt.uses
    fragile = {
        use.user.id
        for use in uses
        if use.is_fragile
        and PowerTraits.of(use.ability).power_condition is PowerCondition.POWER_SOURCE
    }
    for use in uses:
        if use.user.id in fragile and (toll := use.noted(Toll)):
            lost = LostRelief(toll=toll, user=use.user.id, is_the_primarys=use.role.leads)
            attempt.consequences.append(lost)


class LostRelief(Consequence, tag="lost_relief"):
    toll: Toll
    user: str
    # Only the primary's toll grows with the effort and a guarantee.
    is_the_primarys: bool

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        pips = self._pips(rolled.verdict) if rolled.user(tx, self.user) else 0
        return f"Power Source fails to spare {counted(pips, 'pip')}." if pips else None

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        user, pips = tx.get(Character, self.user), self._pips(rolled.verdict)
        why = "for Power Source's fumble"
        change_detriment(tx, user, self.toll.pool, pips, why, rolled.told_of(user), roll=rolled.seq)

    def _pips(self, verdict: Verdict) -> int:
        growth = (verdict.effort, verdict.guarantee_lift) if self.is_the_primarys else (1, 0)
        spared = replace(self.toll, relief=0).pips(*growth) - self.toll.pips(*growth)
        return spared if verdict.fumbles else 0


class GuaranteeCost(Consequence, tag="guarantee_cost"):
    toll: Toll

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        pips = self._pips(rolled.verdict)
        return f"The guarantee costs {counted(pips, 'pip')}." if pips else None

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        pips, why = self._pips(rolled.verdict), "for the guarantee"
        if spared := rolled.verdict.guarantee_lift - pips:
            why += f", after Power Source spares {spared}"
        change_detriment(
            tx, rolled.character, self.toll.pool, pips, why, rolled.audience, roll=rolled.seq
        )

    def _pips(self, verdict: Verdict) -> int:
        effort = verdict.effort
        return self.toll.pips(effort, verdict.guarantee_lift) - self.toll.pips(effort)
