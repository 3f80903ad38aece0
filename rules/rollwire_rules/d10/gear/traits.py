"""What an item is, on a sheet and in a sheet's file."""

from enum import StrEnum
from typing import Annotated

from rollwire_rules.d10.checks import Grade
from rollwire_rules.shapes import Count, Field, Name, Seconds, Sentence, Shape

MOST_ITEMS = 200


HIGHEST_PLUS = 1000


Names = Annotated[tuple[Name, ...], Field(max=20)]


Plus = Annotated[int, Field(min=0, max=HIGHEST_PLUS)]


Lasting = Annotated[Seconds, Field(min=1)]


class Carried(StrEnum):
    HELD = "held"
    WORN = "worn"
    STOWED = "stowed"


class ItemTraits(Shape):
    name: Annotated[Name, Field(correctable=True)]
    plus: Annotated[Plus, Field(correctable=True)] = 0
    grade: Annotated[Grade, Field(correctable=True)] = Grade.BASIC
    carried: Carried = Carried.HELD
    note: Annotated[Sentence, Field(correctable=True)] = ""


class SheetItem(ItemTraits):
    banked_pips: Count = 0
    # The time that a talisman has left.
    lasts: Lasting | None = None
