"""The library's entries in a few words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum

from rollwire_rules.d10.abilities import Attribute, Identity
from rollwire_rules.d10.gear.purses import in_coin
from rollwire_rules.d10.gear.traits import ItemTraits
from rollwire_rules.d10.library.materials import (
    Creature,
    Encounter,
    Gear,
    ListedAbility,
    Material,
    Package,
    PreparedSheet,
)
from rollwire_rules.d10.library.shelves import shelved
from rollwire_rules.d10.sheets.sheet import SheetAbility
from rollwire_rules.d10.trade import karma_is_the_default
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.words import listed


class MaterialSort(StrEnum):
    ABILITY = "ability"
    PACKAGE = "package"
    GEAR = "gear"
    HERO = "hero"
    CREATURE = "creature"
    ENCOUNTER = "encounter"


NOUNS = {
    MaterialSort.ABILITY: ("ability", "abilities"),
    MaterialSort.PACKAGE: ("package", "packages"),
    MaterialSort.GEAR: ("piece of gear", "pieces of gear"),
    MaterialSort.HERO: ("ready hero", "ready heroes"),
    MaterialSort.CREATURE: ("creature", "creatures"),
    MaterialSort.ENCOUNTER: ("encounter", "encounters"),
}


def in_numbers(materials: Sequence[Material]) -> str:
    counts = Counter(each.tag for each in materials)
    return listed(f"{n} {NOUNS[sort][n > 1]}" for sort in MaterialSort if (n := counts[sort]))


def creature_names(tx: Transaction) -> dict[str, str]:
    return {each.id: each.material.heading for each in shelved(tx, Creature)}


def gist_of(tx: Transaction, material: Material, creatures: dict[str, str]) -> str:
    """What it is in the rules. Grades and attributes are left out where no game uses them."""
    is_graded = not karma_is_the_default(tx)
    match material:
        case ListedAbility(ability=ability):
            return _ability(ability) if is_graded and not ability.uses_karma else ability.kind
        case Gear(item=item):
            return _effects(item)
        case Package():
            attributes = _attributes(material.attributes) if is_graded else ""
            gear = ", ".join(each.name for each in material.gear)
            price = _stated_cost(tx, material)
            return joined([price, attributes, _abilities(material.abilities), gear])
        case PreparedSheet(sheet=sheet):
            attributes = _attributes(sheet.attributes) if is_graded else ""
            gear = ", ".join(each.name for each in sheet.items)
            return joined([attributes, _abilities(sheet.abilities), gear])
        case Encounter():
            foes = (f"{each.count} × {creatures[each.creature]}" for each in material.foes)
            modifiers = ", ".join(each.gist for each in material.modifiers)
            coins = [in_coin(tx, material.money)] if material.money else []
            loot = ", ".join([*(each.name for each in material.loot), *coins])
            return joined([", ".join(foes), modifiers, loot and f"Loot: {loot}"])
    return ""


def _stated_cost(tx: Transaction, package: Package) -> str:
    """Only a stated cost. Any other depends on who takes it."""
    if package.cost is None or karma_is_the_default(tx):
        return ""
    later = "" if package.later_cost is None else f", then {package.later_cost} a term"
    return f"{package.cost} HP{later}"


def joined(parts: Iterable[str]) -> str:
    return " · ".join(filter(None, parts))


def _ability(ability: Identity) -> str:
    basis = ability.basis_in_words
    return f"{ability.grade} {ability.kind}" + (f" ({basis})" if basis else "")


def _attributes(levels: dict[Attribute, int]) -> str:
    return ", ".join(f"{code} {levels[code]}" for code in Attribute if levels.get(code))


def _abilities(abilities: Iterable[SheetAbility]) -> str:
    return ", ".join(f"{each.name} {each.level or ''}".strip() for each in abilities)


def _effects(item: ItemTraits) -> str:
    effects = {
        f"+{item.plus} to rolls": item.plus,
        f"+{item.damage} damage": item.damage,
        f"armour {item.armour}": item.armour,
        f"{item.quantity} uses": item.quantity,
        f"with {item.used_with}": item.used_with,
    }
    return ", ".join(words for words, has in effects.items() if has)
