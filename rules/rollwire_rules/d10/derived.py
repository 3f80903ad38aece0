"""Derived quantities, and where each comes from."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Annotated, Self

from rollwire_rules.d10.quantities import Derived, Entered
from rollwire_rules.d10.rolling.lines import total_of
from rollwire_rules.d10.sheets.sheet import Sheet, Stored
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.table.characters import Character, CharacterRecord


class HarmCount(CharacterRecord):
    """A part of a sheet that counts some of the harm which comes off a character's health."""

    noun = ""

    @property
    def harm(self) -> int:
        raise TypeError(f"{type(self).__name__} does not say what it counts.")

    def with_harm(self, harm: int) -> Self:
        raise TypeError(f"{type(self).__name__} does not say what it counts.")


class Vitals(HarmCount, tag="vitals"):
    speed_factor: Annotated[Entered | None, Field(label="Speed Factor")] = None
    damage_capacity: Annotated[Entered | None, Field(label="Damage Capacity")] = None
    carrying_capacity: Annotated[Entered | None, Field(label="Carrying Capacity")] = None
    damage: Entered = 0
    # The GM's word on whether they are down. With none, their health says.
    ruled_down: Annotated[bool | None, Field(bookkeeping=True)] = None

    @property
    def harm(self) -> int:
        return self.damage

    def with_harm(self, harm: int) -> Self:
        return replace(self, damage=harm)

    @property
    def entered(self) -> dict[Derived, int]:
        return {each: value for each in Derived if (value := getattr(self, each)) is not None}

    def with_entered(self, entered: dict[Derived, int]) -> Self:
        return replace(
            self,
            speed_factor=entered.get(Derived.SPEED_FACTOR),
            damage_capacity=entered.get(Derived.DAMAGE_CAPACITY),
            carrying_capacity=entered.get(Derived.CARRYING_CAPACITY),
        )


class Quantity(Shape):
    quantity: Derived
    label: str
    # None while there is nothing to add up.
    value: int | None = None
    lines: tuple[Line, ...]


# Gives the lines that something adds to one of a character's derived quantities.
derived_lines: Hook[Callable[[Transaction, Character, Derived], Iterable[Line]]] = Hook()


def quantity_of(tx: Transaction, character: Character, quantity: Derived) -> Quantity:
    lines = tuple(
        line for add in tx.handlers(derived_lines) for line in add(tx, character, quantity)
    )
    value = max(0, total_of(lines)) if lines else None
    return Quantity(quantity=quantity, label=quantity.label, value=value, lines=lines)


def speed_factor(tx: Transaction, character: Character) -> int:
    return quantity_of(tx, character, Derived.SPEED_FACTOR).value or 0


def entered_value(tx: Transaction, character: Character, quantity: Derived) -> Iterable[Line]:
    entered = tx.one(Vitals, character.id).entered.get(quantity)
    if entered is not None:
        yield Line(label="Entered", value=entered)


def store_vitals(tx: Transaction, stored: Stored) -> None:
    old = tx.one(Vitals, stored.character.id)
    new = replace(
        old.with_entered(stored.sheet.derived or {}),
        damage=stored.sheet.damage if stored.is_new else old.damage,
    )
    if new != old:
        tx.put(new)


def fill_in_vitals(tx: Transaction, character: Character, sheet: Sheet) -> Sheet:
    vitals = tx.one(Vitals, character.id)
    return replace(sheet, derived=vitals.entered or None, damage=vitals.damage)
