"""What a chat card may hold. Foundry sends every message to everyone, so it is a spectator's view."""

from rollwire.foundry.ids import document_id
from rollwire.tables.replica import TableReplica
from rollwire_rules.d10.requests import REQUESTS
from rollwire_rules.engine.cards import Card
from rollwire_rules.engine.dice import DRAWS
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import SPECTATOR, Seat
from rollwire_rules.engine.visibility import view_entry, view_facts
from rollwire_rules.shapes import JsonObject, plain
from rollwire_rules.table.stories import story_now
from rollwire_rules.table.undo import CONTINUES, UNDOES
from rollwire_rules.table.visibility import REVEALS


def card_for(replica: TableReplica, entry: Entry) -> JsonObject | None:
    """The chat card that an entry starts or changes, as it stands now. None if there is none."""
    while undone := replica.entry(entry.fact(UNDOES) or 0):
        if undone.seq >= entry.seq:
            return None
        entry = undone
    entry = replica.entry(entry.fact(CONTINUES) or 0) or entry
    card = _card_now(replica, entry)
    if first := replica.entry(card.first or 0):
        entry, card = first, _card_now(replica, first)
    if not (card.action or entry.fact(DRAWS) or _asks_for_a_roll(entry, SPECTATOR)):
        return None
    view = view_entry(entry, SPECTATOR) or {}
    view.pop("changes", None)
    rolled = replica.entry(entry.fact(REVEALS) or 0) or entry
    return {
        "key": document_id(replica.id, entry.seq, entry.mark),
        "entry": plain(view),
        "card": plain(card),
        "seat": rolled.seat,
        "entries": [entry.seq, card.amended.seq] if card.amended else [entry.seq],
    }


def private_card_for(replica: TableReplica, entry: Entry, seat: Seat) -> JsonObject | None:
    """For a roll or a request that this seat sees and a spectator does not: only its number."""
    card = _card_now(replica, entry, seat)
    is_a_roll = card.action and not card.first and not entry.fact(CONTINUES)
    if not (is_a_roll or _asks_for_a_roll(entry, seat)):
        return None
    return {"key": document_id(replica.id, entry.seq, entry.mark), "entries": [entry.seq]}


def _asks_for_a_roll(entry: Entry, seat: Seat) -> bool:
    return bool(entry.fact(REQUESTS) and view_facts(entry.facts, seat))


def _card_now(replica: TableReplica, entry: Entry, seat: Seat = SPECTATOR) -> Card:
    story = story_now(replica.table, entry, replica.entry)
    cards = story.cards(replica.table.rulebook, seat)
    return cards.get(entry.seq) or Card(seq=entry.seq, by=entry.by)
