"""Rate limits, by token bucket."""

from time import monotonic
from typing import Final

from rollwire_rules.refusal import Code, Refusal

SECONDS_OF_BURST: Final = 2


class RateLimiter:
    """Allows each key `rate` actions a second, in bursts of twice that. A rate of 0 is no limit."""

    def __init__(self, rate: float, what: str) -> None:
        self._rate = rate
        self._burst = max(rate * SECONDS_OF_BURST, 1)
        self._what = what
        self._buckets: dict[str, tuple[float, float]] = {}

    def take(self, key: str) -> None:
        if self._rate:
            self.charge(key)
            self.refuse_if_overdrawn(key)

    def charge(self, key: str, count: int = 1) -> None:
        if self._rate:
            self._buckets[key] = (self._left(key) - count, monotonic())

    def refuse_if_overdrawn(self, key: str) -> None:
        """A refused action is refunded, so that retrying does not push the bucket further down."""
        if self._rate and self._left(key) < 0:
            self.charge(key, -1)
            message = f"Slow down: the limit is {self._rate:g} {self._what} a second."
            raise Refusal(message, Code.RATE_LIMITED)

    def drop_full_buckets(self) -> None:
        self._buckets = {
            key: bucket for key, bucket in self._buckets.items() if self._left(key) < self._burst
        }

    def _left(self, key: str) -> float:
        if key not in self._buckets:
            return self._burst
        left, when = self._buckets[key]
        return min(self._burst, left + (monotonic() - when) * self._rate)
