"""The one filter. Whatever a seat is sent, by any route, is made here."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from rollwire_rules.checkpoints import checkpoint
from rollwire_rules.engine.entries import Change, Entry, Fact
from rollwire_rules.engine.facts import NOTICE, FactKey
from rollwire_rules.engine.records import (
    EVERYONE,
    GM,
    NOBODY,
    SEATED,
    SPECTATOR,
    Audience,
    Record,
    Seat,
)
from rollwire_rules.engine.table import Table
from rollwire_rules.shapes import JsonObject, plain
from rollwire_rules.shapes.spec import fields_of


def may_see(seat: Seat, audience: Audience | None) -> bool:
    if audience == EVERYONE:
        return True
    if audience == SEATED:
        return seat.role is not SPECTATOR.role
    return audience not in (None, NOBODY) and (seat.is_gm or audience == seat.id)


def by_audience(table: Table, records: Iterable[Record]) -> dict[Audience, list[Record]]:
    grouped: dict[Audience, list[Record]] = {}
    for record in records:
        grouped.setdefault(record.audience(table), []).append(record)
    return grouped


def view_records(table: Table, seat: Seat, records: Iterable[Record] | None = None) -> JsonObject:
    """Of all the table's records, unless some are given."""
    return {
        record.id: view_record(plain(record), seat)
        for record in (table.records.values() if records is None else records)
        if may_see(seat, record.audience(table))
    }


def view_facts(facts: Iterable[Fact], seat: Seat, *, to_encode: bool = False) -> JsonObject:
    """A view that is only `to_encode` may hold shapes."""
    view: JsonObject = {}
    for fact in facts:
        if not may_see(seat, fact.to):
            continue
        if fact.key == NOTICE.name:
            view.setdefault(NOTICE.name, []).append(fact.value)
        elif fact.key not in view:
            view[fact.key] = fact.value if to_encode else fact.json
    return view


def seen_fact(entry: Entry, key: FactKey[Any], seat: Seat) -> Fact | None:
    for fact in entry.facts:
        if fact.key == key.name and may_see(seat, fact.to):
            return fact
    return None


def view_entry(entry: Entry, seat: Seat) -> JsonObject | None:
    """None when the seat may know nothing of it. It may hold shapes, for `encode`."""
    facts = view_facts(entry.facts, seat, to_encode=True)
    view: JsonObject = {"seq": entry.seq, "type": entry.type, "at": entry.at, "mark": entry.mark}
    if changes := entry.changes and dict(_view_changes(entry.changes, seat)):
        view["changes"] = changes
    if seat.is_gm and (secrets := _gm_only(entry.facts)):
        view["gm_only"] = secrets
    if facts or seat.is_gm or seat.id == entry.seat:
        return facts | view | {"seat": entry.seat, "by": entry.by}
    # A private act can change a public record. Others learn of the change, and not of the act.
    return view | {"type": "update"} if changes else None


def _gm_only(facts: tuple[Fact, ...]) -> list[str]:
    """The notices, and the keys of other facts, of which nobody else gets any version."""
    told = {fact.key for fact in facts if fact.to not in (GM, NOBODY)} - {NOTICE.name}
    secrets = (fact for fact in facts if fact.to == GM and fact.key not in told)
    return [fact.value if fact.key == NOTICE.name else fact.key for fact in secrets]


def is_the_same_for_all(entry: Entry) -> bool:
    """As a plain public roll is, which is then worth encoding only once."""
    audiences = {fact.to for fact in entry.facts} - {NOBODY}
    return not entry.changes and audiences == {EVERYONE}


def privy_seats(entry: Entry) -> set[str]:
    """The seats whose view may be their own. The GMs share one view, and all the rest another."""
    audiences: set[Audience | None] = {fact.to for fact in entry.facts}
    if EVERYONE not in audiences:
        audiences.add(entry.seat)
    for change in entry.changes:
        audiences.update((change.before_to, change.after_to))
    if SEATED in audiences:
        audiences.add(SPECTATOR.id)
    return {seat for seat in audiences if seat and seat not in (EVERYONE, SEATED, GM, NOBODY)}


def view_tallies(table: Table, seat: Seat) -> dict[str, int]:
    view: dict[str, int] = {}
    for key, count in table.tallies.items():
        audience, _, name = key.partition("|")
        if count and may_see(seat, audience):
            view[name] = view.get(name, 0) + count
    return view


def _view_changes(changes: Iterable[Change], seat: Seat) -> Iterable[tuple[str, JsonObject | None]]:
    for change in changes:
        checkpoint.reached()
        before = change.before if may_see(seat, change.before_to) else None
        after = change.after if may_see(seat, change.after_to) else None
        seen = after and view_record(after, seat)
        if seen != (before and view_record(before, seat)):
            yield change.id, seen


def view_record(record: JsonObject, seat: Seat) -> JsonObject:
    secret = () if seat.is_gm else _secret_fields(record[Record.family])
    return {name: part for name, part in record.items() if name not in secret} if secret else record


@cache
def _secret_fields(tag: str) -> frozenset[str]:
    return frozenset(f.name for f in fields_of(Record.members[tag]) if f.spec.meta.secret)
