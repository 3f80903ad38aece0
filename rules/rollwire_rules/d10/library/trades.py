"""How each game sells what is in the library."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rollwire_rules.d10.abilities import Identity, Kind, karma_is_the_default
from rollwire_rules.d10.library.materials import (
    Lesson,
    ListedAbility,
    Material,
    Package,
    ReadyHero,
)
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character


class Acquisition(Shape):
    """What an ability would be for a character who does not have it yet."""

    description: str
    level: int
    price: int
    # Shown before it is bought, if the character has one of that name.
    warning: str | None = None


class Course(NamedTuple):
    """One term of a package, with those of its abilities that one game sells."""

    package: Package
    term: int
    lessons: Sequence[Lesson]


class Receipt(Shape):
    unit: str
    paid: int
    # What the same would have cost piece by piece.
    worth: int


class Trade(NamedTuple):
    is_karma: bool
    unit: str
    starting_budget: Callable[[Transaction], int]
    terms: Callable[[Transaction, Character, Identity], Acquisition]
    # The command is the pick itself, for a game that sets it aside for the GM.
    sell: Callable[[Transaction, Character, Identity, Command], None]
    teach: Callable[[Transaction, Character, Course], Receipt]
    # Adds an amount to what a character has to spend, for a reason.
    credit: Callable[[Transaction, Character, int, str], None]
    # Puts a sheet in order after levels have been taken off it.
    tidy: Callable[[Transaction, Character], None] | None = None
    # Refuses an ability that is written singly and lacks something. A list's are taken as they are.
    check: Callable[[Identity], object] | None = None


# The first is the one that skills are sold by.
trades: Hook[Trade] = Hook()

# Returns an ability as the library keeps it, or refuses it.
shelving: Hook[Callable[[ListedAbility], ListedAbility]] = Hook(even_if_off=True)


def trade_in(tx: Transaction, ability: Identity) -> Trade | None:
    """None if it is of a game that the table does not play."""
    is_karma = ability.uses_karma or (ability.kind is Kind.SKILL and karma_is_the_default(tx))
    return next((each for each in tx.handlers(trades) if each.is_karma == is_karma), None)


def required_trade(tx: Transaction, ability: Identity, field: str | None = None) -> Trade:
    if trade := trade_in(tx, ability):
        return trade
    raise Refusal(f"{ability.name} is of a game that this table does not play.", field=field)


def is_playable(tx: Transaction, material: Material) -> bool:
    match material:
        case ListedAbility(ability=ability):
            return trade_in(tx, ability) is not None
        case Package(game=game, abilities=lessons):
            return game in (None, *tx.games) and all(trade_in(tx, each) for each in lessons)
        case ReadyHero(game=game):
            return game in (None, *tx.games)
    return True


def check_playable(tx: Transaction, material: Material, field: str) -> None:
    if not is_playable(tx, material):
        message = f"{material.heading} is of a game that this table does not play."
        raise Refusal(message, field=field)
