"""Whatever enters the library is tried out first, so that it cannot fail in the middle of play."""

from dataclasses import replace

from rollwire_rules.d10.abilities import Identity, Kind, completed, identity_of
from rollwire_rules.d10.library.materials import (
    Creature,
    Encounter,
    ListedAbility,
    Material,
    Package,
    PreparedSheet,
    ReadyHero,
)
from rollwire_rules.d10.library.shelves import look_up
from rollwire_rules.d10.library.trades import shelving
from rollwire_rules.d10.modifiers import check_scene
from rollwire_rules.d10.sheets.building import add_character
from rollwire_rules.d10.sheets.private import PrivateSheet
from rollwire_rules.d10.sheets.reading import read_sheet
from rollwire_rules.d10.sheets.sheet import Sheet, SheetAbility
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import encode
from rollwire_rules.shapes.sparse import sparse
from rollwire_rules.table.characters import Nature


def vetted(tx: Transaction, material: Material) -> Material:
    """As the library keeps it. A refusal says which entry is at fault."""
    try:
        return _vetted(tx, material)
    except Refusal as refusal:
        raise Refusal(f"{material.heading}: {refusal.message}", refusal.code) from None


def _vetted(tx: Transaction, material: Material) -> Material:
    match material:
        case ListedAbility():
            listed = as_listed(tx, material)
            _try_on(tx, [listed.ability])
            return listed
        case Package():
            return _package(tx, material)
        case PreparedSheet():
            return _figure(tx, material)
        case Encounter():
            return _encounter(tx, material)
    return material


def as_listed(tx: Transaction, listed: ListedAbility) -> ListedAbility:
    if listed.ability.kind is Kind.ATTRIBUTE:
        raise Refusal("An attribute is not picked.", Code.INVALID, field="ability.kind")
    for put_in_order in tx.handlers(shelving):
        listed = put_in_order(listed)
    return listed


def _try_on(tx: Transaction, abilities: list[Identity], defence: str | None = None) -> None:
    written = (SheetAbility(level=1, **identity_of(completed(tx.rulebook, a))) for a in abilities)
    sheet = Sheet(name="It", nature=Nature.UNIT, abilities=tuple(written), defence=defence)
    _try_out(tx, sheet)


def _try_out(tx: Transaction, sheet: Sheet) -> None:
    with tx.trial() as trial:
        add_character(trial, sheet, None, approved=True)


def _package(tx: Transaction, package: Package) -> Package:
    if not (package.abilities or package.attributes or package.derived or package.gear):
        raise Refusal("This package gives nothing.", Code.INVALID)
    lessons = tuple(
        replace(each, **identity_of(as_listed(tx, ListedAbility(ability=each)).ability))
        for each in package.abilities
    )
    _try_on(tx, list(lessons), package.defence)
    return replace(package, abilities=lessons)


def _figure(tx: Transaction, figure: PreparedSheet) -> PreparedSheet:
    sheet = replace(figure.sheet, id=None)
    if isinstance(figure, ReadyHero):
        sheet = sheet.having(PrivateSheet())  # every player can take a copy
    sheet = read_sheet(tx, encode(sparse(sheet)).decode()).sheet
    _try_out(tx, sheet)
    return replace(figure, sheet=sheet)


def _encounter(tx: Transaction, encounter: Encounter) -> Encounter:
    for modifier in encounter.modifiers:
        check_scene(modifier.lasts)
    creatures = [look_up(tx, Creature, each.creature, None).id for each in encounter.foes]
    return encounter.with_creatures(creatures)
