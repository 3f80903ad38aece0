"""A worker's copy of one table: its records, its newest entries, and any that are not yet stored."""

import secrets
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Final, Self

from rollwire.stores.base import EMPTY, Duplicates, HeadMoved, LogHead, Store, StoreUnavailable
from rollwire.stores.format import DamagedData, EncodedEntry, encode
from rollwire.tables.signing import has_valid_signature, new_stamp
from rollwire.tables.views import EntryViews
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.decide import Envelope, decide
from rollwire_rules.engine.dice import Dice
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import SERVER, SPECTATOR, Record, Seat, Seed
from rollwire_rules.engine.table import Table
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import restore

KEPT_ENTRIES: Final = 64
KEPT_BYTES: Final = 2 * 1024 * 1024
SECRETS: Final = "secrets"
UNSTORED_SEATS: Final = {seat.id: seat for seat in (SERVER, SPECTATOR)}


class SeatRemoved(Refusal):
    def __init__(self) -> None:
        super().__init__("The GM has removed this seat from the table.", Code.UNAUTHORIZED)

    def as_error(self) -> dict[str, object]:
        return super().as_error() | {"removed": True}


def new_key() -> bytes:
    return secrets.token_bytes(32)


def current_seed(store: Store, table: str) -> str | None:
    """In hexadecimal. It is secret until it is revealed."""
    key, seed = store.get(table, SECRETS, "dice"), store.record(table, Seed.tag)
    if not (key and seed):
        return None
    return Dice(bytes.fromhex(key), secrets.randbelow).seed(seed["nonce"]).hex()


def server_envelope(command: Command) -> Envelope:
    return Envelope(id=secrets.token_hex(8), command=command)


def seed_envelope(command: Command, cause: str) -> Envelope:
    """For a command that starts a seed. With this id, the store takes it once for each cause."""
    return Envelope(id=f"seed {cause}", command=command)


def _newest_entries(store: Store, table: str, newest: int) -> list[EncodedEntry]:
    """Oldest first."""
    entries, size = [], 0
    for each in store.read(table, max(newest - KEPT_ENTRIES + 1, 1), newest, backwards=True):
        entries.append(each)
        size += len(each.body)
        if size > KEPT_BYTES:
            break
    return entries[::-1]


class TableReplica:
    def __init__(self, store: Store, table_id: str, key: bytes, table: Table) -> None:
        self.id = table_id
        self.table = table
        self.recent: deque[EntryViews] = deque(maxlen=KEPT_ENTRIES)
        # The newest stored entry. Pending entries do not count.
        self.head = EMPTY
        self._newest: Entry | None = None
        self._store = store
        self._key = key
        self._dice = Dice(key, secrets.randbelow)
        self._pending: list[EncodedEntry] = []
        self._bytes_since_trim = 0

    @classmethod
    def load(cls, store: Store, table_id: str) -> Self | None:
        saved = store.load(table_id)
        if saved is None:
            return None
        key = store.get(table_id, SECRETS, "dice")
        recent = _newest_entries(store, table_id, saved.head.seq)
        if not (key and recent and recent[-1].entry.mark == saved.head.mark):
            if store.heads([table_id]) == [saved.head]:
                raise DamagedData("the end of the log" if key else "the key to the dice")
            # The table was replaced or deleted between those reads.
            raise StoreUnavailable
        records = (restore(Record, record) for record in saved.records)
        replica = cls(
            store,
            table_id,
            bytes.fromhex(key),
            Table(RULEBOOK, records, recent[-1].entry, saved.tallies),
        )
        replica._keep(replica._views_of(recent), recent[-1].entry)
        return replica

    def store_key(self) -> None:
        self._store.put(self.id, SECRETS, {"dice": self._key.hex()})

    def find_seat(self, seat_id: str) -> Seat | None:
        seat = self.table.find(Seat, seat_id) or UNSTORED_SEATS.get(seat_id)
        return None if seat is None or seat.revoked else seat

    def seat(self, seat_id: str) -> Seat:
        if seat := self.find_seat(seat_id):
            return seat
        raise SeatRemoved

    def once_had(self, entry: LogHead) -> bool:
        """Whether an entry that the log lacks was really made at this table."""
        return has_valid_signature(self._key, *entry)

    # Writing

    def decide(self, seat: Seat, envelope: Envelope) -> EncodedEntry:
        stamp = new_stamp(self._key, self.table.seq + 1)
        entry = decide(self.table, seat, envelope, dice=self._dice, stamp=stamp, log=self)
        return self.add(entry)

    def do(self, command: Command, seat: Seat = SERVER) -> Entry:
        """Decides a command of the server's own making."""
        return self.decide(seat, server_envelope(command)).entry

    def start_seed(self, command: Command) -> Entry:
        """Like `do`, for a command whose new seed is to last until the store is opened anew."""
        return self.decide(SERVER, seed_envelope(command, self._store.run_id)).entry

    def add(self, entry: Entry) -> EncodedEntry:
        encoded = encode(entry)
        self.table.apply(entry)
        self._pending.append(encoded)
        return encoded

    def store_pending(self, keys: Sequence[str] = ()) -> list[EntryViews] | HeadMoved | Duplicates:
        """Appends the pending entries to the store. If that fails, they are rolled back here."""
        try:
            # Making views can read the store, which must not fail once the entries are in it.
            stored = self._views_of(self._pending)
            for each in stored:
                each.pack()
            self._let_go_of_facts()
            conflict = self._store.append(self.id, self.head, self._pending, keys)
            if conflict:
                return conflict
            if stored:
                self._keep(stored, self._pending[-1].entry)
                self._pending = []
            return stored
        finally:
            self.discard_pending()

    def _let_go_of_facts(self) -> None:
        """The views and bodies have them. Freed now, their memory is reused while still in the cache."""
        for at, (entry, body) in enumerate(self._pending):
            self.table.newest = bare = entry.without_facts()
            self._pending[at] = EncodedEntry(bare, body)

    def discard_pending(self) -> None:
        while self._pending:
            self.table.take_back(self._pending.pop().entry, self._newest)

    def follow(self, entries: Sequence[Entry]) -> list[EntryViews]:
        """Applies entries that another worker has stored."""
        followed = self._views_of([encode(entry) for entry in entries])
        for entry in entries:
            self.table.apply(entry)
        if entries:
            self._keep(followed, entries[-1])
        return followed

    def _keep(self, stored: list[EntryViews], newest: Entry) -> None:
        self.recent.extend(stored)
        self.head, self._newest = LogHead(newest.seq, newest.mark), newest

    def trim_recent(self) -> None:
        """Entries that hold whole sheets would take too much memory. The newest always stays."""
        if self._bytes_since_trim < KEPT_BYTES // 8:
            return
        self._bytes_since_trim = 0
        size = sum(each.size for each in self.recent)
        while size > KEPT_BYTES and len(self.recent) > 1:
            size -= self.recent.popleft().size

    # Reading

    def _views_of(self, entries: Sequence[EncodedEntry]) -> list[EntryViews]:
        """For entries that come next after `recent`, and may tell of one another."""
        earlier: dict[int, Entry] = {}

        def find(seq: int) -> Entry:
            return earlier.get(seq) or self._stored_entry(seq)

        views = []
        for entry, body in entries:
            earlier[entry.seq] = entry
            self._bytes_since_trim += len(body)
            views.append(EntryViews(entry, find, body))
        return views

    def stored(self, seq: int) -> EntryViews:
        oldest = self.recent[0].seq
        if seq >= oldest:
            return self.recent[seq - oldest]
        return EntryViews(self._stored_entry(seq), self.entry)

    def _stored_entry(self, seq: int) -> Entry:
        if self.recent and seq >= self.recent[0].seq:
            return self.stored(seq).entry
        for entry in self._store.entries(self.id, seq, seq):
            return entry
        # The table has been replaced or deleted since this worker last caught up.
        raise StoreUnavailable

    def stored_since(self, after: int) -> Iterator[EntryViews]:
        oldest = self.recent[0].seq
        if after + 1 < oldest:
            earlier = self._store.stream(self.id, after, page=KEPT_ENTRIES)
            yield from (
                EntryViews(each, self.entry) for each in islice(earlier, oldest - after - 1)
            )
        yield from (each for each in self.recent if each.seq > after)

    def entry(self, seq: int) -> Entry | None:
        if not 0 < seq <= self.table.seq:
            return None
        if seq > self.head.seq:
            return self._pending[seq - self.head.seq - 1].entry
        return self._stored_entry(seq)

    def newest_first(self) -> Iterator[Entry]:
        yield from (each.entry for each in reversed(self._pending))
        yield from (each.entry for each in reversed(self.recent))
        if self.recent:
            yield from self._store.stream_back(self.id, self.recent[0].seq)
