"""How entries and records are serialised, in either store."""

from collections.abc import Iterable
from typing import Final, NamedTuple

import orjson

from rollwire_rules import shapes
from rollwire_rules.checkpoints import checkpoint
from rollwire_rules.engine.entries import Change, Entry, Fact, Tally
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json, JsonObject, UnknownStoredData
from rollwire_rules.shapes.store import restore_as_is

# Of both stores and of exports. `rollwire.upgrade` reads the one before.
FORMAT: Final = 2


class StoreUnusable(Refusal):
    """A store that cannot be opened. The message is for the operator, and names the fix."""


class DamagedData(Refusal):
    """Stored bytes that are not what was written. Sending the command again will not help."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"The stored data is damaged: {what} cannot be read. "
            "The host can restore a backup, on the host page.",
            Code.CONFLICT,
        )


# What makes one table unreadable, and leaves the others alone.
UNREADABLE: Final = (DamagedData, UnknownStoredData, StoreUnusable)


class EncodedEntry(NamedTuple):
    entry: Entry
    body: bytes


def check_format(stored: int) -> None:
    if stored > FORMAT:
        raise StoreUnusable(
            f"This data was written by a newer Rollwire (format {stored}; this one reads "
            f"format {FORMAT}). Upgrade Rollwire. Nothing was changed."
        )


def not_upgraded(table: str, cause: Refusal) -> StoreUnusable:
    return StoreUnusable(
        f"Table {table}: {cause.message} Nothing was changed, so the Rollwire that wrote this "
        "data can still use it."
    )


def command_key(seat: str, command_id: str) -> str:
    return f"{seat} {command_id}"


def trimmed(encoded: bytes) -> bytes:
    """A copy to keep. orjson leaves its result in a buffer of several kilobytes."""
    return bytes(memoryview(encoded))


def encode(entry: Entry) -> EncodedEntry:
    return EncodedEntry(entry, trimmed(shapes.encode(entry)))


def parse(body: bytes, what: str) -> Json:
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError:
        raise DamagedData(what) from None


def parse_record(body: bytes) -> JsonObject:
    record: JsonObject = parse(body, "part of the table as it stands")
    return record


def parse_value(body: bytes) -> Json:
    return parse(body, "one of the table's links or keys")


def decode(body: bytes, seq: int) -> EncodedEntry:
    checkpoint.reached()
    stored = parse(body, f"entry {seq} of the log")
    stored["facts"] = tuple(restore_as_is(Fact, fact) for fact in stored["facts"])
    stored["changes"] = tuple(restore_as_is(Change, change) for change in stored["changes"])
    stored["tallies"] = tuple(restore_as_is(Tally, tally) for tally in stored["tallies"])
    return EncodedEntry(restore_as_is(Entry, stored), body)


def records_after(entries: Iterable[EncodedEntry]) -> dict[str, bytes]:
    """The last state of each record that the entries change; empty for one that is gone."""
    last = {change.id: change.after for entry, _ in entries for change in entry.changes}
    return {key: orjson.dumps(record) if record else b"" for key, record in last.items()}


def count_tallies(entries: Iterable[EncodedEntry]) -> dict[str, int]:
    """A `Counter` takes several times as long to make, and this is on every roll's path."""
    counts: dict[str, int] = {}
    for entry, _ in entries:
        for tally in entry.tallies:
            key = tally.key
            counts[key] = counts.get(key, 0) + 1
    return counts
