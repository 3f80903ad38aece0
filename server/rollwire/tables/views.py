"""Entries as JSON, filtered and encoded once for each audience."""

from collections.abc import Iterable
from itertools import islice

import orjson

from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import EVERYONE, GM, Seat
from rollwire_rules.engine.visibility import is_the_same_for_all
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import encode
from rollwire_rules.table.stories import EntryWithCards, FindEntry


class EntryViews:
    __slots__ = ("_encoded", "_gms", "_with_cards", "entry", "privy", "size")

    def __init__(self, entry: Entry, find: FindEntry, size: int = 0) -> None:
        """`size` is that of the entry as it is stored."""
        self.size = size
        self.entry = entry
        self._with_cards = EntryWithCards(RULEBOOK, entry, find)
        is_shared = is_the_same_for_all(entry)
        self._gms = EVERYONE if is_shared else GM
        # The seats whose view may differ from that of others in their role.
        self.privy = () if is_shared else self._with_cards.privy_seats()
        self._encoded: dict[str, bytes] = {}

    def seen_by(self, seat: Seat) -> bytes:
        """Empty when the seat may know nothing of it."""
        if seat.is_gm:
            audience = self._gms
        elif seat.id in self.privy:
            audience = seat.id
        else:
            audience = EVERYONE
        encoded = self._encoded.get(audience)
        if encoded is None:
            view = self._with_cards.seen_by(seat)
            encoded = self._encoded[audience] = encode(view) if view else b""
        return encoded

    def acknowledged_to(self, seat: Seat) -> bytes:
        """The seat's view, or a stub if it has none, as when a GM in discreet mode acts in secret."""
        entry = self.entry
        return self.seen_by(seat) or orjson.dumps(
            {"seq": entry.seq, "type": entry.type, "at": entry.at}
        )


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
