"""Changing a character's build to match a sheet, while its state of play stays."""

import json
from dataclasses import replace
from hashlib import sha256

from rollwire_rules.d10.abilities import (
    Ability,
    Kind,
    differing_traits,
    identity_of,
)
from rollwire_rules.d10.sheets.building import sheet_of, store_build
from rollwire_rules.d10.sheets.reading import UNNAMED, SheetReading
from rollwire_rules.d10.sheets.sheet import (
    Sheet,
    SheetAbility,
)
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import plain
from rollwire_rules.table.characters import (
    Character,
)
from rollwire_rules.words import folded, listed


def build_version(tx: Transaction, character: Character) -> str:
    build = plain([character.name, character.notes, tx.all(Ability, character.id)])
    return sha256(json.dumps(build, sort_keys=True).encode()).hexdigest()[:16]


def update_character(tx: Transaction, character: Character, reading: SheetReading) -> str:
    """Returns what is different, in words."""
    sheet = reading.sheet
    before = list(tx.all(Ability, character.id))
    olds = _matched(sheet, [each for each in before if each.kind is not Kind.ATTRIBUTE])
    if reading.typed:
        sheet = _keeping_the_untypable(reading, sheet_of(tx, character), olds)
    kept = {old.id for old in olds if old}
    lost = [each for each in before if each.kind is not Kind.ATTRIBUTE and each.id not in kept]
    tx.remove_whole(*lost)
    updated = tx.put(replace(character, name=sheet.name, nature=sheet.nature, notes=sheet.notes))
    store_build(tx, updated, sheet, olds, is_new=False)
    return _differences(before, list(tx.all(Ability, character.id)))


def _matched(sheet: Sheet, owned: list[Ability]) -> list[Ability | None]:
    by_id = {ability.id: ability for ability in owned}
    olds = [by_id.pop(written.id or "", None) for written in sheet.abilities]
    by_name: dict[str, list[Ability]] = {}
    for ability in reversed(by_id.values()):
        by_name.setdefault(folded(ability.name), []).append(ability)
    for index, written in enumerate(sheet.abilities):
        if olds[index] is None and (namesakes := by_name.get(folded(written.name))):
            olds[index] = namesakes.pop()
    return olds


def _keeping_the_untypable(
    reading: SheetReading, current: Sheet, olds: list[Ability | None]
) -> Sheet:
    """A typed sheet cannot state specials, options or items, so the character keeps those."""
    typed = reading.sheet
    guessed = {remark.ability for remark in reading.remarks}
    abilities = list(typed.abilities)
    for index, (written, old) in enumerate(zip(typed.abilities, olds, strict=True)):
        if old is None:
            continue
        kind_is_stated = index not in guessed and written.kind is not Kind.SKILL
        abilities[index] = replace(
            SheetAbility(level=written.level, **identity_of(old)),
            name=written.name,
            kind=written.kind if kind_is_stated else old.kind,
            grade=written.grade,
            basis=written.basis or old.basis,
            either=written.either if written.basis else old.either,
            definition=written.definition or old.definition,
        )
    return replace(
        current,
        name=current.name if typed.name == UNNAMED else typed.name,
        attributes=typed.attributes,
        abilities=tuple(abilities),
        notes=typed.notes,
    )


def _differences(before: list[Ability], after: list[Ability]) -> str:
    olds = {ability.id: ability for ability in before}
    changes = []
    for new in after:
        old = olds.pop(new.id, None)
        if old is None:
            changes.append(f"{new.name} {new.level} is new")
        elif old != new:
            levels = [f"goes from {old.level} to {new.level}"] if old.level != new.level else []
            others = [name.replace("_", " ") for name in differing_traits(old, new)]
            parts = levels + ([f"changes its {listed(others)}"] if others else [])
            changes.append(f"{old.name} {listed(parts)}")
    changes += [f"{old.name} is removed" for old in olds.values()]
    return f"{'; '.join(changes)}." if changes else ""
