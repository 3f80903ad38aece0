"""How entries and records are serialised, in either store."""

from collections import Counter
from collections.abc import Iterable
from typing import Final, NamedTuple, TypeVar

import orjson

from rollwire_rules.engine.entries import Change, Entry, Fact, Tally
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import JsonObject, Shape, restore

S = TypeVar("S", bound=Shape)

# Of both stores and of exports. `rollwire.upgrade` reads the one before.
FORMAT: Final = 2


class StoreUnusable(Refusal):
    """A store that cannot be opened. The message is for the operator, and names the fix."""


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


def encode(entry: Entry) -> EncodedEntry:
    return EncodedEntry(entry, orjson.dumps(entry))


def decode(body: bytes) -> Entry:
    stored = orjson.loads(body)
    stored["facts"] = tuple(_build(Fact, fact) for fact in stored["facts"])
    stored["changes"] = tuple(_build(Change, change) for change in stored["changes"])
    stored["tallies"] = tuple(_build(Tally, tally) for tally in stored["tallies"])
    return _build(Entry, stored)


def _build(shape: type[S], stored: JsonObject) -> S:
    """Quicker than `restore`, which matters when a whole log is read."""
    try:
        return shape(**stored)
    except TypeError:
        # `restore` names the field that is wrong.
        return restore(shape, stored)


def records_after(entries: Iterable[EncodedEntry]) -> dict[str, bytes]:
    """The last state of each record that the entries change; empty for one that is gone."""
    last = {change.id: change.after for entry, _ in entries for change in entry.changes}
    return {key: orjson.dumps(record) if record else b"" for key, record in last.items()}


def tallies_of(entries: Iterable[EncodedEntry]) -> Counter[str]:
    return Counter(tally.key for entry, _ in entries for tally in entry.tallies)
