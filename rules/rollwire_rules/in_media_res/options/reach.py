"""Range, Area, their minimums and Remote. There is no map, so they stand on the card for the GM."""

from dataclasses import replace
from typing import Annotated, Any

from rollwire_rules.in_media_res.ladders import Definitions, Label, Levels
from rollwire_rules.in_media_res.option import Definition, Option, PriceLines, starting
from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.shapes import Field
from rollwire_rules.words import counted

InWords = Annotated[Label, Field(label="What that comes to", hint="Such as a mile, or a room")]


class Resized(Option):
    worth = "+3 a level more, -3 a level less"
    starter = starting(levels=1)
    repeats = True
    on_card = True

    levels: Annotated[int, Field(min=-100, max=100, hint="Negative for less")] = 0
    label: InWords = ""

    def redefine(self, definitions: Definitions) -> Definitions:
        """The old label no longer holds, and the new one is part of this option's description."""
        blanked: dict[str, Any] = {self.tag: None}
        return replace(definitions, **blanked)

    def price(self, basis: PriceBasis) -> PriceLines:
        change = f"{counted(abs(self.levels), 'level')} {'less' if self.levels < 0 else 'more'}"
        yield _labelled(f"{change} {self.tag}", self.label), 3 * self.levels


def _labelled(words: str, label: str) -> str:
    return f"{words} ({label})" if label else words


class Range(Resized, tag="range"):
    """Reaches further or less far. Look up how far in your book, and write it in."""

    title = "Range"
    gist = "It reaches further, or less far."
    alters = Definition.RANGE


class Area(Resized, tag="area"):
    """Covers more or less. Look up how much in your book, and write it in."""

    title = "Area of effect"
    gist = "It covers more, or less."
    alters = Definition.AREA


class MinimumRange(Option, tag="minimum_range"):
    """Cannot be used on anything closer than this."""

    title = "Minimum range"
    gist = "It cannot be used up close."
    worth = "-2 a level beyond touch"
    starter = starting(levels=1)
    alters = Definition.RANGE
    on_card = True

    levels: Annotated[Levels, Field(label="Levels beyond touch")] = 0
    label: InWords = ""

    def price(self, basis: PriceBasis) -> PriceLines:
        words = f"no closer than {counted(self.levels, 'level')} beyond touch"
        yield _labelled(words, self.label), -2 * self.levels


class MinimumArea(Option, tag="minimum_area"):
    """Cannot be kept to less than this. For something harmful, sparing the user is an advantage."""

    title = "Minimum area"
    gist = "It cannot be kept small."
    worth = "-2 a level above self; if harmful, +1 for the first"
    starter = starting(levels=1)
    alters = Definition.AREA
    on_card = True

    levels: Annotated[Levels, Field(label="Levels above self")] = 0
    harmful: Annotated[bool, Field(label="A weapon, or otherwise harmful")] = False
    label: InWords = ""

    def price(self, basis: PriceBasis) -> PriceLines:
        words = f"covers at least {counted(self.levels, 'level')} above self"
        yield _labelled(words, self.label), -2 * self.levels
        if self.harmful and self.levels:
            yield "harmful", 3


class Remote(Option, tag="remote"):
    """The effect starts at the target, so cover and barriers on the way count for nothing."""

    title = "Remote"
    gist = "It starts at the target, past any cover."
    worth = "+15 if the target must be sensed, else +20"
    starter = starting(sensed=True)
    alters = Definition.RANGE
    on_card = True

    sensed: Annotated[bool, Field(label="The target must be sensed")] = False

    def price(self, basis: PriceBasis) -> PriceLines:
        if self.sensed:
            yield "remote at a target that is sensed", 15
        else:
            yield "remote at any target that is named", 20
