"""Taking a package in one step, and again for another term."""

from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Annotated

from rollwire_rules.d10.abilities import Ability, abilities_called
from rollwire_rules.d10.contests.defence import SetDefence, standing_defence
from rollwire_rules.d10.derived import Vitals, quantity_of
from rollwire_rules.d10.gear.carrying import Item, check_room_for_items, made_from, take_up
from rollwire_rules.d10.library.materials import EntryId, Package
from rollwire_rules.d10.library.picking import fitted
from rollwire_rules.d10.library.shelves import Shelved, look_up
from rollwire_rules.d10.library.trades import check_playable, trade_in
from rollwire_rules.d10.quantities import Derived
from rollwire_rules.d10.trade import Course, Receipt, Trade, spent_on, started_at, trades
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Shape, encode
from rollwire_rules.shapes.sparse import sparse
from rollwire_rules.table.characters import Character, CharacterId, CharacterRecord, controlled
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.words import listed


class Gain(Shape):
    ability: str
    # None for one that the package brought.
    was: Ability | None = None
    # Of the ability as the package left it.
    fingerprint: str
    level: int = 0
    spent: int | None = None
    started_at: int | None = None


def fingerprint(ability: Ability) -> str:
    """Of what is paid for, and not of its wording."""
    return sha256(encode(sparse(replace(ability, name="", definition="")))).hexdigest()[:12]


class Term(CharacterRecord, tag="term"):
    """One taking of a package."""

    is_bookkeeping = True

    package: str
    title: str
    race: bool = False
    receipts: tuple[Receipt, ...] = ()
    # These let it be taken back.
    gains: Annotated[tuple[Gain, ...], Field(secret=True)] = ()
    items: Annotated[tuple[str, ...], Field(secret=True)] = ()
    entered_before: Annotated[dict[Derived, int] | None, Field(secret=True)] = None


def terms_served(tx: Transaction, character: Character, package_id: str) -> int:
    return sum(each.package == package_id for each in tx.all(Term, character.id))


def race_of(tx: Transaction, character: Character) -> str | None:
    return next((each.title for each in tx.all(Term, character.id) if each.race), None)


def _trades_for(tx: Transaction, package: Package) -> list[Trade]:
    """The table's first game also charges for attributes, and for a package with no abilities."""
    selling = [trade_in(tx, each) for each in package.abilities]
    if package.attributes or not selling:
        selling += tx.handlers(trades)[:1]
    return [trade for trade in tx.handlers(trades) if trade in selling]


def quotes_for(tx: Transaction, character: Character | None, package: Package) -> list[str]:
    """The prices that follow from its levels, such as "120 karma". With no character, a new one's."""
    quotes = []
    for trade in _trades_for(tx, package):
        if trade.quote is None:
            continue
        lessons = [each for each in package.abilities if trade_in(tx, each) == trade]
        with suppress(Refusal), tx.trial() as trial:
            taker = character or trial.put(Character(name=package.name))
            quotes.append(f"{trade.quote(trial, taker, lessons)} {trade.unit}")
    return quotes


def take_package(tx: Transaction, character: Character, entry: Shelved[Package]) -> None:
    package, term = entry.material, terms_served(tx, character, entry.id) + 1
    check_playable(tx, package, "package")
    if package.race and (race := race_of(tx, character)):
        raise Refusal(f"{character.name} has a race or origin already: {race}.", field="package")
    before = {each.id: each for each in tx.all(Ability, character.id)}
    receipts = []
    for trade in _trades_for(tx, package):
        lessons = [each for each in package.abilities if trade_in(tx, each) == trade]
        receipts.append(trade.teach(tx, character, Course(package, term, lessons)))
    changed = [each for each in tx.all(Ability, character.id) if before.get(each.id) != each]
    if not changed and term > 1:
        raise Refusal(f"Another term of {package.name} would give nothing.", field="package")
    vitals = tx.one(Vitals, character.id)
    entered = _enter_derived(tx, character, package) if term == 1 else {}
    gains = [
        *(_in_words(before.get(each.id), each) for each in changed),
        *(f"{quantity.label} {value}" for quantity, value in entered.items()),
        *(each.name for each in package.gear if term == 1),
    ]
    price = listed(f"{each.paid} {each.unit}" for each in receipts)
    what = package.name if term == 1 else f"term {term} of {package.name}"
    news = f"{character.name} takes {what} for {price}: {listed(gains) or 'nothing new'}."
    tx.say(news, character.readers)
    items = _equip(tx, character, package) if term == 1 else []
    taken = Term(
        character=character.id,
        package=entry.id,
        title=package.name,
        race=package.race,
        receipts=tuple(receipts),
        gains=tuple(_gain(tx, before.get(each.id), each) for each in changed),
        items=tuple(each.id for each in items),
        entered_before=vitals.entered if entered else None,
    )
    tx.put(taken)
    defences = abilities_called(tx, character, package.defence or "")
    if defences and not standing_defence(tx, character):
        SetDefence(character=character.id, ability=defences[0].id).run(tx)


def _gain(tx: Transaction, old: Ability | None, new: Ability) -> Gain:
    return Gain(
        ability=new.id,
        was=old,
        fingerprint=fingerprint(new),
        level=new.level,
        spent=spent_on(tx, new),
        started_at=started_at(tx, new),
    )


def _in_words(old: Ability | None, new: Ability) -> str:
    if old and old.level == new.level:
        return f"a pip of {new.name}"
    return f"{new.name} {new.level}"


def _enter_derived(tx: Transaction, character: Character, package: Package) -> dict[Derived, int]:
    """One that follows from PF is left to go on following it."""
    differing = {
        quantity: value
        for quantity, value in package.derived.items()
        if quantity_of(tx, character, quantity).value != value
    }
    if differing:
        vitals = tx.one(Vitals, character.id)
        tx.put(vitals.with_entered(vitals.entered | differing))
    return differing


def _equip(tx: Transaction, character: Character, package: Package) -> list[Item]:
    check_room_for_items(tx, character, len(package.gear))
    items = (made_from(tx, character, fitted(tx, character, each)) for each in package.gear)
    return [take_up(tx, character, item) for item in items]


class TakePackage(Command, tag="package.take"):
    """Takes a package of the library, or another term of it. In play, a player's waits for the GM."""

    who = Who.SEATED
    is_repeatable = True

    character: CharacterId
    package: EntryId

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        entry = look_up(tx, Package, self.package, "package")
        title = f"{character.name} takes {entry.material.name}"
        if character.approved and ask_gm(tx, replace(self, package=entry.id), title, character):
            return
        take_package(tx, character, entry)
