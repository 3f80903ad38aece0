"""How entries and records are serialised, in either store."""

from collections import Counter
from collections.abc import Iterable
from typing import Final, NamedTuple

import orjson

from rollwire_rules.engine.entries import Change, Entry, Fact, Tally
from rollwire_rules.refusal import Refusal

FORMAT: Final = 1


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


def command_key(seat: str, command_id: str) -> str:
    return f"{seat} {command_id}"


def encode(entry: Entry) -> EncodedEntry:
    return EncodedEntry(entry, orjson.dumps(entry))


def decode(body: bytes) -> Entry:
    stored = orjson.loads(body)
    stored["facts"] = tuple(Fact(**fact) for fact in stored["facts"])
    stored["changes"] = tuple(Change(**change) for change in stored["changes"])
    stored["tallies"] = tuple(Tally(**tally) for tally in stored["tallies"])
    return Entry(**stored)


def records_after(entries: Iterable[EncodedEntry]) -> dict[str, bytes]:
    """The last state of each record that the entries change; empty for one that is gone."""
    last = {change.id: change.after for entry, _ in entries for change in entry.changes}
    return {key: orjson.dumps(record) if record else b"" for key, record in last.items()}


def tallies_of(entries: Iterable[EncodedEntry]) -> Counter[str]:
    return Counter(tally.key for entry, _ in entries for tally in entry.tallies)
