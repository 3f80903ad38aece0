"""Delay: the effect comes some time after the use."""

from enum import StrEnum
from typing import Annotated

from rollwire_rules.d10.using import Obstacle
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect, EffectId
from rollwire_rules.in_media_res.house import seconds_in, seconds_of
from rollwire_rules.in_media_res.ladders import HowMany, Levels, Time
from rollwire_rules.in_media_res.option import Definition, Option, PriceLines, starting, when
from rollwire_rules.in_media_res.pricing import PriceBasis, of_kind
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.usable import UsableAbility
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Seconds
from rollwire_rules.shapes.form import FormChoice
from rollwire_rules.table.characters import controlled
from rollwire_rules.table.clock import TimeRules, now
from rollwire_rules.words import counted, listed, span


class DelayKind(StrEnum):
    FIXED = "fixed"
    RANDOM = "random"
    PRESETS = "presets"
    CHOSEN = "chosen"

    @property
    def label(self) -> str:
        return KIND_LABELS[self]


KIND_LABELS = {
    DelayKind.FIXED: "Always the same",
    DelayKind.RANDOM: "Rolled",
    DelayKind.PRESETS: "None, or one of some presets",
    DelayKind.CHOSEN: "Chosen at each use",
}


class Delay(Option, tag="delay"):
    """The effect waits on the game clock.

    A rolled delay is the sum of its d10s (house). With no choice made at a use, the shortest is taken.
    """

    title = "Delay"
    gist = "The effect comes some time after the use."
    worth = "0 if fixed; -1 a die; +1 a preset; +3 a level of a chosen maximum"
    starter = starting(kind="fixed", seconds=60)
    suggested = starting(seconds=60, dice=1, presets=[60], maximum="minutes")
    shown_when = when(
        seconds={"kind": DelayKind.FIXED},
        dice={"kind": DelayKind.RANDOM},
        unit={"kind": DelayKind.RANDOM},
        presets={"kind": DelayKind.PRESETS},
        maximum={"kind": DelayKind.CHOSEN},
        count={"kind": DelayKind.CHOSEN},
        range_levels={"early": True},
    )
    alters = Definition.TIME
    only_to_start = True

    kind: DelayKind = DelayKind.FIXED
    seconds: Annotated[Seconds | None, Field(label="Fixed delay", hint="Blank for one round")] = (
        None
    )
    dice: Annotated[Levels, Field(label="Dice")] = 0
    unit: Annotated[Time, Field(label="Counted in")] = Time.ROUNDS
    presets: Annotated[tuple[Annotated[Seconds, Field(label="Preset")], ...], Field(max=50)] = ()
    maximum: Annotated[Time | None, Field(label="Longest chosen delay")] = None
    count: HowMany = None
    minimum: Annotated[Time | None, Field(label="Shortest delay")] = None
    early: Annotated[bool, Field(label="Can be set off early")] = False
    range_levels: Annotated[Levels, Field(label="Added levels of range for that")] = 0

    def price(self, basis: PriceBasis) -> PriceLines:
        yield self._kind_line()
        if self.early:
            yield "can be set off early", 3
            if self.range_levels:
                yield f"from {counted(self.range_levels, 'level')} further", self.range_levels
        elif self.range_levels:
            basis.warn("A delay's added range counts only if it can be set off early.")
        if self.minimum:
            if self.maximum and self.minimum.rung > self.maximum.rung:
                raise Refusal("The minimum is longer than the maximum.")
            if self._is_held_back(basis.house.lengths, self.minimum):
                yield f"at least {self.minimum.words()}", -self.minimum.rung
            else:
                yield f"at least {self.minimum.words()}", 0
                basis.warn("This minimum takes no choice or chance away, so it saves nothing.")

    def _is_held_back(self, lengths: TimeRules, minimum: Time) -> bool:
        """Whether the minimum rules out some delays and leaves others."""
        least = seconds_in(lengths, minimum)
        if self.kind is DelayKind.FIXED:
            return self.early and least < (self.seconds or seconds_in(lengths, self.unit))
        if self.kind is DelayKind.RANDOM:
            return self.early or least > seconds_in(lengths, self.unit, self.dice)
        return True

    def _kind_line(self) -> tuple[str, int]:
        if self.kind is DelayKind.FIXED:
            return f"delayed {span(self.seconds) if self.seconds else self.unit.words()}", 0
        if self.kind is DelayKind.RANDOM:
            if not self.dice:
                raise Refusal("A random delay needs at least one die.")
            if self.unit in (Time.NONE, Time.YEARS):
                raise Refusal("A random delay is counted in anything from actions to months.")
            return f"delayed {self.dice}d10 {self.unit}", -self.dice
        if self.kind is DelayKind.PRESETS:
            if not self.presets:
                raise Refusal("List at least one preset.")
            presets = dict.fromkeys(self.presets)
            return f"can be delayed {listed(map(span, presets), 'or')}", sum(map(bool, presets))
        if self.maximum is None:
            raise Refusal("A chosen delay needs a maximum.")
        return f"can be delayed up to {self.maximum.words(self.count)}", 3 * self.maximum.rung

    def _least(self, tx: Transaction) -> int:
        return seconds_of(tx, self.minimum or Time.NONE)

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        must_wait = self.kind in (DelayKind.FIXED, DelayKind.RANDOM) or self._least(usable.tx)
        if must_wait and not usable.role.is_an_action:
            return Obstacle(why="it is delayed, so it counts only once it is in effect")
        return None

    def report(self, usable: UsableAbility, status: Status) -> None:
        if self.kind in (DelayKind.PRESETS, DelayKind.CHOSEN):
            status.choices.append("delay")
        if self.kind is DelayKind.PRESETS:
            status.picks["delay"] = tuple(
                FormChoice(value=seconds, label=span(seconds).capitalize())
                for seconds in self._allowed(self._least(usable.tx))
            )

    def _allowed(self, least: int) -> list[int]:
        return sorted({each for each in (0, *self.presets) if each >= least}) or [least]

    def prepare(self, use: Use) -> None:
        least = self._least(use.tx)
        if self.kind is DelayKind.FIXED:
            use.core.delay = max(least, self.seconds or use.seconds(self.unit))
        elif self.kind is DelayKind.RANDOM:
            use.throw(lambda: self._roll(use, least))
        else:
            use.core.delay = self._chosen(use, least)
            if use.core.delay:
                use.remark(f"Delayed {span(use.core.delay)}")

    def _chosen(self, use: Use, least: int) -> int:
        chosen: int | None = use.takes("delay")
        if self.kind is DelayKind.PRESETS:
            allowed = self._allowed(least)
            if chosen is not None and chosen not in allowed:
                raise use.refuse(f"can be delayed {listed(map(span, allowed), 'or')}", "delay")
            return allowed[0] if chosen is None else chosen
        most = use.seconds(self.maximum or Time.NONE, self.count)
        if chosen is not None and not least <= chosen <= most:
            raise use.refuse(f"can be delayed from {span(least)} to {span(most)}", "delay")
        return least if chosen is None else chosen

    def _roll(self, use: Use, least: int) -> None:
        public = use.attempt.audience == EVERYONE
        rolled = sum(use.tx.draw(10, public=public) for _ in range(self.dice))
        use.core.delay = max(least, use.seconds(self.unit, rolled))

    def wait_left(self, tx: Transaction, effect: Effect) -> int:
        """Until it can be set off early."""
        return effect.used + self._least(tx) - now(tx)

    def watch(self, tx: Transaction, effect: Effect, status: Status) -> None:
        if effect.began is None:
            may = self.early and self.wait_left(tx, effect) <= 0
            status.offer("Set off now", SetOff(effect=effect.id), gm_only=not may)


class SetOff(Command, tag="gift.set_off"):
    """Cuts a delay short, so that the effect comes now. The GM can do so for any delay."""

    who = Who.SEATED

    effect: EffectId

    def run(self, tx: Transaction) -> None:
        effect = tx.get(Effect, self.effect, "effect")
        controlled(tx, effect.character)
        if effect.began is not None:
            raise Refusal(f"{effect.name} has taken effect already.", field="effect")
        delay = of_kind(effect.options, Delay)[-1]
        if not (tx.authority.approved or delay.early):
            raise Refusal(f"{effect.name} cannot be set off early.", field="effect")
        if not tx.authority.approved and (wait := delay.wait_left(tx, effect)) > 0:
            raise Refusal(f"{effect.name} must wait {span(wait)} more.", field="effect")
        effect.fall_due(tx)
