"""A player who has lost their link asks for their seat. The new token works once a GM agrees."""

import secrets
from typing import Final

from rollwire.access.credentials import Token, digest_of, grant, new_token
from rollwire.limits import MOST_RETURNS, SECONDS_FOR_A_RETURN
from rollwire.stores.base import Store
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject

RETURNS: Final = "returns"
ID_LENGTH: Final = 16


def ask_to_return(store: Store, table: str, seat: str) -> JsonObject:
    if len(store.leases(table, RETURNS)) >= MOST_RETURNS:
        raise Refusal("Too many people are waiting for the GM already.", Code.RATE_LIMITED)
    token, code = new_token(table), f"{secrets.randbelow(10_000):04}"
    digest = digest_of(token)
    asked = {"seat": seat, "code": code, "digest": digest}
    store.lease(table, RETURNS, digest[:ID_LENGTH], asked, SECONDS_FOR_A_RETURN)
    return {"token": token, "code": code, "id": digest[:ID_LENGTH]}


def is_waiting(store: Store, token: Token) -> bool:
    return token.digest[:ID_LENGTH] in store.leases(token.table, RETURNS)


def pending_returns(store: Store, table: str) -> list[JsonObject]:
    pending = sorted(store.leases(table, RETURNS).items())
    return [{"id": key, "seat": asked["seat"], "code": asked["code"]} for key, asked in pending]


def turn_all_away(store: Store, table: str) -> None:
    for return_id in store.leases(table, RETURNS):
        store.lease(table, RETURNS, return_id, None, 0)


def answer_return(store: Store, table: str, return_id: str, *, allow: bool) -> None:
    asked = store.leases(table, RETURNS).get(return_id)
    if asked is None:
        raise Refusal("Nobody is waiting on that request any more.", Code.NOT_FOUND)
    if allow:
        grant(store, table, asked["seat"], asked["digest"])
    store.lease(table, RETURNS, return_id, None, 0)
