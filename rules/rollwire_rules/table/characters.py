"""Characters, who may read their sheets, and who may act for them."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import EVERYONE, GM, Audience, Record
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Name, Paragraph
from rollwire_rules.table.emblems import (
    FOE_COLOUR,
    FOE_EMBLEM,
    HERO_COLOURS,
    HERO_EMBLEMS,
    Colour,
    Emblem,
    least_used,
)
from rollwire_rules.table.seats import SeatId, taken_seat

CHARACTER = FactKey("character", str)

CharacterId = Annotated[str, Field(max=100, refers="character")]
CharacterIds = Annotated[tuple[CharacterId, ...], Field(max=500)]


class Nature(StrEnum):
    PERSON = "person"
    UNIT = "unit"
    HABITATION = "habitation"
    NATION = "nation"
    SOCIETY = "society"


NatureChoice = Annotated[Nature, Field(label="A person, or a group")]


class Character(Record, tag="character"):
    name: Annotated[Name, Field(correctable=True)]
    nature: Nature = Nature.PERSON
    owner: Annotated[str | None, Field(reads="played by {}")] = None
    approved: Annotated[bool, Field(bookkeeping=True)] = True
    notes: tuple[str, ...] = ()
    colour: Annotated[Colour, Field(bookkeeping=True)] = FOE_COLOUR
    emblem: Annotated[Emblem, Field(bookkeeping=True)] = FOE_EMBLEM
    # The id of a picture, which the server keeps beside the log.
    portrait: Annotated[str | None, Field(bookkeeping=True)] = None

    @property
    def readers(self) -> Audience:
        """The party's sheets are open to all. One with no owner is the GM's secret."""
        if self.owner is None:
            return GM
        return EVERYONE if self.approved else self.owner

    @property
    def controllers(self) -> Audience:
        return self.owner or GM

    def audience(self, table: Table) -> Audience:
        return self.readers

    def sight(self) -> object:
        return self.owner, self.approved


class CharacterRecord(Record):
    """A part of a sheet, seen by whoever may read the sheet."""

    character: str

    def audience(self, table: Table) -> Audience:
        character = table.find(Character, self.character)
        return character.readers if character else GM


class PrivateRecord(CharacterRecord):
    """A part of a sheet that only its owner and the GM see."""

    def audience(self, table: Table) -> Audience:
        character = table.find(Character, self.character)
        return character.controllers if character else GM


class PrivateNote(PrivateRecord, tag="private_note"):
    text: Annotated[str, Field(reads="{}")] = ""


def controlled(
    tx: Transaction, character_id: str, field: str = "character", *, in_play: bool = True
) -> Character:
    """The character, if the sender is its owner or the GM. Only an approved one is in play."""
    character = tx.get(Character, character_id, field)
    if not tx.authority.approved and character.owner != tx.actor.id:
        raise Refusal(f"{character.name} is not your character.", Code.FORBIDDEN, field=field)
    if in_play and not character.approved:
        raise Refusal(f"{character.name} needs the GM's approval first.", field=field)
    return character


def several_controlled(tx: Transaction, ids: tuple[str, ...]) -> list[Character]:
    """For a command's `characters`. Each comes once."""
    return [controlled(tx, each, "characters") for each in dict.fromkeys(ids)]


def gm_only_in_play(tx: Transaction, character: Character, deed: str) -> None:
    """For what a player may do only until their character is approved."""
    if character.approved and not tx.actor.is_gm:
        raise Refusal(f"Only the GM can {deed} in play.", Code.FORBIDDEN)


def dressed(tx: Transaction, character: Character) -> Character:
    """A player's character that still looks like a foe gets a look that few other heroes have."""
    if character.owner is None or (character.colour, character.emblem) != (FOE_COLOUR, FOE_EMBLEM):
        return character
    heroes = [each for each in tx.all(Character) if each.owner]
    colour = least_used(HERO_COLOURS, (hero.colour for hero in heroes))
    emblem = least_used(HERO_EMBLEMS, (hero.emblem for hero in heroes))
    return replace(character, colour=colour, emblem=emblem)


def several(tx: Transaction, ids: tuple[str, ...], field: str = "characters") -> list[Character]:
    return [tx.get(Character, character_id, field) for character_id in dict.fromkeys(ids)]


def party(tx: Transaction) -> list[Character]:
    return [character for character in tx.all(Character) if character.readers == EVERYONE]


def whose(tx: Transaction, record: CharacterRecord) -> Character:
    character = tx.unfiltered.records[record.character]
    assert isinstance(character, Character)
    return character


class AssignCharacter(Command, tag="character.assign"):
    """Gives a character to a seat. With no owner, it becomes the GM's secret."""

    character: CharacterId
    owner: SeatId | None = None

    def run(self, tx: Transaction) -> None:
        old = tx.get(Character, self.character, "character")
        seat = None if self.owner is None else taken_seat(tx, self.owner, "owner")
        new = tx.put(dressed(tx, replace(old, owner=self.owner)))
        if seat is None:
            tx.say(f"{old.name} is now the GM's.", old.readers)
        else:
            tx.say(f"{seat.name} now plays {old.name}.", new.readers)


# Ends what a character keeps going in play, as it is removed or put away.
leaving_the_scene: Hook[Callable[[Transaction, Character], None]] = Hook()
# Runs just before a character in play is removed.
leaving_play: Hook[Callable[[Transaction, Character], None]] = Hook()

# Says what a player would lose if a character were removed, and how the GM can settle that first.
holding_back: Hook[Callable[[Transaction, Character], str | None]] = Hook(even_if_off=True)


def why_still_needed(tx: Transaction, character: Character) -> str | None:
    return next(filter(None, (why(tx, character) for why in tx.handlers(holding_back))), None)


def remove_characters(tx: Transaction, *characters: Character) -> None:
    for character in characters:
        steps = (*tx.handlers(leaving_play), *tx.handlers(leaving_the_scene))
        for tell in steps if character.approved else ():
            tell(tx, character)
    tx.remove_whole(*characters)


class RemoveCharacter(Command, tag="character.remove"):
    """Takes a character off the table. A player can take back one that is not yet approved."""

    who = Who.SEATED

    character: CharacterId

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        gm_only_in_play(tx, character, "remove a character")
        if why := why_still_needed(tx, character):
            raise Refusal(f"{character.name} cannot be removed yet. {why}", field="character")
        remove_characters(tx, character)
        tx.say(f"{character.name} is removed from the table.", character.readers)


class WritePrivateNote(Command, tag="character.note"):
    """Notes that only the owner and the GM read. `was` is the text that the writer started from."""

    who = Who.SEATED

    character: CharacterId
    text: Paragraph
    was: Paragraph | None = None

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        note = tx.one(PrivateNote, character.id)
        if self.was not in (None, note.text):
            message = "Someone else changed these notes while you were writing."
            raise Refusal(message, Code.CONFLICT, field="text")
        tx.put(replace(note, text=self.text))
        tx.say(f"{character.name}'s private notes are changed.", character.controllers)
