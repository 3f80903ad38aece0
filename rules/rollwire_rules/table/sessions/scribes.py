"""A scribe follows one subject through a session, and writes its lines of the recap."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from typing import ClassVar, NamedTuple

from rollwire_rules.engine.cards import Action, Tone
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.references import with_new_names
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


class Deed(NamedTuple):
    """A roll, which is put into words once its ability's last name is known."""

    seq: int
    action: Action
    details: tuple[str | None, ...]
    note: str | None = None

    def line(self, names: Names) -> RecapLine:
        """Who did what, what they attempted, and how it came out."""
        action = self._renamed(names)
        attempt = action.attempt and f"“{action.attempt}”"
        return RecapLine(
            seq=self.seq,
            text=action.deed,
            detail=" · ".join(filter(None, (attempt, action.means, *self.details))) or None,
            verdict=action.further_verdict,
            tone=action.tone,
            character=action.character,
            note=self.note,
        )

    def _renamed(self, names: Names) -> Action:
        action, headline = self.action, self.action.headline
        if not action.what:
            return action
        what = names.ability_in_the_end(action.ability, action.what)
        if headline and not action.against:
            who, said, rest = headline.partition(action.who)
            headline = who + said + with_new_names(rest, {action.what: what})
        return replace(action, what=what, headline=headline)


class Draft(NamedTuple):
    """A line that was written before the session's end, so a name in it may yet change."""

    line: RecapLine | Deed
    # As `Names.in_the_end` takes it.
    about: tuple[str, ...] | None

    def final(self, names: Names) -> RecapLine:
        line = self.line.line(names) if isinstance(self.line, Deed) else self.line
        return replace(line, text=names.in_the_end(line.text, line.seq, self.about))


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
    def note(self, moment: Moment) -> Iterable[RecapLine | Deed]: ...

    def read(self, moment: Moment) -> None:
        self._drafts += (Draft(line, moment.named) for line in self.note(moment))

    def lines(self) -> Iterable[RecapLine]:
        return (draft.final(self.names) for draft in self._drafts)


# A game that has since been turned off still tells of the sessions in which it was played.
scribes: Hook[type[Scribe]] = Hook(even_if_off=True)
