"""A table's spectators, who all get the same frames, after the players have had theirs."""

from collections import deque
from time import monotonic
from typing import Final

import gevent

from rollwire.fairness.pacing import pacer
from rollwire.live.subscriber import Subscriber
from rollwire.live.transport import event_frame
from rollwire.tables.views import EntryViews, json_list
from rollwire_rules.engine.records import SPECTATOR

# Under load, each send is followed by a pause this many times as long, so players stay fast.
REST: Final = 4
LONGEST_REST: Final = 0.25
SOCKETS_AT_A_TIME: Final = 100


class SpectatorFanout:
    def __init__(self) -> None:
        # For each spectator, the number of the newest entry that it had when it joined.
        self.joined_at: dict[Subscriber, int] = {}
        self._backlog: list[tuple[int, bytes]] = []
        # Those who are yet to be sent the entries that last left the backlog.
        self._due: deque[tuple[Subscriber, bytes]] = deque()
        self._sending = False

    def deliver(self, entries: list[EntryViews]) -> None:
        if not self.joined_at:
            return
        for each in entries:
            if view := each.seen_by(SPECTATOR):
                self._backlog.append((each.seq, view))
        if not self._sending:
            self._sending = True
            gevent.spawn(self._send)

    def flush(self) -> None:
        """Sends all that is waiting, without giving way."""
        self._frame_the_backlog()
        self._write(len(self._due))

    def _send(self) -> None:
        """In small steps, so that a crowd is served while the tables wait for the store."""
        while self._backlog:
            busy, seconds = len(self._backlog) > 1, 0.0
            self._frame_the_backlog()
            while self._due:
                began = monotonic()
                self._write(SOCKETS_AT_A_TIME)
                seconds += monotonic() - began
                if self._due:
                    pacer.give_way()
            if busy:
                gevent.sleep(min(seconds * REST, LONGEST_REST))
        self._sending = False

    def _frame_the_backlog(self) -> None:
        backlog, self._backlog = self._backlog, []
        if backlog:
            first, whole = backlog[0][0], _frame_after(0, backlog)
            self._due += [
                (subscriber, whole if joined_at < first else _frame_after(joined_at, backlog))
                for subscriber, joined_at in self.joined_at.items()
            ]

    def _write(self, most: int) -> None:
        for _ in range(min(most, len(self._due))):
            subscriber, frame = self._due.popleft()
            if frame and subscriber in self.joined_at:
                subscriber.transport.write_at_once(frame)


def _frame_after(after: int, backlog: list[tuple[int, bytes]]) -> bytes:
    views = [view for seq, view in backlog if seq > after]
    return event_frame("entries", json_list(views)) if views else b""
