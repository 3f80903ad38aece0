"""An entry's mark: when it was made, some randomness, and a signature by the table's key.

The signature lets a client prove that it was sent an entry which a restored store has lost.
"""

import hmac
from datetime import UTC, datetime
from hashlib import blake2s
from random import getrandbits
from time import time

from rollwire_rules.engine.decide import Stamp

TIME_DIGITS = 11
SIGNATURE_BYTES = 6


def new_stamp(key: bytes, seq: int) -> Stamp:
    now = datetime.now(UTC)
    unsigned = f"{int(now.timestamp() * 1000):0{TIME_DIGITS}x}{getrandbits(32):08x}"
    at = now.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return Stamp(at=at, mark=_signed(key, seq, unsigned))


def has_valid_signature(key: bytes, seq: int, mark: str) -> bool:
    unsigned = mark[: -2 * SIGNATURE_BYTES]
    return mark.isascii() and hmac.compare_digest(mark, _signed(key, seq, unsigned))


def seconds_old(mark: str) -> float:
    return time() - int(mark[:TIME_DIGITS], 16) / 1000


def _signed(key: bytes, seq: int, unsigned: str) -> str:
    signature = blake2s(f"{seq} {unsigned}".encode(), key=key, digest_size=SIGNATURE_BYTES)
    return unsigned + signature.hexdigest()
