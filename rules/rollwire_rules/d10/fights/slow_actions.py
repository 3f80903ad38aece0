"""In a fight, what takes a round or more spends the turn, and is ready at a later one."""

from math import ceil

from rollwire_rules.d10.fights.actions import spend_actions, spend_turn
from rollwire_rules.d10.fights.order import as_fighter
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.table import ANY_CHARACTER
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import Character, whose
from rollwire_rules.table.clock import TimeRules, now
from rollwire_rules.table.pending import PendingAction, is_slow, takes_time
from rollwire_rules.table.visibility import Visibility


def _is_on_its_turn(tx: Transaction, attempt: Attempt) -> bool:
    # Everyone sees a spent turn, which would tell them of a private roll.
    is_open = attempt.command.visibility is Visibility.PUBLIC
    is_unchosen = attempt.role.is_a_reaction or attempt.command.request or attempt.is_involuntary
    return is_open and not is_unchosen and as_fighter(tx, attempt.character) is not None


def would_only_begin(tx: Transaction, attempt: Attempt) -> bool:
    return is_slow(tx, attempt.seconds, in_a_fight=_is_on_its_turn(tx, attempt))


def roll_only_begins(tx: Transaction, command: Command, attempt: Attempt) -> bool:
    character, label = attempt.character, attempt.primary.name
    in_a_fight = _is_on_its_turn(tx, attempt)
    is_begun = takes_time(
        tx,
        command,
        character,
        attempt.seconds,
        label,
        in_a_fight=in_a_fight,
        involuntary=attempt.is_involuntary,
        to=attempt.audience,
        answers=attempt.command.request,
    )
    if is_begun and in_a_fight:
        spend_turn(tx, character)
    return is_begun


def chore_only_begins(
    tx: Transaction,
    command: Command,
    character: Character,
    seconds: int,
    label: str,
    *,
    hampers: bool,
) -> bool:
    """For what draws no dice and finishes by itself, such as reloading. A quick one spends actions."""
    in_a_fight = as_fighter(tx, character) is not None
    is_begun = takes_time(
        tx,
        command,
        character,
        seconds,
        label,
        by_itself=True,
        hampers=hampers,
        in_a_fight=in_a_fight,
    )
    if is_begun:
        spend_turn(tx, character)
    elif not tx.authority.waited:
        spend_actions(tx, character, ceil(seconds / tx.one(TimeRules).action))
    return is_begun


def under_way(tx: Transaction, character: str = ANY_CHARACTER) -> list[PendingAction]:
    begun = tx.all(PendingAction, character)
    return [each for each in begun if each.takes_turns and each.due is not None]


def spend_the_turns_of_the_busy(tx: Transaction) -> None:
    for begun in under_way(tx):
        spend_turn(tx, whose(tx, begun))


def finish_what_a_round_would(tx: Transaction) -> None:
    """Once the fight is over, nobody should have to move the clock for a reload."""
    for begun in under_way(tx):
        if (begun.due or 0) - now(tx) <= tx.one(TimeRules).round:
            begun.fall_due(tx)
