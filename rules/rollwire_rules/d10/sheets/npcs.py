"""The GM's secret characters, made from a line of text or copied from any sheet."""

from dataclasses import replace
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
from rollwire_rules.table.disguises import names_in_use, true_self
from rollwire_rules.table.looks import looking_like
from rollwire_rules.table.numbering import unused_names
from rollwire_rules.words import listed

CHARACTERS = FactKey("characters", tuple[str, ...])

Copies = Annotated[int, Field(min=1, max=20)]


def add_copies(
    tx: Transaction, sheet: Sheet, copies: int, *, joining: bool = False
) -> list[Character]:
    names = unused_names(sheet.name, copies, names_in_use(tx), joining=joining)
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
    """Makes secret copies of a character's sheet, without its disguise. The entry has `characters`."""

    character: CharacterId
    count: Annotated[Copies, Field(label="Secret copies to make")] = 1
    unhurt: Annotated[bool, Field(label="Without its damage")] = False

    def run(self, tx: Transaction) -> None:
        original = true_self(tx, tx.get(Character, self.character, "character"))
        sheet = sheet_of(tx, original)
        made = add_copies(tx, replace(sheet, damage=0) if self.unhurt else sheet, self.count)
        announce_copies(tx, made)
        for copy in made:
            if original.owner is None:
                tx.put(looking_like(original, copy))
