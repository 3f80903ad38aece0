"""Who is online at a table. Each worker stores its own list, with an expiry, and reads them all."""

import secrets
from collections.abc import Collection
from contextlib import suppress
from typing import Final

import gevent
import orjson

from rollwire.access.credentials import invite_mark
from rollwire.access.returns import pending_returns
from rollwire.live.subscriber import Subscriber
from rollwire.live.transport import event_frame
from rollwire.stores.base import ChangeSignal, Store, StoreUnavailable
from rollwire_rules.shapes import JsonObject

WORKER: Final = secrets.token_hex(6)
PRESENCE: Final = "presence"
SEEN: Final = "seen"
SECONDS_LEASED: Final = 12
SECONDS_BETWEEN_UPDATES: Final = 0.2


class Presence:
    def __init__(
        self,
        store: Store,
        table: str,
        seats: Collection[Subscriber],
        spectators: Collection[Subscriber],
    ) -> None:
        self._store = store
        self._table = table
        self._seats = seats
        self._spectators = spectators
        self._seen: dict[str, int] = {}
        self._leased: JsonObject | None = None
        self._must_lease = False
        self._stale = False
        self._updating = False

    def note_seen(self, seat: str, seq: int) -> None:
        self._seen[seat] = max(seq, self._seen.get(seat, 0))
        self.refresh()

    def renew(self) -> None:
        """Stores this worker's list again. Needed on a join or a leave, and before it expires."""
        self._must_lease = True
        self.refresh()

    def refresh(self) -> None:
        self._stale = True
        if not self._updating:
            self._updating = True
            gevent.spawn(self._update)

    def withdraw(self) -> None:
        self._store.lease(self._table, PRESENCE, WORKER, None, 0)
        self._store.notify(self._table, ChangeSignal.PRESENCE)

    def _update(self) -> None:
        try:
            while self._stale:
                self._stale = False
                # An update that an outage loses is repeated by the next renewal.
                with suppress(StoreUnavailable):
                    online_changed = self._lease()
                    seen_changed = self._store_seen()
                    if online_changed or seen_changed:
                        self._store.notify(self._table, ChangeSignal.PRESENCE)
                    if self._seats:
                        self._broadcast()
                gevent.sleep(SECONDS_BETWEEN_UPDATES)
        finally:
            self._updating = False

    def _lease(self) -> bool:
        if not self._must_lease:
            return False
        self._must_lease = False
        here = {
            "online": sorted({subscriber.seat.id for subscriber in self._seats}),
            "spectators": len(self._spectators),
        }
        self._store.lease(self._table, PRESENCE, WORKER, here, SECONDS_LEASED)
        changed, self._leased = here != self._leased, here
        return changed

    def _store_seen(self) -> bool:
        seen = dict(self._seen)
        if seen:
            self._store.put(self._table, SEEN, seen)
            self._seen = {seat: seq for seat, seq in self._seen.items() if seq != seen.get(seat)}
        return bool(seen)

    def _broadcast(self) -> None:
        workers = self._store.leases(self._table, PRESENCE).values()
        public: JsonObject = {
            "online": sorted({seat for worker in workers for seat in worker["online"]}),
            "spectators": sum(worker["spectators"] for worker in workers),
            "seen": {},
        }
        # A GM who hides secrets must still learn that the invite has been replaced.
        discreet = public | {"invite_mark": invite_mark(self._store, self._table)}
        private = discreet | {
            "seen": self._store.values(self._table, SEEN),
            "returns": pending_returns(self._store, self._table),
        }
        if self._must_lease:
            # Someone may have joined since the list was stored. They wait for one that has them.
            recipients = [subscriber for subscriber in self._seats if subscriber.presence_sent]
        else:
            recipients = list(self._seats)
        for_players, for_streams, for_gms = _frame(public), _frame(discreet), _frame(private)
        for subscriber in recipients:
            frame = for_players
            if subscriber.seat.is_gm:
                frame = for_streams if subscriber.discreet else for_gms
            if frame != subscriber.presence_sent:
                subscriber.presence_sent = frame
                subscriber.transport.write(frame)


def _frame(presence: JsonObject) -> bytes:
    return event_frame("presence", orjson.dumps(presence, option=orjson.OPT_SORT_KEYS))
