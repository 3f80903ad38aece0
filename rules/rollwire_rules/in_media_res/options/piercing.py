"""Phased and Resistant: passing through what stands in the way, and weakening what opposes."""

from enum import StrEnum
from typing import Annotated, ClassVar

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.lines import Line, total_of
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.ladders import Label, Levels
from rollwire_rules.in_media_res.option import Option, PriceLines, starting
from rollwire_rules.in_media_res.parts import OptionChoices
from rollwire_rules.in_media_res.pricing import PriceBasis, of_kind
from rollwire_rules.in_media_res.usable import UsableAbility
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import whose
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
    preposition = "through"


class Resistant(Piercing, tag="resistant"):
    """In an opposed roll, each level comes off the defender's roll."""

    title = "Resistant"
    preposition = "to"


def resistance(tx: Transaction, ability: Ability) -> list[Line]:
    """The lines that an ability adds to the roll of whoever defends against it."""
    usable = UsableAbility(tx=tx, ability=ability, user=whose(tx, ability))
    return [
        Line(label=each.words.capitalize(), value=-each.levels) for each in usable.each(Resistant)
    ]


def late_resistance(tx: Transaction, attempt: Attempt, announced: Ability | None) -> int:
    """The defender rolls first, so what the actor chooses afterwards has yet to come off."""

    def levels(ability: Ability | None) -> int:
        return -total_of(resistance(tx, ability)) if ability else 0

    chosen = sum(
        each.levels for each in of_kind(OptionChoices.of(attempt.command).variable or (), Resistant)
    )
    return max(0, levels(attempt.used) + chosen - levels(announced))
