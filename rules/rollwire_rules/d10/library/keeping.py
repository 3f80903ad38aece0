"""The GM's upkeep of the library: adding, changing and removing entries."""

from dataclasses import replace

from rollwire_rules.d10.abilities import Identity
from rollwire_rules.d10.library.materials import Encounter, EntryId, ListedAbility, Material
from rollwire_rules.d10.library.shelves import check_library_size, own_entry, shelve, shelved
from rollwire_rules.d10.library.trades import required_trade
from rollwire_rules.d10.library.vetting import as_listed, vetted
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, GM, Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Name
from rollwire_rules.words import counted, listed

LIBRARY_ENTRY = FactKey("library_entry", str)


def _readers(material: Material) -> Audience:
    return GM if material.is_secret else EVERYONE


def _keep(tx: Transaction, material: Material, source: str | None, entry_id: str) -> None:
    tx.show(LIBRARY_ENTRY, shelve(tx, material, source, entry_id), _readers(material))
    check_library_size(tx)
    state = "prepared" if material.is_secret else "in the library"
    tx.say(f"{material.heading} is {state}.", _readers(material))


class AddToLibrary(Command, tag="library.add"):
    """Adds one of the table's own abilities, for all to see. Its specials become suggestions."""

    ability: Identity
    replaces: EntryId | None = None

    def run(self, tx: Transaction) -> None:
        old = own_entry(tx, ListedAbility, self.replaces, "replaces") if self.replaces else None
        if check := required_trade(tx, self.ability, "ability.kind").check:
            check(self.ability)
        new = replace(old.material, ability=self.ability) if old else None
        listed_ability = as_listed(tx, new or ListedAbility(ability=self.ability))
        _keep(tx, listed_ability, old.source if old else None, old.id if old else "")


class SaveToLibrary(Command, tag="library.save"):
    """Adds or changes an entry of any sort, such as an NPC or an encounter. The entry has `library_entry`."""

    material: Material
    replaces: EntryId | None = None

    def run(self, tx: Transaction) -> None:
        sort = type(self.material)
        old = own_entry(tx, sort, self.replaces, "replaces") if self.replaces else None
        others = (each for each in shelved(tx, sort) if not (old and each.id == old.id))
        if any(each.material.key == self.material.key for each in others):
            message = f"There is one called {self.material.heading} already. Pick another name."
            raise Refusal(message, Code.CONFLICT)
        _keep(tx, vetted(tx, self.material), old.source if old else None, old.id if old else "")


class RemoveFromLibrary(Command, tag="library.remove"):
    """Removes one of the table's own entries. Characters keep what they have from it."""

    entry: EntryId

    def run(self, tx: Transaction) -> None:
        entry = own_entry(tx, Material, self.entry, "entry")
        name = entry.material.heading
        needing = [
            each.material.name
            for each in shelved(tx, Encounter)
            if any(foes.creature == entry.id for foes in each.material.foes)
        ]
        if needing:
            raise Refusal(f"Take {name} out of {listed(needing)} first.", field="entry")
        tx.write(entry.id, None)
        tx.say(f"{name} leaves the library.", _readers(entry.material))


class RemovePack(Command, tag="library.remove_pack"):
    """Removes all that came in one pack or list, but for creatures that other encounters need."""

    source: Name

    def run(self, tx: Transaction) -> None:
        others = (each for each in shelved(tx, Encounter) if each.source != self.source)
        needed = {foes.creature for each in others for foes in each.material.foes}
        brought = [each for each in shelved(tx, Material) if each.source == self.source]
        if not brought:
            raise Refusal("There is no such pack in the library.", Code.NOT_FOUND, field="source")
        going = [each for each in brought if each.id not in needed]
        for each in going:
            tx.write(each.id, None)
        tx.say(f"Removed: {counted(len(going), 'thing')} from {self.source}.", GM)
        if kept := [each.material.heading for each in brought if each.id in needed]:
            tx.say(f"Kept for your encounters: {listed(kept)}.", GM)
        if not all(each.material.is_secret for each in going):
            tx.say("The library has changed.", EVERYONE)
