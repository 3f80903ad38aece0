"""What an item is, on a sheet and in a sheet's file."""

from enum import StrEnum
from typing import Annotated

from rollwire_rules.d10.abilities import AbilityName
from rollwire_rules.d10.checks import Grade
from rollwire_rules.shapes import Count, Field, Name, Seconds, Sentence, Shape

MOST_ITEMS = 200


HIGHEST_PLUS = 1000


Names = Annotated[tuple[Name, ...], Field(max=20)]


Plus = Annotated[int, Field(min=0, max=HIGHEST_PLUS)]


Lifespan = Annotated[Seconds, Field(min=1)]


class Carried(StrEnum):
    HELD = "held"
    WORN = "worn"
    STOWED = "stowed"


class ItemTraits(Shape):
    name: Annotated[Name, Field(correctable=True)]
    plus: Annotated[Plus, Field(correctable=True, reads="+{}")] = 0
    grade: Annotated[Grade, Field(correctable=True, reads="{}")] = Grade.BASIC
    note: Annotated[Sentence, Field(correctable=True)] = ""
    damage: Annotated[
        Plus, Field(label="Plus to damage", reads="+{} to damage", correctable=True)
    ] = 0
    armour: Annotated[Plus, Field(hint="Comes off damage while it is worn", correctable=True)] = 0
    quantity: Annotated[
        Count | None, Field(hint="A roll that uses it spends one", correctable=True)
    ] = None
    # An id in a record, a name in a sheet's file, and either in a command.
    used_with: Annotated[
        AbilityName | None,
        Field(reads="used with {}", hint="It joins that ability's rolls by itself, and no others"),
    ] = None
    natural: Annotated[
        bool | None, Field(label="Part of its body", hint="Claws or a hide, which cannot be looted")
    ] = None


def usual_place(item: ItemTraits) -> Carried:
    return Carried.WORN if item.armour else Carried.HELD


class NewItem(ItemTraits):
    carried: Annotated[Carried | None, Field(hint="Armour is worn, and anything else held")] = None


class SheetItem(NewItem):
    banked_pips: Count = 0
    # The time that a talisman has left.
    lasts: Lifespan | None = None
