"""Who is at a table, over all workers. Each worker leases its own part and reads the others'."""

import secrets
from collections.abc import Collection
from contextlib import suppress
from typing import Final

import gevent
import orjson

from rollwire.access.returns import pending_returns
from rollwire.live.listener import Listener
from rollwire.live.wire import event_frame
from rollwire.stores.base import Bell, Store, StoreAway
from rollwire_rules.shapes import JsonObject

WORKER: Final = secrets.token_hex(6)
PRESENCE: Final = "presence"
SEEN: Final = "seen"
SECONDS_LEASED: Final = 12
SECONDS_BETWEEN_UPDATES: Final = 0.2


class Presence:
    def __init__(
        self, store: Store, table: str, seats: Collection[Listener], gallery: Collection[Listener]
    ) -> None:
        self._store = store
        self._table = table
        self._seats = seats
        self._gallery = gallery
        self._seen: dict[str, int] = {}
        self._leased: JsonObject | None = None
        self._must_lease = False
        self._stale = False
        self._updating = False

    def note_seen(self, seat: str, seq: int) -> None:
        self._seen[seat] = max(seq, self._seen.get(seat, 0))
        self.refresh()

    def renew(self) -> None:
        """After an arrival or a departure, and before the lease runs out."""
        self._must_lease = True
        self.refresh()

    def refresh(self) -> None:
        self._stale = True
        if not self._updating:
            self._updating = True
            gevent.spawn(self._update)

    def withdraw(self) -> None:
        self._store.lease(self._table, PRESENCE, WORKER, None, 0)
        self._store.ring(self._table, Bell.PRESENCE)

    def _update(self) -> None:
        try:
            while self._stale:
                self._stale = False
                # The next renewal makes up for whatever an outage has cost.
                with suppress(StoreAway):
                    if self._lease() | self._store_seen():
                        self._store.ring(self._table, Bell.PRESENCE)
                    if self._seats:
                        self._tell()
                gevent.sleep(SECONDS_BETWEEN_UPDATES)
        finally:
            self._updating = False

    def _lease(self) -> bool:
        if not self._must_lease:
            return False
        self._must_lease = False
        here = {
            "online": sorted({listener.seat.id for listener in self._seats}),
            "spectators": len(self._gallery),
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

    def _tell(self) -> None:
        workers = self._store.leases(self._table, PRESENCE).values()
        public: JsonObject = {
            "online": sorted({seat for worker in workers for seat in worker["online"]}),
            "spectators": sum(worker["spectators"] for worker in workers),
            "seen": {},
        }
        private = public | {
            "seen": self._store.values(self._table, SEEN),
            "returns": pending_returns(self._store, self._table),
        }
        if self._must_lease:
            # Someone has come or gone meanwhile, and should not be told a list that lacks them.
            told = [listener for listener in self._seats if listener.presence_sent]
        else:
            told = list(self._seats)
        for_players, for_gms = _frame(public), _frame(private)
        for listener in told:
            frame = for_gms if listener.sight.is_gm else for_players
            if frame != listener.presence_sent:
                listener.presence_sent = frame
                listener.wire.write(frame)


def _frame(presence: JsonObject) -> bytes:
    return event_frame("presence", orjson.dumps(presence, option=orjson.OPT_SORT_KEYS))
