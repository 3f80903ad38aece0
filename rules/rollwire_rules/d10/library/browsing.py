"""Looking through the library, a page at a time."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.abilities import Identity, Kind, abilities_called
from rollwire_rules.d10.library.materials import (
    Creature,
    Encounter,
    EntryId,
    Gear,
    ListedAbility,
    Material,
    Package,
    ReadyHero,
)
from rollwire_rules.d10.library.packages import quotes_for, race_of, terms_served
from rollwire_rules.d10.library.shelves import MOST_ENTRIES, Shelved, look_up, shelved
from rollwire_rules.d10.library.trades import is_playable, required_trade
from rollwire_rules.d10.library.wording import MaterialSort, creature_names, gist_of, joined
from rollwire_rules.d10.trade import Acquisition
from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Count, Field, Sentence, Shape
from rollwire_rules.table.characters import Character, CharacterId, party
from rollwire_rules.table.emblems import Colour, Emblem
from rollwire_rules.words import folded


class LibraryRow(Shape):
    id: str
    sort: MaterialSort
    name: str
    gist: str
    note: str
    is_the_books: bool
    folder: str | None = None
    colour: Colour | None = None
    emblem: Emblem | None = None
    race: bool | None = None
    ability: Identity | None = None
    # For a ready hero: whether someone of that name is in the party.
    is_in_play: bool | None = None
    # The rest are about the character that was asked for.
    terms: Acquisition | None = None
    unit: str | None = None
    taken: int | None = None
    can_take: bool | None = None


class LibraryPage(Shape):
    rows: tuple[LibraryRow, ...]
    # How many fit the search, on this page and off it.
    found: int
    # For the GM: how many entries each pack has brought.
    sources: dict[str, int]


class ReadLibrary(Question, tag="library.read"):
    """The entries of one sort that this table can use, by folder and name.

    Only the GM is told of creatures and encounters. With `character`, rows have that character's prices.
    """

    sort: MaterialSort
    kind: Kind | None = None
    search: Sentence = ""
    character: CharacterId | None = None
    skip: Count = 0
    most: Annotated[int, Field(min=0, max=MOST_ENTRIES)] = 50

    def answer(self, tx: Transaction) -> LibraryPage:
        character = tx.get(Character, self.character, "character") if self.character else None
        everything, creatures = shelved(tx, Material), creature_names(tx)
        words = folded(self.search).split()
        fitting = (each for each in everything if self._fits(tx, each.material))
        rows = [(_row(tx, each, creatures), each.material) for each in fitting]
        rows = [each for each in rows if _mentions(each[0], words)]
        rows.sort(key=lambda each: _order(each[0], words))
        page = [_quoted(tx, character, *each) for each in rows[self.skip : self.skip + self.most]]
        sources = Counter(each.source for each in everything if each.source and tx.seat.is_gm)
        return LibraryPage(
            rows=tuple(_for(tx, character, *each) if character else each[0] for each in page),
            found=len(rows),
            sources={source: count for source, count in sources.items() if source},
        )

    def _fits(self, tx: Transaction, material: Material) -> bool:
        kind = material.ability.kind if isinstance(material, ListedAbility) else None
        return material.tag == self.sort and self.kind in (None, kind) and is_playable(tx, material)


def _mentions(row: LibraryRow, words: list[str]) -> bool:
    text = folded(f"{row.name} {row.gist} {row.note} {row.folder or ''}") if words else ""
    return all(word in text for word in words)


def _order(row: LibraryRow, words: list[str]) -> tuple[object, ...]:
    """A search's matches by name come before those by anything else."""
    name = folded(row.name)
    return folded(row.folder or ""), not all(word in name for word in words), not row.race, name


def _row(tx: Transaction, entry: Shelved[Material], creatures: dict[str, str]) -> LibraryRow:
    material = entry.material
    row = LibraryRow(
        id=entry.id,
        sort=MaterialSort(material.tag),
        name=material.heading,
        gist=gist_of(tx, material, creatures),
        note="",
        is_the_books=entry.is_the_books,
        folder=material.folder if isinstance(material, Creature | Encounter) else None,
    )
    match material:
        case ListedAbility(ability=ability):
            return replace(row, note=ability.definition, ability=ability)
        case Gear(item=item):
            return replace(row, note=item.note)
        case Package(note=note, race=race):
            return replace(row, note=note, race=race)
        case ReadyHero(note=note, colour=colour, emblem=emblem):
            is_in_play = any(each.name == row.name for each in party(tx))
            return replace(row, note=note, colour=colour, emblem=emblem, is_in_play=is_in_play)
        case Creature(note=note, colour=colour, emblem=emblem):
            return replace(row, note=note, colour=colour, emblem=emblem)
        case Encounter(note=note):
            return replace(row, note=note)
    return row


def _quoted(
    tx: Transaction, character: Character | None, row: LibraryRow, material: Material
) -> tuple[LibraryRow, Material]:
    if isinstance(material, Package) and (quotes := quotes_for(tx, character, material)):
        row = replace(row, gist=joined([*quotes, row.gist]))
    return row, material


def _for(tx: Transaction, character: Character, row: LibraryRow, material: Material) -> LibraryRow:
    match material:
        case ListedAbility(ability=ability):
            trade = required_trade(tx, ability)
            owned = abilities_called(tx, character, ability.name)
            has = any(each.grade == ability.grade or each.uses_karma for each in owned)
            terms = trade.terms(tx, character, ability)
            return replace(row, terms=terms, unit=trade.unit, taken=int(has), can_take=not has)
        case Package(race=is_race):
            taken = terms_served(tx, character, row.id)
            return replace(row, taken=taken, can_take=not (is_race and race_of(tx, character)))
    return replace(row, can_take=isinstance(material, Gear) and character.approved)


class WholeEntry(Shape):
    id: str
    material: Material


class ReadLibraryEntry(Question, tag="library.entry"):
    """One entry in full, as `library.save` takes it."""

    entry: EntryId

    def answer(self, tx: Transaction) -> WholeEntry:
        entry = look_up(tx, Material, self.entry, "entry")
        return WholeEntry(id=entry.id, material=entry.material)
