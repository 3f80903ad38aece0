"""The library's records, and finding what is in it.

Packs are large, so what they bring is in nobody's snapshot. A page asks for it with `library.read`.
"""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from rollwire_rules.d10.library.materials import Encounter, ListedAbility, Material, Teachable
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import EVERYONE, NOBODY, Audience, Record
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.words import folded

MOST_ENTRIES = 5000
MOST_ADDED_BY_HAND = 300

M = TypeVar("M", bound=Material, covariant=True)
S = TypeVar("S", bound=Material)


class LibraryEntry(Record, Teachable, tag="library_entry"):
    """An ability. Those added one at a time are sent to all; the book's are in the catalogue."""

    # The pack or the list that it came in.
    source: str | None = None

    def audience(self, table: Table) -> Audience:
        return NOBODY if self.source else EVERYONE

    @property
    def material(self) -> ListedAbility:
        return ListedAbility(ability=self.ability, parts=self.parts)


class LibraryItem(Record, tag="library_item"):
    """Anything in the library but an ability."""

    material: Material
    source: str | None = None

    def audience(self, table: Table) -> Audience:
        return NOBODY

    def needs(self) -> tuple[str | None, ...]:
        foes = self.material.foes if isinstance(self.material, Encounter) else ()
        return tuple(each.creature for each in foes)


class Shelved(NamedTuple, Generic[M]):
    id: str
    material: M
    source: str | None
    is_the_books: bool = False


# A game's own examples, which every table that plays it has.
examples: Hook[Callable[[], Iterable[LibraryEntry]]] = Hook()


def shelved(tx: Transaction, sort: type[S]) -> list[Shelved[S]]:
    """The table's own first. What is secret is there for the GM alone."""
    whole = tx.unfiltered
    own: list[LibraryEntry | LibraryItem] = [*whole.all(LibraryEntry), *whole.all(LibraryItem)]
    books = [entry for of_a_game in tx.handlers(examples) for entry in of_a_game()]
    return [
        Shelved(record.id, material, record.source, is_the_books=index >= len(own))
        for index, record in enumerate([*own, *books])
        if isinstance(material := record.material, sort)
        and (tx.seat.is_gm or not material.is_secret)
    ]


def look_up(tx: Transaction, sort: type[S], reference: str, field: str | None) -> Shelved[S]:
    """By its id, or else by its name."""
    entries = shelved(tx, sort)
    found = [each for each in entries if each.id == reference] or [
        each for each in entries if folded(each.material.heading) == folded(reference)
    ]
    if not found:
        is_an_id = reference.startswith((LibraryEntry.tag, LibraryItem.tag))
        noun = sort.tag or "entry"
        lack = f"no such {noun}" if is_an_id else f"no {noun} called {reference}"
        message = f"There is {lack} in the library."
        raise Refusal(message, Code.NOT_FOUND, field=field)
    if len(found) > 1:
        raise Refusal(f"The library has {len(found)} called {reference}. Pick one.", field=field)
    return found[0]


def own_entry(tx: Transaction, sort: type[S], reference: str, field: str) -> Shelved[S]:
    entry = look_up(tx, sort, reference, field)
    if entry.is_the_books:
        message = f"{entry.material.heading} is one of the book's, which stay as they are."
        raise Refusal(message, Code.NOT_FOUND, field=field)
    return entry


def shelve(tx: Transaction, material: Material, source: str | None, entry_id: str = "") -> str:
    """Call `check_library_size` once all are in."""
    if isinstance(material, ListedAbility):
        ability, parts = material.ability, material.parts
        return tx.put(LibraryEntry(id=entry_id, ability=ability, parts=parts, source=source)).id
    return tx.put(LibraryItem(id=entry_id, material=material, source=source)).id


def check_library_size(tx: Transaction) -> None:
    own = [each for each in shelved(tx, Material) if not each.is_the_books]
    if len(own) > MOST_ENTRIES:
        raise Refusal(f"A library holds at most {MOST_ENTRIES} entries.", Code.TOO_LARGE)
    by_hand = sum(isinstance(each.material, ListedAbility) and not each.source for each in own)
    if by_hand > MOST_ADDED_BY_HAND:
        message = f"A table adds at most {MOST_ADDED_BY_HAND} abilities singly. Paste a list."
        raise Refusal(message, Code.TOO_LARGE)
