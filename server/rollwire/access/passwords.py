"""A seat's password. It is hashed and kept beside the log, so no entry, export or backup has it."""

import hashlib
import hmac
import secrets
import unicodedata
from functools import cache
from typing import Final

from gevent.threadpool import ThreadPool

from rollwire.limits import HASHES_A_MINUTE, MINUTES_FOR_WRONG_PASSWORDS, MOST_WRONG_PASSWORDS
from rollwire.stores.base import Store
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject
from rollwire_rules.words import MINUTE

PASSWORDS: Final = "passwords"
SHORTEST_PASSWORD: Final = 6
# Of the settings for scrypt that OWASP recommends, this one takes 16 MiB.
COST: Final = {"n": 2**14, "r": 8, "p": 5}


def hash_password(store: Store, password: str, address: str) -> JsonObject:
    if len(password) < SHORTEST_PASSWORD:
        raise _refusal(f"A password has at least {SHORTEST_PASSWORD} characters.", Code.INVALID)
    _charge(store, address)
    salt = secrets.token_hex(16)
    return {"salt": salt, "cost": COST, "hash": _scrypt(password, salt, COST)}


def keep_password(store: Store, table: str, seat: str, hashed: JsonObject | None) -> None:
    store.put(table, PASSWORDS, {seat: hashed})


def seats_with_passwords(store: Store, table: str) -> set[str]:
    return set(store.values(table, PASSWORDS))


def check_password(store: Store, table: str, seat: str, password: str, address: str) -> None:
    kept = store.get(table, PASSWORDS, seat)
    if kept is None:
        raise _refusal("This seat has no password. Ask the GM to let you in.", Code.FORBIDDEN)
    _charge(store, address)
    # Counted by salt, so that a new password starts afresh. Counted before the hash, so that
    # guesses sent together cannot pass the limit.
    guesses, seconds = f"failed:password:{kept['salt']}", MINUTES_FOR_WRONG_PASSWORDS * MINUTE
    if store.count(guesses, seconds) > MOST_WRONG_PASSWORDS:
        raise _refusal(
            "Too many wrong passwords have been tried for this seat. "
            f"Ask the GM to let you in, or wait {MINUTES_FOR_WRONG_PASSWORDS} minutes.",
            Code.RATE_LIMITED,
        )
    if not hmac.compare_digest(_scrypt(password, kept["salt"], kept["cost"]), kept["hash"]):
        raise _refusal("That is not this seat's password.", Code.FORBIDDEN)
    store.count(guesses, seconds, add=-1)


def _charge(store: Store, address: str) -> None:
    if store.count(f"hashes:{address}", MINUTE) > HASHES_A_MINUTE:
        message = "Too many passwords have come from this address. Try again in a minute."
        raise _refusal(message, Code.RATE_LIMITED)


def _refusal(message: str, code: Code) -> Refusal:
    return Refusal(message, code, field="password")


def _scrypt(password: str, salt: str, cost: dict[str, int]) -> str:
    # Keyboards differ in whether an accent is a character of its own.
    typed = unicodedata.normalize("NFKC", password).encode()
    settings = {"salt": bytes.fromhex(salt), **cost}
    hashed: bytes = _hashing_thread().apply(hashlib.scrypt, (typed,), settings)
    return hashed.hex()


@cache
def _hashing_thread() -> ThreadPool:
    """One, and not the store's, so that a flood of passwords delays only other passwords."""
    return ThreadPool(1)
