"""What a socket is sent first: a snapshot, or the entries that it missed."""

from dataclasses import dataclass
from typing import Final

from rollwire.fairness.pacing import pacer
from rollwire.limits import LARGEST_REPLAY, LONGEST_REPLAY
from rollwire.live.snapshots import Snapshots
from rollwire.live.subscriber import Subscriber
from rollwire.live.transport import event_frame
from rollwire.tables.replica import TableReplica
from rollwire.tables.views import json_list
from rollwire_rules.engine.records import Seat

MOST_CACHED: Final = 16


@dataclass(frozen=True)
class ResumePoint:
    after: int
    mark: str | None


@dataclass(frozen=True)
class InitialSync:
    frames: bytes
    # The client holds an entry that is not in the log.
    diverged: bool = False


class InitialSyncCache:
    """Keeps each result until the table changes, since a crowd often connects at once."""

    def __init__(self) -> None:
        self._cached: dict[tuple[str, bool, ResumePoint | None], InitialSync] = {}
        self._snapshots: Snapshots | None = None

    def clear(self, *, records_too: bool = True) -> None:
        self._cached.clear()
        if records_too:
            self._snapshots = None

    def get(
        self, replica: TableReplica, subscriber: Subscriber, resume: ResumePoint | None = None
    ) -> InitialSync:
        key = (subscriber.seat.id, subscriber.discreet, resume)
        if key not in self._cached:
            if len(self._cached) >= MOST_CACHED:
                self.clear(records_too=False)
            sync = self._replay(replica, subscriber, resume) if resume else None
            self._cached[key] = sync or InitialSync(self._snapshot_frame(replica, subscriber))
        return self._cached[key]

    def snapshot(self, replica: TableReplica, seat: Seat, sight: Seat) -> bytes:
        """As JSON. `sight` is the seat whose view it holds."""
        self._snapshots = self._snapshots or Snapshots(replica.table)
        return self._snapshots.json_for(replica, seat, sight)

    def _snapshot_frame(self, replica: TableReplica, subscriber: Subscriber) -> bytes:
        return event_frame("snapshot", self.snapshot(replica, subscriber.seat, subscriber.sight))

    def _replay(
        self, replica: TableReplica, subscriber: Subscriber, resume: ResumePoint
    ) -> InitialSync | None:
        """The entries that the client missed, or None if they are too many to send."""
        after, newest = resume.after, replica.head.seq
        if resume.mark is not None or after > newest:
            last_had = replica.entry(after)
            if last_had is None or last_had.mark != resume.mark:
                return InitialSync(self.get(replica, subscriber).frames, diverged=True)
        if newest - after > LONGEST_REPLAY:
            return None
        views = []
        size = 0
        sight_changed = False
        for missed in replica.stored_since(after):
            pacer.give_way_if_due()
            sight_changed |= missed.changes_sight
            if view := missed.seen_by(subscriber.sight):
                views.append(view)
                size += len(view)
            if size > LARGEST_REPLAY:
                return None
        frames = event_frame("entries", json_list(views)) if views else b""
        if sight_changed:
            frames += self.get(replica, subscriber).frames
        return InitialSync(frames)
