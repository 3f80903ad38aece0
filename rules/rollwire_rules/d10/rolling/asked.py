"""Rolling the ability that the GM has asked for is the answer, however the roll is sent."""

from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter
from typing import TypeVar

from rollwire_rules.d10.finders import abilities_at_hand
from rollwire_rules.d10.requests import RollRequest
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import Character

C = TypeVar("C", bound=RollChoices)

# True for a roll that is no use of its primary, and so is not what the GM asked for.
is_no_use: Hook[Callable[[RollChoices], bool]] = Hook()


def as_an_answer(tx: Transaction, character: Character, roll: C) -> C:
    """The roll, naming the oldest open request for its primary if there is one."""
    # One that has waited for time or for the GM was chosen before the request was made.
    has_waited = tx.authority.waited or tx.actor.id != tx.seat.id
    requests = tx.all(RollRequest, character.id)
    if not requests or roll.request or roll.unasked or roll.targets or has_waited:
        return roll
    if any(says_so(roll) for says_so in tx.handlers(is_no_use)):
        return roll
    # One that waits for the other side comes last. It refuses the roll, which might else be public.
    for request in sorted(requests, key=attrgetter("waits")):
        if not request.answered and _asks_for(tx, character, request, roll.primary):
            return replace(roll, request=request.id)
    return roll


def _asks_for(tx: Transaction, character: Character, request: RollRequest, primary: str) -> bool:
    """An ability that was bought or borrowed after the GM asked is known only by its name."""
    wanted = request.primary or request.suggested
    rolled = abilities_at_hand(tx, character, primary) if wanted else []
    return len(rolled) == 1 and rolled == abilities_at_hand(tx, character, wanted or "")
