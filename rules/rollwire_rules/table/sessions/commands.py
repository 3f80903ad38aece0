"""Starting and ending a session, and what the GM adds to its recap."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Name, Paragraph
from rollwire_rules.table.sessions.records import (
    Foreword,
    GameSession,
    SessionNumber,
    SessionsKept,
    Star,
    numbered,
)
from rollwire_rules.table.sessions.routine import steps_of
from rollwire_rules.table.undo import Seq, standing_entry

Title = Annotated[Name | None, Field(hint="Everyone sees this")]


def _latest(tx: Transaction) -> GameSession | None:
    return next(reversed(tx.all(GameSession)), None)


def _announce(tx: Transaction, session: GameSession, news: str) -> None:
    """Its number is unknown until any sessions before it have been found."""
    is_numbered = tx.find(SessionsKept, SessionsKept.tag)
    subject = f"Session {len(tx.all(GameSession))}" if is_numbered else "The session"
    title = f", “{session.title}”," if session.title else ""
    tx.say(f"{subject}{title} {news}.", EVERYONE)


class StartSession(Command, tag="session.start"):
    """Starts a game session, and posts the lines of `session.routine`.

    With `since`, it takes in the play from that entry on, and a session that was left open ends there.
    """

    title: Title = None
    since: Annotated[Seq | None, Field(widget="none")] = None

    def run(self, tx: Transaction) -> None:
        first = self.since or tx.seq
        if first > tx.seq:
            raise Refusal(f"There is no entry {first}.", Code.NOT_FOUND, field="since")
        if latest := _latest(tx):
            if latest.last is None and self.since is None:
                raise Refusal("A session is going on. End it first.", Code.CONFLICT)
            if first <= (latest.last or latest.first):
                message = f"Entry {first} is not after the last session."
                raise Refusal(message, Code.CONFLICT, field="since")
            tx.put(replace(latest, last=latest.last or first - 1, is_followed=True))
        session = GameSession(id=GameSession.id_for(first), title=self.title, first=first)
        _announce(tx, tx.put(session), "begins")
        for step in steps_of(tx):
            tx.say(step.sentence, EVERYONE)


class EndSession(Command, tag="session.end"):
    """Ends the session. The server then reveals the dice's seed, and backs the table up."""

    title: Title = None

    def run(self, tx: Transaction) -> None:
        session = _latest(tx)
        if session is None or session.last:
            raise Refusal("No session is going on.", Code.CONFLICT)
        ended = replace(session, last=tx.seq, title=self.title or session.title)
        _announce(tx, tx.put(ended), "ends")


class WriteRecap(Command, tag="recap.write"):
    """Sets a session's title, and the paragraph that opens its recap for every reader.

    It sets both, so one that is left out is removed.
    """

    session: SessionNumber
    title: Title = None
    paragraph: Paragraph = ""

    def run(self, tx: Transaction) -> None:
        session = numbered(tx.all(GameSession), self.session)
        tx.put(replace(session, title=self.title))
        foreword = Foreword(id=Foreword.id_for(session), session=session.id, text=self.paragraph)
        tx.write(foreword.id, foreword if foreword.text else None)
        # Nobody else is sent the paragraph, so an open recap would not know to fetch it.
        tx.say(f"The recap of session {self.session} has been revised.", EVERYONE)


class StarEntry(Command, tag="recap.star"):
    """Puts an entry among its session's highlights, with a `note`, for those who may see it."""

    seq: Seq
    starred: bool = True
    note: Annotated[Paragraph, Field(hint="Read by everyone who can see the entry")] = ""

    def run(self, tx: Transaction) -> None:
        star = Star(id=f"{Star.tag}-{self.seq}", seq=self.seq, note=self.note)
        if not self.starred:
            tx.remove(star)
            return
        standing_entry(tx, self.seq)
        is_in_one = any(session.holds(self.seq) for session in tx.all(GameSession))
        if tx.find(SessionsKept, SessionsKept.tag) and not is_in_one:
            raise Refusal(f"Entry {self.seq} is in no session, so no recap has it.", field="seq")
        tx.put(star)
