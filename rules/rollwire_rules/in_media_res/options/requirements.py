"""Added Requirements and Limited Area: what must be done, or be so, for an ability to work."""

from enum import IntEnum, StrEnum
from fractions import Fraction
from typing import Annotated, Literal

from rollwire_rules.d10.using import Obstacle
from rollwire_rules.in_media_res.effects import Effect
from rollwire_rules.in_media_res.ladders import Label, Levels, rounded
from rollwire_rules.in_media_res.option import Definition, GmValue, PriceLines, starting
from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.surroundings import Conditional, Moon, Surroundings
from rollwire_rules.in_media_res.usable import UsableAbility
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.words import counted


class Speech(StrEnum):
    ANY = "any"
    UNDERSTOOD = "understood"

    @property
    def label(self) -> str:
        return "Any words" if self is Speech.ANY else "Words that the target understands"


SPEECH = {Speech.ANY: ("needs speech", -1), Speech.UNDERSTOOD: ("must be understood", -2)}


class Often(IntEnum):
    """The percent of the time that a condition holds."""

    MOSTLY = 75
    HALF = 50
    SELDOM = 25

    @property
    def label(self) -> str:
        return f"{self}% of the time"


CONDITIONS = {Often.MOSTLY: -3, Often.HALF: -5, Often.SELDOM: -10, "moon": -5}


class AddedRequirements(Conditional, tag="added_requirements"):
    """Needs gestures or speech, or a condition such as night, which the GM sets or the player confirms.

    One that follows the moon works at the share of its level that the moon's phase gives.
    """

    title = "Added requirements"
    gist = "It needs gestures, speech or a condition, such as night."
    worth = "-1 for gestures, -1 or -2 for speech; -3, -5 or -10 for a condition"
    starter = starting(gestures=True)

    gestures: bool = False
    speech: Speech | None = None
    sustained: Annotated[bool, Field(label="Gestures and speech must be kept up")] = False
    value: Annotated[GmValue, Field(hint="If they are obtrusive")] = None
    condition: Annotated[
        Literal[Often.MOSTLY, Often.HALF, Often.SELDOM, "moon"] | None,
        Field(hint="Something beyond the hero's control"),
    ] = None
    when: Annotated[Label, Field(label="What it needs", hint="Such as night")] = ""

    def price(self, basis: PriceBasis) -> PriceLines:
        working = self._working()
        is_unpriced = self.when and not self.condition and self.value is None
        if is_unpriced:
            basis.forbid(f"Say how much of the time there is {self.when}, under Condition.")
        if not (working or self.condition):
            raise Refusal("Name gestures, speech, a condition or the GM's value.")
        yield from working
        if self.sustained and working:
            if basis.duration.is_below_instant:
                yield "sustained", sum(value for _, value in working)
            else:
                basis.warn("Keeping them up counts only if the duration is below instant.")
        if is_unpriced:
            yield f"needs {self.when}", 0
        elif self.condition == "moon":
            yield "follows the moon", CONDITIONS["moon"]
        elif self.condition:
            words = f"needs {self.when or 'a condition'} ({self.condition}% of the time)"
            yield words, CONDITIONS[self.condition]

    def _working(self) -> list[tuple[str, int]]:
        lines = [("needs gestures", -1)] if self.gestures else []
        lines += [SPEECH[self.speech]] if self.speech else []
        if self.value is None:
            return lines
        named = [f"needs {self.when}"] if self.when and not self.condition else []
        words = " and ".join([*(words for words, _ in lines), *named])
        return [(words or "needs what the GM says", self.value)]

    def need(self) -> tuple[str, bool] | None:
        if self.condition in (None, "moon"):
            return (self.when, True) if self.when and not self.condition else None
        return self.when or "its condition", True

    @property
    def follows_the_moon(self) -> bool:
        return self.condition == "moon"

    def _strength(self, usable: UsableAbility) -> Fraction:
        moon = usable.tx.one(Surroundings).moon if self.follows_the_moon else Moon.FULL
        return moon.strength(usable.rules)

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        return (
            super().obstacle(usable) if self._strength(usable) else Obstacle(why="there is no moon")
        )

    def lapse(self, usable: UsableAbility, effect: Effect | None) -> str | None:
        return super().lapse(usable, effect) if self._strength(usable) else "there is no moon"

    def holds_at(self, usable: UsableAbility) -> int:
        return self.ceiling(usable)

    def report(self, usable: UsableAbility, status: Status) -> None:
        super().report(usable, status)
        if 0 < self._strength(usable) < 1:
            status.facts.append(f"level {self.ceiling(usable)} by the moon")

    def ceiling(self, usable: UsableAbility) -> int:
        return rounded(usable.ability.level * self._strength(usable))

    def prepare(self, use: Use) -> None:
        super().prepare(use)
        if self._strength(use) < 1:
            use.remark(f"The moon is {use.tx.one(Surroundings).moon}")
        if self.gestures or self.speech:
            use.attempt.remarks += [f"It {words}" for words, _ in self._working()]


class AreaMode(StrEnum):
    NOT_AGAINST = "not_against"
    ONLY_AGAINST = "only_against"


# By mode, and whether the element is common.
LIMITED_AREA = {
    (AreaMode.NOT_AGAINST, False): -3,
    (AreaMode.NOT_AGAINST, True): -5,
    (AreaMode.ONLY_AGAINST, True): -10,
    (AreaMode.ONLY_AGAINST, False): -15,
}


class LimitedArea(Conditional, tag="limited_area"):
    """Fails against an element, or works only against it.

    The GM sets it as a condition, or the player confirms. The element must be one that
    the ability would otherwise affect, among others.
    """

    title = "Limited area"
    gist = "It fails against one thing, or works only against it."
    worth = "-3 or -5 for not against, -10 or -15 for only against; 3 a level of range"
    starter = starting(mode="not_against", element="metal", common=True)
    alters = Definition.AREA

    mode: Annotated[AreaMode, Field(label="It works")]
    element: Label = ""
    common: Annotated[bool, Field(label="The element is common")] = False
    range_levels: Annotated[Levels, Field(label="Added levels of range")] = 0

    def need(self) -> tuple[str, bool]:
        return self.element or "its element", self.mode is AreaMode.ONLY_AGAINST

    def price(self, basis: PriceBasis) -> PriceLines:
        element, is_needed = self.need()
        yield f"{self.mode.replace('_', ' ')} {element}", LIMITED_AREA[self.mode, self.common]
        if levels := self.range_levels:
            yield f"within {counted(levels, 'level')} of it", (3 if is_needed else -3) * levels
