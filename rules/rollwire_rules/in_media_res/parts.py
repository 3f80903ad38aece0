"""What In Media Res adds to an ability, a roll and a sheet."""

from enum import StrEnum
from typing import Annotated

from rollwire_rules.d10.abilities import Identity
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.d10.sheets.sheet import Sheet
from rollwire_rules.in_media_res.ladders import Definitions, Label, Levels, Units
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.shapes import Count, Field, Name, Part, Seconds, Shape
from rollwire_rules.table.characters import CharacterId

MOST_OPTIONS = 40
MOST_FLAWS = 50

Options = Annotated[tuple[Annotated[Option, Field(label="Option")], ...], Field(max=MOST_OPTIONS)]


class OptionTraits(Definitions, Part, extends=Identity):
    options: Annotated[Options, Field(reads="with {}")] = ()
    cooperates: Annotated[bool | None, Field(label="A normally cooperative skill")] = None
    nature: Annotated[
        Label | None, Field(label="Type", hint="Such as magic or psychic. Peers must share it")
    ] = None


class Haste(StrEnum):
    RUSHED = "rushed"
    CAREFUL = "careful"


class OptionChoices(Part, extends=RollChoices):
    level: Annotated[Units | None, Field(label="At a lower level")] = None
    karma: Annotated[Levels | None, Field(label="Karma to spend", plus="a bonus for {} karma")] = (
        None
    )
    haste: Annotated[Haste | None, Field(label="Rushing or care")] = None
    difficulty_points: Annotated[
        Units | None, Field(label="Points of difficulty", hint="Each takes one unit of time")
    ] = None
    initiative: Annotated[Levels | None, Field(label="Initiative bonus")] = None
    partners: Annotated[tuple[CharacterId, ...] | None, Field(max=50, plus="{}'s help")] = None
    delay: Seconds | None = None
    variable: Annotated[Options | None, Field(label="Options for this use")] = None
    together: Annotated[bool | None, Field(label="One roll with the linked abilities")] = None
    confirmed: Annotated[bool | None, Field(label="Its requirements are met")] = None
    triggered: Annotated[bool | None, Field(label="Set off by its trigger")] = None
    thrown: Annotated[bool | None, Field(label="Throw the prop")] = None
    pool: Annotated[
        str | None, Field(max=40, label="Dice pool", hint="Such as 5d10, for the GM to read")
    ] = None


class Flaw(Shape):
    name: Name
    karma: Annotated[Units, Field(reads="{} karma")]


class OptionSheet(Part, extends=Sheet):
    # What is left to spend. The next three only tell how it came to be that much.
    karma: Count = 0
    flaws: Annotated[tuple[Flaw, ...], Field(max=MOST_FLAWS)] = ()
    karma_awarded: Count = 0
    karma_spent: Count = 0
    fatigue: Count = 0
    injury: Count = 0


def options_of(ability: Identity) -> tuple[Option, ...]:
    return OptionTraits.of(ability).options
