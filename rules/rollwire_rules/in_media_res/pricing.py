"""From an ability's options to its option total and its karma, with the lines that explain both."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from rollwire_rules.d10.abilities import Identity
from rollwire_rules.d10.gear.currency import MoneyRules
from rollwire_rules.d10.rolling.lines import total_of
from rollwire_rules.engine.cards import Line
from rollwire_rules.in_media_res.house import KARMA_A_LEVEL, OptionRules
from rollwire_rules.in_media_res.ladders import Definitions, Duration, Time
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.parts import OptionTraits
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.clock import TimeRules
from rollwire_rules.words import capitalised

T = TypeVar("T", bound=Option)


class OptionPrice(Shape):
    option: str
    title: str
    value: int
    lines: tuple[Line, ...]

    @property
    def words(self) -> str:
        return ", ".join(line.label for line in self.lines)


class Price(Shape):
    options: tuple[OptionPrice, ...]
    total: int
    karma_a_level: int
    karma: int
    warnings: tuple[str, ...]


class House(Shape):
    """The settings that a price can depend on."""

    rules: OptionRules = OptionRules()
    lengths: TimeRules = TimeRules()
    money: MoneyRules = MoneyRules()


@dataclass(kw_only=True)
class PriceBasis:
    """What an option is priced against: the ability before any option, and as they leave it."""

    own: Definitions
    final: Definitions
    options: Sequence[Option]
    house: House
    # False for an ability that is on a sheet already, which must always have a price.
    is_new: bool = True
    warnings: list[str] = field(default_factory=list)

    @property
    def time(self) -> Time:
        return self.final.time

    @property
    def duration(self) -> Duration:
        return self.final.duration

    @property
    def cooperates(self) -> bool:
        return isinstance(self.own, OptionTraits) and bool(self.own.cooperates)

    def each(self, kind: type[T]) -> list[T]:
        return of_kind(self.options, kind)

    def warn(self, text: str) -> None:
        self.warnings.append(text)

    def forbid(self, text: str) -> None:
        """Refuses a new design. An ability that was accepted before only gets a warning."""
        if self.is_new:
            raise Refusal(text)
        self.warn(text)


def of_kind(options: Sequence[Option], kind: type[T]) -> list[T]:
    return [option for option in options if isinstance(option, kind)]


def redefined(own: Definitions, options: Sequence[Option]) -> Definitions:
    for option in options:
        own = option.redefine(own)
    return own


def final_of(ability: Identity) -> Definitions:
    """An ability's definitions, as its own options leave them."""
    traits = OptionTraits.of(ability)
    return redefined(traits, traits.options)


def basis_for(own: Definitions, options: Sequence[Option], house: House) -> PriceBasis:
    return PriceBasis(own=own, final=redefined(own, options), options=options, house=house)


def price_each(basis: PriceBasis) -> list[OptionPrice]:
    counts = Counter(option.tag for option in basis.options)
    prices = []
    for index, option in enumerate(basis.options):
        try:
            if counts[option.tag] > 1 and not option.repeats:
                raise Refusal("An ability can have this only once.")
            lines = tuple(Line(label=label, value=value) for label, value in option.price(basis))
        except Refusal as refusal:
            raise Refusal(f"{option.title}: {refusal.message}", field=f"options.{index}") from None
        value = total_of(lines)
        prices.append(OptionPrice(option=option.tag, title=option.title, value=value, lines=lines))
    return prices


def price(
    own: Definitions, options: Sequence[Option], level: int, house: House, *, is_new: bool = False
) -> Price:
    basis = replace(basis_for(own, options, house), is_new=is_new)
    prices = price_each(basis)
    total = sum(each.value for each in prices)
    floor = house.rules.least_karma
    unfloored = KARMA_A_LEVEL + total * house.rules.karma_a_point
    if unfloored < floor:
        basis.warn(f"A level never costs less than {floor} karma, however low the options go.")
    a_level = max(floor, unfloored)
    return Price(
        options=tuple(prices),
        total=total,
        karma_a_level=a_level,
        karma=level * a_level,
        warnings=tuple(basis.warnings),
    )


def plain_line(own: OptionTraits, priced: Price, in_force: Sequence[Option] | None = None) -> str:
    """The ability in one line: the definitions that no option has replaced, then each option.

    `in_force` is its options with those of its chosen set.
    """
    final = redefined(own, own.options if in_force is None else in_force)
    definitions = {
        "time": f"takes {own.time.words(own.time_count)}",
        "duration": own.duration.lasting(own.duration_count),
        "range": own.range and f"range {own.range}",
        "area": own.area and f"area {own.area}",
    }
    kept = (
        words
        for name, words in definitions.items()
        if words and getattr(final, name) == getattr(own, name)
    )
    line = "; ".join(filter(None, (", ".join(kept), *(each.words for each in priced.options))))
    return capitalised(line)
