"""What In Media Res adds to an ability, a roll and a sheet."""

from enum import StrEnum
from typing import Annotated

from rollwire_rules.in_media_res.ladders import Definitions, Levels, Units
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.shapes import About, Count, Name, Seconds, Shape
from rollwire_rules.table.characters import CharacterId

MOST_OPTIONS = 40
MOST_FLAWS = 50
MOST_MONEY = 10**12

Options = Annotated[tuple[Annotated[Option, About(label="Option")], ...], About(high=MOST_OPTIONS)]
Money = Annotated[float, About(low=0, high=MOST_MONEY)]


class OptionTraits(Definitions):
    options: Options = ()
    cooperates: Annotated[bool | None, About(label="A normally cooperative skill")] = None


class Haste(StrEnum):
    RUSHED = "rushed"
    CAREFUL = "careful"


class OptionChoices(Shape):
    level: Annotated[Units | None, About(label="At a lower level")] = None
    karma: Annotated[Levels | None, About(label="Karma to spend")] = None
    haste: Annotated[Haste | None, About(label="Rushing or care")] = None
    difficulty_points: Annotated[
        Units | None, About(label="Points of difficulty", hint="Each takes one unit of time")
    ] = None
    initiative: Annotated[Levels | None, About(label="Initiative bonus")] = None
    partners: Annotated[tuple[CharacterId, ...] | None, About(high=50)] = None
    delay: Seconds | None = None
    variable: Annotated[Options | None, About(label="Options for this use")] = None
    together: Annotated[bool | None, About(label="One roll with the linked abilities")] = None
    confirmed: Annotated[bool | None, About(label="Its requirements are met")] = None
    triggered: Annotated[bool | None, About(label="Set off by its trigger")] = None
    thrown: Annotated[bool | None, About(label="Throw the prop")] = None
    pool: Annotated[
        str | None, About(high=40, label="Dice pool", hint="Such as 5d10, for the GM to read")
    ] = None


class Flaw(Shape):
    name: Name
    karma: Units


class OptionSheet(Shape):
    # What is left to spend. The next three only tell how it came to be that much.
    karma: Count = 0
    flaws: Annotated[tuple[Flaw, ...], About(high=MOST_FLAWS)] = ()
    karma_awarded: Count = 0
    karma_spent: Count = 0
    money: Money = 0
    fatigue: Count = 0
    injury: Count = 0
