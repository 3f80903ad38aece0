"""Rolling the ability that the GM has asked for is the answer, however the roll is sent."""

from dataclasses import replace
from typing import TypeVar

from rollwire_rules.d10.abilities import abilities_called
from rollwire_rules.d10.requests import RollRequest
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import Character

C = TypeVar("C", bound=RollChoices)


def as_an_answer(tx: Transaction, character: Character, roll: C) -> C:
    """The roll, naming the oldest open request for its primary if there is one."""
    # One that has waited for time or for the GM was chosen before the request was made.
    has_waited = tx.authority.waited or tx.actor.id != tx.seat.id
    if roll.request or roll.unasked or roll.targets or has_waited:
        return roll
    for request in tx.all(RollRequest, character.id):
        is_open = not (request.answered or request.waits)
        if is_open and [request.primary] == _ids_called(tx, character, roll.primary):
            return replace(roll, request=request.id)
    return roll


def _ids_called(tx: Transaction, character: Character, name: str) -> list[str]:
    return [ability.id for ability in abilities_called(tx, character, name)]
