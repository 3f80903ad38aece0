"""The JSON sheet, and the hooks through which each game stores and fills in its own part of it."""

from collections.abc import Callable
from dataclasses import field
from typing import Annotated, TypeVar

from rollwire_rules.d10.abilities import MOST_ABILITIES, Ability, Attribute, Identity, Level
from rollwire_rules.d10.gear.currency import Money
from rollwire_rules.d10.gear.traits import MOST_ITEMS, SheetItem
from rollwire_rules.d10.quantities import Derived
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Count, Extensible, Field, Name, Paragraph, Shape
from rollwire_rules.table.characters import Character, Nature, NatureChoice

T = TypeVar("T")


class SheetAbility(Identity):
    id: Annotated[str | None, Field(max=100, widget="none")] = None
    # With none, it is the starting level.
    level: Level | None = None


class Sheet(Extensible):
    name: Annotated[Name, Field(correctable=True)]
    id: Annotated[str | None, Field(max=100, widget="none")] = None
    nature: NatureChoice = Nature.PERSON
    attributes: dict[Attribute, Level] = field(default_factory=dict)
    abilities: Annotated[tuple[SheetAbility, ...], Field(max=MOST_ABILITIES)] = ()
    notes: tuple[Paragraph, ...] = ()
    # Only those that were entered. The others follow from PF.
    derived: dict[Derived, Count] | None = None
    damage: Count = 0
    # The name of the ability that is the standing defence.
    defence: Annotated[Name | None, Field(widget="none")] = None
    items: Annotated[tuple[SheetItem, ...], Field(max=MOST_ITEMS)] = ()
    money: Money = 0


class Stored(Shape):
    """A sheet whose character and abilities are now on the table."""

    sheet: Sheet
    character: Character
    # The records of `sheet.abilities`, in the same order.
    abilities: tuple[Ability, ...]
    # False for an update, which changes the build and leaves the state of play alone.
    is_new: bool

    def id_now(self, reference: T) -> str | T:
        """The id here of the ability that had this id in the file. Anything else is left as it is."""
        pairs = zip(self.sheet.abilities, self.abilities, strict=True)
        return next(
            (ability.id for written, ability in pairs if written.id == reference), reference
        )


sheet_stored: Hook[Callable[[Transaction, Stored], None]] = Hook(even_if_off=True)
# Returns the sheet with one game's fields filled in from the table.
sheet_wanted: Hook[Callable[[Transaction, Character, Sheet], Sheet]] = Hook(even_if_off=True)
