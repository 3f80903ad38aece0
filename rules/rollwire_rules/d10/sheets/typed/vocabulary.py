"""The words that each game adds to the reader."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rollwire_rules.d10.abilities import Attribute
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Part


class Total(NamedTuple):
    """A number that a typed sheet can state, as in "Karma: 9", and the sheet's field for it."""

    label: str
    field: str


class PowerWord(NamedTuple):
    """Words that name a sort of power, as in "Rain Dance, basic spirit magic"."""

    words: str
    basis: Attribute
    traits: Part | None = None
    # For the sort that is assumed from the basis alone: what the review calls it.
    assumed_as: str | None = None


@dataclass(frozen=True)
class Vocabulary:
    """Labels and words are in lower case."""

    totals: tuple[Total, ...] = ()
    powers: tuple[PowerWord, ...] = ()
    # The names that the table's library knows as conditions.
    conditions: tuple[str, ...] = ()


vocabularies: Hook[Callable[[Transaction], Vocabulary]] = Hook(even_if_off=True)


def vocabulary_of(tx: Transaction) -> Vocabulary:
    games = [supply(tx) for supply in tx.handlers(vocabularies)]
    return Vocabulary(
        totals=tuple(total for game in games for total in game.totals),
        powers=tuple(power for game in games for power in game.powers),
        conditions=tuple(name for game in games for name in game.conditions),
    )
