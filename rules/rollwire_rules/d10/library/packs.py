"""Packs: filling the library in one go, and writing it out for another table."""

import json
from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.gear.currency import CurrencyName, MoneyRules, SingularName
from rollwire_rules.d10.gear.stashes import suggest_currency
from rollwire_rules.d10.library.materials import Creature, Encounter, Material
from rollwire_rules.d10.library.pasted import Pasted, ReadAs, read_pasted
from rollwire_rules.d10.library.shelves import MOST_ENTRIES, check_library_size, shelve, shelved
from rollwire_rules.d10.library.trades import is_playable
from rollwire_rules.d10.library.vetting import vetted
from rollwire_rules.d10.library.wording import MaterialSort, creature_names, gist_of, in_numbers
from rollwire_rules.d10.sheets.commands import REMARKS, SheetText
from rollwire_rules.d10.sheets.reading import read_json
from rollwire_rules.d10.sheets.typed.lines import as_shown
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal, blaming
from rollwire_rules.shapes import Field, JsonSource, Name, Paragraph, Shape, load
from rollwire_rules.shapes.sparse import sparse

PASTED = "Pasted lists"
# In bytes. A pack is imported in one message, and the page first sends its file in Base64.
LARGEST_PACK = 185 * 1024


class Pack(Shape):
    pack: Name
    about: Paragraph = ""
    currency: CurrencyName | None = None
    singular: SingularName = ""
    entries: Annotated[tuple[Material, ...], Field(max=MOST_ENTRIES)]


class Arrival(Shape):
    sort: MaterialSort
    name: str
    gist: str


class Imported(Shape):
    source: str
    about: str
    added: tuple[Arrival, ...]
    replaced: tuple[Arrival, ...]
    # The library has another version of these, and keeps it.
    differing: tuple[Arrival, ...]


IMPORTED = FactKey("imported", Imported)


class ImportLibrary(Command, tag="library.import"):
    """Fills the library from a typed list, a table or a pack. Its preview has `imported`.

    A list under a name also becomes a package, unless `read_as` says what the text is. An entry that
    the library has already stays as it is, unless `replace` is set.
    """

    text: SheetText
    read_as: ReadAs | None = None
    replace: bool = False

    def run(self, tx: Transaction) -> None:
        with blaming("text"):
            self._import(tx)

    def _import(self, tx: Transaction) -> None:
        pack, (materials, remarks) = self._read(tx)
        source = pack.pack
        if not materials:
            message = "Nothing here reads as an ability. Write each like this: Bow (MA) (b)."
            raise Refusal(message, Code.INVALID)
        had = {each.material.key: each for each in reversed(shelved(tx, Material))}
        added: list[Material] = []
        replaced: list[Material] = []
        differing: list[Material] = []
        seen: dict[tuple[str, ...], Material] = {}
        # An encounter names creatures, so they go in first.
        for written in sorted(materials, key=lambda each: isinstance(each, Encounter)):
            material = vetted(tx, written)
            old = had.get(material.key)
            if material.key in seen:
                differing += [material] if seen[material.key] != material else []
            elif old is None:
                shelve(tx, material, source)
                added.append(material)
            elif old.material != material and self.replace and not old.is_the_books:
                shelve(tx, material, old.source, old.id)
                replaced.append(material)
            elif old.material != material:
                differing.append(material)
            seen.setdefault(material.key, material)
        check_library_size(tx)
        _tell(tx, added, replaced, differing)
        if pack.currency and added:
            suggest_currency(tx, pack.currency, pack.singular)
        tx.show(REMARKS, tuple(remarks), GM)
        if tx.previewing:
            imported = Imported(
                source=source,
                about=pack.about,
                added=_arrivals(tx, added),
                replaced=_arrivals(tx, replaced),
                differing=_arrivals(tx, differing),
            )
            tx.show(IMPORTED, imported, GM)
        elif not (added or replaced):
            raise Refusal("The library has all of that already.")

    def _read(self, tx: Transaction) -> tuple[Pack, Pasted]:
        text = as_shown(self.text)
        if text.lstrip().startswith("{"):
            sent = read_json(text)
            if "pack" in sent or "entries" in sent:
                pack = load(Pack, sent, JsonSource.FILE)
                return pack, Pasted(list(pack.entries), [])
            if self.read_as not in (ReadAs.CREATURE, ReadAs.HERO):
                message = "This is no pack. If it is a sheet, read it as a creature or a hero."
                raise Refusal(message, Code.INVALID)
        return Pack(pack=PASTED, entries=()), read_pasted(tx, text, self.read_as)


def _arrivals(tx: Transaction, materials: list[Material]) -> tuple[Arrival, ...]:
    names = creature_names(tx)
    return tuple(
        Arrival(sort=MaterialSort(each.tag), name=each.heading, gist=gist_of(tx, each, names))
        for each in materials
    )


def _tell(
    tx: Transaction, added: list[Material], replaced: list[Material], differing: list[Material]
) -> None:
    new = [*added, *replaced]
    if public := [each for each in added if not each.is_secret]:
        tx.say(f"New in the library: {in_numbers(public)}.", EVERYONE)
    if secret := [each for each in added if each.is_secret]:
        tx.say(f"Prepared: {in_numbers(secret)}.", GM)
    for audience, is_secret in ((EVERYONE, False), (GM, True)):
        if these := [each for each in replaced if each.is_secret == is_secret]:
            tx.say(f"Replaced in the library: {in_numbers(these)}.", audience)
    if differing:
        tx.say(f"The library keeps its own version of {in_numbers(differing)}.", GM)
    if idle := [each for each in new if not is_playable(tx, each)]:
        tx.say(f"Out of sight while their game is off: {in_numbers(idle)}.", GM)
    if not (new or differing):
        tx.say("The library has all of that already.", GM)


class PackFile(Shape):
    text: str
    holds: str


class ExportLibrary(Question, tag="library.export"):
    """The table's own entries as a pack's file: all of them, or those of some `sorts` or one `source`."""

    who = Who.GM

    name: Name
    about: Paragraph = ""
    sorts: Annotated[tuple[MaterialSort, ...] | None, Field(label="Include")] = None
    source: Name | None = None

    def answer(self, tx: Transaction) -> PackFile:
        own = [each for each in shelved(tx, Material) if not each.is_the_books]
        chosen = {
            each.id: each.material
            for each in own
            if self.source in (None, each.source)
            and (self.sorts is None or each.material.tag in self.sorts)
        }
        creatures = {each.id: each.material for each in shelved(tx, Creature)}
        for entry_id, material in list(chosen.items()):
            if isinstance(material, Encounter):
                met = {each.creature: creatures[each.creature] for each in material.foes}
                names = [met[each.creature].heading for each in material.foes]
                chosen |= {**met, entry_id: material.with_creatures(names)}
        if not chosen:
            raise Refusal("There is nothing of that in the library.")
        pack = Pack(pack=self.name, about=self.about, entries=tuple(chosen.values()))
        for named in tx.all(MoneyRules):
            pack = replace(pack, currency=named.currency, singular=named.singular)
        text = pack_text(pack)
        if len(text.encode()) > LARGEST_PACK:
            message = "That is too much for one pack. Pick fewer sorts, or what came in one pack."
            raise Refusal(message, Code.TOO_LARGE)
        return PackFile(text=text, holds=in_numbers(list(chosen.values())))


def pack_text(pack: Pack) -> str:
    """An entry to a line, so that it can be read and edited by hand."""
    money = {"currency": pack.currency, "singular": pack.singular} if pack.currency else {}
    heading = json.dumps({"pack": pack.pack, "about": pack.about, **money}, ensure_ascii=False)
    entries = ",\n".join(json.dumps(sparse(each), ensure_ascii=False) for each in pack.entries)
    return f'{heading[:-1]}, "entries": [\n{entries}\n]}}\n'
