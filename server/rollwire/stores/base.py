"""What every store does. Any call can raise `StoreAway`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Final, NamedTuple

from rollwire.stores.format import Encoded
from rollwire_rules.engine.entries import Entry
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json, JsonObject

PAGE: Final = 250
# In a table's id, this marks a draft: a table that is being written and is not yet listed.
DRAFT: Final = "~"


class StoreAway(Refusal):
    """A write that ends in this may still land. Its cause is for the log, not for clients."""

    def __init__(self) -> None:
        super().__init__(
            "The server cannot use its store just now. Send the same command again shortly.",
            Code.UNAVAILABLE,
        )


class Tip(NamedTuple):
    """The newest entry of a log."""

    seq: int
    mark: str


EMPTY: Final = Tip(0, "")


@dataclass(frozen=True)
class Saved:
    """A table as it stood at one moment."""

    tip: Tip
    records: list[JsonObject]
    tallies: dict[str, int]


@dataclass(frozen=True)
class Behind:
    """The tip has moved. This is a page of the log from the expected tip's number, inclusive."""

    entries: list[Entry]


@dataclass(frozen=True)
class Repeated:
    """The entry numbers of the commands that were stored before, by `command_key`."""

    seqs: dict[str, int]


class Bell(StrEnum):
    """What another process has changed. A bell can be lost, so it only hastens a look at the store."""

    LOG = "log"
    PRESENCE = "presence"
    CREDENTIALS = "credentials"


class Store(ABC):
    # The server as a whole

    @abstractmethod
    def ping(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def host_key(self, offered: str) -> str:
        """The first key that was ever offered."""

    @abstractmethod
    def tables(self) -> list[str]: ...

    # The log, and the records that follow from it

    @abstractmethod
    def tips(self, tables: Sequence[str]) -> list[Tip]:
        """`EMPTY` for a table that is not there."""

    @abstractmethod
    def load(self, table: str) -> Saved | None: ...

    @abstractmethod
    def record(self, table: str, record_id: str) -> JsonObject | None: ...

    @abstractmethod
    def entries(self, table: str, first: int, last: int) -> list[Entry]:
        """Oldest first, with both ends included."""

    @abstractmethod
    def append(
        self, table: str, tip: Tip, entries: Sequence[Encoded], keys: Sequence[str] = ()
    ) -> Behind | Repeated | None:
        """Stores all of the entries or none, if the log ends at `tip` and none of `keys` is known.

        With no entries it only checks. Appending to `EMPTY` starts a table.
        """

    @abstractmethod
    def publish(self, draft: str, table: str, *, replace: bool) -> bool:
        """Gives a draft its real id, in one step. False if that is taken and not to be replaced."""

    @abstractmethod
    def delete(self, table: str) -> None: ...

    def stream(self, table: str, after: int = 0, *, page: int = PAGE) -> Iterator[Entry]:
        """The log as it stands now, a page in memory at a time. `page` can shorten the first."""
        (tip,) = self.tips([table])
        while after < tip.seq:
            last = min(after + min(page, PAGE), tip.seq)
            yield from self.entries(table, after + 1, last)
            after, page = last, page * 2

    def stream_back(
        self, table: str, before: int, after: int = 0, *, page: int = PAGE
    ) -> Iterator[Entry]:
        while before > after + 1:
            first = max(before - min(page, PAGE), after + 1)
            yield from reversed(self.entries(table, first, before - 1))
            before, page = first, page * 2

    # Lasting values beside the log, which go when their table does

    @abstractmethod
    def put(self, table: str, shelf: str, values: Mapping[str, Json]) -> None:
        """In one step. None removes a key."""

    @abstractmethod
    def get(self, table: str, shelf: str, key: str) -> Json: ...

    @abstractmethod
    def values(self, table: str, shelf: str) -> JsonObject: ...

    # Passing values, which every worker sees and a restart may forget

    @abstractmethod
    def lease(self, table: str, shelf: str, key: str, value: Json, seconds: float) -> None:
        """Keeps a value for so long. No time at all removes it."""

    @abstractmethod
    def leases(self, table: str, shelf: str) -> JsonObject: ...

    @abstractmethod
    def count(self, key: str, seconds: float, add: int = 1) -> int:
        """A counter that is forgotten so long after it was first raised."""

    @abstractmethod
    def claim(self, table: str, key: str, value: str, seconds: float) -> str:
        """Holds the key for so long, unless it is held already. Gives the value that holds it."""

    @abstractmethod
    def hold(self, table: str, key: str, value: str, seconds: float) -> None:
        """As `claim`, whoever held it before."""

    # Other processes

    @abstractmethod
    def ring(self, table: str, bell: Bell) -> None:
        """Appending, publishing and deleting ring `Bell.LOG` by themselves."""

    @abstractmethod
    def listen(self, hear: Callable[[str, Bell], None]) -> None:
        """Passes on the bells of other processes for as long as there can be any."""
