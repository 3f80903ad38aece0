"""What a socket is sent first: a snapshot, or the entries that it missed."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Final

import orjson

from rollwire.limits import LARGEST_REPLAY, LONGEST_REPLAY, PROTOCOL
from rollwire.live.listener import Listener
from rollwire.live.wire import event_frame
from rollwire.tables.ledger import Ledger
from rollwire.tables.views import json_list, visible
from rollwire_rules.engine.visibility import view_records

SNAPSHOT_ENTRIES: Final = 50
SNAPSHOT_ENTRY_BYTES: Final = 1024 * 1024
MOST_REMEMBERED: Final = 16


@dataclass(frozen=True)
class Resume:
    after: int
    mark: str | None


@dataclass(frozen=True)
class Greeting:
    frames: bytes
    # The client holds an entry that is not in the log.
    diverged: bool = False


class Greeter:
    """Remembers its greetings until the table changes, for when a crowd arrives at once."""

    def __init__(self) -> None:
        self._remembered: dict[tuple[str, bool, Resume | None], Greeting] = {}

    def forget(self) -> None:
        self._remembered.clear()

    def greet(self, ledger: Ledger, listener: Listener, resume: Resume | None = None) -> Greeting:
        key = (listener.seat.id, listener.discreet, resume)
        if key not in self._remembered:
            if len(self._remembered) >= MOST_REMEMBERED:
                self.forget()
            greeting = self._replay(ledger, listener, resume) if resume else None
            self._remembered[key] = greeting or Greeting(_snapshot(ledger, listener))
        return self._remembered[key]

    def _replay(self, ledger: Ledger, listener: Listener, resume: Resume) -> Greeting | None:
        """None when too much was missed."""
        after, newest = resume.after, ledger.tip.seq
        if resume.mark is not None or after > newest:
            last_had = ledger.entry(after)
            if last_had is None or last_had.mark != resume.mark:
                return Greeting(self.greet(ledger, listener).frames, diverged=True)
        if newest - after > LONGEST_REPLAY:
            return None
        views, size, sight_changed = [], 0, False
        for missed in ledger.stored_since(after):
            sight_changed |= missed.entry.changes_sight
            if view := missed.seen_by(listener.sight):
                views.append(view)
                size += len(view)
            if size > LARGEST_REPLAY:
                return None
        frames = event_frame("entries", json_list(views)) if views else b""
        if sight_changed:
            frames += self.greet(ledger, listener).frames
        return Greeting(frames)


def _snapshot(ledger: Ledger, listener: Listener) -> bytes:
    newest_first = visible(reversed(ledger.recent), listener.sight, SNAPSHOT_ENTRIES)
    # An imported sheet makes a large entry, which the records already say all over again.
    sizes = accumulate(map(len, newest_first))
    del newest_first[sum(size <= SNAPSHOT_ENTRY_BYTES for size in sizes) :]
    snapshot = {
        "protocol": PROTOCOL,
        "table": ledger.id,
        "seq": ledger.tip.seq,
        "mark": ledger.tip.mark,
        "seat": listener.seat.id,
        "records": view_records(ledger.table, listener.sight),
        "entries": orjson.Fragment(json_list(reversed(newest_first))),
    }
    return event_frame("snapshot", orjson.dumps(snapshot))
