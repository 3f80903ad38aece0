"""Runs work in greenlets that are kept for more.

A new greenlet has Python map fresh memory for its frames, which costs a tenth of a roll.
"""

from collections.abc import Callable
from typing import Final, TypeAlias

import gevent
from gevent.hub import Waiter

Work: TypeAlias = Callable[[], None]

MOST_IDLE: Final = 256


class GreenletPool:
    """Work never waits for other work: if no greenlet is idle, another is started."""

    def __init__(self) -> None:
        self._idle: list[Waiter[Work]] = []

    def run(self, work: Work) -> None:
        waiter = self._idle.pop() if self._idle else self._start()
        gevent.get_hub().loop.run_callback(waiter.switch, work)

    def _start(self) -> "Waiter[Work]":
        waiter: Waiter[Work] = Waiter()
        gevent.spawn(self._serve, waiter)
        return waiter

    def _serve(self, waiter: "Waiter[Work]") -> None:
        while True:
            waiter.get()()
            waiter.clear()
            if len(self._idle) >= MOST_IDLE:
                return
            self._idle.append(waiter)
