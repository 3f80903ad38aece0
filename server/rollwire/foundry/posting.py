"""Picks the tab that posts a card. Every tab offers, and the claim in the store goes to one.

No worker needs to know of another's tabs. If the chosen tab falls silent, its claim runs out and
the next offer is taken.
"""

from datetime import UTC, datetime
from typing import Annotated, Final

from rollwire.foundry.cards import card_for
from rollwire.live.listener import Listener
from rollwire.live.room import Room
from rollwire.stores.base import Store
from rollwire.tables.ledger import Ledger
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Json, JsonObject, Shape, load
from rollwire_rules.table.undo import Seq

# All in seconds. An older roll is left to the feed, so that a returning tab floods nothing.
NEWS_FOR: Final = 120
POSTER_ANSWERS_WITHIN: Final = 4
ASK_AGAIN_AFTER: Final = 0.3
# The roller's tab goes first, then a GM's, which can write in the roller's name, then any other.
GM_WAITS: Final = 0.3
OTHERS_WAIT: Final = 0.7

POSTED: Final = "posted"


class Posting(Shape):
    # Each Foundry world at a table gets a card of its own.
    world: Annotated[str, Field(min=1, max=64)]
    seq: Seq

    @property
    def key(self) -> str:
        return f"card:{self.seq}:{self.world}"


class Offer(Posting):
    again: bool = False


def answer_offer(store: Store, room: Room, listener: Listener, sent: Json) -> JsonObject:
    """`post` to the chosen tab, `wait` to one that may yet be needed, and nothing to the rest."""
    _admit(room, listener)
    offer = load(Offer, sent)
    entry, card = room.read(lambda ledger: _look_up(ledger, offer.seq))
    if entry is None or card is None:
        return {}
    if listener.seat.id != entry.seat and not offer.again:
        return {"wait": GM_WAITS if listener.seat.is_gm else OTHERS_WAIT}
    holder = store.claim(room.id, offer.key, listener.sid, POSTER_ANSWERS_WITHIN)
    if holder == listener.sid:
        return {"post": card}
    return {} if holder == POSTED else {"wait": ASK_AGAIN_AFTER}


def note_posted(store: Store, room: Room, listener: Listener, sent: Json) -> JsonObject:
    _admit(room, listener)
    store.hold(room.id, load(Posting, sent).key, POSTED, NEWS_FOR)
    return {}


def is_news(entry: Entry, now: datetime) -> bool:
    return (now - datetime.fromisoformat(entry.at)).total_seconds() < NEWS_FOR


def _admit(room: Room, listener: Listener) -> None:
    if listener.seat is SPECTATOR:
        raise Refusal("Spectators can only watch.", Code.FORBIDDEN)
    room.looks.take(listener.seat.id)


def _look_up(ledger: Ledger, seq: int) -> tuple[Entry | None, JsonObject | None]:
    entry = ledger.entry(seq)
    return entry, card_for(ledger, entry) if entry and is_news(entry, datetime.now(UTC)) else None
