"""Checking a token or the host key, and counting the failures of each address."""

import hmac
from typing import Final

from rollwire.access.credentials import INVITE, Token, holder_of, note_use, read_token
from rollwire.access.returns import is_waiting
from rollwire.limits import FAILED_TOKENS_A_MINUTE
from rollwire.stores.base import Store
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.words import MINUTE

BAD_TOKEN: Final = "This link is not valid, or is no longer. Ask the GM for a new one."
TOO_MANY: Final = "Too many bad links have come from this address. Try again in a minute."


class ReturnPending(Refusal):
    def __init__(self) -> None:
        super().__init__("The GM has not let you back in yet.", Code.FORBIDDEN)

    def as_error(self) -> dict[str, object]:
        return super().as_error() | {"code": "waiting"}


def authenticate(store: Store, sent: object, address: str) -> tuple[Token, str]:
    """The token and its holder. Failures from the same address never block a valid token."""
    if token := read_token(sent):
        if holder := holder_of(store, token):
            return token, holder
        if is_waiting(store, token):
            raise ReturnPending
        # A GM may have let them in between those two reads.
        if holder := holder_of(store, token):
            return token, holder
    if store.count(f"failed:token:{address}", MINUTE) > FAILED_TOKENS_A_MINUTE:
        raise Refusal(TOO_MANY, Code.RATE_LIMITED)
    raise Refusal(BAD_TOKEN, Code.UNAUTHORIZED)


def authenticate_viewer(store: Store, sent: object, address: str) -> tuple[Token, str]:
    """Accepts a seat's token or the spectators', but not the invite."""
    token, holder = authenticate(store, sent, address)
    if holder == INVITE:
        raise Refusal("An invite must be exchanged for a seat first.", Code.UNAUTHORIZED)
    if holder != SPECTATOR.id:
        note_use(store, token)
    return token, holder


def authenticate_host(store: Store, host_key: str, sent: str, address: str) -> None:
    """An operator's own key may be guessable, so past the limit even the right one is refused."""
    right = hmac.compare_digest(sent.encode(), host_key.encode())
    if store.count(f"failed:host:{address}", MINUTE, add=int(not right)) > FAILED_TOKENS_A_MINUTE:
        raise Refusal(TOO_MANY, Code.RATE_LIMITED)
    if not right:
        raise Refusal("That is not this server's host key.", Code.UNAUTHORIZED)
