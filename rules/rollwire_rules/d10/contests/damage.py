"""A contest's damage: suggested, applied once for each target, and kept in step with amendments."""

from dataclasses import replace

from rollwire_rules.d10.contests.reckoning import reckon
from rollwire_rules.d10.harm import heal, hurt
from rollwire_rules.d10.health import harm_of
from rollwire_rules.d10.rolling.workings import Contest, Opponent, Workings
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import Character
from rollwire_rules.table.visibility import Visibility


def with_damage(tx: Transaction, workings: Workings, contest: Contest) -> Contest:
    opponents = (
        each if each.is_asked else _with_damage(tx, workings, contest, each)
        for each in contest.opponents
    )
    return replace(contest, opponents=tuple(opponents))


def _with_damage(
    tx: Transaction, workings: Workings, contest: Contest, opponent: Opponent
) -> Opponent:
    reckoning = reckon(tx, workings, contest, opponent)
    reckoned = replace(opponent, won=reckoning.won, damage=reckoning.damage)
    if opponent.applied is None:
        # Damage from a private roll would give it away.
        is_open = workings.visibility is Visibility.PUBLIC and not tx.previewing
        is_due = not (contest.is_opposed or contest.is_delayed)
        by_itself = contest.rules.apply_damage and is_open and is_due
        reckoned = replace(reckoned, applied_itself=by_itself)
        return (
            applying(tx, reckoned, reckoning.damage) if by_itself and reckoning.damage else reckoned
        )
    if opponent.applied == opponent.damage:
        return applying(tx, reckoned, reckoning.damage if reckoning.won else None)
    # The GM's own figure stands, unless what was a hit no longer is.
    return applying(tx, reckoned, None) if opponent.won and not reckoning.won else reckoned


def applying(tx: Transaction, opponent: Opponent, amount: int | None) -> Opponent:
    """Brings the target's health to where that much from this roll leaves it. None takes it back."""
    target = tx.find(Character, opponent.character)
    more = (amount or 0) - (opponent.applied or 0)
    if target and more > 0:
        hurt(tx, target, more)
    elif target and more < 0 and harm_of(tx, target):
        heal(tx, target, -more)
    return replace(opponent, applied=amount)
