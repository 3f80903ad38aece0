"""The GM's secret characters, made from a line of text or copied from any sheet."""

import re
from dataclasses import replace
from itertools import count, islice
from typing import Annotated

from rollwire_rules.d10.sheets.building import add_character, sheet_of
from rollwire_rules.d10.sheets.reading import UNNAMED, SheetReading, read_sheet
from rollwire_rules.d10.sheets.sheet import Sheet
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import blaming
from rollwire_rules.shapes import Field, Name, Paragraph
from rollwire_rules.table.characters import Character, CharacterId
from rollwire_rules.table.looks import looking_like
from rollwire_rules.words import folded, listed

CHARACTERS = FactKey("characters", tuple[str, ...])

Copies = Annotated[int, Field(min=1, max=20)]

# Leaves room in a name for a number.
LONGEST_STEM = 95


def add_copies(
    tx: Transaction, sheet: Sheet, copies: int, *, joining: bool = False
) -> list[Character]:
    """Where there are several, or the name is taken, each gets a number.

    So does a single one that is `joining` others which are numbered.
    """
    taken = {folded(character.name) for character in tx.all(Character)}
    names = [sheet.name]
    if (
        copies > 1
        or folded(sheet.name) in taken
        or (joining and f"{folded(sheet.name)} 1" in taken)
    ):
        stem = re.sub(r" [0-9]+$", "", sheet.name)[:LONGEST_STEM]
        numbered = (f"{stem} {number}" for number in count(2 if folded(stem) in taken else 1))
        names = list(islice((name for name in numbered if folded(name) not in taken), copies))
    return [add_character(tx, replace(sheet, name=name), None, approved=True) for name in names]


def announce_copies(tx: Transaction, made: list[Character]) -> None:
    tx.show(CHARACTERS, tuple(character.id for character in made), GM)
    tx.say(f"Made in secret: {listed(each.name for each in made)}.", GM)


class MakeNpc(Command, tag="npc.make"):
    """Makes secret characters from a name and typed abilities. The entry has `characters`."""

    name: Name
    count: Annotated[Copies, Field(label="How many")] = 1
    abilities: Annotated[Paragraph, Field(hint="Such as: PF 4, Sword 4 (d), Dodge 3")] = ""

    def run(self, tx: Transaction) -> None:
        sheet = _read(tx, self.name, self.abilities).sheet
        announce_copies(tx, add_copies(tx, sheet, self.count))
        if sheet.notes:
            tx.say(f"Kept as notes: {listed(sheet.notes)}.", GM)


class ReadNpc(Question, tag="npc.read"):
    """What `npc.make` would read from these abilities."""

    who = Who.GM

    abilities: Paragraph

    def answer(self, tx: Transaction) -> SheetReading:
        return _read(tx, UNNAMED, self.abilities)


def _read(tx: Transaction, name: str, abilities: str) -> SheetReading:
    with blaming("abilities"):
        return read_sheet(tx, abilities, name)


class DuplicateCharacter(Command, tag="character.duplicate"):
    """Makes secret copies of a character's sheet. The entry has `characters`."""

    character: CharacterId
    count: Annotated[Copies, Field(label="Secret copies to make")] = 1
    unhurt: Annotated[bool, Field(label="Without its damage")] = False

    def run(self, tx: Transaction) -> None:
        original = tx.get(Character, self.character, "character")
        sheet = sheet_of(tx, original)
        made = add_copies(tx, replace(sheet, damage=0) if self.unhurt else sheet, self.count)
        announce_copies(tx, made)
        for copy in made:
            if original.owner is None:
                tx.put(looking_like(original, copy))
