"""Making a character from a sheet, updating one from a sheet, and writing one out."""

from dataclasses import replace
from typing import Annotated, Self

from rollwire_rules.d10.abilities import Ability, Kind
from rollwire_rules.d10.sheets.building import add_character, check_its_size, sheet_of, size_of
from rollwire_rules.d10.sheets.reading import SheetReading, read_sheet
from rollwire_rules.d10.sheets.sheet import (
    Sheet,
)
from rollwire_rules.d10.sheets.typed.defences import likely_defence
from rollwire_rules.d10.sheets.typed.review import Remark
from rollwire_rules.d10.sheets.updating import (
    build_version,
    edited,
    update_character,
    without_what_they_share,
)
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import GM, Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal, blaming
from rollwire_rules.shapes import Field, Shape, encode
from rollwire_rules.table.characters import (
    CHARACTER,
    Character,
    CharacterId,
    RemoveCharacter,
    controlled,
)
from rollwire_rules.table.differences import DIFFERENCES, as_they_stand, show_differences
from rollwire_rules.table.queue import ask_gm, drop_waiting
from rollwire_rules.table.seats import SeatId, taken_seat
from rollwire_rules.table.trials import Edit

REMARKS = FactKey("remarks", tuple[Remark, ...])

SheetText = Annotated[str, Field(widget="paragraph")]


class ImportCharacter(Command, tag="character.import"):
    """Makes a character from a typed or JSON sheet. A player's waits for the GM's approval.

    The entry has `character`, the new id, and `remarks` on what was guessed or kept as a note.
    With `guess_defence`, a JSON sheet that names no defence gets one as a typed sheet does.
    """

    who = Who.SEATED

    text: SheetText
    owner: SeatId | None = None
    guess_defence: bool = False

    def run(self, tx: Transaction) -> None:
        owner = owner_of_a_new_sheet(tx, self.owner)
        reading = _read(tx, self.text)
        sheet = reading.sheet
        if self.guess_defence and not sheet.defence and (best := likely_defence(sheet.abilities)):
            sheet = replace(sheet, defence=best.name)
        character = add_character(tx, sheet, owner, approved=tx.actor.is_gm)
        tx.show(REMARKS, reading.remarks, character.controllers)
        bring_in(tx, character)


def owner_of_a_new_sheet(tx: Transaction, named: str | None) -> str | None:
    if not tx.actor.is_gm and named not in (None, tx.actor.id):
        raise Refusal("Only the GM can name another owner.", Code.FORBIDDEN, field="owner")
    owner = named if tx.actor.is_gm else tx.actor.id
    if owner is not None:
        taken_seat(tx, owner, "owner")
    return owner


def bring_in(tx: Transaction, character: Character) -> None:
    """Announces a new character or, if it is not approved, sends it to the GM."""
    tx.show(CHARACTER, character.id, character.readers)
    if character.approved:
        tx.say(f"{character.name} comes to the table.", character.readers)
        return
    ask_for_approval(tx, character, on_decline=RemoveCharacter(character=character.id))


def ask_for_approval(tx: Transaction, character: Character, on_decline: Command | None) -> None:
    approve = ApproveCharacter(character=character.id)
    ask_gm(tx, approve, f"{character.name}, a new sheet", character, on_decline=on_decline)


class ApproveCharacter(Command, tag="character.approve"):
    """Lets a player's new character into play."""

    character: CharacterId

    def run(self, tx: Transaction) -> None:
        character = tx.get(Character, self.character, "character")
        if character.approved:
            raise Refusal(f"{character.name} is in play already.", field="character")
        drop_waiting(tx, character, self.tag)
        if tx.previewing and tx.seat.is_gm:
            tx.show(DIFFERENCES, as_they_stand(tx, _on_the_sheet(tx, character)), GM)
        character = tx.put(replace(character, approved=True))
        tx.say(f"{character.name} comes to the table.", character.readers)


def _on_the_sheet(tx: Transaction, character: Character) -> list[Record]:
    """Without the attributes that are normal."""
    normal = {
        a.id for a in tx.all(Ability, character.id) if a.kind is Kind.ATTRIBUTE and not a.level
    }
    parts = (each for each in tx.needing({character.id}) if each.id not in normal)
    return [character, *sorted(parts, key=lambda each: each.id)]


class UpdateCharacter(Edit, tag="character.update"):
    """Changes a character's build to match a sheet, and keeps its state of play.

    Abilities are matched by id, then by name; those not on the sheet go. A player's waits for the
    GM. With `was`, the JSON sheet that the sender started from, only what differs from that changes.
    With the `version` from `character.edit`, a build that has changed since is a conflict.
    """

    who = Who.SEATED

    character: CharacterId
    text: SheetText
    version: Annotated[str | None, Field(max=100, widget="none")] = None
    was: Annotated[SheetText | None, Field(widget="none")] = None

    def as_of_now(self, tx: Transaction) -> Self:
        return self._between(*self._sheets(tx))

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        # `Accept` describes what it changes, and the GM has read that beforehand.
        is_accepted = tx.authority.approved and not tx.actor.is_gm
        if not is_accepted and self.version not in (None, build_version(tx, character)):
            message = (
                f"{character.name}'s sheet has changed since. Start again from it as it is now."
            )
            raise Refusal(message, Code.CONFLICT)
        current, wanted = self._sheets(tx)
        edit = self._between(*without_what_they_share(current, wanted))
        title = f"Changes to {character.name}'s sheet"
        if character.approved and ask_gm(tx, edit, title, character):
            return
        before = tx.bookmark()
        if not tx.previewing:
            tx.say(f"{character.name}'s sheet is updated.", character.readers)
        update_character(tx, character, wanted)
        check_its_size(tx, character, was=size_of(current))
        if not tx.changes_since(before):
            raise Refusal(f"That sheet changes nothing about {character.name}.", field="text")
        if not is_accepted:
            show_differences(tx, before, tx.actor.id)

    def _sheets(self, tx: Transaction) -> tuple[Sheet, Sheet]:
        """The sheet as it is, and as it would be."""
        current = sheet_of(tx, tx.get(Character, self.character))
        was = _read(tx, self.was, "was").sheet if self.was else current
        return current, edited(tx, was, self.text, current)

    def _between(self, was: Sheet, wanted: Sheet) -> Self:
        return replace(self, text=encode(wanted).decode(), was=encode(was).decode(), version=None)


class Editable(Shape):
    sheet: Sheet
    version: str


class EditSheet(Question, tag="character.edit"):
    """A character's sheet, with the `version` that `character.update` can check."""

    who = Who.SEATED

    character: CharacterId

    def answer(self, tx: Transaction) -> Editable:
        character = controlled(tx, self.character, in_play=False)
        return Editable(sheet=sheet_of(tx, character), version=build_version(tx, character))


class ReadSheet(Question, tag="sheet.read"):
    """What a typed or JSON sheet is read as, for review before it is used."""

    who = Who.SEATED

    text: SheetText

    def answer(self, tx: Transaction) -> SheetReading:
        return _read(tx, self.text)


class ExportSheet(Question, tag="character.sheet"):
    """A character's JSON sheet."""

    character: CharacterId

    def answer(self, tx: Transaction) -> Sheet:
        return sheet_of(tx, tx.get(Character, self.character, "character"))


def _read(tx: Transaction, text: str, field: str = "text") -> SheetReading:
    with blaming(field):
        return read_sheet(tx, text)
