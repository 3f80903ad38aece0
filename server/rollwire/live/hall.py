"""All the tables in use on this worker, kept in step with the store and let go when idle."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from time import monotonic
from typing import Final

import gevent

from rollwire.limits import SECONDS_BEFORE_UNLOADING, SECONDS_FOR_THE_STORE
from rollwire.live.room import Room
from rollwire.settings import Settings
from rollwire.stores.base import Bell, Store, StoreAway
from rollwire_rules.refusal import Code, Refusal

SECONDS_BETWEEN_ROUNDS: Final = 1
ROUNDS_BETWEEN_RENEWALS: Final = 4


class Hall:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.rooms: dict[str, Room] = {}
        self.closing = False
        self._chores: list[gevent.Greenlet[..., None]] = []

    def room(self, table: str) -> Room:
        """Its first read or command loads the table, or raises `NoSuchTable`."""
        if self.closing:
            message = "The server is stopping. Send the same command again shortly."
            raise Refusal(message, Code.UNAVAILABLE)
        if table not in self.rooms:
            self.rooms[table] = Room(self.store, table, self.settings.rate_limit)
        room = self.rooms[table]
        room.used = monotonic()
        return room

    def announce(self, table: str, bell: Bell) -> None:
        """Tells every worker, this one included, of a change made straight to the store."""
        self.store.ring(table, bell)
        self._hear(table, bell)

    def open(self) -> None:
        self._chores = [gevent.spawn(self.store.listen, self._hear), gevent.spawn(self._patrol)]

    def close(self) -> None:
        """Finishes the commands in hand, then sends every client to look for another worker."""
        self.closing = True
        gevent.killall(self._chores)
        rooms = list(self.rooms.values())
        with gevent.Timeout(SECONDS_FOR_THE_STORE + 1, False):
            while any(room.writer.busy for room in rooms):
                gevent.sleep(0.01)
        # Lets the last answers out.
        gevent.sleep(0.05)
        for room in rooms:
            room.company.gallery.flush()
            for listener in room.company.everyone():
                listener.wire.drop()
        gevent.joinall(
            [_in_background(room.company.presence.withdraw) for room in rooms], timeout=1
        )

    def _hear(self, table: str, bell: Bell) -> None:
        room = self.rooms.get(table)
        if room is None or not room.company:
            return
        match bell:
            case Bell.LOG:
                room.writer.catch_up()
            case Bell.PRESENCE:
                room.company.presence.refresh()
            case Bell.CREDENTIALS:
                _in_background(room.company.check_tokens)

    def _patrol(self) -> None:
        """Makes up for lost bells, and for writes that landed after their time was up."""
        for round_number in count():
            gevent.sleep(SECONDS_BETWEEN_ROUNDS)
            self._unload_the_idle()
            attended = [room for room in self.rooms.values() if room.company]
            with suppress(StoreAway):
                tips = self.store.tips([room.id for room in attended])
                for room, tip in zip(attended, tips, strict=True):
                    if tip != room.writer.tip:
                        room.writer.catch_up()
            # A few tables in each round, so that the work never comes all at once.
            for room in attended:
                if (hash(room.id) + round_number) % ROUNDS_BETWEEN_RENEWALS == 0:
                    _in_background(room.company.tend)

    def _unload_the_idle(self) -> None:
        now = monotonic()
        for room in list(self.rooms.values()):
            room.commands.forget_the_full()
            room.looks.forget_the_full()
            if room.company or room.writer.busy:
                room.used = now
            elif now - room.used > SECONDS_BEFORE_UNLOADING:
                del self.rooms[room.id]


def _in_background(chore: Callable[[], None]) -> "gevent.Greenlet[..., None]":
    def try_it() -> None:
        # A later round does it again.
        with suppress(StoreAway):
            chore()

    return gevent.spawn(try_it)
