"""Which game, if any, sells what is in the library at this table."""

from collections.abc import Callable

from rollwire_rules.d10.abilities import Identity, Kind
from rollwire_rules.d10.library.materials import (
    ListedAbility,
    Material,
    Package,
    ReadyHero,
)
from rollwire_rules.d10.trade import Trade, karma_is_the_default, trade_by
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal

# Returns an ability as the library keeps it, or refuses it.
shelving: Hook[Callable[[ListedAbility], ListedAbility]] = Hook(even_if_off=True)


def trade_in(tx: Transaction, ability: Identity) -> Trade | None:
    """None if it is of a game that the table does not play."""
    is_karma = ability.uses_karma or (ability.kind is Kind.SKILL and karma_is_the_default(tx))
    return trade_by(tx, is_karma=is_karma)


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
