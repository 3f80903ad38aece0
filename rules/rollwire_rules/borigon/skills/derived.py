"""Derived quantities, and damage counted against Damage Capacity."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.skill_parts import Derived, Entered, Mechanic
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import Game
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Amount, Field, Shape
from rollwire_rules.table.abilities import Ability, Attribute, attributes_of
from rollwire_rules.table.characters import Character, CharacterId, CharacterRecord, controlled
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.table.rolling.lines import Line, total_of
from rollwire_rules.table.settings import HouseRules
from rollwire_rules.table.sheets.sheet import Sheet, Stored, sheet_stored, sheet_wanted

MOST_DAMAGE = 1_000_000

Points = Annotated[int, Field(min=1, max=MOST_DAMAGE)]


class DerivedRules(HouseRules, tag="derived_rules"):
    """Each follows PF until a value is entered on the sheet."""

    title = "Derived quantities"
    game = Game.BORIGON

    speed_over_pf: Annotated[Amount, Field(label="Speed Factor is PF plus")] = 0
    capacity_over_pf: Annotated[Amount, Field(label="Damage Capacity is PF plus")] = 2


class Vitals(CharacterRecord, tag="vitals"):
    speed_factor: Annotated[Entered | None, Field(label="Speed Factor")] = None
    damage_capacity: Annotated[Entered | None, Field(label="Damage Capacity")] = None
    carrying_capacity: Annotated[Entered | None, Field(label="Carrying Capacity")] = None
    damage: Entered = 0

    @property
    def entered(self) -> dict[Derived, int]:
        return {each: value for each in Derived if (value := getattr(self, each)) is not None}


class Quantity(Shape):
    quantity: Derived
    label: str
    # None while there is nothing to add up.
    value: int | None = None
    lines: tuple[Line, ...]


# Gives the lines that something adds to one of a character's derived quantities.
derived_lines: Hook[Callable[[Transaction, Character, Derived], Iterable[Line]]] = Hook()


def quantity_of(tx: Transaction, character: Character, quantity: Derived) -> Quantity:
    lines = tuple(line for add in derived_lines for line in add(tx, character, quantity))
    value = max(0, total_of(lines)) if lines else None
    return Quantity(quantity=quantity, label=quantity.label, value=value, lines=lines)


def speed_factor(tx: Transaction, character: Character) -> int:
    return quantity_of(tx, character, Derived.SPEED_FACTOR).value or 0


@derived_lines(-10)
def starting_value(tx: Transaction, character: Character, quantity: Derived) -> Iterable[Line]:
    entered = tx.one(Vitals, character.id).entered.get(quantity)
    fitness = attributes_of(tx, character).get(Attribute.PF)
    rules = tx.one(DerivedRules)
    over_fitness = {
        Derived.SPEED_FACTOR: rules.speed_over_pf,
        Derived.DAMAGE_CAPACITY: rules.capacity_over_pf,
    }
    if entered is not None:
        yield Line(label="Entered", value=entered)
    elif fitness is not None and quantity in over_fitness:
        yield Line(label="PF", value=fitness)
        if over_fitness[quantity]:
            yield Line(label="House rule", value=over_fitness[quantity])


@derived_lines(-5)
def from_specials(tx: Transaction, character: Character, quantity: Derived) -> Iterable[Line]:
    return tx.table.index(Ability, character.id, _special_lines).get(quantity, ())


def _special_lines(abilities: list[Ability]) -> dict[Derived, list[Line]]:
    lines: dict[Derived, list[Line]] = {}
    for ability in abilities:
        for special in ability.specials:
            if special.mechanic is Mechanic.DERIVED and special.quantity:
                line = Line(label=f"{ability.name} special", value=special.amount_at(ability.level))
                lines.setdefault(special.quantity, []).append(line)
    return lines


class Standing(Shape):
    quantities: tuple[Quantity, ...]
    damage: int
    capacity: int | None = None
    # True once damage has reached Damage Capacity. What that means is the GM's to say.
    down: bool


def standing_of(tx: Transaction, character: Character) -> Standing:
    quantities = {each: quantity_of(tx, character, each) for each in Derived}
    damage = tx.one(Vitals, character.id).damage
    capacity = quantities[Derived.DAMAGE_CAPACITY].value
    down = capacity is not None and damage >= max(1, capacity)
    return Standing(
        quantities=tuple(quantities.values()), damage=damage, capacity=capacity, down=down
    )


class ReadDerived(Question, tag="derived.read"):
    """A character's derived quantities, with where each comes from, and their damage."""

    game = Game.BORIGON

    character: CharacterId

    def answer(self, tx: Transaction) -> Standing:
        return standing_of(tx, tx.get(Character, self.character, "character"))


def change_damage(tx: Transaction, character: Character, points: int) -> None:
    """Damage for a positive number, healing for a negative one. It says so, and never refuses."""
    vitals = tx.one(Vitals, character.id)
    damage = min(MOST_DAMAGE, max(0, vitals.damage + points))
    tx.put(replace(vitals, damage=damage))
    standing = standing_of(tx, character)
    what = f"takes {points} damage" if points > 0 else f"heals {vitals.damage - damage}"
    capacity = "" if standing.capacity is None else f" of {standing.capacity}"
    warning = " Damage Capacity is used up." if standing.down else ""
    tx.say(f"{character.name} {what}: now {damage}{capacity}.{warning}", character.readers)


class TakeDamage(Command, tag="damage.take"):
    """Counts damage against a character's Damage Capacity."""

    who = Who.SEATED
    game = Game.BORIGON

    character: CharacterId
    amount: Points = 1

    def run(self, tx: Transaction) -> None:
        change_damage(tx, controlled(tx, self.character), self.amount)


class Heal(Command, tag="damage.heal"):
    """Takes damage away. A player's healing waits for the GM."""

    who = Who.SEATED
    game = Game.BORIGON

    character: CharacterId
    amount: Points = 1

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        if not tx.one(Vitals, character.id).damage:
            raise Refusal(f"{character.name} has no damage to heal.")
        if tx.as_gm:
            change_damage(tx, character, -self.amount)
        else:
            ask_gm(tx, self, f"{character.name} heals {self.amount}", character)


@sheet_stored()
def store_vitals(tx: Transaction, stored: Stored) -> None:
    old = tx.one(Vitals, stored.character.id)
    entered = stored.sheet.derived or {}
    new = replace(
        old,
        speed_factor=entered.get(Derived.SPEED_FACTOR),
        damage_capacity=entered.get(Derived.DAMAGE_CAPACITY),
        carrying_capacity=entered.get(Derived.CARRYING_CAPACITY),
        damage=stored.sheet.damage if stored.is_new else old.damage,
    )
    if new != old:
        tx.put(new)


@sheet_wanted()
def fill_in_vitals(tx: Transaction, character: Character, sheet: Sheet) -> Sheet:
    vitals = tx.one(Vitals, character.id)
    return replace(sheet, derived=vitals.entered or None, damage=vitals.damage)
