"""A contest as it is shown, in the version that each audience may have."""

from dataclasses import replace

from rollwire_rules.d10.checks import Outcome
from rollwire_rules.d10.contests.reckoning import counts_by_itself, defence_line, reckon
from rollwire_rules.d10.rolling.card import ShownRoll, version_for, work_out
from rollwire_rules.d10.rolling.lines import total_of
from rollwire_rules.d10.rolling.workings import Contest, Opponent, Workings
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, GM, Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character


class ShownContest(Shape):
    """A roll against one of its targets. Whatever a seat may not know is absent."""

    target: str
    name: str
    # True until the target has answered with a defence.
    waiting: bool | None = None
    won: bool | None = None
    defence: ShownRoll | None = None
    # The roll against this target: what its defence took off, and what that left.
    opposition: Line | None = None
    result: int | None = None
    outcome: Outcome | None = None
    damage: int | None = None
    damage_lines: tuple[Line, ...] | None = None
    # The damage that has been applied.
    applied: int | None = None
    # In its place for a secret target: the hit has been dealt with, though perhaps for no damage.
    settled: bool | None = None
    # For the GM: whether the roll's Resistant counts, and why a standing defence was not rolled.
    resistant: bool | None = None
    undefended: str | None = None


class ShownAttack(Shape):
    roll: ShownRoll
    contests: tuple[ShownContest, ...]
    # The roller's own sum, less the die, before any defence.
    before_defence: int | None = None
    # False for an opposed roll, and for one that does no damage.
    is_a_blow: bool
    is_harmless: bool | None = None
    is_help: bool | None = None
    # For a delayed attack: the entry that rolled it.
    delayed_in: int | None = None


ATTACK = FactKey("attack", ShownAttack)
CONTESTS = FactKey("contests", tuple[ShownContest, ...])


def show_contest(
    tx: Transaction, character: Character, workings: Workings, *, settles: bool = True
) -> None:
    """`contests` goes only on an entry that `settles` the roll."""
    contest = workings.contest
    if contest is None:
        return
    seats = (workings.actor, *(each.defence.actor for each in contest.opponents if each.defence))
    versions = {
        audience: _version(tx, character, workings, contest, audience)
        for audience in dict.fromkeys((GM, *seats, EVERYONE))
    }
    for audience, version in versions.items():
        if version and (audience == EVERYONE or version != versions[EVERYONE]):
            tx.show(ATTACK, version, audience)
            if settles and version.contests and not contest.is_waiting:
                tx.show(CONTESTS, version.contests, audience)


def _version(
    tx: Transaction, character: Character, workings: Workings, contest: Contest, audience: Audience
) -> ShownAttack | None:
    roll = version_for(tx, character, workings, audience)
    if roll is None:
        return None
    before = _own_sum(tx, character, workings, audience)
    contests = tuple(
        _share(tx, workings, contest, each, audience, roll, knows_the_sum=before is not None)
        for each in contest.opponents
        if each.is_known or audience == GM
    )
    is_a_blow = not (contest.is_opposed or contest.is_harmless)
    return ShownAttack(
        roll=roll,
        contests=contests,
        before_defence=before,
        is_a_blow=is_a_blow,
        is_harmless=contest.is_harmless or None,
        is_help=contest.is_help,
        delayed_in=workings.seq if contest.is_delayed else None,
    )


def _own_sum(
    tx: Transaction, character: Character, workings: Workings, audience: Audience
) -> int | None:
    """A guarantee, a miracle or a fumble is left out, since each comes after the defence."""
    unopposed = replace(workings, opposition=None)
    own = version_for(tx, character, unopposed, audience)
    if own is None or own.result is None:
        return None
    return own.result - total_of(work_out(tx, unopposed).lifts)


def _share(
    tx: Transaction,
    workings: Workings,
    contest: Contest,
    opponent: Opponent,
    audience: Audience,
    roll: ShownRoll,
    *,
    knows_the_sum: bool,
) -> ShownContest:
    """Each step adds what a seat has earned the right to know, so a new field starts out secret."""
    shown = ShownContest(target=opponent.character, name=opponent.name)
    if opponent.is_asked:
        return replace(shown, waiting=True)
    reckoning, is_gm = reckon(tx, workings, contest, opponent), audience == GM
    if roll.outcome or roll.dice:
        shown = replace(shown, won=reckoning.won)
    if opponent.is_secret and not is_gm:
        is_settled = opponent.applied is not None or opponent.applied_itself
        return replace(shown, settled=(shown.won and is_settled) or None)
    shown = replace(shown, damage=opponent.applied, applied=opponent.applied)
    defender = tx.find(Character, opponent.character)
    if defender and opponent.defence:
        shown = replace(shown, defence=version_for(tx, defender, opponent.defence, audience))
    line = defence_line(tx, contest, opponent)
    if is_gm or (knows_the_sum and not line.hidden):
        shown = replace(
            shown,
            opposition=line if opponent.defence else None,
            result=None if workings.ruled else reckoning.verdict.result,
            outcome=reckoning.verdict.outcome,
            damage=opponent.damage,
            damage_lines=reckoning.damage_lines or None,
        )
    if is_gm:
        shown = replace(
            shown, resistant=_resistant(contest, opponent), undefended=opponent.undefended
        )
    return shown


def _resistant(contest: Contest, opponent: Opponent) -> bool | None:
    if not contest.piercing or opponent.resistant is not None:
        return opponent.resistant
    return all(counts_by_itself(pierce, opponent) for pierce in contest.piercing)
