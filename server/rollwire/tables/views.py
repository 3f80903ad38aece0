"""Entries as JSON, filtered and encoded once for each audience."""

from collections.abc import Iterable
from itertools import islice

import orjson

from rollwire.stores.format import decode, trimmed
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import EVERYONE, GM, SPECTATOR, Seat
from rollwire_rules.engine.visibility import is_the_same_for_all
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import encode
from rollwire_rules.table.stories import EntryWithCards, FindEntry


class EntryViews:
    __slots__ = (
        "_body",
        "_encoded",
        "_with_cards",
        "changes_records",
        "changes_sight",
        "is_shared",
        "privy",
        "seq",
        "size",
    )

    def __init__(self, entry: Entry, find: FindEntry, body: bytes = b"") -> None:
        """`body` is the entry as it is stored."""
        self.seq = entry.seq
        self.changes_records = bool(entry.changes)
        self.changes_sight = entry.changes_sight
        self.size = len(body)
        self._with_cards: EntryWithCards | None = EntryWithCards(RULEBOOK, entry, find)
        self.is_shared = is_shared = is_the_same_for_all(entry)
        # The seats whose view may differ from that of others in their role.
        self.privy = () if is_shared else self._with_cards.privy_seats()
        self._encoded: dict[str, bytes] = {}
        self._body = body if is_shared else b""

    @property
    def entry(self) -> Entry:
        return self._with_cards.entry if self._with_cards else decode(self._body, self.seq).entry

    def pack(self) -> None:
        """If all seats share one view, keeps just bytes, which the garbage collector need not visit."""
        if self._body:
            self.seen_by(SPECTATOR)
            self._with_cards = None

    def seen_by(self, seat: Seat) -> bytes:
        """Empty when the seat may know nothing of it."""
        if self.is_shared:
            audience = EVERYONE
        elif seat.is_gm:
            audience = GM
        elif seat.id in self.privy:
            audience = seat.id
        else:
            audience = EVERYONE
        if audience not in self._encoded and (with_cards := self._with_cards):
            view = with_cards.seen_by(seat)
            self._encoded[audience] = trimmed(encode(view)) if view else b""
        return self._encoded[audience]

    def acknowledged_to(self, seat: Seat) -> bytes:
        """The seat's view, or a stub if it has none, as when a GM in discreet mode acts in secret."""
        if view := self.seen_by(seat):
            return view
        entry = self.entry
        return orjson.dumps({"seq": entry.seq, "type": entry.type, "at": entry.at})


def first_visible(
    entries: Iterable[EntryViews], seat: Seat, *, limit: int, size: int
) -> list[bytes]:
    """Up to `limit` views, ending early with the one that reaches `size` bytes in all."""
    views = []
    for view in islice(filter(None, (each.seen_by(seat) for each in entries)), limit):
        views.append(view)
        size -= len(view)
        if size <= 0:
            break
    return views


def json_list(parts: Iterable[bytes]) -> bytes:
    return b"[%b]" % b",".join(parts)
