"""A scribe follows one subject through a session, and writes its lines of the recap."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from typing import ClassVar, NamedTuple

from rollwire_rules.engine.cards import Tone
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.sessions.moments import Moment
from rollwire_rules.table.sessions.names import Names, Rename


class Topic(StrEnum):
    """The parts of a recap, in their order."""

    HIGHLIGHTS = "highlights"
    ALOUD = "aloud"
    FIGHTS = "fights"
    ROLLS = "rolls"
    UNEXPECTED = "unexpected"
    AWARDS = "awards"
    LOOT = "loot"
    GROWTH = "growth"

    @property
    def label(self) -> str:
        longer = {
            "aloud": "Said aloud",
            "rolls": "Notable rolls",
            "unexpected": "Unexpected results",
        }
        return longer.get(self, self.value.title())


class RecapLine(Shape):
    """Its words are plain text, and never markup."""

    seq: int
    text: str
    detail: str | None = None
    # How it came out, in a few words.
    verdict: str | None = None
    tone: Tone | None = None
    # Whose face goes beside it.
    character: str | None = None
    # The GM's words on a starred entry.
    note: str | None = None


class Draft(NamedTuple):
    """A line that was written before the session's end, so a name in it may yet change."""

    line: RecapLine
    # As `Names.in_the_end` takes it.
    about: tuple[str, ...] | None

    def final(self, names: Names) -> RecapLine:
        return replace(self.line, text=names.in_the_end(self.line.text, self.line.seq, self.about))


class Scribe(ABC):
    topic: ClassVar[Topic]

    def __init__(self, tx: Transaction, names: Names) -> None:
        """`tx` reads the session's excerpt."""
        self.tx = tx
        self.names = names

    def renames(self, moment: Moment) -> Iterable[Rename]:
        """Those that only this subject's records show. Called for undone entries and undos too."""
        return ()

    @abstractmethod
    def read(self, moment: Moment) -> None:
        """Called for each entry that stands, oldest first."""

    @abstractmethod
    def lines(self) -> Iterable[RecapLine]:
        """Called once, at the end, when `names` is complete."""


class Noter(Scribe):
    """For a subject whose lines each come from a single entry."""

    def __init__(self, tx: Transaction, names: Names) -> None:
        super().__init__(tx, names)
        self._drafts: list[Draft] = []

    @abstractmethod
    def note(self, moment: Moment) -> Iterable[RecapLine]: ...

    def read(self, moment: Moment) -> None:
        self._drafts += (Draft(line, moment.named) for line in self.note(moment))

    def lines(self) -> Iterable[RecapLine]:
        return (draft.final(self.names) for draft in self._drafts)


# A game that has since been turned off still tells of the sessions in which it was played.
scribes: Hook[type[Scribe]] = Hook(even_if_off=True)
