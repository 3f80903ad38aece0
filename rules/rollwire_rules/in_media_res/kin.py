"""An ability's price on a sheet, where groups, props and frameworks count their own members."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar, Self, TypeVar

from rollwire_rules.engine.turn import Turn
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.ladders import Label
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.pricing import House, Price, of_kind, price
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import About
from rollwire_rules.table.abilities import Ability, Identity, ability_checks
from rollwire_rules.table.clock import TimeRules
from rollwire_rules.words import folded

T = TypeVar("T")


class Shared(Option):
    """An option that several abilities have in common. Those that give it one name are its members."""

    fixed = True
    per_use = False
    # The field that counts the members, and those on which they must agree.
    counts: ClassVar[str]
    agreed: ClassVar[tuple[str, ...]] = ()

    name: Annotated[Label, About(hint="Abilities that give the same name are counted together")] = (
        ""
    )

    @property
    def key(self) -> str | None:
        """None for one that has no name and states its own count, which then stands."""
        stands_alone = not self.name and getattr(self, self.counts)
        return None if stands_alone else f"{self.tag}:{folded(self.name)}"

    def fellows(self, ability: Ability, kin: "Kin") -> list[Ability]:
        return kin.shelf.members.get(self.key or "", [ability])

    def count(self, fellows: list[Ability], kin: "Kin") -> int:
        return len(fellows)

    def among(self, ability: Ability, kin: "Kin") -> Self:
        if self.key not in kin.shelf.members:
            return self
        count = kin.remember(self.key, lambda: self.count(self.fellows(ability, kin), kin))
        counted: dict[str, Any] = {self.counts: count}
        return replace(self, **counted)

    def agreeing(self, option: Option) -> Option:
        """Another member's option, brought into line with this one."""
        if self.key and isinstance(option, Shared) and option.key == self.key:
            return replace(option, **{name: getattr(self, name) for name in self.agreed})
        return option

    def check(self, ability: Ability, kin: "Kin") -> None:
        if self.key and [o.key for o in of_kind(ability.options, Shared)].count(self.key) > 1:
            raise Refusal(f"{self.title}: Give each of these a name of its own.")
        first = self.fellows(ability, kin)[0]
        if any(self.agreeing(option) != option for option in first.options):
            raise Refusal(f"{self.title}: {first.name} shares it, but on different terms.")


@dataclass
class Shelf:
    """A character's abilities by what they share. It lasts until one of them changes."""

    abilities: list[Ability]
    members: dict[str, list[Ability]] = field(default_factory=dict)
    memo: dict[object, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for ability in self.abilities:
            for key in {option.key for option in of_kind(ability.options, Shared)}:
                if key:
                    self.members.setdefault(key, []).append(ability)


@dataclass(frozen=True)
class Kin:
    shelf: Shelf
    house: House

    def remember(self, key: object, work_out: Callable[[], T]) -> T:
        if (key, self.house) not in self.shelf.memo:
            self.shelf.memo[key, self.house] = work_out()
        found: T = self.shelf.memo[key, self.house]
        return found

    def named(self, name: str) -> Ability | None:
        abilities = self.shelf.abilities
        names = self.remember("names", lambda: {folded(each.name): each for each in abilities})
        return names.get(folded(name))

    def price(self, ability: Ability) -> Price:
        options = [option.among(ability, self) for option in ability.options]
        return price(ability, options, ability.level, self.house)

    def karma(self, ability: Ability) -> int:
        return self.price(ability).karma if ability.uses_karma else 0

    def worth(self) -> int:
        """The karma that all of the sheet's skills and gifts come to."""
        return self.remember("worth", lambda: sum(map(self.karma, self.shelf.abilities)))


def house_of(turn: Turn) -> House:
    return House(rules=turn.one(OptionRules), lengths=turn.one(TimeRules))


def kin_of(turn: Turn, character: str) -> Kin:
    return Kin(turn.table.index(Ability, character, Shelf), house_of(turn))


def option_total(turn: Turn, ability: Identity) -> int:
    """The sum of an ability's option values, whether or not it is on a sheet yet."""
    if not ability.options:
        return 0
    if isinstance(ability, Ability):
        return kin_of(turn, ability.character).price(ability).total
    return price(ability, ability.options, 1, house_of(turn)).total


@ability_checks()
def refuse_forbidden_options(turn: Turn, ability: Ability) -> None:
    if not ability.options:
        return
    kin = kin_of(turn, ability.character)
    try:
        for option in ability.options:
            option.check(ability, kin)
        kin.price(ability)
    except Refusal as refusal:
        raise Refusal(f"{ability.name}, {refusal.message}", fields=refusal.fields) from None
