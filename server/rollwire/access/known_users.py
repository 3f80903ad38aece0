"""A seat's Foundry user, for whom a GM's tab can vouch in place of comparing a code.

Neither half is enough alone. Only a seat's own token can say which user it belongs to, and only
that user can put a request's id in their Foundry flags, where the GM's tab reads it.
"""

from typing import Final

from rollwire.access.returns import answer_return, pending_returns
from rollwire.stores.base import Store
from rollwire_rules.refusal import Code, Refusal

KNOWN_USERS: Final = "foundry_users"


def known_users(store: Store, table: str) -> dict[str, str]:
    """Foundry's id of each seat's user."""
    return store.values(table, KNOWN_USERS)


def remember_user(store: Store, table: str, seat: str, user: str) -> None:
    if store.get(table, KNOWN_USERS, seat) != user:
        store.put(table, KNOWN_USERS, {seat: user})


def let_known_user_in(store: Store, table: str, return_id: str, user: str) -> None:
    seats = (each["seat"] for each in pending_returns(store, table) if each["id"] == return_id)
    if known_users(store, table).get(next(seats, "")) != user:
        raise Refusal("That seat is not known to be this user's.", Code.FORBIDDEN)
    answer_return(store, table, return_id, allow=True)
