"""The sockets at one table on this worker, and what each is sent."""

from collections.abc import Iterable

import gevent

from rollwire.access.credentials import valid_digests
from rollwire.fairness.pacing import pacer
from rollwire.limits import SENT_BYTES_A_SECOND
from rollwire.live.initial_sync import InitialSyncCache, ResumePoint
from rollwire.live.presence import Presence
from rollwire.live.spectators import SpectatorFanout
from rollwire.live.subscriber import Subscriber
from rollwire.live.transport import event_frame
from rollwire.stores.base import Store
from rollwire.tables.replica import TableReplica
from rollwire.tables.views import EntryViews, json_list
from rollwire_rules.engine.records import SPECTATOR


class Subscribers:
    """Only the table's writer calls the methods that take a replica, when nothing is pending.

    It can give way while it makes a view, so a socket may have left by the time that is ready.
    """

    def __init__(self, store: Store, table: str) -> None:
        self.seats: dict[Subscriber, None] = {}
        self.spectators = SpectatorFanout()
        self.presence = Presence(store, table, self.seats, self.spectators.joined_at)
        self._store = store
        self._table = table
        self.initial_syncs = InitialSyncCache()

    def __bool__(self) -> bool:
        return bool(self.seats or self.spectators.joined_at)

    def __contains__(self, subscriber: Subscriber) -> bool:
        return subscriber in self.seats or subscriber in self.spectators.joined_at

    def everyone(self) -> list[Subscriber]:
        return [*self.seats, *self.spectators.joined_at]

    def join(
        self, replica: TableReplica, subscriber: Subscriber, resume: ResumePoint | None
    ) -> bool:
        """True if the client holds an entry that is not in the log."""
        sync = self.initial_syncs.get(replica, subscriber, resume)
        if sync.frames:
            pacer.work.charge(len(sync.frames) / SENT_BYTES_A_SECOND)
            subscriber.transport.write(sync.frames)
        if subscriber.seat is SPECTATOR:
            self.spectators.joined_at[subscriber] = replica.head.seq
        else:
            self.seats[subscriber] = None
        self.presence.renew()
        return sync.diverged

    def leave(self, subscriber: Subscriber) -> None:
        if subscriber in self:
            self.seats.pop(subscriber, None)
            self.spectators.joined_at.pop(subscriber, None)
            self.presence.renew()

    def evict(self, subscribers: Iterable[Subscriber]) -> None:
        """Disconnects for good: the Socket.IO client does not reconnect after this by itself."""
        for subscriber in subscribers:
            subscriber.evicted = True
            self.leave(subscriber)
            # Spawned, so that an acknowledgement of this same batch goes out first.
            gevent.spawn(subscriber.server.disconnect, subscriber.sid)

    def maintain(self) -> None:
        """The registry calls this every few seconds."""
        self.presence.renew()
        self.initial_syncs.clear()
        self.check_tokens()

    def check_tokens(self) -> None:
        if present := self.everyone():
            valid = valid_digests(self._store, self._table)
            self.evict(each for each in present if each.token.digest not in valid)

    def deliver(self, replica: TableReplica, entries: list[EntryViews]) -> None:
        if not entries:
            return
        changes_records = changes_sight = False
        is_shared = True
        for each in entries:
            changes_records |= each.changes_records
            changes_sight |= each.changes_sight
            is_shared &= each.is_shared
        self.initial_syncs.clear(records_too=changes_records)
        if changes_records:
            self._update_seats(replica)
        if is_shared:
            frame = event_frame("entries", json_list([each.seen_by(SPECTATOR) for each in entries]))
            for subscriber in self.seats:
                subscriber.transport.write(frame)
        else:
            self._deliver_by_audience(entries)
        self.spectators.deliver(entries)
        if changes_sight:
            self._send_snapshots(replica)

    def _deliver_by_audience(self, entries: list[EntryViews]) -> None:
        """Seats of one role share a frame, unless an entry has something for one of them alone."""
        privy = {seat for each in entries for seat in each.privy}
        frames: dict[str, bytes] = {}
        for subscriber in list(self.seats):
            sight = subscriber.sight
            audience = sight.id if sight.id in privy else sight.role
            if audience not in frames:
                views = [view for each in entries if (view := each.seen_by(sight))]
                frames[audience] = event_frame("entries", json_list(views)) if views else b""
            if frames[audience] and subscriber in self.seats:
                subscriber.transport.write(frames[audience])

    def resync_all(self, replica: TableReplica) -> None:
        self.initial_syncs.clear()
        self.check_tokens()
        self._update_seats(replica)
        self._send_snapshots(replica)

    def _update_seats(self, replica: TableReplica) -> None:
        for subscriber in list(self.seats):
            if seat := replica.find_seat(subscriber.seat.id):
                subscriber.seat = seat
            else:
                self.evict([subscriber])

    def _send_snapshots(self, replica: TableReplica) -> None:
        self.spectators.flush()
        self.spectators.joined_at.update(dict.fromkeys(self.spectators.joined_at, replica.head.seq))
        for subscriber in self.everyone():
            pacer.give_way_if_due()
            frames = self.initial_syncs.get(replica, subscriber).frames
            if subscriber in self:
                subscriber.transport.write_at_once(frames)
        self.presence.refresh()
