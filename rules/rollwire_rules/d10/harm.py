"""What an accident does to a character. Each game counts harm in its own way."""

from collections.abc import Callable
from typing import NamedTuple

from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import Character


class HarmKind(NamedTuple):
    noun: str
    inflict: Callable[[Transaction, Character, int], None]


# The first is the one that the table uses.
harm_kinds: Hook[HarmKind] = Hook()


def harm_kind(tx: Transaction) -> HarmKind | None:
    return next(iter(tx.handlers(harm_kinds)), None)
