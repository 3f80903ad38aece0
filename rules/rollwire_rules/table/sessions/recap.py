"""The recap: one pass over a session's entries, for one reader. It is never stored."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rollwire_rules.engine.entries import Entry, Log
from rollwire_rules.engine.records import SERVER, Seat, TableInfo, made_in
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape, restore
from rollwire_rules.table.characters import Character, party
from rollwire_rules.table.clock import Clock
from rollwire_rules.table.queue import QueueItem
from rollwire_rules.table.sessions.excerpt import Excerpt
from rollwire_rules.table.sessions.moments import Moment, is_undone, moment_of
from rollwire_rules.table.sessions.names import Names, Rename
from rollwire_rules.table.sessions.records import Foreword
from rollwire_rules.table.sessions.scribes import RecapLine, Scribe, Topic, scribes
from rollwire_rules.words import DAY, HOUR, MINUTE, folded, span

MOST_LINES = 100


class Attendee(Shape):
    name: str
    is_gm: bool
    # The names of their characters, by id.
    characters: dict[str, str]


class RecapPart(Shape):
    topic: Topic
    title: str
    lines: tuple[RecapLine, ...]
    # How many further lines there was no room for.
    more: int


class Recap(Shape):
    table: str
    number: int
    title: str | None = None
    paragraph: str | None = None
    is_going_on: bool
    # The real times of the first and last entries that the reader may see.
    began: str | None = None
    ended: str | None = None
    present: tuple[Attendee, ...]
    game_time: str | None = None
    rolls: int
    parts: tuple[RecapPart, ...]


class _Outline:
    """What every recap says, whatever the games: who was there, and for how long."""

    def __init__(self, tx: Transaction) -> None:
        self.tx = tx
        self.names = Names({each.id: each.name for each in tx.all(Character)})
        self.began: str | None = None
        self.ended: str | None = None
        self.game_seconds = 0
        self.rolls = 0
        # By seat: its name, and the characters that it rolled for.
        self._seats: dict[str, tuple[str, list[str]]] = {}
        self._renamed_seats: dict[str, str] = {}
        self._joined: dict[str, str] = {}
        self._changed: set[str] = set()

    def read(self, entry: Entry, moment: Moment) -> None:
        for old, new in moment.changed(Character):
            for character in filter(None, (old, new)):
                self.names.learn(moment.seq, character.id, character.name)
        # Time heals and wears off for heroes who were left at home, too.
        if not any(moment.changed(Clock)):
            self._changed.update(moment.sheets_changed())
        for before, after in moment.changed(Clock):
            self.game_seconds += (after.now if after else 0) - (before.now if before else 0)
        self._renamed_seats |= {new.id: new.name for _, new in moment.changed(Seat) if new}
        self._joined |= {new.id: new.name for old, new in moment.changed(Seat) if new and not old}
        if not moment.is_told or entry.seat == SERVER.id:
            return
        self.began, self.ended = self.began or entry.at, entry.at
        _, played = self._seats.setdefault(entry.seat, (entry.by, []))
        if action := moment.action:
            if not moment.is_a_reading:
                self.rolls += 1
            if asker := self._asker(entry):
                _, played = self._seats.setdefault(asker.id, (asker.name, []))
            if action.character:
                self.names.learn(moment.seq, action.character, action.who)
                played.append(action.character)

    def _asker(self, entry: Entry) -> Seat | None:
        """A roll that waited in the queue is its player's, though the GM set it off."""
        for change in entry.changes:
            if change.before and not change.after and change.id.startswith(f"{QueueItem.tag}-"):
                item = restore(QueueItem, change.before)
                if item.asker:
                    return self.tx.find(Seat, item.asker)
        return None

    def present(self, last: int) -> list[Attendee]:
        heroes = [hero for hero in party(self.tx) if made_in(hero.id) <= last]
        # The GM sets off many of a hero's rolls, such as those of a scene.
        rolled = {each for _, played in self._seats.values() for each in played}
        seats = dict(self._seats)
        # All that a newcomer with a hero has done may have gone through the GM's queue.
        for hero in heroes:
            if hero.owner in self._joined:
                seats.setdefault(hero.owner, (self._joined[hero.owner], []))
        present: list[Attendee] = []
        # By name, the places in that list of seats that have been removed.
        vacated: dict[str, int] = {}
        for seat_id, (name, played) in seats.items():
            seat = self.tx.find(Seat, seat_id)
            is_gm = bool(seat and seat.is_gm)
            owned = {hero.id: self.names[hero.id] for hero in heroes if hero.owner == seat_id}
            took_part = {each: self.names[each] for each in played}
            took_part |= {each: owned[each] for each in owned if each in rolled | self._changed}
            attendee = Attendee(
                name=self._renamed_seats.get(seat_id, name),
                is_gm=is_gm,
                characters={} if is_gm else took_part or owned,
            )
            # Whoever takes a seat under a removed one's name is that person, come back.
            place = vacated.pop(folded(attendee.name), len(present))
            if place < len(present):
                characters = present.pop(place).characters | attendee.characters
                attendee = replace(attendee, characters=characters)
            present.insert(place, attendee)
            if seat is None or seat.revoked:
                vacated[folded(attendee.name)] = place
        return present


def recap_of(excerpt: Excerpt, reader: Seat, entries: Iterable[Entry], log: Log) -> Recap:
    """`entries` are the session's. `log` is asked only for those that amend or reveal them."""
    table, session = excerpt.table, excerpt.session
    tx = Transaction(table, reader, log)
    outline = _Outline(tx)
    writers = [kind(tx, outline.names) for kind in tx.handlers(scribes)]
    for entry in entries:
        moment = moment_of(excerpt, entry, reader, log.entry)
        for rename in _renames(moment or Moment(entry, reader, None, is_retold=False), writers):
            outline.names.follow(entry.seq, rename, is_undone=is_undone(excerpt, entry))
        if moment:
            outline.read(entry, moment)
            for scribe in writers:
                scribe.read(moment)
    outline.names.settle(excerpt.last)
    foreword = table.find(Foreword, Foreword.id_for(session))
    return Recap(
        table=tx.one(TableInfo).name,
        number=excerpt.number,
        title=session.title,
        paragraph=foreword.text if foreword else None,
        is_going_on=session.last is None,
        began=outline.began,
        ended=outline.ended,
        present=tuple(outline.present(excerpt.last)),
        game_time=_roughly(outline.game_seconds) if outline.game_seconds > 0 else None,
        rolls=outline.rolls,
        parts=tuple(_parts(writers)),
    )


def _renames(moment: Moment, writers: list[Scribe]) -> Iterator[Rename]:
    for old, new in moment.changed(Character):
        if old and new and old.name != new.name:
            yield Rename(new.id, old.name, new.name)
    for scribe in writers:
        yield from scribe.renames(moment)


def _roughly(seconds: int) -> str:
    """In its two largest units."""
    unit = HOUR if seconds >= DAY else MINUTE if seconds >= HOUR else 1
    return span(seconds - seconds % unit)


def _parts(writers: list[Scribe]) -> Iterator[RecapPart]:
    for topic in Topic:
        written = (line for each in writers if each.topic is topic for line in each.lines())
        if topic is Topic.GROWTH:
            lines = _by_character(list(written))
        else:
            lines = sorted(written, key=lambda line: line.seq)
        if lines:
            shown = tuple(lines[:MOST_LINES])
            yield RecapPart(
                topic=topic, title=topic.label, lines=shown, more=len(lines[MOST_LINES:])
            )


def _by_character(lines: list[RecapLine]) -> list[RecapLine]:
    """A hero's own lines keep the order of their scribes, so that the levels come first."""
    in_time = sorted(lines, key=lambda line: line.seq)
    characters = list(dict.fromkeys(line.character for line in in_time))
    return sorted(lines, key=lambda line: characters.index(line.character))
