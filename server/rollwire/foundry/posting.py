"""Picks the one Foundry tab that posts a chat card. Every tab offers, and one wins a claim.

The claim is in the store, so no worker needs to know of another's tabs. If the chosen tab falls
silent, its claim expires and the next offer is taken.
"""

from datetime import UTC, datetime
from typing import Annotated, Final

from rollwire.foundry.cards import card_for, private_card_for
from rollwire.foundry.ids import WorldKey
from rollwire.foundry.senders import require_gm, require_seat
from rollwire.live.live_table import LiveTable
from rollwire.live.subscriber import Subscriber
from rollwire.stores.base import Store
from rollwire.tables.replica import TableReplica
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import Seat
from rollwire_rules.shapes import Field, Json, JsonObject, Shape, load
from rollwire_rules.table.undo import Seq

# All in seconds. Older rolls are not posted, or a tab that reconnects would flood the chat.
POSTABLE_FOR: Final = 120
POSTER_ANSWERS_WITHIN: Final = 4
ASK_AGAIN_AFTER: Final = 0.3
# The roller's tab goes first, then a GM's, which can write in the roller's name, then any other.
GM_WAITS: Final = 0.3
OTHERS_WAIT: Final = 0.7

MOST_LOOKED_BACK: Final = 50

POSTED: Final = "posted"


class CardPost(Shape):
    # Each Foundry world at a table gets a card of its own.
    world: WorldKey
    seq: Seq

    @property
    def key(self) -> str:
        return f"card:{self.seq}:{self.world}"


class PostOffer(CardPost):
    again: bool = False


class UnseenSince(Shape):
    after: Annotated[int, Field(min=0)]


def answer_unseen(live_table: LiveTable, subscriber: Subscriber, sent: Json) -> JsonObject:
    """A GM's tab that hides secrets is not sent others' private rolls, so it asks for their numbers."""
    require_gm(live_table, subscriber)
    after, seat = load(UnseenSince, sent).after, subscriber.seat

    def look(replica: TableReplica) -> JsonObject:
        now = datetime.now(UTC)
        newest = replica.head.seq
        entries = map(replica.entry, range(max(after, newest - MOST_LOOKED_BACK) + 1, newest + 1))
        others = (each for each in entries if each and each.seat != seat.id and is_news(each, now))
        private = [
            each.seq
            for each in others
            if private_card_for(replica, each, seat) and not card_for(replica, each)
        ]
        return {"entries": list(private), "newest": newest}

    return live_table.read(look)


def answer_offer(
    store: Store, live_table: LiveTable, subscriber: Subscriber, sent: Json
) -> JsonObject:
    """`post` to the chosen tab, `wait` to one that may yet be needed, and nothing to the rest."""
    require_seat(live_table, subscriber)
    offer = load(PostOffer, sent)
    seat = subscriber.seat
    entry, card = live_table.read(lambda replica: _look_up(replica, offer.seq, seat))
    if entry is None or card is None:
        return {}
    # A message names its author, so a GM's tab goes first with a private card.
    goes_first = seat.id == entry.seat if "card" in card else seat.is_gm
    if not goes_first and not offer.again:
        return {"wait": GM_WAITS if seat.is_gm else OTHERS_WAIT}
    holder = store.claim(live_table.id, offer.key, subscriber.sid, POSTER_ANSWERS_WITHIN)
    if holder == subscriber.sid:
        return {"post": card}
    return {} if holder == POSTED else {"wait": ASK_AGAIN_AFTER}


def note_posted(
    store: Store, live_table: LiveTable, subscriber: Subscriber, sent: Json
) -> JsonObject:
    require_seat(live_table, subscriber)
    store.hold(live_table.id, load(CardPost, sent).key, POSTED, POSTABLE_FOR)
    return {}


def is_news(entry: Entry, now: datetime) -> bool:
    return (now - datetime.fromisoformat(entry.at)).total_seconds() < POSTABLE_FOR


def _look_up(replica: TableReplica, seq: int, seat: Seat) -> tuple[Entry | None, JsonObject | None]:
    entry = replica.entry(seq)
    if entry is None or not is_news(entry, datetime.now(UTC)):
        return entry, None
    return entry, card_for(replica, entry) or private_card_for(replica, entry, seat)
