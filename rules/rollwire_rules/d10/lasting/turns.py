"""Lasting in a fight: a round always covers one of the bearer's turns."""

from rollwire_rules.d10.fights.order import Fighter, UsedAction
from rollwire_rules.engine.table import ANY_CHARACTER
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.clock import TimeRules, now


def _has_gone(tx: Transaction, bearer: str | None) -> bool:
    """For the whole scene, whether anyone has."""
    return any(fighter.has_gone for fighter in tx.all(Fighter, bearer or ANY_CHARACTER))


def head_start(tx: Transaction, bearer: str | None) -> int:
    """The seconds before its time starts to run. It counts meanwhile."""
    return tx.one(TimeRules).round if _has_gone(tx, bearer) else 0


def end_of_next_turns_round(tx: Transaction, bearer: str | None) -> int:
    """A turn that is under way is not the next one. Outside a fight, this is a round from now."""
    is_spent = _has_gone(tx, bearer) or bool(bearer and tx.all(UsedAction, bearer))
    return now(tx) + tx.one(TimeRules).round * (2 if is_spent else 1)


def last_turn_is_over(tx: Transaction, bearer: str | None, due: int) -> bool:
    return due - now(tx) <= tx.one(TimeRules).round and _has_gone(tx, bearer)
