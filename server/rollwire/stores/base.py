"""The interface of a store. Any call can raise `StoreUnavailable`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Final, NamedTuple

from rollwire.stores.format import EncodedEntry
from rollwire_rules.engine.entries import Entry
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json, JsonObject

PAGE: Final = 250
PAGE_BYTES: Final = 128 * 1024
# In a table's id, this marks a draft: a table that is being written and is not yet listed.
DRAFT: Final = "~"


class StoreUnavailable(Refusal):
    """A write that raises this may still be stored. The cause is logged, and not sent to clients."""

    def __init__(self) -> None:
        super().__init__(
            "The server cannot use its store just now. Send the same command again shortly.",
            Code.UNAVAILABLE,
        )


class LogHead(NamedTuple):
    """The newest entry of a log."""

    seq: int
    mark: str


EMPTY: Final = LogHead(0, "")


@dataclass(frozen=True)
class StoredTable:
    """A table as it stood at one moment."""

    head: LogHead
    records: list[JsonObject]
    tallies: dict[str, int]


@dataclass(frozen=True)
class HeadMoved:
    """Another writer has appended. `entries` is a page of the log, from the expected head on."""

    entries: list[Entry]


@dataclass(frozen=True)
class Duplicates:
    """The entry numbers of the commands that were stored before, by `command_key`."""

    seqs: dict[str, int]


class ChangeSignal(StrEnum):
    """What another process has changed. A signal can be lost, so workers also poll the store."""

    LOG = "log"
    PRESENCE = "presence"
    CREDENTIALS = "credentials"


class Store(ABC):
    # The server as a whole

    @property
    @abstractmethod
    def run_id(self) -> str:
        """It changes whenever the data is opened anew, and so might be an older copy of itself."""

    @abstractmethod
    def ping(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def host_key(self, offered: str) -> str:
        """The stored key. If there is none yet, `offered` is stored."""

    @abstractmethod
    def tables(self) -> list[str]: ...

    # The log, and the records that follow from it

    @abstractmethod
    def heads(self, tables: Sequence[str]) -> list[LogHead]:
        """`EMPTY` for a table that is not there."""

    @abstractmethod
    def format_of(self, table: str) -> int:
        """`FORMAT`, unless the store was opened read-only or the table is a backup."""

    @abstractmethod
    def load(self, table: str) -> StoredTable | None: ...

    @abstractmethod
    def record(self, table: str, record_id: str) -> JsonObject | None: ...

    @abstractmethod
    def page(self, table: str, first: int, last: int, *, backwards: bool) -> list[EncodedEntry]:
        """The entries from one end of that range, up to the one that reaches `PAGE_BYTES`."""

    @abstractmethod
    def append(
        self, table: str, head: LogHead, entries: Sequence[EncodedEntry], keys: Sequence[str] = ()
    ) -> HeadMoved | Duplicates | None:
        """Stores all of the entries or none, if the log ends at `head` and none of `keys` is known.

        With no entries it only checks. Appending to `EMPTY` starts a table.
        """

    @abstractmethod
    def publish(self, draft: str, table: str, *, replace: bool) -> bool:
        """Gives a draft its real id, in one step. False if that is taken and not to be replaced."""

    @abstractmethod
    def delete(self, table: str) -> None: ...

    def read(
        self, table: str, first: int, last: int, *, backwards: bool = False, page: int = PAGE
    ) -> Iterator[EncodedEntry]:
        """Both ends are included. It reads pages that start at `page` entries and grow."""
        while first <= last:
            page = min(page, PAGE)
            low = max(last - page + 1, first) if backwards else first
            high = min(low + page - 1, last)
            found = self.page(table, low, high, backwards=backwards)
            if not found:
                return
            yield from found
            reached = found[-1].entry.seq
            first, last = (first, reached - 1) if backwards else (reached + 1, last)
            page *= 2

    def entries(self, table: str, first: int, last: int) -> list[Entry]:
        return [entry for entry, _ in self.read(table, first, last)]

    def stream(self, table: str, after: int = 0, *, page: int = PAGE) -> Iterator[Entry]:
        """The log as it stands now."""
        (head,) = self.heads([table])
        return (entry for entry, _ in self.read(table, after + 1, head.seq, page=page))

    def stream_back(
        self, table: str, before: int, after: int = 0, *, page: int = PAGE
    ) -> Iterator[Entry]:
        found = self.read(table, after + 1, before - 1, backwards=True, page=page)
        return (entry for entry, _ in found)

    # Values kept beside the log, in named groups (shelves), and deleted with their table

    @abstractmethod
    def put(self, table: str, shelf: str, values: Mapping[str, Json]) -> None:
        """In one step. None removes a key."""

    @abstractmethod
    def get(self, table: str, shelf: str, key: str) -> Json: ...

    @abstractmethod
    def values(self, table: str, shelf: str) -> JsonObject: ...

    # Values that expire. Every worker sees them, and a restart may lose them

    @abstractmethod
    def lease(self, table: str, shelf: str, key: str, value: Json, seconds: float) -> None:
        """Keeps a value for `seconds`. With 0, removes it."""

    @abstractmethod
    def leases(self, table: str, shelf: str) -> JsonObject: ...

    @abstractmethod
    def count(self, key: str, seconds: float, add: int = 1) -> int:
        """Adds to a counter and returns it. It resets `seconds` after its first increase."""

    @abstractmethod
    def claim(self, table: str, key: str, value: str, seconds: float) -> str:
        """Sets the key for `seconds`, unless it is set already. Returns the value that it has."""

    @abstractmethod
    def hold(self, table: str, key: str, value: str, seconds: float) -> None:
        """Sets the key for `seconds`, overwriting any claim."""

    # Other processes

    @abstractmethod
    def notify(self, table: str, signal: ChangeSignal) -> None:
        """Appending, publishing and deleting send `ChangeSignal.LOG` by themselves."""

    @abstractmethod
    def listen(self, on_signal: Callable[[str, ChangeSignal], None]) -> None:
        """Calls back with other processes' signals. Blocks for ever, if the store is shared."""
