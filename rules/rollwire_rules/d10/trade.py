"""Buying abilities. Each game joins in with a `Trade`, in History Points or karma."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rollwire_rules.d10.abilities import (
    HIGHEST_LEVEL,
    Ability,
    AbilityName,
    Identity,
    Kind,
    ability_named,
    completed,
    identity_of,
)
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character, CharacterId, controlled

if TYPE_CHECKING:
    from rollwire_rules.d10.library.materials import Lesson, Package
    from rollwire_rules.d10.library.packages import Gain


class Acquisition(Shape):
    """What an ability would be for a character who does not have it yet."""

    description: str
    level: int
    price: int
    # Shown before it is bought, if the character has one of that name.
    warning: str | None = None


class Course(NamedTuple):
    """One term of a package, with those of its abilities that one game sells."""

    package: "Package"
    term: int
    lessons: "Sequence[Lesson]"


class Receipt(Shape):
    unit: str
    paid: int
    # What the same would have cost piece by piece.
    worth: int


class Trade(NamedTuple):
    """What one game buys abilities with, and how it prices and sells them."""

    is_karma: bool
    unit: str
    starting_budget: Callable[[Transaction], int]
    buy_level: Callable[[Transaction, Character, Ability], None]
    # The price of raising an ability to a higher level.
    level_price: Callable[[Transaction, Ability, int], int]
    # What an ability on a sheet would cost to buy whole.
    worth: Callable[[Transaction, Ability], int]
    terms: Callable[[Transaction, Character, Identity], Acquisition]
    # The command is the pick itself, for a game that sets it aside for the GM.
    sell: Callable[[Transaction, Character, Identity, Command], None]
    teach: Callable[[Transaction, Character, Course], Receipt]
    # Adds an amount to what a character has to spend, for a reason.
    credit: Callable[[Transaction, Character, int, str], None]
    # The same, for what was paid and is given back.
    refund: Callable[[Transaction, Character, int, str], None]
    # What some lessons would cost, if the game ignores a package's stated cost. It may write.
    quote: "Callable[[Transaction, Character, Sequence[Lesson]], int] | None" = None
    # Puts a sheet in order after a package's gains have been taken off it.
    tidy: "Callable[[Transaction, Character, Sequence[Gain]], None] | None" = None
    # The level that an ability started at, if the game keeps count. A lost attribute lowers it.
    started_at: Callable[[Transaction, Ability], int | None] | None = None
    # What has been paid for an ability outside packages, if the game keeps count.
    spent_on: Callable[[Transaction, Ability], int] | None = None
    # Refuses an ability that is written singly and lacks something. A list's are taken as they are.
    check: Callable[[Identity], object] | None = None


# The first is the one that a new ability is priced by, unless it says otherwise.
trades: Hook[Trade] = Hook()


def trade_by(tx: Transaction, *, is_karma: bool) -> Trade | None:
    """None if it is of a game that the table does not play."""
    return next((each for each in tx.handlers(trades) if each.is_karma == is_karma), None)


def spent_on(tx: Transaction, ability: Ability) -> int | None:
    """None if its game keeps no count."""
    trade = trade_by(tx, is_karma=ability.uses_karma)
    return trade.spent_on(tx, ability) if trade and trade.spent_on else None


def started_at(tx: Transaction, ability: Ability) -> int | None:
    trade = trade_by(tx, is_karma=ability.uses_karma)
    return trade.started_at(tx, ability) if trade and trade.started_at else None


def karma_is_the_default(tx: Transaction) -> bool:
    return any(trade.is_karma for trade in tx.handlers(trades)[:1])


def put_new_ability(
    tx: Transaction, character: Character, identity: Identity, level: int
) -> Ability:
    traits = identity_of(completed(tx.rulebook, identity))
    traits["bought_with_karma"] |= karma_is_the_default(tx)
    return tx.put(Ability(character=character.id, level=min(HIGHEST_LEVEL, level), **traits))


def explain_currencies(tx: Transaction) -> None:
    """An ability stays in the currency that it was bought with, whatever the table plays later."""
    bought = (each for each in tx.all(Ability) if each.kind is not Kind.ATTRIBUTE)
    stranded = {each.uses_karma for each in bought} - {karma_is_the_default(tx)}
    playable = {trade.is_karma for trade in tx.handlers(trades)}
    for is_karma in stranded:
        name = "karma" if is_karma else "History Points"
        fate = "stay priced that way" if is_karma in playable else "can be rolled, but not raised"
        tx.say(f"Abilities that were bought with {name} {fate}.", GM)


class RaiseAbility(Command, tag="ability.raise"):
    """Buys one level of an ability or an attribute, with HP or karma."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        ability = ability_named(tx, character, self.ability)
        trade = trade_by(tx, is_karma=ability.uses_karma)
        if trade is None:
            raise Refusal(f"{ability.name} cannot be raised at this table.", field="ability")
        trade.buy_level(tx, character, ability)
