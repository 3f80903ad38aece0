"""What a socket is sent first: a snapshot, or the entries that it missed."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Final

import orjson

from rollwire.limits import LARGEST_REPLAY, LONGEST_REPLAY, PROTOCOL
from rollwire.live.subscriber import Subscriber
from rollwire.live.transport import event_frame
from rollwire.tables.replica import TableReplica
from rollwire.tables.views import json_list, visible
from rollwire_rules.engine.visibility import view_records

SNAPSHOT_ENTRIES: Final = 50
SNAPSHOT_ENTRY_BYTES: Final = 1024 * 1024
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

    def clear(self) -> None:
        self._cached.clear()

    def get(
        self, replica: TableReplica, subscriber: Subscriber, resume: ResumePoint | None = None
    ) -> InitialSync:
        key = (subscriber.seat.id, subscriber.discreet, resume)
        if key not in self._cached:
            if len(self._cached) >= MOST_CACHED:
                self.clear()
            sync = self._replay(replica, subscriber, resume) if resume else None
            self._cached[key] = sync or InitialSync(_snapshot(replica, subscriber))
        return self._cached[key]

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
            sight_changed |= missed.entry.changes_sight
            if view := missed.seen_by(subscriber.sight):
                views.append(view)
                size += len(view)
            if size > LARGEST_REPLAY:
                return None
        frames = event_frame("entries", json_list(views)) if views else b""
        if sight_changed:
            frames += self.get(replica, subscriber).frames
        return InitialSync(frames)


def _snapshot(replica: TableReplica, subscriber: Subscriber) -> bytes:
    newest_first = visible(reversed(replica.recent), subscriber.sight, SNAPSHOT_ENTRIES)
    # Older entries are dropped past a size limit: imported sheets are large, and in the records too.
    sizes = accumulate(map(len, newest_first))
    fitting = sum(size <= SNAPSHOT_ENTRY_BYTES for size in sizes)
    del newest_first[fitting:]
    snapshot = {
        "protocol": PROTOCOL,
        "table": replica.id,
        "seq": replica.head.seq,
        "mark": replica.head.mark,
        "seat": subscriber.seat.id,
        "records": view_records(replica.table, subscriber.sight),
        "entries": orjson.Fragment(json_list(reversed(newest_first))),
    }
    return event_frame("snapshot", orjson.dumps(snapshot))
