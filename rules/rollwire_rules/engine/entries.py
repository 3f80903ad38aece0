"""Entries: the stored facts of what happened, which are never worked out again."""

from collections.abc import Iterator
from typing import Protocol, TypeVar, cast

from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import Audience
from rollwire_rules.shapes import Json, JsonObject, Shape, plain

T = TypeVar("T")


class Fact(Shape):
    """A seat is sent the first fact under each key that it may see, and every such notice."""

    key: str
    # In an entry that has just been decided it can still be a shape, since most are only encoded.
    value: Json
    to: Audience

    @property
    def json(self) -> Json:
        return plain(self.value) if isinstance(self.value, Shape) else self.value

    def read(self, key: FactKey[T]) -> T:
        return cast("T", self.value) if isinstance(self.value, Shape) else key.restore(self.value)


class Change(Shape):
    id: str
    before: JsonObject | None = None
    after: JsonObject | None = None
    before_to: Audience | None = None
    after_to: Audience | None = None


class Tally(Shape):
    """Adds 1 to a counter of the statistics."""

    name: str
    to: Audience

    @property
    def key(self) -> str:
        return f"{self.to}|{self.name}"


class Entry(Shape):
    seq: int
    type: str
    at: str
    # Random, so that two histories of the same length can be told apart.
    mark: str
    seat: str
    by: str
    command_id: str
    # How many entries have drawn public dice, this one included.
    public_rolls: int
    facts: tuple[Fact, ...] = ()
    changes: tuple[Change, ...] = ()
    tallies: tuple[Tally, ...] = ()
    changes_sight: bool = False
    final: bool = False

    def fact(self, key: FactKey[T]) -> T | None:
        """The fullest version of a fact, or None. For rules only: this is not filtered."""
        for fact in self.facts:
            if fact.key == key.name:
                return fact.read(key)
        return None

    def without_facts(self) -> "Entry":
        # Several times as quick as `replace`, and this is on every roll's path.
        fields: JsonObject = vars(self) | {"facts": ()}
        return Entry(**fields)

    def required_fact(self, key: FactKey[T]) -> T:
        """For a fact that the entry's command always shows."""
        value = self.fact(key)
        if value is None:
            raise LookupError(f"Entry {self.seq} has no {key.name}.")
        return value


class Log(Protocol):
    """The table's earlier entries, those that are decided but not yet stored included."""

    def entry(self, seq: int) -> Entry | None: ...

    def newest_first(self) -> Iterator[Entry]: ...
