"""A session is a stretch of the log. Its number is its place among the others."""

from collections.abc import Sequence
from typing import Annotated

from rollwire_rules.engine.records import PublicRecord, Record
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field

SessionNumber = Annotated[int, Field(min=1)]


class GameSession(PublicRecord, tag="session"):
    title: str | None = None
    # Its first and last entries. It has no last while it goes on.
    first: int
    last: int | None = None
    # Set by the next session's start, so that this one's end cannot be undone from under it.
    is_followed: Annotated[bool, Field(secret=True)] = False

    @classmethod
    def id_for(cls, first: int) -> str:
        return f"{cls.tag}-{first:07x}"

    def holds(self, seq: int) -> bool:
        return self.first <= seq <= (self.last or seq)


class SessionsKept(PublicRecord, tag="sessions_kept"):
    """A table that lacks this is older than sessions, and its log has yet to be read for gaps."""


class Foreword(Record, tag="foreword"):
    """The GM's paragraph. Others read it in the recap, so that it does not swell their snapshots."""

    session: str
    text: str

    @classmethod
    def id_for(cls, session: GameSession) -> str:
        return f"{cls.tag}-{session.first:07x}"

    def needs(self) -> tuple[str | None, ...]:
        return (self.session,)


class Star(Record, tag="star"):
    """The recap shows it to those who may see its entry."""

    seq: int
    note: str = ""


def numbered(sessions: Sequence[GameSession], number: int) -> GameSession:
    if not sessions:
        raise Refusal("This table has had no session yet.", Code.NOT_FOUND, field="session")
    if not 0 < number <= len(sessions):
        message = f"There is no session {number}. The latest is {len(sessions)}."
        raise Refusal(message, Code.NOT_FOUND, field="session")
    return sessions[number - 1]
