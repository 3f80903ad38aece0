"""Runs the steps over one table: this file knows every place where format 1 nests its data."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Final, Self

import orjson

from rollwire.upgrade.old_table import OldTable, TalliesOf
from rollwire.upgrade.steps import STEPS
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject

HOLDERS_OF_COMMANDS: Final = ("waiting", "begun", "saved_roll")


class UpgradeFailed(Refusal):
    """A step has met data that it cannot read."""


class TableUpgrade:
    """Takes a table's live records, then each of its entries from the first. It edits neither.

    Undo and amendment compare copies of a record, so equal copies must stay equal, even if a step
    looks at other records that have changed between them. The first such result is therefore
    used for every later copy. Live records go first, so that they keep the meaning they have today.
    """

    def __init__(
        self, live_records: Iterable[JsonObject], tallies_of: TalliesOf = lambda seq: []
    ) -> None:
        # An unnamed database spills into a temporary file, so a long log does not fill memory.
        self._results = sqlite3.connect("")
        self._results.execute("CREATE TABLE results (old BLOB PRIMARY KEY, new BLOB)")
        self._table = OldTable(self._record, tallies_of)
        self.records: list[JsonObject] = []
        try:
            with _naming("A record"):
                live = list(live_records)
                for record in live:
                    self._table.put(record)
            for record in live:
                with _naming(f"Record {record['id']}"):
                    self.records.append(self._record(record))
        except UpgradeFailed:
            self._results.close()
            raise
        self._table = OldTable(self._record, tallies_of)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._results.close()

    def entry(self, old: JsonObject) -> JsonObject:
        with _naming(f"Entry {old.get('seq')}"):
            changes = old.get("changes", ())
            for change in changes:
                if change.get("after"):
                    self._table.put(change["after"])
            entry = _copy(old)
            for change in entry.get("changes", ()):
                self._change(change)
            for fact in entry.get("facts", ()):
                self._fact(fact)
            for change in changes:
                if not change.get("after"):
                    self._table.remove(change["id"])
            return entry

    def stored_entry(self, old: bytes) -> bytes:
        with _naming("An entry"):
            return orjson.dumps(self.entry(orjson.loads(old)))

    def view(self, old: JsonObject) -> JsonObject:
        """An entry as a player was sent it. Its facts are upgraded, for the dice check to read."""
        with _naming(f"Entry {old.get('seq')}"):
            facts = [{"key": key, "value": value, "to": None} for key, value in _copy(old).items()]
            for fact in facts:
                self._fact(fact)
            return {fact["key"]: fact["value"] for fact in facts}

    def _change(self, change: JsonObject) -> None:
        for side in ("before", "after"):
            if change.get(side):
                change[side] = self._record(change[side])

    def _fact(self, fact: JsonObject) -> None:
        if fact["key"] == "workings":
            for change in fact["value"].get("applied", ()):
                self._change(change)
            for consequence in fact["value"].get("consequences", ()):
                self._consequence(consequence)
        elif fact["key"] == "spent":
            fact["value"] = [self._record(modifier) for modifier in fact["value"]]
        STEPS.fact.run(fact["key"], fact, self._table)

    def _consequence(self, consequence: JsonObject) -> None:
        tag = consequence["consequence"]
        if tag == "takes_effect":
            consequence["effect"] = self._record(consequence["effect"])
        STEPS.consequence.run(tag, consequence, self._table)

    def _record(self, old: JsonObject) -> JsonObject:
        tag = old["record"]
        if tag not in STEPS.record and tag not in HOLDERS_OF_COMMANDS:
            return old
        digest = sha256(orjson.dumps(old, option=orjson.OPT_SORT_KEYS)).digest()
        known = self._results.execute("SELECT new FROM results WHERE old = ?", [digest]).fetchone()
        record: JsonObject = orjson.loads(known[0]) if known else _copy(old)
        if known:
            return record
        lookups = self._table.lookups
        for command in _commands_in(record):
            STEPS.command.run(command["type"], command, self._table)
        STEPS.record.run(tag, record, self._table)
        if record["id"] != old["id"]:
            raise ValueError("a step has changed a record's id")
        if self._table.lookups != lookups:
            self._results.execute(
                "INSERT INTO results VALUES (?, ?)", [digest, orjson.dumps(record)]
            )
        return record


def tallies_in(stored_entry: bytes) -> list[JsonObject]:
    return list(orjson.loads(stored_entry).get("tallies", ()))


def apply_changes(entry: JsonObject, live: dict[str, JsonObject]) -> None:
    """Works out the live records, by id, for a source that holds only entries."""
    with _naming(f"Entry {entry.get('seq')}"):
        for change in _copy(entry).get("changes", ()):
            if change.get("after"):
                live[change["id"]] = change["after"]
            else:
                live.pop(change["id"], None)


def note_private_tallies(entry: JsonObject, by_seq: dict[int, list[JsonObject]]) -> None:
    """For a source that cannot look an entry up. Only a private roll can be revealed."""
    with _naming(f"Entry {entry.get('seq')}"):
        if any(tally["to"] != "everyone" for tally in entry.get("tallies", ())):
            by_seq[entry["seq"]] = entry["tallies"]


def _commands_in(record: JsonObject) -> Iterator[JsonObject]:
    match record["record"]:
        case "waiting":
            yield from (choice["command"] for choice in record.get("choices", ()))
            if record.get("on_decline"):
                yield record["on_decline"]
        case "begun":
            yield record["command"]
        case "saved_roll":
            yield record["roll"]


def _copy(value: JsonObject) -> JsonObject:
    copied: JsonObject = orjson.loads(orjson.dumps(value))
    return copied


@contextmanager
def _naming(piece: str) -> Iterator[None]:
    """Steps read JSON without checking it, and an export can hold anything."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        cause = f"{type(error).__name__}: {error}"[:200]
        message = f"{piece} cannot be upgraded from format 1 ({cause})."
        raise UpgradeFailed(message, Code.INVALID) from error
