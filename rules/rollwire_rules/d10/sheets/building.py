"""From a sheet to a character's records, and back."""

from dataclasses import replace
from math import ceil

from rollwire_rules.d10.abilities import (
    Ability,
    Attribute,
    Kind,
    attributes_of,
    check_abilities,
    identity_of,
)
from rollwire_rules.d10.sheets.sheet import (
    Sheet,
    SheetAbility,
    Stored,
    sheet_stored,
    sheet_wanted,
)
from rollwire_rules.d10.trade import karma_is_the_default
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import encode
from rollwire_rules.table.characters import (
    Character,
    Nature,
    dressed,
)

# Written out in full, a sheet can be several times the size of the message that it came in.
LARGEST_SHEET = 1024 * 1024
MOST_CHARACTERS = 500
MOST_UNAPPROVED_FOR_A_SEAT = 5
# So that strangers with the invite cannot use up the table's room.
MOST_UNAPPROVED = 100


def sheet_of(tx: Transaction, character: Character) -> Sheet:
    sheet = Sheet(
        id=character.id,
        name=character.name,
        nature=character.nature,
        attributes=attributes_of(tx, character),
        abilities=tuple(
            SheetAbility(id=ability.id, level=ability.level, **identity_of(ability))
            for ability in tx.all(Ability, character.id)
            if ability.kind is not Kind.ATTRIBUTE
        ),
        notes=character.notes,
    )
    for fill_in in tx.handlers(sheet_wanted):
        sheet = fill_in(tx, character, sheet)
    return sheet


def size_of(sheet: Sheet) -> int:
    return len(encode(sheet))


def check_its_size(tx: Transaction, character: Character, *, was: int = 0) -> None:
    """One that play has already taken past the limit can still be changed, if it does not grow."""
    size = size_of(sheet_of(tx, tx.get(Character, character.id)))
    if size > max(LARGEST_SHEET, was):
        message = (
            f"Written out in full, that sheet comes to {ceil(size / 1024)} KiB, and the most is "
            f"{LARGEST_SHEET // 1024} KiB. Shorten its notes or definitions."
        )
        raise Refusal(message, Code.TOO_LARGE)


def add_character(tx: Transaction, sheet: Sheet, owner: str | None, *, approved: bool) -> Character:
    if len(tx.all(Character)) >= MOST_CHARACTERS:
        raise Refusal(f"A table has at most {MOST_CHARACTERS} characters.", Code.TOO_LARGE)
    unapproved = sum(each.owner == owner and not each.approved for each in tx.all(Character))
    if not approved and unapproved >= MOST_UNAPPROVED_FOR_A_SEAT:
        message = f"You already have {unapproved} characters that the GM has not approved."
        raise Refusal(message, Code.TOO_LARGE)
    if not approved and sum(not each.approved for each in tx.all(Character)) >= MOST_UNAPPROVED:
        message = f"The GM already has {MOST_UNAPPROVED} characters to approve."
        raise Refusal(message, Code.TOO_LARGE)
    new = Character(
        name=sheet.name, nature=sheet.nature, owner=owner, approved=approved, notes=sheet.notes
    )
    character = tx.put(dressed(tx, new))
    store_build(tx, character, sheet, [None] * len(sheet.abilities), is_new=True)
    check_its_size(tx, character)
    return character


def store_build(
    tx: Transaction, character: Character, sheet: Sheet, olds: list[Ability | None], *, is_new: bool
) -> None:
    owned = tx.all(Ability, character.id)
    had = {each.basis[0]: each for each in owned if each.kind is Kind.ATTRIBUTE}
    for code in Attribute:
        blank = Ability(character=character.id, name=code.value, kind=Kind.ATTRIBUTE, basis=(code,))
        attribute = had.get(code, blank)
        if code in sheet.attributes or sheet.nature is Nature.PERSON:
            tx.put(replace(attribute, level=sheet.attributes.get(code, attribute.level)))
    abilities = []
    for written, old in zip(sheet.abilities, olds, strict=True):
        fields = identity_of(written)
        fields["level"] = written.level or 0
        if karma_is_the_default(tx) and (old is None or old.bought_with_karma):
            fields["bought_with_karma"] = True
        new = replace(old, **fields) if old else Ability(character=character.id, **fields)
        abilities.append(tx.put(new))
    stored = Stored(sheet=sheet, character=character, abilities=tuple(abilities), is_new=is_new)
    for store in tx.handlers(sheet_stored):
        store(tx, stored)
    kept = [tx.get(Ability, ability.id) for ability in abilities]
    check_abilities(tx, character, kept)
    _mention_other_games(tx, character, sheet)


def _mention_other_games(tx: Transaction, character: Character, sheet: Sheet) -> None:
    """A sheet keeps what it holds of a game that is off, since it may come from another table."""
    parts = (part for whole in (sheet, *sheet.abilities) for part in whole.parts)
    off = {tx.rulebook.owners[type(part)].title for part in parts if not tx.is_on(type(part))}
    for title in sorted(off):
        news = f"What {character.name}'s sheet holds of {title} is kept, and does nothing at this table."
        tx.say(news, character.controllers)
