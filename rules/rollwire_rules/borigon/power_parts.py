"""What powers, items and hung effects add to an ability, a roll and a sheet."""

from enum import StrEnum

from rollwire_rules.shapes import Shape


class Style(StrEnum):
    LOW = "low"
    SPIRIT = "spirit"
    HIGH = "high"
    RELIGIOUS = "religious"


class PowerTraits(Shape):
    style: Style | None = None


class PowerChoices(Shape):
    pass


class PowerSheet(Shape):
    pass
