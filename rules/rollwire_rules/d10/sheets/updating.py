"""Changing a character's build to match a sheet, while its state of play stays."""

import json
from dataclasses import fields, replace
from hashlib import sha256

from rollwire_rules.d10.abilities import (
    Ability,
    Kind,
    identity_of,
)
from rollwire_rules.d10.sheets.building import store_build
from rollwire_rules.d10.sheets.corrections import mention_price, mention_worth
from rollwire_rules.d10.sheets.reading import UNNAMED, SheetReading, in_full, read_as_written
from rollwire_rules.d10.sheets.sheet import (
    Sheet,
    SheetAbility,
)
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import blaming
from rollwire_rules.shapes import Part, build, flat, plain
from rollwire_rules.table.characters import (
    Character,
)
from rollwire_rules.table.merging import merged
from rollwire_rules.words import folded


def build_version(tx: Transaction, character: Character) -> str:
    parts = plain([character.name, character.notes, tx.all(Ability, character.id)])
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def edited(tx: Transaction, was: Sheet, text: str, current: Sheet) -> Sheet:
    """The current sheet, with the changes that lead from `was` to the one in `text`."""
    with blaming("text"):
        stated = read_as_written(tx, text)
        reading = in_full(tx, stated)
    known = {each.id for each in was.abilities}
    newer = (each for each in current.abilities if each.id not in known)
    olds = _matched(reading.sheet, [*was.abilities, *newer])
    sheet = (
        _keeping_the_untypable(reading, stated.sheet, was, olds) if reading.typed else reading.sheet
    )
    abilities = tuple(
        replace(written, id=old.id if old else None)
        for written, old in zip(sheet.abilities, olds, strict=True)
    )
    return merged(was, replace(sheet, abilities=abilities), current)


def without_what_they_share(was: Sheet, wanted: Sheet) -> tuple[Sheet, Sheet]:
    """The same edit, without the fields and abilities that it leaves alone."""
    # A new ability's namesake stays, or the new one would later be taken for a change to it.
    new_names = {folded(each.name) for each in wanted.abilities if not each.id}
    untouched = set(was.abilities) & set(wanted.abilities)
    shared = {each.id for each in untouched if folded(each.name) not in new_names}
    changed = ["name", *(name for name, value in flat(was).items() if value != flat(wanted)[name])]

    def rest_of(sheet: Sheet) -> Sheet:
        abilities = tuple(each for each in sheet.abilities if each.id not in shared)
        return build(
            Sheet, {name: flat(sheet)[name] for name in changed} | {"abilities": abilities}
        )

    return rest_of(was), rest_of(wanted)


def update_character(tx: Transaction, character: Character, sheet: Sheet) -> None:
    owned = {a.id: a for a in tx.all(Ability, character.id) if a.kind is not Kind.ATTRIBUTE}
    had = {each.id: each for each in tx.all(Ability, character.id)}
    for attribute in (each for each in had.values() if each.kind is Kind.ATTRIBUTE):
        mention_price(tx, attribute, sheet.attributes.get(attribute.basis[0], attribute.level))
    olds = [owned.pop(written.id or "", None) for written in sheet.abilities]
    for written, old in zip(sheet.abilities, olds, strict=True):
        if old and written.level:
            mention_price(tx, old, written.level)
    tx.remove_whole(*owned.values())
    updated = tx.put(replace(character, name=sheet.name, nature=sheet.nature, notes=sheet.notes))
    store_build(tx, updated, sheet, olds, is_new=False)
    for ability in [each for each in tx.all(Ability, character.id) if each.id not in had]:
        mention_worth(tx, ability)


def _matched(sheet: Sheet, owned: list[SheetAbility]) -> list[SheetAbility | None]:
    by_id = {ability.id: ability for ability in owned}
    olds = [by_id.pop(written.id or "", None) for written in sheet.abilities]
    by_name: dict[str, list[SheetAbility]] = {}
    for ability in reversed(by_id.values()):
        by_name.setdefault(folded(ability.name), []).append(ability)
    for index, written in enumerate(sheet.abilities):
        if olds[index] is None and (namesakes := by_name.get(folded(written.name))):
            olds[index] = namesakes.pop()
    return olds


def _keeping_the_untypable(
    reading: SheetReading, stated: Sheet, current: Sheet, olds: list[SheetAbility | None]
) -> Sheet:
    """A typed sheet cannot state specials, options, items or every note, so the character keeps those."""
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
        ).having(*(_laid_over(type(part).of(old), part) for part in stated.abilities[index].parts))
    return replace(
        current,
        name=current.name if typed.name == UNNAMED else typed.name,
        attributes=typed.attributes,
        abilities=tuple(abilities),
        derived=(current.derived or {}) | (typed.derived or {}) or None,
        notes=(*current.notes, *(note for note in typed.notes if note not in current.notes)),
    )


def _laid_over(kept: Part, written: Part) -> Part:
    """With the traits that were typed, such as a power's type, in place of its own."""
    values = ((field, getattr(written, field.name)) for field in fields(written))
    return replace(kept, **{field.name: value for field, value in values if value != field.default})
