"""Phased and Resistant: passing through what stands in the way, and weakening what opposes."""

from enum import StrEnum
from typing import Annotated, ClassVar

from rollwire_rules.d10.rolling.workings import Pierce
from rollwire_rules.in_media_res.ladders import Label, Levels
from rollwire_rules.in_media_res.option import Option, PriceLines, starting
from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.shapes import Field
from rollwire_rules.words import counted


class Breadth(StrEnum):
    ELEMENT = "element"
    CATEGORY = "category"
    TYPE = "type"


A_LEVEL = {Breadth.ELEMENT: 1, Breadth.CATEGORY: 3, Breadth.TYPE: 5}


class Piercing(Option):
    worth = "+1, +3 or +5 a level, less 1 for each level left uncovered, down to +1 (house)"
    starter = starting(scope="element")
    repeats = True
    on_card = True
    preposition: ClassVar[str]

    scope: Annotated[Breadth, Field(hint="One element, a narrow category, or a whole type")]
    against: Annotated[Label, Field(label="Which", hint="Such as steel, armor or magic")] = ""
    levels: Annotated[Levels, Field(min=1)] = 1
    uncovered: Annotated[
        Levels, Field(label="Levels not covered", hint="Of its range, duration or area")
    ] = 0

    @property
    def words(self) -> str:
        return f"{self.tag} {self.levels} {self.preposition} {self.against or f'one {self.scope}'}"

    def price(self, basis: PriceBasis) -> PriceLines:
        value = A_LEVEL[self.scope] * self.levels
        yield self.words, value
        if self.uncovered:
            spare = max(0, value - basis.house.rules.least_piercing)
            yield f"{counted(self.uncovered, 'level')} uncovered", -min(self.uncovered, spare)


class Phased(Piercing, tag="phased"):
    """Passes through so many levels of something. The card tells the GM."""

    title = "Phased"
    gist = "It passes through things."
    preposition = "through"


class Resistant(Piercing, tag="resistant"):
    """Each level comes off a defence or armour whose name has its words (house). The GM can tick others."""

    title = "Resistant"
    gist = "It cuts through a defence or armour."
    preposition = "to"

    def prepare(self, use: Use) -> None:
        if use.role.is_an_action:
            pierce = Pierce(label=self.words.capitalize(), against=self.against, levels=self.levels)
            use.attempt.kept(Pierce).append(pierce)
