"""Runs work in greenlets that are kept for more.

A new greenlet has Python map fresh memory for its frames, which costs a tenth of a roll.
"""

from collections.abc import Callable
from typing import Final, TypeAlias

import gevent
from gevent.queue import SimpleQueue

Work: TypeAlias = Callable[[], None]

MOST_IDLE: Final = 256


class GreenletPool:
    """Work never waits for other work: if no greenlet is idle, another is started."""

    def __init__(self) -> None:
        self._handed_over: SimpleQueue[Work] = SimpleQueue()
        self._idle = 0

    def run(self, work: Work) -> None:
        if self._idle:
            self._idle -= 1
            self._handed_over.put_nowait(work)
        else:
            gevent.spawn(self._serve, [work])

    def _serve(self, first: list[Work]) -> None:
        """The work comes in a list, so that an idle greenlet keeps no hold on it."""
        first.pop()()
        while self._idle < MOST_IDLE:
            self._idle += 1
            self._handed_over.get()()
