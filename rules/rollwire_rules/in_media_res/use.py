"""One use of an ability: its options check the attempt, add to it, and say what it will cost."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.engine.commands import gm_only
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect, TakesEffect, check_room_for_effect
from rollwire_rules.in_media_res.ladders import Duration, Time
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.parts import OptionChoices, OptionTraits, options_of
from rollwire_rules.in_media_res.pricing import basis_for, price_each
from rollwire_rules.in_media_res.usable import UsableAbility
from rollwire_rules.refusal import Refusal

# Choices that mean nothing unless one of the ability's options takes them up.
NEED_AN_OPTION = {
    "delay": "has no delay to choose",
    "variable": "has no variable options",
    "thrown": "is not part of a prop that can be thrown",
    "triggered": "has no trigger",
    "together": "is not linked",
}


@dataclass(kw_only=True)
class Use(UsableAbility):
    attempt: Attempt
    level: int
    # What an option says of the effect that a success will have: fields of `Effect`.
    plan: dict[str, Any] = field(default_factory=dict)
    fragile: bool = False
    # The initiative bonus as the ability's pace leaves it.
    initiative: int = 0
    taken: set[str] = field(default_factory=set)
    # Linked abilities that share a roll share these: the ids used so far, and what is due in all.
    joined: set[str] = field(default_factory=set)
    owed: dict[str, float] = field(default_factory=dict)

    @property
    def choices(self) -> OptionChoices:
        return OptionChoices.of(self.attempt.command)

    def takes(self, choice: str) -> Any:
        """One of the choices that need an option."""
        self.taken.add(choice)
        return getattr(self.choices, choice)

    def owe(self, currency: str, amount: float) -> float:
        self.owed[currency] = self.owed.get(currency, 0) + amount
        return self.owed[currency]

    def pay(self, cost: Callable[[], object]) -> None:
        self.attempt.costs.append(cost)

    def throw(self, side_roll: Callable[[], object]) -> None:
        self.attempt.side_rolls.append(side_roll)

    def tell(self, text: str) -> None:
        self.tx.say(text, self.attempt.audience)

    def remark(self, text: str) -> None:
        self.attempt.remarks.append(text)

    def track(self, seconds: int) -> None:
        self.plan["tracked"] = max(seconds, self.plan.get("tracked", 0))

    def refuse(self, why: str, field: str = "primary") -> Refusal:
        return Refusal(f"{self.ability.name} {why}.", field=field)


# For what any use may choose, with or without an option. Runs before the options prepare it.
using: Hook[Callable[[Use], None]] = Hook()


def is_plain(ability: Ability) -> bool:
    traits = OptionTraits.of(ability)
    quick = traits.time is Time.ACTIONS and traits.time_count is None
    unlabelled = not (traits.range or traits.area)
    return quick and unlabelled and traits.duration is Duration.INSTANT and not traits.options


def use_the_ability(tx: Transaction, attempt: Attempt) -> None:
    for index, helper in enumerate(attempt.helpers):
        if helper.ability and options_of(helper.ability):
            usable = UsableAbility(tx=tx, ability=helper.ability, user=attempt.character)
            usable.must_be_ready("helpers")
            attempt.helpers[index] = replace(helper, level=min(helper.level, usable.ceiling()))
    ability, choices = attempt.used, OptionChoices.of(attempt.command)
    if ability is None or (is_plain(ability) and choices is OptionChoices.default):
        return
    gm_only(tx, choices, "triggered")
    level = attempt.primary.level
    use = Use(tx=tx, ability=ability, user=attempt.character, attempt=attempt, level=level)
    prepare_use(use)
    for choice, why in NEED_AN_OPTION.items():
        if getattr(choices, choice) not in (None, False, ()) and choice not in use.taken:
            raise use.refuse(why, choice)
    attempt.primary = replace(attempt.primary, level=use.level)


def prepare_use(use: Use) -> None:
    is_primary = not use.joined
    use.joined.add(use.ability.id)
    # Those chosen for this use describe themselves.
    on_card = [option for option in use.options if option.on_card]
    for option in use.options:
        option.vary(use)
    use.must_be_ready("primary")
    check_room_for_effect(use.tx, use.user, use.ability)
    use.level = min(use.level, use.ceiling())
    if (chosen := use.choices.level) is not None:
        if is_primary and chosen > use.level:
            raise use.refuse(f"can be used at level {use.level} at most", "level")
        use.level = min(use.level, chosen)
    if is_primary:
        for choose in use.tx.handlers(using):
            choose(use)
        _describe(use, on_card)
    for option in use.options:
        option.prepare(use)
    use.attempt.kept(Use).append(use)


def _describe(use: Use, shown: list[Option]) -> None:
    """Rollwire has no map, so whatever concerns range and area stands on the card for the GM."""
    final = use.final
    reach = {"Range": final.range, "Area": final.area}
    if labels := [f"{name}: {label}" for name, label in reach.items() if label]:
        use.remark(". ".join(labels))
    for option in shown:
        (priced,) = price_each(basis_for(final, [option], use.groups.house))
        use.remark(priced.words[:1].upper() + priced.words[1:])


def plan_effects(tx: Transaction, attempt: Attempt) -> None:
    """After the dice, since a rolled delay is part of the plan."""
    for use in attempt.kept(Use):
        _plan_effect(use)


def _plan_effect(use: Use) -> None:
    final = use.final
    timed = final.duration.timed
    effect = Effect(
        character=use.user.id,
        ability=use.ability.id,
        name=use.ability.name,
        level=use.level,
        options=use.options,
        duration=final.duration,
        unit=use.seconds(final.time, final.time_count) or use.seconds(Time.ACTIONS),
        length=use.seconds(timed, final.duration_count) if timed else None,
        **use.plan,
    )
    if effect.lasts or effect.delay or effect.tracked:
        use.attempt.consequences.append(TakesEffect(effect=effect, fragile=use.fragile))
