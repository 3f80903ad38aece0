"""An entry as one reader of a recap may know it, and as it now stands."""

from collections.abc import Iterator
from typing import TypeVar

from rollwire_rules.engine.cards import Action, Card
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.facts import NOTICE, FactKey
from rollwire_rules.engine.records import EVERYONE, Record, Seat
from rollwire_rules.engine.visibility import may_see, view_facts, view_record
from rollwire_rules.shapes import JsonObject, restore
from rollwire_rules.table.characters import Character
from rollwire_rules.table.sessions.excerpt import Excerpt
from rollwire_rules.table.stories import FindEntry, story_now, story_up_to
from rollwire_rules.table.undo import UNDOES, EntryStatus, status_id
from rollwire_rules.table.visibility import REVEALS

R = TypeVar("R", bound=Record)
T = TypeVar("T")


class Moment:
    """All that a scribe is given of an entry. It has been through the visibility filter."""

    def __init__(
        self,
        entry: Entry,
        reader: Seat,
        card: Card | None,
        *,
        is_retold: bool,
        is_a_reading: bool = False,
    ) -> None:
        facts = view_facts(entry.facts, reader)
        self.seq = entry.seq
        self.type = entry.type
        # Of a private act, others may see a changed record, and not who did it or when.
        self.is_told = bool(facts)
        self.notices: list[str] = facts.get(NOTICE.name, [])
        self.card = card
        # Only in the entry where the reader first saw the roll, so that none counts twice.
        self.action: Action | None = card.action if card and not is_retold else None
        # Its action gives the outcome of dice that an earlier card shows, as for a pool.
        self.is_a_reading = is_a_reading
        self._facts = facts
        self._changes = entry.changes
        self._reader = reader

    @property
    def named(self) -> tuple[str, ...] | None:
        """The characters whom its card names. None for plain notices, which may name any."""
        if self.card is None or not (self.card.action or self.card.speech):
            return None
        action = self.card.action
        if action is None:
            return ()
        targets = (each.target for each in action.against or ())
        return tuple(filter(None, (action.character, *targets)))

    def sheets_changed(self) -> Iterator[str]:
        """The characters on whose sheets the reader sees something made or changed."""
        for change in self._changes:
            if change.after and may_see(self._reader, change.after_to):
                yield view_record(change.after, self._reader).get("character") or change.id

    def fact(self, key: FactKey[T]) -> T | None:
        return key.restore(self._facts[key.name]) if key.name in self._facts else None

    def changed(
        self, kind: type[R], *, openly: bool = False
    ) -> Iterator[tuple[R | None, R | None]]:
        """Records of this kind, before and after. `openly` leaves out those that anyone may not see."""
        for change in self._changes:
            if (change.after or change.before or {}).get(Record.family) != kind.tag:
                continue
            if openly and not {change.before_to, change.after_to} <= {EVERYONE, None}:
                continue
            before = self._seen(kind, change.before, change.before_to)
            after = self._seen(kind, change.after, change.after_to)
            if before != after:
                yield before, after

    def gained(self, kind: type[R]) -> Iterator[tuple[R | None, R | None]]:
        """The party's changes in play: not a whole sheet's, as its character comes or goes."""
        pairs = self.changed(Character)
        whole = {each.id for pair in pairs if None in pair for each in pair if each}
        for pair in self.changed(kind, openly=True):
            if not any(each and each.character in whole for each in pair):
                yield pair

    def _seen(self, kind: type[R], stored: JsonObject | None, audience: str | None) -> R | None:
        if stored is None or not may_see(self._reader, audience):
            return None
        return restore(kind, view_record(stored, self._reader))


def is_undone(excerpt: Excerpt, entry: Entry) -> bool:
    status = excerpt.table.find(EntryStatus, status_id(entry.seq))
    return bool(status and status.undone_by)


def moment_of(excerpt: Excerpt, entry: Entry, reader: Seat, find: FindEntry) -> Moment | None:
    """None for an entry that has been undone, and for the undoing."""
    table = excerpt.table
    if entry.fact(UNDOES) is not None or is_undone(excerpt, entry):
        return None
    story = story_up_to(entry, find)
    if story.versions[0].entry.seq >= excerpt.session.first:
        story = story_now(table, entry, find)
    cards = story.cards(table.rulebook, reader)
    card = cards.get(entry.seq)
    # Revealed plain dice have a card of their own, beside the one that was private.
    revealed = entry.fact(REVEALS)
    private = find(revealed) if revealed and revealed < entry.seq else None
    seen_before = private and story_up_to(private, find).cards(table.rulebook, reader)
    is_retold = bool(seen_before or (card and card.first))
    is_a_reading = any(each.action for seq, each in cards.items() if seq < entry.seq)
    return Moment(entry, reader, card, is_retold=is_retold, is_a_reading=is_a_reading)
