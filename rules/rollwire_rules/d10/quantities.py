"""The quantities that follow from a character's attributes, as sheets and specials name them."""

from enum import StrEnum
from typing import Annotated

from rollwire_rules.shapes import Field

Entered = Annotated[int, Field(min=0, max=1_000_000, correctable=True)]


class Derived(StrEnum):
    SPEED_FACTOR = "speed_factor"
    DAMAGE_CAPACITY = "damage_capacity"
    CARRYING_CAPACITY = "carrying_capacity"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").title()
