"""What skills, conditions and specials add to an ability, a roll and a sheet."""

from dataclasses import replace
from enum import StrEnum
from hashlib import sha256
from typing import Annotated, Literal

from rollwire_rules.d10.abilities import Identity
from rollwire_rules.d10.quantities import Derived, Entered
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.d10.sheets.sheet import Sheet
from rollwire_rules.shapes import Amount, Count, Field, Name, Part, Sentence, Shape

MOST_SPECIALS = 60

AttributeCode = Literal["PF", "MA", "IN", "IU", "PY", "MP"]
SpecialId = Annotated[str, Field(max=100)]
SpecialPlace = Annotated[int, Field(min=0, max=MOST_SPECIALS)]
WhichSpecial = Annotated[
    SpecialId | SpecialPlace,
    Field(refers="special", hint="Its id, or its place in the list from 0"),
]


class Mechanic(StrEnum):
    """The part of a special that Rollwire applies. The rest is its sentence."""

    PLUS_AS_PRIMARY = "plus_as_primary"
    PLUS_AS_HELPER = "plus_as_helper"
    PLUS_TO_EFFECT = "plus_to_effect"
    STAGE_EASIER = "stage_easier"
    DERIVED = "derived"
    HELPS_MAGIC = "helps_magic"
    NEW_SPELL = "new_spell"
    EASY_TASK = "easy_task"
    ADDS_PIPS = "adds_pips"

    @property
    def label(self) -> str:
        return MECHANIC_LABELS[self]


MECHANIC_LABELS = {
    Mechanic.PLUS_AS_PRIMARY: "A plus as the primary",
    Mechanic.PLUS_AS_HELPER: "A plus as a helper",
    Mechanic.PLUS_TO_EFFECT: "A plus to the effect only",
    Mechanic.STAGE_EASIER: "One stage easier",
    Mechanic.DERIVED: "A plus to a derived quantity",
    Mechanic.HELPS_MAGIC: "Helps magic with no penalty",
    Mechanic.NEW_SPELL: "A new spell",
    Mechanic.EASY_TASK: "The task counts as easy",
    Mechanic.ADDS_PIPS: "Adds pips to items",
}

WITH_AN_AMOUNT = (
    Mechanic.PLUS_AS_PRIMARY,
    Mechanic.PLUS_AS_HELPER,
    Mechanic.PLUS_TO_EFFECT,
    Mechanic.DERIVED,
)


class Special(Shape):
    """One more sentence in an ability's definition."""

    # It is given one when it joins an ability, and keeps it when it is rewritten.
    id: Annotated[SpecialId | None, Field(widget="none")] = None
    text: Annotated[Sentence, Field(min=1, label="What it adds", reads="{}")]
    exceptional: Annotated[bool, Field(hint="The kind that comes at level 5, 10, 15...")] = False
    mechanic: Annotated[Mechanic | None, Field(label="In the rules")] = None
    amount: Amount = 1
    by_level: Annotated[bool, Field(label="The amount is the ability's level")] = False
    quantity: Derived | None = None
    with_helper: Annotated[Name | None, Field(label="Only with this helper", names="ability")] = (
        None
    )
    as_helper: Annotated[bool, Field(label="Only when the ability is a helper")] = False
    helps_magic: Annotated[bool, Field(label="With it, the ability can help any magic")] = False
    spell: Name | None = None
    intention: Annotated[Name | None, Field(hint="Blank for the power's first")] = None

    @property
    def always_told(self) -> tuple[str, ...]:
        """The GM is asked to approve a number, even when it is the default."""
        return ("amount",) if self.mechanic in WITH_AN_AMOUNT and not self.by_level else ()

    @property
    def needs_to_help(self) -> bool:
        return self.as_helper or self.mechanic is Mechanic.PLUS_AS_HELPER

    @property
    def betters_its_own_roll(self) -> bool:
        numerical = (Mechanic.PLUS_AS_PRIMARY, Mechanic.STAGE_EASIER, Mechanic.EASY_TASK)
        return self.mechanic in numerical and not self.as_helper

    def amount_at(self, level: int) -> int:
        return level if self.by_level else self.amount


class Origin(StrEnum):
    MUNDANE = "mundane"
    PSYCHIC = "psychic"
    SUPERNATURAL = "supernatural"


class Onset(StrEnum):
    """What a roll on a condition sets off."""

    CANNOT_ACT = "cannot_act"
    PENALTY = "penalty"

    @property
    def label(self) -> str:
        if self is Onset.CANNOT_ACT:
            return "On a success, the character cannot act"
        return "The result is a penalty on other rolls"


class Condition(Shape):
    disadvantage: Annotated[bool, Field(label="A disadvantage", hint="These are free")] = False
    origin: Origin = Origin.MUNDANE
    penalty_on: Annotated[
        tuple[AttributeCode, ...], Field(max=6, label="Its level is a penalty on rolls of")
    ] = ()
    onset: Annotated[Onset | None, Field(label="When it is rolled")] = None


def _with_ids(specials: tuple[Special, ...]) -> tuple[Special, ...]:
    """A new id is made from the text, so a file with no ids gives the same ones each time."""
    taken = {special.id for special in specials if special.id}
    if len(taken) == len(specials):
        return specials
    by_id: dict[str, Special] = {}
    for special in specials:
        special_id = special.id
        if not special_id or special_id in by_id:
            special_id = _id_from(special.text)
            while special_id in taken:
                special_id = _id_from(special_id)
        taken.add(special_id)
        by_id[special_id] = replace(special, id=special_id)
    return tuple(by_id.values())


def _id_from(text: str) -> str:
    return f"special-{sha256(text.encode()).hexdigest()[:10]}"


class SkillTraits(Part, extends=Identity):
    specials: Annotated[tuple[Special, ...], Field(max=MOST_SPECIALS, widget="none")] = ()
    condition: Annotated[Condition | None, Field(reads="a condition ({})")] = None
    destiny: Annotated[bool | None, Field(hint="A destiny adds 1 to the starting level")] = None
    banked_pips: Annotated[Entered | None, Field(widget="none")] = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "specials", _with_ids(self.specials))

    @property
    def is_supernatural_condition(self) -> bool:
        return self.condition is not None and self.condition.origin is Origin.SUPERNATURAL


def specials_of(ability: Identity) -> tuple[Special, ...]:
    return SkillTraits.of(ability).specials


def find_special(ability: Identity, which: str | int) -> Special | None:
    listed = enumerate(specials_of(ability))
    return next((special for place, special in listed if which in (place, special.id)), None)


def banked_pips_of(ability: Identity) -> int:
    return SkillTraits.of(ability).banked_pips or 0


def is_disadvantage(ability: Identity) -> bool:
    condition = SkillTraits.of(ability).condition
    return condition is not None and condition.disadvantage


class SpecialChoice(Shape):
    ability: Annotated[Name, Field(refers="ability")]
    special: WhichSpecial


class SkillChoices(Part, extends=RollChoices):
    specials: Annotated[
        tuple[SpecialChoice, ...], Field(max=3, widget="none", plus="a special of {}")
    ] = ()
    research: Annotated[bool, Field(label="This is the primary's research roll")] = False


class SkillSheet(Part, extends=Sheet):
    history_points: Annotated[Count, Field(label="History Points")] = 0
