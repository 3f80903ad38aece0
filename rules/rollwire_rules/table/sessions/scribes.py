"""A scribe follows one subject through a session, and writes its lines of the recap."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import StrEnum
from typing import ClassVar

from rollwire_rules.engine.cards import Tone
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.sessions.moments import Moment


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


class Scribe(ABC):
    topic: ClassVar[Topic]

    def __init__(self, tx: Transaction, names: dict[str, str]) -> None:
        """`tx` reads the session's excerpt. `names` has the characters that the reader knows of."""
        self.tx = tx
        self.names = names

    @abstractmethod
    def read(self, moment: Moment) -> None:
        """Called for each entry that stands, oldest first."""

    @abstractmethod
    def lines(self) -> Iterable[RecapLine]:
        """Called once, at the end, when `names` is complete."""


class Noter(Scribe):
    """For a subject whose lines each come from a single entry."""

    def __init__(self, tx: Transaction, names: dict[str, str]) -> None:
        super().__init__(tx, names)
        self._lines: list[RecapLine] = []

    @abstractmethod
    def note(self, moment: Moment) -> Iterable[RecapLine]: ...

    def read(self, moment: Moment) -> None:
        self._lines += self.note(moment)

    def lines(self) -> Iterable[RecapLine]:
        return self._lines


# A game that has since been turned off still tells of the sessions in which it was played.
scribes: Hook[type[Scribe]] = Hook(even_if_off=True)
