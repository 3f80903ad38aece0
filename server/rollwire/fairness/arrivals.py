"""Spreads out a rush of requests, which cost something even before it is known whose they are."""

from time import perf_counter
from typing import Final

import gevent

AT_ONCE: Final = 4
SECONDS_APART: Final = 0.0005


class Arrivals:
    """A few at a time go straight in, so a request that comes just after a rush is not behind it."""

    def __init__(self) -> None:
        self._window_ends_at = 0.0
        self._in_window = 0
        self._last_turn_at = 0.0

    def wait_if_rushed(self) -> None:
        now = perf_counter()
        if now > self._window_ends_at:
            self._window_ends_at, self._in_window = now + AT_ONCE * SECONDS_APART, 0
        self._in_window += 1
        if self._in_window > AT_ONCE:
            self._last_turn_at = max(self._last_turn_at, now) + SECONDS_APART
            gevent.sleep(self._last_turn_at - now)
