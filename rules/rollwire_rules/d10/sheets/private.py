"""What only the owner's and the GM's copy of a sheet holds: private notes and saved rolls."""

from dataclasses import replace
from typing import Annotated, Any

from rollwire_rules.d10.abilities import Ability, abilities_called
from rollwire_rules.d10.rolling.choices import GM_ONLY_CHOICES
from rollwire_rules.d10.rolling.roll import Roll
from rollwire_rules.d10.rolling.saved import MOST_SAVED, SavedRoll
from rollwire_rules.d10.sheets.sheet import Sheet, Stored
from rollwire_rules.engine.records import Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field, Name, Paragraph, Part, Shape, build, flat
from rollwire_rules.shapes.spec import fields_of
from rollwire_rules.table.characters import Character, PrivateNote
from rollwire_rules.table.references import Reference, resolved, rewritten

# What these name stays behind at the table.
OFF_THE_SHEET = {"character", "roll_request"}


class SheetRoll(Shape):
    name: Name
    roll: Roll


class PrivateSheet(Part, extends=Sheet):
    private_notes: Paragraph | None = None
    saved_rolls: Annotated[tuple[SheetRoll, ...] | None, Field(max=MOST_SAVED)] = None


def fill_in_private_parts(tx: Transaction, character: Character, sheet: Sheet) -> Sheet:
    """Any other reader's transaction does not see these records."""

    def to_name(reference: Reference) -> Any:
        record = tx.find(Record, str(reference.value))
        if isinstance(record, Ability) and len(abilities_called(tx, character, record.name)) > 1:
            return record.id
        return getattr(record, "name", reference.value)

    rolls = tuple(
        SheetRoll(name=each.name, roll=rewritten(_portable(each.roll, character), to_name))
        for each in tx.all(SavedRoll, character.id)
    )
    notes = tx.one(PrivateNote, character.id).text
    return sheet.changing(PrivateSheet, private_notes=notes or None, saved_rolls=rolls or None)


def store_private_parts(tx: Transaction, stored: Stored) -> None:
    if not stored.is_new:
        return
    character, private = stored.character, PrivateSheet.of(stored.sheet)
    if private.private_notes:
        tx.put(replace(tx.one(PrivateNote, character.id), text=private.private_notes))
    for each in private.saved_rolls or ():
        roll = _portable(each.roll, character, *(() if tx.actor.is_gm else GM_ONLY_CHOICES))
        roll = rewritten(roll, lambda reference: stored.id_now(reference.value))
        tx.put(
            SavedRoll(character=character.id, name=each.name, roll=resolved(tx, character, roll))
        )


def _portable(roll: Roll, character: Character, *also_cleared: str) -> Roll:
    """For this character, and with no other character or request in it."""
    cleared = {
        field.name: field.default
        for field in fields_of(Roll)
        if field.name in also_cleared
        or OFF_THE_SHEET & {spec.meta.refers for spec in (field.spec, *field.spec.parts)}
    }
    return build(Roll, flat(roll) | cleared | {"character": character.id})
