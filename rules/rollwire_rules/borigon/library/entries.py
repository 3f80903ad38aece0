"""Abilities to pick from: the chapter's examples, and the table's own."""

from typing import Annotated

from rollwire_rules.borigon.history.gaining import acquire
from rollwire_rules.borigon.history.growth import Acquisition, acquisition_of
from rollwire_rules.borigon.library.example_powers import EXAMPLE_POWERS
from rollwire_rules.borigon.library.example_skills import EXAMPLE_CONDITIONS, EXAMPLE_SKILLS
from rollwire_rules.borigon.library.example_specials import EXAMPLE_SPECIALS, Suggestion
from rollwire_rules.borigon.skill_parts import MOST_SPECIALS, specials_of
from rollwire_rules.borigon.skills.inventing import Invent, well_defined
from rollwire_rules.borigon.skills.offers import buy
from rollwire_rules.borigon.specials.in_use import check_special
from rollwire_rules.d10.abilities import Identity
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, PublicRecord
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.table.characters import Character, CharacterId, controlled

LIBRARY_ENTRY = FactKey("library_entry", str)

MOST_OWN_ENTRIES = 300

EntryId = Annotated[str, Field(max=100, refers="library_entry")]
Suggestions = Annotated[tuple[Suggestion, ...], Field(max=MOST_SPECIALS)]


class LibraryEntry(PublicRecord, tag="library_entry"):
    """The table's own are stored. The book's are in the catalogue, under `library`."""

    ability: Identity
    suggestions: Suggestions = ()


def _from_the_book(ability: Identity) -> LibraryEntry:
    return LibraryEntry(
        id=f"{ability.name} ({ability.grade})",
        ability=ability,
        suggestions=EXAMPLE_SPECIALS.get(ability.name, ()),
    )


BOOK = {
    entry.id: entry
    for entry in map(_from_the_book, (*EXAMPLE_SKILLS, *EXAMPLE_CONDITIONS, *EXAMPLE_POWERS))
}


def library(rulebook: Rulebook) -> tuple[LibraryEntry, ...]:
    return tuple(sorted(BOOK.values(), key=lambda entry: entry.ability.name))


class LibraryPrices(Shape):
    entries: dict[str, Acquisition]


class ReadLibraryPrices(Question, tag="library.terms"):
    """For each entry of the library, the level that a character would start at, and the price."""

    character: CharacterId

    def answer(self, tx: Transaction) -> LibraryPrices:
        character = tx.get(Character, self.character, "character")
        entries = (*tx.all(LibraryEntry), *BOOK.values())
        return LibraryPrices(
            entries={e.id: acquisition_of(tx, character, e.ability) for e in entries}
        )


class PickFromLibrary(Command, tag="library.pick"):
    """Buys an ability of the library. Once the character is in play, a player's goes to the GM first.

    One of the book's is named with its grade, as in "Swimming (basic)".
    """

    who = Who.SEATED

    character: CharacterId
    entry: EntryId

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        entry = BOOK.get(self.entry) or tx.get(LibraryEntry, self.entry, "entry")
        if character.approved and not tx.authority.approved:
            Invent(character=character.id, ability=entry.ability).run(tx)
        else:
            acquire(tx, character, buy(tx, character, entry.ability, None))


class AddToLibrary(Command, tag="library.add"):
    """Adds one of the table's own abilities, for all to see. Its specials become suggestions."""

    ability: Identity
    replaces: EntryId | None = None

    def run(self, tx: Transaction) -> None:
        old = tx.get(LibraryEntry, self.replaces, "replaces") if self.replaces else None
        if old is None and len(tx.all(LibraryEntry)) >= MOST_OWN_ENTRIES:
            message = f"A table has at most {MOST_OWN_ENTRIES} library entries of its own."
            raise Refusal(message, Code.TOO_LARGE)
        for special in specials_of(self.ability):
            check_special(self.ability, special)
        suggestions = tuple(Suggestion(special=special) for special in specials_of(self.ability))
        entry = LibraryEntry(
            id=old.id if old else "",
            ability=well_defined(self.ability),
            suggestions=suggestions or (old.suggestions if old else ()),
        )
        tx.show(LIBRARY_ENTRY, tx.put(entry).id, EVERYONE)
        tx.say(f"{entry.ability.name} is in the library.", EVERYONE)


class RemoveFromLibrary(Command, tag="library.remove"):
    """Removes one of the table's own entries. Characters who have the ability keep it."""

    entry: EntryId

    def run(self, tx: Transaction) -> None:
        entry = tx.get(LibraryEntry, self.entry, "entry")
        tx.remove(entry)
        tx.say(f"{entry.ability.name} leaves the library.", EVERYONE)
