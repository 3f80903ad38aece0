"""The line in which long work waits for its next slice."""

from collections import deque
from typing import Final

import gevent
from gevent.event import Event

# The next in line goes on when nothing else is ready, or on a busy worker after this long.
LONGEST_PAUSE: Final = 0.005


class RoundRobin:
    """Clients take turns, so one gains nothing by beginning many things at once.

    A gevent lock would not do: whoever releases it can take it again ahead of those who wait.
    """

    def __init__(self) -> None:
        self._waiting: dict[object, deque[Event]] = {}

    def wait_for_a_turn(self, client: object) -> None:
        if not self._waiting:
            gevent.spawn(self._give_turns)
        turn = Event()
        self._waiting.setdefault(client, deque()).append(turn)
        turn.wait()

    def _give_turns(self) -> None:
        while self._waiting:
            with gevent.Timeout(LONGEST_PAUSE, False):
                gevent.idle()
            client = next(iter(self._waiting))
            turns = self._waiting.pop(client)
            turns.popleft().set()
            if turns:
                self._waiting[client] = turns
