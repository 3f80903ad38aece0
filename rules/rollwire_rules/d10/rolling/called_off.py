"""When a request is no longer open, an answer that was begun goes on, and a proposed one goes."""

from dataclasses import replace

from rollwire_rules.d10.requests import RollRequest
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import whose
from rollwire_rules.table.pending import PendingAction
from rollwire_rules.table.queue import QueueItem, drop_as_settled
from rollwire_rules.table.visibility import Visibility


def go_on_unasked(tx: Transaction) -> None:
    """It keeps the request's purpose and privacy. The difficulty was the GM's, and goes with it."""
    for _, old in tuple(tx.writes):
        if not isinstance(old, RollRequest):
            continue
        request = tx.find(RollRequest, old.id)
        if request and not request.answered:
            continue
        for begun in tx.all(PendingAction, old.character):
            if begun.command.get("request") == old.id:
                _set_free(tx, begun, old)
        for item in tx.all(QueueItem, old.character):
            # One that has taken game time stays, since sending it again can still use that time.
            if item.asker and not item.waited and item.command.get("request") == old.id:
                drop_as_settled(tx, item)


def _set_free(tx: Transaction, begun: PendingAction, request: RollRequest) -> None:
    command = {field: value for field, value in begun.command.items() if field != "request"}
    command["attempt"] = command.get("attempt") or request.attempt
    if (
        request.visibility is not Visibility.PUBLIC
        and command.get("visibility") != Visibility.BLIND
    ):
        command["visibility"] = request.visibility.value
    tx.put(replace(begun, command=command, answers=None))
    news = f"{whose(tx, begun).name}'s {begun.label} is no longer asked for"
    tx.say(f"{news}, and goes on as a roll of their own.", tx.audience_of(begun))
