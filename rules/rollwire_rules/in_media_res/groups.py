"""An ability's price on a sheet, where groups, props and frameworks count their own members."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar, Self, TypeVar

from rollwire_rules.d10.abilities import Ability, Identity
from rollwire_rules.d10.gear.currency import MoneyRules
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.ladders import Label
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.parts import OptionTraits, options_of
from rollwire_rules.in_media_res.pricing import House, Price, of_kind, price
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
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

    name: Annotated[Label, Field(hint="Abilities that give the same name go together")] = ""

    @property
    def key(self) -> str | None:
        """What its members have in common. None if it has no name and states its own count."""
        stands_alone = not self.name and getattr(self, self.counts)
        return None if stands_alone else f"{self.tag}:{folded(self.name)}"

    def fellows(self, ability: Ability, groups: "AbilityGroups") -> list[Ability]:
        return groups.members.get(self.key or "", [ability])

    def count(self, fellows: list[Ability], groups: "AbilityGroups") -> int:
        return len(fellows)

    def among(self, ability: Ability, groups: "AbilityGroups") -> Self:
        if self.key not in groups.members:
            return self
        count = groups.remember(self.key, lambda: self.count(self.fellows(ability, groups), groups))
        counted: dict[str, Any] = {self.counts: count}
        return replace(self, **counted)

    def agreeing(self, option: Option) -> Option:
        """Another member's option, brought into line with this one."""
        if self.key and isinstance(option, Shared) and option.key == self.key:
            return replace(option, **{name: getattr(self, name) for name in self.agreed})
        return option

    def check(self, ability: Ability, groups: "AbilityGroups") -> None:
        if self.key and [o.key for o in of_kind(options_of(ability), Shared)].count(self.key) > 1:
            raise Refusal(f"{self.title}: Give each of these a name of its own.")
        first = self.fellows(ability, groups)[0]
        if any(self.agreeing(option) != option for option in options_of(first)):
            raise Refusal(f"{self.title}: {first.name} shares it, but on different terms.")


@dataclass
class AbilityGroups:
    """A character's abilities by what they share. It is cached until one of them changes."""

    abilities: list[Ability]
    house: House = field(default_factory=House)
    by_id: dict[str, Ability] = field(default_factory=dict)
    members: dict[str, list[Ability]] = field(default_factory=dict)
    _memo: dict[object, tuple[object, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for ability in self.abilities:
            self.by_id[ability.id] = ability
            for key in _shared_keys(ability):
                self.members.setdefault(key, []).append(ability)

    def under(self, house: House) -> Self:
        if house != self.house:
            self.house, self._memo = house, {}
        return self

    def remember(self, key: object, work_out: Callable[[], T], given: object = None) -> T:
        """Caches an answer until an ability changes, or the record `given` does."""
        if key not in self._memo or self._memo[key][0] is not given:
            self._memo[key] = given, work_out()
        found: T = self._memo[key][1]
        return found

    def named(self, name: str) -> Ability | None:
        names = self.remember("names", lambda: {folded(each.name): each for each in self.abilities})
        return names.get(folded(name))

    def price(self, ability: Ability) -> Price:
        def work_out() -> Price:
            options = [option.among(ability, self) for option in options_of(ability)]
            return price(OptionTraits.of(ability), options, ability.level, self.house)

        is_on_the_sheet = self.by_id.get(ability.id) is ability
        return self.remember(("price", ability.id), work_out) if is_on_the_sheet else work_out()

    def karma(self, ability_id: str) -> int:
        ability = self.by_id.get(ability_id)
        return self.price(ability).karma if ability and ability.uses_karma else 0

    def circle(self, ability_id: str) -> set[str]:
        """The ability, and all whose price can depend on it through what they share."""
        found, keys, unvisited = {ability_id}, set[str](), [ability_id]
        while unvisited:
            ability = self.by_id.get(unvisited.pop())
            if ability is None:
                continue
            for key in _shared_keys(ability) - keys:
                keys.add(key)
                fellows = {each.id for each in self.members[key]} - found
                found |= fellows
                unvisited += fellows
        return found


def _shared_keys(ability: Ability) -> set[str]:
    return {key for option in of_kind(options_of(ability), Shared) if (key := option.key)}


def shared_name(table: Table, character: str, key: str) -> str:
    """As its first member spells it. One with no name goes by that member's."""
    for ability in table.all(Ability, character):
        for option in of_kind(options_of(ability), Shared):
            if key == (option.key or ability.id):
                return option.name.strip() or f"for {ability.name}"
    return ""


def house_of(tx: Transaction) -> House:
    return House(rules=tx.one(OptionRules), lengths=tx.one(TimeRules), money=tx.one(MoneyRules))


def groups_of(tx: Transaction, character: str) -> AbilityGroups:
    return tx.unfiltered.index(Ability, character, AbilityGroups).under(house_of(tx))


def total_of_options(tx: Transaction, ability: Identity) -> int:
    """The sum of an ability's option values, whether or not it is on a sheet yet."""
    if not options_of(ability):
        return 0
    if isinstance(ability, Ability):
        return groups_of(tx, ability.character).price(ability).total
    return price(OptionTraits.of(ability), options_of(ability), 1, house_of(tx)).total


def refuse_forbidden_options(tx: Transaction, ability: Ability) -> None:
    if not options_of(ability):
        return
    groups = groups_of(tx, ability.character)
    try:
        for option in options_of(ability):
            option.check(ability, groups)
        options = [option.among(ability, groups) for option in options_of(ability)]
        price(OptionTraits.of(ability), options, ability.level, groups.house, is_new=True)
    except Refusal as refusal:
        message = ", ".join(filter(None, (ability.name, refusal.message)))
        raise Refusal(message, fields=refusal.fields) from None
