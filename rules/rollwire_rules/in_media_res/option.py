"""What an option is. Each one, in `options/`, overrides the few of these methods that concern it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, ClassVar, TypeAlias

from rollwire_rules.in_media_res.ladders import Definitions
from rollwire_rules.shapes import Field, JsonObject, Shape
from rollwire_rules.words import signed

if TYPE_CHECKING:
    from rollwire_rules.d10.abilities import Ability
    from rollwire_rules.d10.using import Obstacle
    from rollwire_rules.engine.transaction import Transaction
    from rollwire_rules.in_media_res.effects import Effect
    from rollwire_rules.in_media_res.groups import AbilityGroups
    from rollwire_rules.in_media_res.pricing import PriceBasis
    from rollwire_rules.in_media_res.status import Status
    from rollwire_rules.in_media_res.usable import UsableAbility
    from rollwire_rules.in_media_res.use import Use

# Each is a phrase and its value. Joined, the phrases describe the option on a sheet.
PriceLines: TypeAlias = Iterable[tuple[str, int]]
# A value that the book leaves to the Narrator. A player's is a proposal until the GM approves it.
GmValue = Annotated[int | None, Field(min=-100, max=100, label="GM's value")]


class Definition(StrEnum):
    TIME = "time"
    RANGE = "range"
    DURATION = "duration"
    AREA = "area"


def starting(**fields: object) -> JsonObject:
    return fields


def when(**fields: JsonObject) -> dict[str, JsonObject]:
    """For each field, the value that others must have, or a list of them. True is any, and False none."""
    return fields


class Option(Shape, family="option"):
    """A limitation or an enhancement of an ability."""

    title: ClassVar[str] = ""
    # What it does, in one line of the builder's list.
    gist: ClassVar[str]
    # Its values in a few words, and the fields that it starts with in the builder.
    worth: ClassVar[str]
    starter: ClassVar[JsonObject] = starting()
    # What the builder fills in when one of these fields comes into view.
    suggested: ClassVar[JsonObject] = starting()
    # The builder clears the rest of `one_of` when one is filled in, and hides what does not apply.
    one_of: ClassVar[tuple[str, ...]] = ()
    shown_when: ClassVar[dict[str, JsonObject]] = when()
    # Whether an ability can have it more than once.
    repeats: ClassVar[bool] = False
    # False for one that cannot be chosen for a single use; `fixed` also keeps it out of a set.
    per_use: ClassVar[bool] = True
    fixed: ClassVar[bool] = False
    alters: ClassVar[Definition | None] = None
    # True for one whose description stands on the roll's card, for the GM to apply.
    on_card: ClassVar[bool] = False
    # True for one that concerns only starting it: an ability that is in effect is past that.
    only_to_start: ClassVar[bool] = False

    # Pricing

    def redefine(self, definitions: Definitions) -> Definitions:
        return definitions

    def price(self, basis: "PriceBasis") -> PriceLines:
        """Refuses what the book forbids."""
        raise TypeError(f"{type(self).__name__} has no price.")

    def among(self, ability: "Ability", groups: "AbilityGroups") -> "Option":
        """This option with its counts filled in from the rest of the sheet."""
        return self

    def check(self, ability: "Ability", groups: "AbilityGroups") -> None:
        """Refuses what is wrong only beside the sheet's other abilities."""

    def doubts(self, ability: "Ability", groups: "AbilityGroups") -> Iterable[str]:
        """What the GM should know before approving it."""
        if (value := self.gm_value) is not None:
            yield f"{self.title}: the {signed(value)} is the GM's to give."

    @property
    def gm_value(self) -> int | None:
        return getattr(self, "value", None)

    # Before and during a use

    @property
    def watches(self) -> str | None:
        """The condition that it depends on, which the GM can set."""
        return None

    @property
    def follows_the_moon(self) -> bool:
        return False

    def brings(self, usable: "UsableAbility") -> "tuple[Option, ...]":
        """Further options that are in force just now."""
        return ()

    def goes_with(self, groups: "AbilityGroups") -> "Iterable[Ability]":
        """The abilities that this one is used in unison with."""
        return ()

    def obstacle(self, usable: "UsableAbility") -> "Obstacle | None":
        return None

    def dues(self) -> dict[str, float]:
        """What a use takes of each currency, which the abilities of one roll must afford together."""
        return {}

    def report(self, usable: "UsableAbility", status: "Status") -> None:
        """Adds what the sheet shows and offers."""

    def vary(self, use: "Use") -> None:
        """Adds the options that were chosen for this use."""

    def ceiling(self, usable: "UsableAbility") -> int:
        """The highest level at which a ready ability can be used just now, in any role."""
        return usable.ability.level

    def reached(self, use: "Use") -> int:
        """The level that counts in the roll, when the effect has yet to build up to its own."""
        return use.level

    def bring_in(self, use: "Use") -> None:
        """Adds the abilities that are used along with this one."""

    def prepare(self, use: "Use") -> None:
        """Checks a use and adds to it. It writes nothing: what it spends goes to `use.pay`."""

    # While the effect lasts

    def begin(self, tx: "Transaction", effect: "Effect") -> None:
        """The effect has taken hold."""

    @property
    def can_lapse(self) -> bool:
        return type(self).lapse is not Option.lapse

    def lapse(self, usable: "UsableAbility", effect: "Effect | None") -> str | None:
        """Why the effect cannot go on. With no `effect`, it is one that the ability has hung."""
        return None

    def holds_at(self, usable: "UsableAbility") -> int:
        """The highest level at which the effect can stand just now."""
        return usable.ability.level

    def rescale(self, tx: "Transaction", effect: "Effect") -> None:
        """The effect's level has changed."""

    def watch(self, tx: "Transaction", effect: "Effect", status: "Status") -> None:
        """Adds what the sheet shows and offers for the effect."""

    def end(self, tx: "Transaction", effect: "Effect") -> None:
        """The effect is over."""
