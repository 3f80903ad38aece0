"""The JSON sheet, and the hooks through which each game stores and fills in its own part of it."""

from collections.abc import Callable
from dataclasses import field
from typing import Annotated

from rollwire_rules.borigon.power_parts import PowerSheet
from rollwire_rules.borigon.skill_parts import SkillSheet
from rollwire_rules.catalogue import extra_forms
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.parts import OptionSheet
from rollwire_rules.shapes import Field, Paragraph, Shape
from rollwire_rules.table.abilities import (
    MOST_ABILITIES,
    Ability,
    Attribute,
    Identity,
    Level,
    Named,
)
from rollwire_rules.table.characters import Character, Nature, NatureChoice


class SheetAbility(Identity):
    id: Annotated[str | None, Field(max=100, widget="none")] = None
    # With none, it is the starting level.
    level: Level | None = None


class Sheet(OptionSheet, PowerSheet, SkillSheet, Named):
    id: Annotated[str | None, Field(max=100, widget="none")] = None
    nature: NatureChoice = Nature.PERSON
    attributes: dict[Attribute, Level] = field(default_factory=dict)
    abilities: Annotated[tuple[SheetAbility, ...], Field(max=MOST_ABILITIES)] = ()
    notes: tuple[Paragraph, ...] = ()


extra_forms.append(Sheet)


class Stored(Shape):
    """A sheet whose character and abilities are now on the table."""

    sheet: Sheet
    character: Character
    # The records of `sheet.abilities`, in the same order.
    abilities: tuple[Ability, ...]
    # False for an update, which changes the build and leaves the state of play alone.
    is_new: bool


sheet_stored: Hook[Callable[[Transaction, Stored], None]] = Hook()
# Returns the sheet with one game's fields filled in from the table.
sheet_wanted: Hook[Callable[[Transaction, Character, Sheet], Sheet]] = Hook()
