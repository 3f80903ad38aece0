"""What a typed list, a table or a single sheet brings to the library."""

from dataclasses import replace
from enum import StrEnum
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from rollwire_rules.d10.abilities import Identity, Kind, identity_of
from rollwire_rules.d10.library.materials import (
    MOST_LESSONS,
    Creature,
    Equipment,
    Gear,
    Lesson,
    ListedAbility,
    Material,
    Package,
    ReadyHero,
)
from rollwire_rules.d10.library.shelves import shelved
from rollwire_rules.d10.sheets.lists import ListReading, read_list
from rollwire_rules.d10.sheets.reading import read_sheet
from rollwire_rules.d10.sheets.typed.review import Remark
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import load, plain
from rollwire_rules.words import folded

MOST_LISTS = 50

Known = dict[tuple[str, ...], Material]


class ReadAs(StrEnum):
    ABILITIES = "abilities"
    PACKAGE = "package"
    CREATURE = "creature"
    HERO = "hero"


class Pasted(NamedTuple):
    materials: list[Material]
    remarks: list[Remark]


def read_pasted(tx: Transaction, text: str, read_as: ReadAs | None) -> Pasted:
    if read_as in (ReadAs.CREATURE, ReadAs.HERO):
        reading = read_sheet(tx, text)
        figure = Creature if read_as is ReadAs.CREATURE else ReadyHero
        return Pasted([figure(sheet=reading.sheet)], list(reading.remarks))
    known = {each.material.key: each.material for each in shelved(tx, Material)}
    pasted = Pasted([], [])
    for part in [text] if read_as else _lists_in(tx, text):
        read = read_list(tx, part)
        lessons = [
            Lesson(level=each.ability.level, plus=each.plus, **_filled_in(each.ability, known))
            for each in read.abilities
        ]
        pasted.materials.extend(ListedAbility(ability=Identity(**identity_of(a))) for a in lessons)
        pasted.remarks.extend(read.remarks)
        if read_as is ReadAs.PACKAGE or (not read_as and _is_a_package(read)):
            pasted.materials.append(_package(read, lessons, known))
    return pasted


def _is_a_package(read: ListReading) -> bool:
    """Over a very long list, or one that mostly defines abilities, the first line is only a title."""
    if read.name is None or len(read.abilities) > MOST_LESSONS:
        return False
    defined = sum(bool(each.ability.definition) for each in read.abilities)
    has_terms = read.attributes or read.gear or read.cost is not None
    return bool(has_terms) or 2 * defined < len(read.abilities)


def _lists_in(tx: Transaction, text: str) -> list[str]:
    """After a blank line, a name with abilities under it starts another. Lines keep their numbers."""
    lines, starts = text.splitlines(), [0]
    has_abilities = False
    for is_text, numbered in groupby(enumerate(lines), key=lambda each: bool(each[1].strip())):
        numbers = [number for number, _ in numbered]
        if not is_text or (has_abilities and len(numbers) == 1):
            continue
        block = read_list(tx, _cut(lines, numbers[0], numbers[-1] + 1))
        if has_abilities and block.name and block.abilities:
            starts.append(numbers[0])
        has_abilities = has_abilities or bool(block.abilities)
        if len(starts) > MOST_LISTS:
            raise Refusal(f"Paste at most {MOST_LISTS} packages at a time.", Code.TOO_LARGE)
    if len(starts) == 1:
        return [text]
    return [_cut(lines, start, end) for start, end in pairwise([*starts, len(lines)])]


def _cut(lines: list[str], start: int, end: int) -> str:
    return "\n" * start + "\n".join(lines[start:end])


def _filled_in(ability: Identity, known: Known) -> dict[str, Any]:
    """A skill with no basis takes the rules of the library's ability of that name and grade."""
    namesake = known.get(ListedAbility(ability=ability).key)
    if ability.basis or ability.kind is not Kind.SKILL or not isinstance(namesake, ListedAbility):
        return identity_of(ability)
    definition = ability.definition or namesake.ability.definition
    return identity_of(replace(namesake.ability, definition=definition))


def _package(read: ListReading, lessons: list[Lesson], known: Known) -> Package:
    if read.name is None:
        raise Refusal("Put the package's name on the first line.", Code.INVALID)
    package = Package(
        name=read.name,
        note="\n".join(read.notes),
        race=bool(read.attributes) and read.later_cost is None,
        cost=read.cost,
        later_cost=read.later_cost,
        attributes=read.attributes,
        derived=read.derived,
        abilities=tuple(lessons),
        gear=tuple(_equipment(each, known) for each in read.gear),
    )
    return load(Package, plain(package))  # holds it to the lengths that a file is held to


def _equipment(written: str, known: Known) -> Equipment:
    """Gear that the library knows by name comes with its damage and armour."""
    name, _, rest = written.partition(" (")
    for each in (written, name):
        if isinstance(gear := known.get((Gear.tag, folded(each))), Gear):
            note = rest.removesuffix(")") if each != written else ""
            return replace(gear.item, note=note or gear.item.note)
    return Equipment(name=name, note=rest.removesuffix(")"))
