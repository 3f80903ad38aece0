"""What a modifier gives, to which rolls, and for how long. Presets have these terms too."""

from enum import StrEnum
from typing import Annotated, Any, TypeAlias

from rollwire_rules.d10.abilities import Attribute, Kind
from rollwire_rules.shapes import Amount, Field, Name, Seconds, Shape
from rollwire_rules.shapes.spec import fields_of
from rollwire_rules.words import signed, span


class Lifetime(StrEnum):
    NEXT_ROLL = "next_roll"
    NEXT_TURN = "next_turn"
    UNTIL_REMOVED = "until_removed"

    @property
    def label(self) -> str:
        return "Next roll" if self is Lifetime.NEXT_ROLL else LIFETIMES[self].capitalize()


LIFETIMES = {
    Lifetime.NEXT_ROLL: "for the next roll",
    Lifetime.NEXT_TURN: "until the end of their next turn",
    Lifetime.UNTIL_REMOVED: "until removed",
}


Lasts: TypeAlias = Lifetime | Annotated[Seconds, Field(min=1)]


class Limits(Shape):
    """Limits are read against a roll's primary alone, and all of them must hold."""

    ability: Annotated[Name | None, Field(label="Only for this ability")] = None
    attribute: Annotated[Attribute | None, Field(label="Only for this attribute")] = None
    kind: Annotated[Kind | None, Field(label="Only for this kind of roll")] = None


class ModifierTerms(Limits):
    value: Amount
    label: Name
    lasts: Lasts = Lifetime.NEXT_ROLL
    hidden: Annotated[bool, Field(label="Hidden from the players")] = False

    @property
    def gist(self) -> str:
        return f"{self.label} {signed(self.value)}"

    @property
    def in_words(self) -> str:
        limits = [limit for limit in (self.ability, self.attribute, self.kind) if limit]
        only = f" on {' '.join(limits)} rolls" if limits else ""
        lasting = (
            f"for {span(self.lasts)}" if isinstance(self.lasts, int) else LIFETIMES[self.lasts]
        )
        return f"{self.gist}{only}, {lasting}{' (hidden)' if self.hidden else ''}"


def terms_of(terms: ModifierTerms) -> dict[str, Any]:
    return {field.name: getattr(terms, field.name) for field in fields_of(ModifierTerms)}
