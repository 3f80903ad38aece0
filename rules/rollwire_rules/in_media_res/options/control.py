"""All or Nothing, Trigger and Unconscious: what the character cannot decide."""

from typing import Annotated

from rollwire_rules.d10.rolling.roll import Roll
from rollwire_rules.d10.using import Obstacle
from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect, effect_in_force
from rollwire_rules.in_media_res.ladders import Label
from rollwire_rules.in_media_res.option import GmValue, Option, PriceLines
from rollwire_rules.in_media_res.parts import OptionChoices
from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.in_media_res.status import Ongoing, Status
from rollwire_rules.in_media_res.surroundings import Moon, Surroundings, condition_holds
from rollwire_rules.in_media_res.usable import UsableAbility, usable_with, with_their_holders
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.words import folded


class AllOrNothing(Option, tag="all_or_nothing"):
    """Cannot be used at a lower level, as other abilities can."""

    title = "All or nothing"
    gist = "It works only at its full level."
    worth = "-3"

    def price(self, basis: PriceBasis) -> PriceLines:
        yield "all or nothing", -3

    def prepare(self, use: Use) -> None:
        if use.choices.level not in (None, use.ability.level):
            raise use.refuse("is all or nothing, so its level cannot be chosen", "level")


def offer_a_lower_level(usable: UsableAbility, status: Status) -> None:
    if usable.ability.level > 1 and not usable.each(AllOrNothing):
        status.extras.append("level")


def _is_held_on(usable: UsableAbility) -> bool:
    """Set off already, and kept up until the GM ends it."""
    effect = effect_in_force(usable.tx, usable.user.id, usable.ability.id)
    return effect is not None and effect.involuntary and effect.duration.is_kept_up


class Involuntary(Option):
    """The GM sets it off, and then only the GM can end it."""

    per_use = False

    def is_the_only_way(self) -> bool:
        return True

    def bars(self, usable: UsableAbility) -> bool:
        """While it is in effect it can help, though its user still cannot act with it."""
        in_effect = effect_in_force(usable.tx, usable.user.id, usable.ability.id)
        return self.is_the_only_way() and (usable.role.is_an_action or not in_effect)

    @property
    def occasion(self) -> str:
        return "whenever you like"

    def report(self, usable: UsableAbility, status: Status) -> None:
        if usable.tx.actor.is_gm and not _is_held_on(usable):
            fire = Roll(character=usable.user.id, primary=usable.ability.id, by_word=True)
            status.offer("Set off", fire.having(OptionChoices(triggered=True)))
            status.extras.append("triggered")

    def prepare(self, use: Use) -> None:
        if use.takes("triggered") or self.is_the_only_way():
            use.plan["involuntary"] = True
            use.attempt.is_involuntary |= use.role.is_an_action


class Trigger(Involuntary, tag="trigger"):
    """The GM sets it off when its event comes. Below instant duration, it then holds while the event does.

    The GM ends it, or sets the event as a condition that no longer holds.
    A trigger must be a hindrance. For a helpful one, the GM gives a value.
    """

    title = "Trigger"
    gist = "An event sets it off."
    worth = "-3, or -5 if common; -5 more if nothing else sets it off"
    repeats = True

    event: Annotated[Label, Field(hint="Such as a full moon")] = ""
    common: Annotated[bool, Field(label="The event is common")] = False
    only: Annotated[bool, Field(label="Cannot be used at will")] = False
    value: Annotated[GmValue, Field(hint="For a helpful trigger")] = None

    def price(self, basis: PriceBasis) -> PriceLines:
        usual = -5 if self.common else -3
        yield f"triggered by {self._event}", usual if self.value is None else self.value
        if self.only:
            yield "never at will", -5

    @property
    def _event(self) -> str:
        return self.event or "an event"

    @property
    def occasion(self) -> str:
        return f"trigger: {self._event}"

    def is_the_only_way(self) -> bool:
        return self.only

    @property
    def watches(self) -> str | None:
        return self.event or None

    @property
    def _phase(self) -> Moon | None:
        return next((phase for phase in Moon if f"{phase} moon" in folded(self.event)), None)

    @property
    def follows_the_moon(self) -> bool:
        return self._phase is not None

    def _has_passed(self, tx: Transaction) -> bool:
        is_denied = condition_holds(tx, self.event) is False
        return is_denied or self._phase not in (None, tx.one(Surroundings).moon)

    def _why_it_cannot_hold(self, usable: UsableAbility) -> str | None:
        """Any one of its triggers is enough."""
        have_passed = all(each._has_passed(usable.tx) for each in usable.each(Trigger))
        return f"its trigger ({self._event}) does not hold" if have_passed else None

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        would_hold = usable.final.duration.is_below_instant and usable.role.is_an_action
        is_set_off = usable.choices.triggered or (self.only and usable.tx.authority.approved)
        if would_hold and is_set_off and (why := self._why_it_cannot_hold(usable)):
            return Obstacle(why=why)
        why = f"only {self._event} sets it off"
        return Obstacle(why=why, gm_may=True) if self.bars(usable) else None

    def prepare(self, use: Use) -> None:
        super().prepare(use)
        if use.final.duration.is_below_instant and (use.choices.triggered or self.only):
            use.plan["triggered"] = True

    def lapse(self, usable: UsableAbility, effect: Effect | None) -> str | None:
        return self._why_it_cannot_hold(usable) if effect and effect.triggered else None


class Unconscious(Involuntary, tag="unconscious"):
    """The character can neither use it nor end it. The GM does both."""

    title = "Unconscious"
    gist = "Only the GM can start or end it."
    worth = "-10"

    def price(self, basis: PriceBasis) -> PriceLines:
        yield "unconscious", -10

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        why = "it is unconscious, so only the GM sets it off"
        return Obstacle(why=why, gm_may=True) if self.bars(usable) else None


class Triggers(Shape):
    rows: tuple[Ongoing, ...]


class AskTriggers(Question, tag="gift.triggers"):
    """The table's triggered and unconscious abilities, for the GM to keep in mind and set off."""

    who = Who.GM

    def answer(self, tx: Transaction) -> Triggers:
        rows = []
        for usable in with_their_holders(tx, usable_with(tx, Involuntary)):
            options = usable.each(Involuntary)
            status = Status(tx, [option.occasion for option in options])
            if _is_held_on(usable):
                status.facts.append("in effect")
            options[0].report(usable, status)
            rows.append(
                status.standing(usable.ability.id, f"{usable.user.name}'s {usable.ability.name}")
            )
        return Triggers(rows=tuple(rows))
