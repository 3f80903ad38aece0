"""A table's spectators, who all get the same frames, after the players have had theirs."""

from time import monotonic
from typing import Final

import gevent

from rollwire.live.subscriber import Subscriber
from rollwire.live.transport import event_frame
from rollwire.tables.views import EntryViews, json_list
from rollwire_rules.engine.records import SPECTATOR

# Under load, each send is followed by a pause this many times as long, so players stay fast.
REST: Final = 4
LONGEST_REST: Final = 0.25


class SpectatorFanout:
    def __init__(self) -> None:
        # For each spectator, the number of the newest entry that it had when it joined.
        self.joined_at: dict[Subscriber, int] = {}
        self._backlog: list[tuple[int, bytes]] = []
        self._sending = False

    def deliver(self, entries: list[EntryViews]) -> None:
        if not self.joined_at:
            return
        for each in entries:
            if view := each.seen_by(SPECTATOR):
                self._backlog.append((each.entry.seq, view))
        if not self._sending:
            self._sending = True
            gevent.spawn(self._send)

    def flush(self) -> None:
        backlog, self._backlog = self._backlog, []
        if not backlog:
            return
        first = backlog[0][0]
        whole = _frame_after(0, backlog)
        for subscriber, joined_at in self.joined_at.items():
            frame = whole if joined_at < first else _frame_after(joined_at, backlog)
            if frame:
                subscriber.transport.write_at_once(frame)

    def _send(self) -> None:
        while self._backlog:
            busy = len(self._backlog) > 1
            began = monotonic()
            self.flush()
            if busy:
                gevent.sleep(min((monotonic() - began) * REST, LONGEST_REST))
        self._sending = False


def _frame_after(after: int, backlog: list[tuple[int, bytes]]) -> bytes:
    views = [view for seq, view in backlog if seq > after]
    return event_frame("entries", json_list(views)) if views else b""
