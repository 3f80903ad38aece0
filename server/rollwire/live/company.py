"""The sockets at one table on this worker, and what each is sent."""

from collections.abc import Iterable

import gevent

from rollwire.access.credentials import good_digests
from rollwire.live.gallery import Gallery
from rollwire.live.greeting import Greeter, Resume
from rollwire.live.listener import Listener
from rollwire.live.presence import Presence
from rollwire.live.wire import event_frame
from rollwire.stores.base import Store
from rollwire.tables.ledger import Ledger
from rollwire.tables.views import Views, json_list
from rollwire_rules.engine.records import SPECTATOR


class Company:
    """Whatever takes a ledger is called by the table's writer, when all of it is stored."""

    def __init__(self, store: Store, table: str) -> None:
        self.seats: dict[Listener, None] = {}
        self.gallery = Gallery()
        self.presence = Presence(store, table, self.seats, self.gallery.listeners)
        self._store = store
        self._table = table
        self._greeter = Greeter()

    def __bool__(self) -> bool:
        return bool(self.seats or self.gallery.listeners)

    def everyone(self) -> list[Listener]:
        return [*self.seats, *self.gallery.listeners]

    def join(self, ledger: Ledger, listener: Listener, resume: Resume | None) -> bool:
        """True if the client holds an entry that is not in the log."""
        greeting = self._greeter.greet(ledger, listener, resume)
        if greeting.frames:
            listener.wire.write(greeting.frames)
        if listener.seat is SPECTATOR:
            self.gallery.listeners[listener] = ledger.tip.seq
        else:
            self.seats[listener] = None
        self.presence.renew()
        return greeting.diverged

    def leave(self, listener: Listener) -> None:
        if listener in self.seats or listener in self.gallery.listeners:
            self.seats.pop(listener, None)
            self.gallery.listeners.pop(listener, None)
            self.presence.renew()

    def dismiss(self, listeners: Iterable[Listener]) -> None:
        """For good: the official client does not come back from this by itself."""
        for listener in listeners:
            listener.dismissed = True
            self.leave(listener)
            # Spawned, so that an acknowledgement of this same batch goes out first.
            gevent.spawn(listener.server.disconnect, listener.sid)

    def tend(self) -> None:
        """Every few seconds."""
        self.presence.renew()
        self._greeter.forget()
        self.check_tokens()

    def check_tokens(self) -> None:
        if present := self.everyone():
            good = good_digests(self._store, self._table)
            self.dismiss(each for each in present if each.token.digest not in good)

    def deliver(self, ledger: Ledger, entries: list[Views]) -> None:
        if not entries:
            return
        self._greeter.forget()
        if any(each.entry.changes for each in entries):
            self._reseat(ledger)
        frames: dict[tuple[bytes, ...], bytes] = {}
        for listener in self.seats:
            sight = listener.sight
            if views := tuple([view for each in entries if (view := each.seen_by(sight))]):
                if views not in frames:
                    frames[views] = event_frame("entries", json_list(views))
                listener.wire.write(frames[views])
        self.gallery.deliver(entries)
        if any(each.entry.changes_sight for each in entries):
            self._send_snapshots(ledger)

    def start_afresh(self, ledger: Ledger) -> None:
        self._greeter.forget()
        self.check_tokens()
        self._reseat(ledger)
        self._send_snapshots(ledger)

    def _reseat(self, ledger: Ledger) -> None:
        for listener in list(self.seats):
            if seat := ledger.find_seat(listener.seat.id):
                listener.seat = seat
            else:
                self.dismiss([listener])

    def _send_snapshots(self, ledger: Ledger) -> None:
        self.gallery.flush()
        self.gallery.listeners.update(dict.fromkeys(self.gallery.listeners, ledger.tip.seq))
        for listener in self.everyone():
            listener.wire.write(self._greeter.greet(ledger, listener).frames)
        self.presence.refresh()
