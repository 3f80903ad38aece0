"""An entry's story: how it was amended, read again, revealed or undone, and so what its card says.

Cards are never stored. They are made from the log, for one seat, from the facts that it may see.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rollwire_rules.engine.cards import Action, Amendment, Card, Spoken, told_in
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.facts import NOTICE
from rollwire_rules.engine.records import Seat
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.visibility import may_see, privy_seats, seen_fact, view_entry, view_facts
from rollwire_rules.shapes import JsonObject, restore
from rollwire_rules.table.undo import CONTINUES, UNDOES, EntryStatus, status_id, taken_back
from rollwire_rules.table.visibility import ONLY_THE_GM_SEES, REVEALS

FindEntry = Callable[[int], Entry | None]


class Version(NamedTuple):
    entry: Entry
    credited: str
    # The entry that it undoes comes last, after the versions of the roll that that one reworked.
    undoes: "tuple[Version, ...]" = ()


class Story(NamedTuple):
    """An entry and those that have reworked it, oldest first. Only the last can be undone."""

    versions: tuple[Version, ...]
    status: EntryStatus | None = None
    # An entry of another story that has this one's roll as it now stands.
    retold: Version | None = None

    def cards(self, rulebook: Rulebook, seat: Seat) -> dict[int, Card]:
        """By entry. An entry with nothing to draw but its notices has none."""
        last = self.versions[-1]
        if len(self.versions) == 1 and not (self.status or self.retold or last.undoes):
            # Nothing has happened to it since, as with most.
            told = told_in(rulebook, last.entry, seat, last.credited)
            return {last.entry.seq: _plain_card(last, told.action)} if told else {}
        cards: dict[int, Card] = {}
        # A pool's dice and the GM's reading of them are separate facts, and neither amends the other.
        by_fact: dict[str, list[tuple[Version, Action]]] = {}
        for version in self.versions:
            told = told_in(rulebook, version.entry, seat, version.credited)
            if told is None:
                continue
            if isinstance(said := told.action, Spoken):
                cards[version.entry.seq] = _plain_card(version, said)
            else:
                by_fact.setdefault(told.key.name, []).append((version, said))
        for fact, tellings in by_fact.items():
            retelling = self._retelling(rulebook, seat, fact)
            cards |= {card.seq: card for card in _cards_of_one_roll(tellings + retelling, seat)}
        if self.retold:
            cards.pop(self.retold.entry.seq, None)
        seq = last.entry.seq
        sees_an_undo = last.undoes and seen_fact(last.entry, UNDOES, seat)
        if sees_an_undo and (was := _what_was_undone(rulebook, last.undoes, seat)):
            cards[seq] = Card(seq=seq, by=last.credited, note=was)
        if self.status and self.status.undone_by:
            card = cards.get(seq) or Card(seq=seq, by=last.credited)
            if card.action:
                action = card.action.undone()
                card = replace(card, action=action, text=action.sentence)
            undone = replace(card, undone_by=self.status.undone_by)
            return {seq: undone} if may_see(seat, self.status.to) else {}
        return cards

    def _retelling(self, rulebook: Rulebook, seat: Seat, fact: str) -> list[tuple[Version, Action]]:
        if self.retold is None:
            return []
        told = told_in(rulebook, self.retold.entry, seat, self.retold.credited, only=fact)
        return [(self.retold, told.action)] if told and isinstance(told.action, Action) else []


def _plain_card(version: Version, said: Action | Spoken) -> Card:
    seq, by = version.entry.seq, version.credited
    if isinstance(said, Spoken):
        return Card(seq=seq, by=by, speech=said, text=said.sentence)
    return Card(seq=seq, by=by, action=said, text=said.sentence)


def _amends(seq: int, earlier: Action, amended: Action, *, stands: bool) -> str:
    """Every card draws the roll as it now stands, so a superseded one says what it had made of it."""
    if earlier.verdict == ONLY_THE_GM_SEES:
        return f"Amends #{seq}"
    if stands:
        return f"Amends #{seq}, which was {earlier.verdict}"
    return f"Amended #{seq} from {earlier.verdict} to {amended.verdict}"


def _cards_of_one_roll(tellings: list[tuple[Version, Action]], seat: Seat) -> Iterator[Card]:
    first, standing = tellings[0][0].entry.seq, tellings[-1][1]
    amendments = {
        version.entry.seq: (earlier, amended)
        for (_, earlier), (version, amended) in pairwise(tellings)
        if version.entry.fact(REVEALS) is None and version.entry.fact(CONTINUES) is None
    }
    amended_in = max(amendments, default=0)
    notes = {
        seq: _amends(first, earlier, amended, stands=seq == amended_in)
        for seq, (earlier, amended) in amendments.items()
    }
    for at, (version, _) in enumerate(tellings):
        seq = version.entry.seq
        if seq > first and version.entry.fact(CONTINUES) is not None:
            continue  # the roll's own card tells it
        amendment, void = None, None
        if seq < amended_in:
            text = f"Amended in #{amended_in}: {standing.verdict}"
            amendment = Amendment(seq=amended_in, text=text)
            since = {each for later, _ in tellings[at + 1 :] for each in _notices(later, seat)}
            void = tuple(each for each in _notices(version, seat) if taken_back(each) in since)
        yield Card(
            seq=seq,
            by=version.credited,
            action=standing,
            text=standing.sentence,
            first=first if first < seq else None,
            note=notes.get(seq),
            amended=amendment,
            taken_back=void or None,
        )


def _notices(version: Version, seat: Seat) -> list[str]:
    notices: list[str] = view_facts(version.entry.facts, seat).get(NOTICE.name, [])
    return notices


def _action_in(rulebook: Rulebook, version: Version, seat: Seat) -> Action | None:
    told = told_in(rulebook, version.entry, seat, version.credited)
    return told.action if told and isinstance(told.action, Action) else None


def _what_was_undone(rulebook: Rulebook, versions: tuple[Version, ...], seat: Seat) -> str | None:
    """An entry that reworks a roll tells that roll again, though undoing it leaves the roll be."""
    *earlier, undone = versions
    if revealed := undone.entry.fact(REVEALS):
        return f"It was the revealing of #{revealed}, and not the roll itself."
    action, sentences = _action_in(rulebook, undone, seat), _notices(undone, seat)
    first = next((each.entry.seq for each in earlier if _action_in(rulebook, each, seat)), None)
    if not (action and first):
        sentences = [action.undone().sentence, *sentences] if action else sentences
        return f"It was: {_run_together(sentences)}" if sentences else None
    if undone.entry.fact(CONTINUES):
        lead = f"It was a follow-up to #{first}, and not the roll itself"
    else:
        lead = f"It was a ruling on #{first}, and not the roll itself"
        sentences = [action.verdict, *sentences]
    return f"{lead}: {_run_together(sentences)}" if sentences else f"{lead}."


def _run_together(sentences: list[str]) -> str:
    """A notice may end in a user's own words, which need not have a stop."""
    return " ".join(each if each.endswith((".", "!", "?")) else f"{each}." for each in sentences)


def story_up_to(entry: Entry, find: FindEntry) -> Story:
    """As it stood when the entry was made."""
    return Story(tuple([_version(each, find) for each in _entries_up_to(entry, find)]))


def _entries_up_to(entry: Entry, find: FindEntry) -> list[Entry]:
    entries = [entry]
    while entry.changes and (earlier := _reworked_by(entry, find)):
        entry = earlier
        entries.append(entry)
    return entries[::-1]


def story_now(table: Table, entry: Entry, find: FindEntry) -> Story:
    status = table.find(EntryStatus, status_id(entry.seq))
    if not (status and status.undone_by):
        entry = story_up_to(entry, find).versions[0].entry
        status = table.find(EntryStatus, status_id(entry.seq))
    return _story_of(entry, status, find)


def _story_of(entry: Entry, status: EntryStatus | None, find: FindEntry) -> Story:
    latest = find(status.reworked_in) if status and status.reworked_in else None
    retold = find(status.retold_in) if status and status.retold_in else None
    versions = story_up_to(latest or entry, find).versions
    return Story(versions, status, _version(retold, find) if retold else None)


def _version(entry: Entry, find: FindEntry) -> Version:
    undone = _earlier(entry, entry.fact(UNDOES), find)
    if undone is None:
        return Version(entry, _credited(entry, find))
    undoes = tuple(Version(each, _credited(each, find)) for each in _entries_up_to(undone, find))
    return Version(entry, _credited(entry, find), undoes)


def _credited(entry: Entry, find: FindEntry) -> str:
    return (_earlier(entry, entry.fact(REVEALS), find) or entry).by


def _earlier(entry: Entry, seq: int | None, find: FindEntry) -> Entry | None:
    """An imported log can name any entry, and one that is not earlier would lead in circles."""
    return find(seq) if seq and 0 < seq < entry.seq else None


def _reworked_by(entry: Entry, find: FindEntry) -> Entry | None:
    for seq, before, after in _status_changes(entry):
        if after and after.reworked_in == entry.seq:
            return _earlier(entry, (before and before.reworked_in) or seq, find)
    return None


def _status_changes(entry: Entry) -> Iterator[tuple[int, EntryStatus | None, EntryStatus | None]]:
    for change in entry.changes:
        record = change.after or change.before
        if record and record[EntryStatus.family] == EntryStatus.tag:
            yield record["seq"], _status(change.before), _status(change.after)


def _status(stored: JsonObject | None) -> EntryStatus | None:
    return restore(EntryStatus, stored) if stored else None


class EntryWithCards:
    """All reading of the log is done here at the start, so making a seat's view cannot fail."""

    __slots__ = ("_retold", "_rulebook", "_story", "entry")

    def __init__(self, rulebook: Rulebook, entry: Entry, find: FindEntry) -> None:
        self.entry = entry
        self._rulebook = rulebook
        self._story = story_up_to(entry, find)
        self._retold = tuple(_retold_by(entry, find)) if entry.changes else ()

    def privy_seats(self) -> set[str]:
        """The seats whose view may be their own, because of this entry or of one that it tells of."""
        stories = (self._story, *(story for pair in self._retold for story in pair))
        versions = [version for story in stories for version in story.versions]
        versions += [story.retold for story in stories if story.retold]
        versions += [undone for version in versions for undone in version.undoes]
        return {seat for version in versions for seat in privy_seats(version.entry)}

    def seen_by(self, seat: Seat) -> JsonObject | None:
        """The seat's view, with `card`, and `redrawn`: the cards of earlier entries that it changes.

        It holds shapes, for `encode`.
        """
        view = view_entry(self.entry, seat)
        if view is None:
            return None
        seq = self.entry.seq
        if card := self._story.cards(self._rulebook, seat).get(seq):
            view["card"] = card
        redrawn: dict[int, Card] = {}
        for before, after in self._retold:
            old, new = (story.cards(self._rulebook, seat) for story in (before, after))
            # An entry that stands again may have no card, and gets an empty one in place of the old.
            blank = {at: Card(seq=at, by=was.by) for at, was in old.items() if was.undone_by}
            # Only what differs, since a card sent for no reason would tell of a secret rework.
            changed = ((at, each) for at, each in (blank | new).items() if each != old.get(at))
            redrawn |= {at: each for at, each in changed if at != seq}
        if redrawn:
            view["redrawn"] = [redrawn[at] for at in sorted(redrawn)]
        return view


def _retold_by(entry: Entry, find: FindEntry) -> Iterator[tuple[Story, Story]]:
    """Each story that the entry changes, before and after."""

    @cache
    def find_once(seq: int) -> Entry | None:
        return entry if seq == entry.seq else _earlier(entry, seq, find)

    for seq, before, after in _status_changes(entry):
        if subject := find_once(seq):
            yield _story_of(subject, before, find_once), _story_of(subject, after, find_once)
