"""How one thing points at another, so that a rename or a reordering never changes what is meant.

A command that is kept for later holds ids: `resolved` fills in each field marked `refers`.
A definition travels between sheets, so it holds names: each field marked `names` follows a rename.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field, Shape, build, flat, plain, restore
from rollwire_rules.shapes.spec import Sort, Spec, fields_of
from rollwire_rules.table.characters import Character
from rollwire_rules.words import folded

S = TypeVar("S", bound=Shape)


class Reference(NamedTuple):
    value: Any
    marks: Field
    # The shape that has the field.
    holder: Shape


class Finder(NamedTuple):
    """Gives the id of the one thing on a sheet that a reference means, or None."""

    refers: str
    find: Callable[[Transaction, Character, Reference], str | None]


finders: Hook[Finder] = Hook()
# Given a record under its new name, for whatever mentions it away from its own sheet.
after_renaming: Hook[Callable[[Transaction, Record], None]] = Hook(even_if_off=True)


def rewritten(shape: S, rewrite: Callable[[Reference], Any]) -> S:
    """With each reference in it replaced, however deep it lies."""
    old = flat(shape)
    new = {f.name: _within(old[f.name], f.spec, shape, rewrite) for f in fields_of(type(shape))}
    return shape if new == old else build(type(shape), new)


def _within(value: Any, spec: Spec, holder: Shape, rewrite: Callable[[Reference], Any]) -> Any:
    if isinstance(value, Shape):
        return rewritten(value, rewrite)
    if spec.sort is Sort.LIST and value:
        # A mark on a list is a mark on each of its items.
        item = replace(spec.parts[0], meta=spec.meta) if _is_marked(spec) else spec.parts[0]
        return tuple(_within(each, item, holder, rewrite) for each in value)
    if isinstance(value, dict) and str(value.get(Command.family)) in Command.members:
        stored = restore(Command, value)
        return value if (new := rewritten(stored, rewrite)) is stored else plain(new)
    if _is_marked(spec) and isinstance(value, str | int):
        return rewrite(Reference(value, spec.meta, holder))
    return value


def _is_marked(spec: Spec) -> bool:
    return bool(spec.meta.refers or spec.meta.names)


def references_in(shape: Shape) -> list[Any]:
    found = []

    def note(reference: Reference) -> Any:
        found.append(reference.value)
        return reference.value

    rewritten(shape, note)
    return found


def only_id(records: Sequence[Record]) -> str | None:
    return records[0].id if len(records) == 1 else None


def resolved(tx: Transaction, character: Character, command: S) -> S:
    """With ids in place of names and places. What fits nothing is left, to be refused when run."""

    def to_id(reference: Reference) -> Any:
        fitting = (each for each in tx.handlers(finders) if each.refers == reference.marks.refers)
        found = (each.find(tx, character, reference) for each in fitting)
        return next(filter(None, found), reference.value)

    return rewritten(command, to_id)


def with_new_names(words: str, new_names: Mapping[str, str]) -> str:
    """With the first mention of each old name replaced, where it stands as whole words."""
    left = dict(new_names)
    if not left:
        return words
    longest_first = "|".join(map(re.escape, sorted(left, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{longest_first})(?!\w)", lambda old: left.pop(old[0], old[0]), words)


def follow_renames(tx: Transaction) -> None:
    """Brings each sheet into line with what has been renamed on it. It is safe to call twice."""
    for old, new in tx.replaced(Record):
        was, now = getattr(old, "name", ""), getattr(new, "name", "")
        if was and now and was != now:
            _follow(tx, new, was, now)
            for handler in tx.handlers(after_renaming):
                handler(tx, new)


def _follow(tx: Transaction, renamed: Record, was: str, now: str) -> None:
    sheet = renamed.character or renamed.id
    others = (each for each in tx.all(type(renamed), sheet) if each.id != renamed.id)
    if any(folded(flat(each)["name"]) == folded(was) for each in others):
        return  # the old name still means something

    def to_new_name(reference: Reference) -> Any:
        fits = reference.marks.names == renamed.tag and folded(reference.value) == folded(was)
        return now if fits else reference.value

    for record in [each for each in tx.needing({sheet}) if each.character == sheet]:
        if (followed := rewritten(record, to_new_name)) is not record:
            tx.put(followed)
