"""Tokens. Each names its table, and the store keeps its digest beside that table's log."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from time import time
from typing import Final
from urllib.parse import quote

from rollwire.limits import DAYS_A_DEVICE_IS_IN_USE, MOST_DEVICES
from rollwire.stores.base import DRAFT, Store
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.words import DAY, HOUR

# A token's holder is a seat's id, the spectator's id, or this for the table's invite.
INVITE: Final = "invite"

TABLE_ID: Final = re.compile(r"[A-Za-z0-9_-]{1,40}")
TOKEN: Final = re.compile(rf"({TABLE_ID.pattern})\.[A-Za-z0-9_-]{{32}}")
CREDENTIALS: Final = "credentials"
# The invite and the spectator link are shown again, so they are also stored unhashed.
LINKS: Final = "links"
# When each token was last used. It is kept apart, so that noting a use can never undo a revocation.
LAST_USED: Final = "last_used"


@dataclass(frozen=True)
class Token:
    table: str
    digest: str


def new_token(table: str) -> str:
    return f"{table.partition(DRAFT)[0]}.{secrets.token_urlsafe(24)}"


def link(url: str, kind: str, token: str) -> str:
    """The token is in the fragment, which a browser never sends."""
    return f"{url}/#{kind}={quote(token, safe='')}"


def digest_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def read_token(sent: object) -> Token | None:
    match = TOKEN.fullmatch(sent) if isinstance(sent, str) else None
    return Token(match[1], digest_of(match[0])) if match else None


def holder_of(store: Store, token: Token) -> str | None:
    credential = store.get(token.table, CREDENTIALS, token.digest)
    return credential["holder"] if credential else None


def valid_digests(store: Store, table: str) -> set[str]:
    return set(store.values(table, CREDENTIALS))


def note_use(store: Store, token: Token) -> None:
    _note_use_in(int(time() // HOUR), store, token)


@lru_cache(maxsize=10_000)
def _note_use_in(hour: int, store: Store, token: Token) -> None:
    """Cached, so that a worker writes once an hour for a token."""
    # A store that cannot be written to must still let people in to read.
    with suppress(Refusal):
        store.put(token.table, LAST_USED, {token.digest: hour * HOUR})


def _least_needed_first(store: Store, table: str, holder: str) -> list[tuple[float, str]]:
    """Each of the holder's digests, after the time of its last use, which is 0 if it had none."""
    last_used = store.values(table, LAST_USED)
    held = sorted(
        (last_used.get(digest, 0), credential["at"], digest)
        for digest, credential in store.values(table, CREDENTIALS).items()
        if credential["holder"] == holder
    )
    return [(used, digest) for used, _, digest in held]


def check_room_for_a_device(store: Store, table: str, seat: str) -> None:
    """For someone who has their seat already, and so need not sign another device out."""
    making_way = _least_needed_first(store, table, seat)[: 1 - MOST_DEVICES]
    if any(time() - used < DAYS_A_DEVICE_IS_IN_USE * DAY for used, _ in making_way):
        raise Refusal(
            f"This seat is in use on {MOST_DEVICES} devices. There is room for another once one "
            f"has not been used for {DAYS_A_DEVICE_IS_IN_USE} days. Until then, ask a GM or the "
            "host for a link, which signs out the one that has been idle longest.",
            Code.TOO_LARGE,
        )


def grant(store: Store, table: str, holder: str, digest: str, *, alone: bool = False) -> None:
    """Makes a token valid. Past the limit it revokes the least needed; with `alone`, all others."""
    held = _least_needed_first(store, table, holder)
    revoked = dict.fromkeys(each for _, each in (held if alone else held[: 1 - MOST_DEVICES]))
    store.put(table, CREDENTIALS, revoked | {digest: {"holder": holder, "at": time()}})
    if revoked:
        store.put(table, LAST_USED, revoked)


def issue(store: Store, table: str, holder: str, *, alone: bool = False) -> str:
    token = new_token(table)
    grant(store, table, holder, digest_of(token), alone=alone)
    if holder in (INVITE, SPECTATOR.id):
        store.put(table, LINKS, {holder: token})
    return token


def invite_mark(store: Store, table: str) -> str:
    """Changes when the invite is replaced, and does not give it away."""
    return digest_of(store.get(table, LINKS, INVITE) or "")[:16]


def shared_links(store: Store, table: str) -> dict[str, str]:
    links = store.values(table, LINKS)
    return {"invite": links[INVITE], "spectator_token": links[SPECTATOR.id]}
