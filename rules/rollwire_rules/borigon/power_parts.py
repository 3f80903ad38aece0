"""What powers, crafting and hung effects add to an ability, a roll and a sheet."""

from enum import StrEnum
from typing import Annotated, Literal

from rollwire_rules.borigon.pips import level_of, pips_in
from rollwire_rules.d10.abilities import AbilityName, Identity
from rollwire_rules.d10.checks import Grade
from rollwire_rules.d10.gear.traits import Lifespan, Names
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.d10.sheets.sheet import Sheet
from rollwire_rules.shapes import Amount, Count, Field, Name, Part, Seconds, Sentence, Shape
from rollwire_rules.table.characters import CharacterIds

Mundane = Literal["PF", "MA", "IN", "IU"]


class PowerType(StrEnum):
    """Internal is a type of both psychic power and magic."""

    INTERNAL = "internal"
    THOUGHT = "thought"
    PERCEPTION = "perception"
    EMOTION = "emotion"
    DREAM = "dream"
    NATURAL = "natural"
    RITUAL = "ritual"
    CONSTRUCTIVE = "constructive"


PSYCHIC_ONLY = {PowerType.THOUGHT, PowerType.PERCEPTION, PowerType.EMOTION, PowerType.DREAM}
MAGIC_ONLY = {PowerType.NATURAL, PowerType.RITUAL, PowerType.CONSTRUCTIVE}


class Style(StrEnum):
    LOW = "low"
    SPIRIT = "spirit"
    HIGH = "high"
    RELIGIOUS = "religious"

    @property
    def label(self) -> str:
        return f"{self.value.title()} magic"


class World(StrEnum):
    MUNDANE = "mundane"
    PSYCHIC = "psychic"
    ASTRAL = "astral"
    SPIRIT = "spirit"


class PowerCondition(StrEnum):
    POWER_SOURCE = "power_source"
    PSYCHIC_LEADER = "psychic_leader"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").title()


class Spell(Shape):
    name: Name
    intention: Annotated[str, Field(max=100, hint="What the magic is for, such as healing")] = ""
    world: Annotated[World, Field(label="World that it reaches")] = World.MUNDANE


class RiteStep(Shape):
    name: Name
    seconds: Annotated[Seconds, Field(label="Takes")] = 0
    modifier: Amount = 0
    items: Annotated[Names, Field(label="Items that add their plus", names="item")] = ()
    helpers: Annotated[
        Names, Field(label="Needs one of these as a helper", names="ability", alternatives=True)
    ] = ()
    similar: Annotated[Mundane | None, Field(label="Or any skill based on")] = None
    hour: Annotated[int | None, Field(min=0, max=23, label="Only in this hour of the day")] = None
    deadline: Annotated[Lifespan | None, Field(label="Must follow the last step within")] = None
    carries: Annotated[bool, Field(label="The last step's result is a helper")] = False
    free: Annotated[bool, Field(label="Causes no detriment")] = False
    casts: Annotated[bool, Field(label="This step is the spell", hint="Otherwise the last")] = False
    makes: Annotated[Name | None, Field(label="Makes an item called", names="item")] = None
    used_up: Annotated[bool, Field(label="That item is used up when the rite ends")] = False


class GrantedSkill(Shape):
    name: Annotated[Name, Field(names="ability")]
    basis: Mundane = "IN"
    grade: Grade = Grade.BASIC


class Method(Shape):
    """How a power is worked."""

    modifier: Annotated[Amount, Field(label="Its own modifier")] = 0
    spells: Annotated[tuple[Spell, ...], Field(max=50)] = ()
    steps: Annotated[tuple[RiteStep, ...], Field(max=20, label="Steps of its rite")] = ()
    tools: Annotated[Names, Field(label="Items without which there is no rite", names="item")] = ()
    helpers: Annotated[Names, Field(label="Helpers that bring no penalty", names="ability")] = ()
    grants: Annotated[GrantedSkill | None, Field(label="Skill that comes with it")] = None
    forges: Annotated[bool, Field(label="Adds pips to items, at a day a kilogram")] = False
    workshop: Annotated[
        Names, Field(label="Tools without which it cannot forge, at a day a kilogram", names="item")
    ] = ()


class PowerTraits(Part, extends=Identity):
    power_type: Annotated[
        PowerType | None, Field(label="Type", hint="A psychic power with none is of thought")
    ] = None
    style: Annotated[Style | None, Field(label="Style of magic", hint="With none, it is low")] = (
        None
    )
    method: Annotated[Method | None, Field(label="Spells, rite and modifier", reads="with {}")] = (
        None
    )
    power_condition: Annotated[PowerCondition | None, Field(label="Works as")] = None
    helps_magic: Annotated[bool, Field(label="Made to help with magic")] = False


class Boost(StrEnum):
    """What a hung effect's plus is added to."""

    ROLLS = "rolls"
    SPEED_FACTOR = "speed_factor"
    DAMAGE_CAPACITY = "damage_capacity"
    CARRYING_CAPACITY = "carrying_capacity"
    CONDITION = "condition"

    @property
    def label(self) -> str:
        words = {"rolls": "A plus on rolls", "condition": "A condition"}
        return words.get(self, self.value.replace("_", " ").title())


class Craft(Shape):
    """An item to make. One that `lasts` is a talisman, which crumbles when its time is up."""

    name: Name
    grade: Grade = Grade.BASIC
    lasts: Annotated[Lifespan | None, Field(hint="Blank, unless it is a talisman")] = None


class Hang(Shape):
    """An effect to hang, on the roller unless `on` names another character."""

    name: Name
    lasts: Lifespan
    boosts: Annotated[Boost, Field(label="Gives")] = Boost.ROLLS
    grade: Grade = Grade.BASIC
    on: Annotated[str | None, Field(max=100, refers="character")] = None
    # One of the roll's helpers: the first, unless another is named.
    kept_up_by: AbilityName | None = None


class PowerChoices(Part, extends=RollChoices):
    guarantee: bool = False
    # By id or by name.
    effects: Annotated[Names, Field(refers="hung_effect", plus="the hung effect {}")] = ()
    concentration: Annotated[int, Field(min=0, max=1000, hint="Minutes; hours for a dream")] = 0
    joined_by: Annotated[CharacterIds, Field(max=50, plus="{}'s power")] = ()
    spell: Name | None = None
    world: World | None = None
    # A power with a rite performs its next step. `step`, from 1, refuses any other than that one.
    step: Annotated[int | None, Field(min=1, max=20)] = None
    outside_rite: bool = False
    craft: Craft | None = None
    improve: Annotated[Name | None, Field(label="Item to add pips to", refers="item")] = None
    kilograms: Annotated[int, Field(min=1, max=100_000, hint="A day's work each")] = 1
    hang: Hang | None = None
    story: Annotated[
        Sentence, Field(hint="Past a day, it is harder unless the GM likes your story")
    ] = ""
    hp_wanted: Annotated[int, Field(min=0, max=1000, label="HP to guarantee")] = 0


class SheetDetriment(Shape):
    """The level follows from the pips. A level given alone stands for the fewest that reach it."""

    pips: Count = 0
    level: Annotated[int, Field(min=0, max=10_000)] = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "pips", self.pips or pips_in(self.level))
        object.__setattr__(self, "level", level_of(self.pips))


class SheetDetriments(Shape):
    psychic: SheetDetriment = SheetDetriment()
    supernatural: SheetDetriment = SheetDetriment()


class PowerSheet(Part, extends=Sheet):
    detriments: SheetDetriments = SheetDetriments()
