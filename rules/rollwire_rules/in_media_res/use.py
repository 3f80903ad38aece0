"""What its options make of one use of an ability, whatever its role. See d10/using.py."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.using import AbilityUse, Obstacle
from rollwire_rules.in_media_res.effects import Effect
from rollwire_rules.in_media_res.ladders import Duration, Time
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.parts import OptionChoices, OptionTraits
from rollwire_rules.in_media_res.usable import UsableAbility
from rollwire_rules.refusal import Refusal


@dataclass(kw_only=True)
class Use(UsableAbility):
    core: AbilityUse
    # The level of its effect. One that is still building up counts for less in the roll.
    level: int
    # The effect that it draws on, if it is in effect already and so is not started again.
    rides_on: Effect | None = None
    # It was paid for a moment ago, along with an ability that is linked to it.
    is_prepaid: bool = False
    # One unit of its own time, in seconds.
    unit: int = 0
    # What an option says of the effect that a success will have: fields of `Effect`.
    plan: dict[str, Any] = field(default_factory=dict)
    # The initiative bonus as the ability's pace leaves it.
    initiative: int = 0
    taken: set[str] = field(default_factory=set)
    # Linked abilities that have just been used by themselves.
    follows: list[UsableAbility] = field(default_factory=list)

    @property
    def attempt(self) -> Attempt:
        return self.core.attempt

    @property
    def role(self) -> UseRole:
        return self.core.root.role

    @property
    def starts(self) -> bool:
        return self.rides_on is None and not self.is_prepaid

    @property
    def in_force(self) -> list[Option]:
        return [option for option in self.options if self.starts or not option.only_to_start]

    @property
    def choices(self) -> OptionChoices:
        return self._choices

    @cached_property
    def _choices(self) -> OptionChoices:
        """Most are about the primary, and only the roller makes any."""
        chosen = OptionChoices.of(self.attempt.command)
        if self.role.leads:
            return chosen
        if self.core.is_the_rollers:
            return OptionChoices(confirmed=chosen.confirmed, variable=chosen.variable)
        return OptionChoices(confirmed=chosen.confirmed)

    def takes(self, choice: str) -> Any:
        """One of the choices that need an option."""
        self.taken.add(choice)
        return getattr(self.choices, choice)

    def owed(self, currency: str) -> float:
        total = 0.0
        for earlier in uses_with_options(self.attempt):
            if earlier is self:
                break
            if earlier.user.id == self.user.id:
                total += sum(option.dues().get(currency, 0) for option in earlier.in_force)
        return total

    def pay(self, cost: Callable[[], object]) -> None:
        self.attempt.costs.append(cost)

    def throw(self, side_roll: Callable[[], object]) -> None:
        self.attempt.side_rolls.append(side_roll)

    def tell(self, text: str) -> None:
        self.tx.say(text, self.core.audience)

    def remark(self, text: str) -> None:
        if not self.core.is_secret:
            self.attempt.remarks.append(text if self.role.leads else f"{self.core.name}: {text}")

    def track(self, seconds: int) -> None:
        self.plan["tracked"] = max(seconds, self.plan.get("tracked", 0))

    def refuse(self, why: str, field: str = "primary") -> Refusal:
        return Refusal(f"{self.core.name} {why}.", field=field)

    def needs_choice(self, why: str, choice: str) -> Obstacle:
        return Obstacle(why=self.refuse(why).message, choice=choice)


def uses_with_options(attempt: Attempt) -> Iterator[Use]:
    return filter(None, (core.noted(Use) for core in attempt.uses))


def primary_use(attempt: Attempt) -> Use | None:
    for core in attempt.uses:
        if (use := core.noted(Use)) and core.role.leads:
            return use
    return None


def is_plain(ability: Ability) -> bool:
    traits = OptionTraits.of(ability)
    quick = traits.time is Time.ACTIONS and traits.time_count is None
    unlabelled = not (traits.range or traits.area)
    return quick and unlabelled and traits.duration is Duration.INSTANT and not traits.options
