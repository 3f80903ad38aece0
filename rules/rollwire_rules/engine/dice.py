"""Public dice, which anyone can check once their seed is revealed, and private ones, which have none."""

import hmac
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256

from rollwire_rules.engine.facts import FactKey
from rollwire_rules.shapes import Shape

WORD = 2**32


@lru_cache(maxsize=1024)
def _keyed(seed: bytes) -> hmac.HMAC:
    """Setting the key up takes longer than using it."""
    return hmac.new(seed, digestmod="sha256")


def public_face(seed: bytes, roll: int, draw: int, sides: int) -> int:
    """From the first four bytes of HMAC-SHA256(seed, "roll:draw:retry"), with no modulo bias."""
    retry = 0
    while True:
        mac = _keyed(seed).copy()
        mac.update(b"%d:%d:%d" % (roll, draw, retry))
        word = int.from_bytes(mac.digest()[:4], "big")
        if word < WORD - WORD % sides:
            return word % sides + 1
        retry += 1


def seed_hash(seed: bytes) -> str:
    return sha256(seed).hexdigest()


class Dice:
    """Every seed is derived from one secret key, so a new seed needs no new secret stored."""

    def __init__(self, key: bytes, random_below: Callable[[int], int]) -> None:
        self._key = key
        self._random_below = random_below
        self._newest = "", self.seed("")

    def seed(self, nonce: str) -> bytes:
        return hmac.digest(self._key, nonce.encode(), "sha256")

    def public(self, nonce: str, roll: int, draw: int, sides: int) -> int:
        if nonce != self._newest[0]:
            self._newest = nonce, self.seed(nonce)
        return public_face(self._newest[1], roll, draw, sides)

    def private(self, sides: int) -> int:
        return self._random_below(sides) + 1


class Draws(Shape):
    """The public dice of one entry, in the order drawn. The first is draw 0."""

    roll: int
    sides: tuple[int, ...]
    faces: tuple[int, ...]


DRAWS = FactKey("draws", Draws)
