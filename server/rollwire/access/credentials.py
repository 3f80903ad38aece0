"""Tokens. Each names its table, and the store keeps its digest beside that table's log."""

import re
import secrets
from dataclasses import dataclass
from hashlib import sha256
from time import time
from typing import Final
from urllib.parse import quote

from rollwire.limits import MOST_DEVICES
from rollwire.stores.base import DRAFT, Store
from rollwire_rules.engine.records import SPECTATOR

# A token's holder is a seat's id, the spectator's id, or this for the table's invite.
INVITE: Final = "invite"

TABLE_ID: Final = re.compile(r"[A-Za-z0-9_-]{1,40}")
TOKEN: Final = re.compile(rf"({TABLE_ID.pattern})\.[A-Za-z0-9_-]{{32}}")
CREDENTIALS: Final = "credentials"
# The invite and the spectator link are shown again, so they are also stored unhashed.
LINKS: Final = "links"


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


def grant(store: Store, table: str, holder: str, digest: str, *, alone: bool = False) -> None:
    """Makes a token valid. Past the limit it revokes the holder's oldest; with `alone`, all others."""
    oldest_first = sorted(
        (credential["at"], key)
        for key, credential in store.values(table, CREDENTIALS).items()
        if credential["holder"] == holder
    )
    revoked = oldest_first if alone else oldest_first[: 1 - MOST_DEVICES]
    granted = {digest: {"holder": holder, "at": time()}}
    store.put(table, CREDENTIALS, {key: None for _, key in revoked} | granted)


def issue(store: Store, table: str, holder: str, *, alone: bool = False) -> str:
    token = new_token(table)
    grant(store, table, holder, digest_of(token), alone=alone)
    if holder in (INVITE, SPECTATOR.id):
        store.put(table, LINKS, {holder: token})
    return token


def shared_links(store: Store, table: str) -> dict[str, str]:
    links = store.values(table, LINKS)
    return {"invite": links[INVITE], "spectator_token": links[SPECTATOR.id]}
