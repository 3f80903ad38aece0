"""An entry's mark: when it was made, some randomness, and a signature by the table's key.

The signature lets a client prove that it was sent an entry which a restored store has lost.
"""

import hmac
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import blake2s
from random import getrandbits
from time import time, time_ns

from rollwire_rules.engine.decide import Stamp

TIME_DIGITS = 11
SIGNATURE_BYTES = 6


def new_stamp(key: bytes, seq: int) -> Stamp:
    now = time_ns() // 1_000_000
    unsigned = f"{now:0{TIME_DIGITS}x}{getrandbits(32):08x}"
    at = f"{_second_in_words(now // 1000)}.{now % 1000:03}Z"
    return Stamp(at=at, mark=_signed(key, seq, unsigned))


def has_valid_signature(key: bytes, seq: int, mark: str) -> bool:
    unsigned = mark[: -2 * SIGNATURE_BYTES]
    return mark.isascii() and hmac.compare_digest(mark, _signed(key, seq, unsigned))


def seconds_old(mark: str) -> float:
    return time() - int(mark[:TIME_DIGITS], 16) / 1000


@lru_cache(maxsize=1)
def _second_in_words(second: int) -> str:
    return f"{datetime.fromtimestamp(second, UTC):%Y-%m-%dT%H:%M:%S}"


def _signed(key: bytes, seq: int, unsigned: str) -> str:
    signature = blake2s(f"{seq} {unsigned}".encode(), key=key, digest_size=SIGNATURE_BYTES)
    return unsigned + signature.hexdigest()
