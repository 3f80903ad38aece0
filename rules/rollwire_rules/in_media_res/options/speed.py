"""Acceleration and Deceleration: an ability's level builds up and dies down round by round."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from math import ceil
from typing import Annotated

from rollwire_rules.d10.abilities import AbilityName
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect, effects_of
from rollwire_rules.in_media_res.option import Option, PriceLines, starting
from rollwire_rules.in_media_res.options.control import AllOrNothing
from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.in_media_res.status import Ongoing, Status
from rollwire_rules.in_media_res.usable import AbilityState, UsableAbility, controlled_ability
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterId, whose
from rollwire_rules.table.clock import Dated, Span, TimeRules, now


class Rate(StrEnum):
    HALF = "half"
    PASSIVE = "passive"
    ONE = "one"

    @property
    def label(self) -> str:
        return RATES[self][0].capitalize()


RATES = {
    Rate.HALF: ("half its level a round", -3),
    Rate.PASSIVE: ("its passive resistance a round", -5),
    Rate.ONE: ("one level a round", -10),
}


class Speed(AbilityState, Dated, tag="speed"):
    """It stood at `start` in the round that began at `since`, and moves by `step` toward `goal`."""

    is_bookkeeping = True

    name: Annotated[str, Field(names="ability")] = ""
    since: int = 0
    start: int = 0
    step: int = 0
    goal: int = 0

    def at(self, tx: Transaction, moment: int) -> int:
        rounds = max(0, moment - self.since) // tx.one(TimeRules).round
        moved = min(rounds * self.step, abs(self.goal - self.start))
        return self.start + (moved if self.goal > self.start else -moved)


class Gradual(Option):
    """What the two options share. The speed of an ability that lasts follows its effect."""

    per_use = False

    rate: Rate
    restarts: Annotated[bool, Field(label="Starts from nothing after each use")] = False

    def step(self, usable: UsableAbility) -> int:
        level = usable.ability.level
        steps = {Rate.HALF: ceil(level / 2), Rate.PASSIVE: usable.rules.passive_resistance(level)}
        return max(1, steps.get(self.rate, 1))

    def reached(self, use: Use) -> int:
        if not use.lasts:
            return use.level
        rates = use.each(Acceleration)
        first_step = rates[0].step(use) if rates else use.level
        so_far = use.state(Speed).at(use.tx, use.now)
        return min(use.level, (so_far if use.rides_on or rates else 0) or first_step)

    def begin(self, tx: Transaction, effect: Effect) -> None:
        self._follow(tx, effect, _by_now(tx, effect.began))

    def _follow(self, tx: Transaction, effect: Effect, since: int) -> None:
        usable = effect.usable(tx)
        if effect.lasts and usable.state(Speed).goal != effect.level:
            level = _head_for(usable, effect.level, since=since).at(tx, now(tx))
            goal = (
                f", heading for {effect.level}" if level > effect.level else f" of {effect.level}"
            )
            tx.say(f"{effect.name} is at {level}{goal}.", effect.readers(tx))

    def rescale(self, tx: Transaction, effect: Effect) -> None:
        self._follow(tx, effect, now(tx))

    def end(self, tx: Transaction, effect: Effect) -> None:
        usable = effect.usable(tx)
        if effect.lasts and usable.state(Speed).goal:
            _head_for(usable, 0, since=_by_now(tx, effect.due))


def _by_now(tx: Transaction, moment: int | None) -> int:
    """An effect that the GM applies late may have begun, and ended, in the past."""
    return now(tx) if moment is None else min(moment, now(tx))


def _head_for(
    usable: UsableAbility, goal: int, *, afresh: bool = False, since: int | None = None
) -> Speed:
    """From level 0 it gains its first step at once, as the book's jet pack does."""
    old = usable.state(Speed)
    since = usable.now if since is None else since
    level = 0 if afresh else old.at(usable.tx, since)
    rates: list[Gradual] = [*usable.each(Acceleration if goal > level else Deceleration)]
    step = rates[0].step(usable) if rates else 0
    start = level if rates else goal
    if not level:
        start = min(goal, start + step)
    new = replace(old, since=since, start=start, step=step, goal=goal)
    # It is the user who moves, even on a borrowed prop.
    new = replace(new, character=usable.user.id, name=usable.ability.name)
    usable.tx.write(new.id, new if start or goal else None)
    return new


class Acceleration(Gradual, tag="acceleration"):
    """The level in effect builds up round by round on the clock.

    An ability that does not last is used at the level that it has built up so far.
    """

    title = "Acceleration"
    gist = "It builds up over several rounds."
    worth = "-3, -5 or -10; doubled if it restarts and is instant or longer"
    starter = starting(rate="half")

    def price(self, basis: PriceBasis) -> PriceLines:
        words, value = RATES[self.rate]
        yield f"gains {words}", value
        if self.restarts and basis.duration.is_below_instant:
            basis.warn("Restarting doubles acceleration only at instant duration or longer.")
        elif self.restarts:
            yield "from nothing after each use", value

    def report(self, usable: UsableAbility, status: Status) -> None:
        if not (usable.lasts or usable.state(Speed).goal):
            status.offer("Build up", ChangeSpeed(**usable.address, level=usable.ability.level))

    def ceiling(self, usable: UsableAbility) -> int:
        if usable.lasts:
            return usable.ability.level
        return usable.state(Speed).at(usable.tx, usable.now) or self.step(usable)

    def prepare(self, use: Use) -> None:
        if not use.lasts and (self.restarts or not use.state(Speed).goal):
            use.pay(lambda: _head_for(use, use.ability.level, afresh=self.restarts))


class Deceleration(Gradual, tag="deceleration"):
    """When the ability is slowed or ended, the level in effect dies down round by round."""

    title = "Deceleration"
    gist = "It dies down over several rounds."
    worth = "-3, -5 or -10"
    starter = starting(rate="half")

    def price(self, basis: PriceBasis) -> PriceLines:
        words, value = RATES[self.rate]
        yield f"loses {words}", value

    def prepare(self, use: Use) -> None:
        if not (use.lasts or use.each(Acceleration)):
            use.pay(lambda: _head_for(use, use.level))
            use.pay(lambda: _head_for(use, 0))


def _was_set_off(tx: Transaction, character: str, ability: str) -> bool:
    """Its user cannot end such an effect, so cannot wind it down either."""
    return any(effect.involuntary for effect in effects_of(tx, character, ability))


class ChangeSpeed(Command, tag="gift.speed"):
    """Names the level that an ability with acceleration or deceleration heads for. 0 stops it."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    level: Annotated[int, Field(min=0, max=1000, label="Level to head for")]

    def run(self, tx: Transaction) -> None:
        usable = controlled_ability(tx, self.character, self.ability)
        name = usable.ability.name
        if not (usable.each(Gradual) or usable.state(Speed).goal):
            raise Refusal(f"{name} has no acceleration or deceleration.", field="ability")
        if not tx.authority.approved and _was_set_off(tx, usable.user.id, usable.ability.id):
            raise Refusal(f"{name} was set off, so only the GM can change its speed.")
        in_effect = [each.level for each in effects_of(tx, usable.user.id, usable.ability.id)]
        most = max(in_effect, default=0) if usable.lasts else usable.ability.level
        if self.level > most:
            why = f"goes no higher than {most}" if most else "is not in effect. Use it first"
            raise Refusal(f"{name} {why}.", field="level")
        if 0 < self.level < most and usable.each(AllOrNothing):
            why = f"{name} is all or nothing, so it heads for {most} or stops."
            raise Refusal(why, field="level")
        speed = _head_for(usable, self.level)
        tx.say(f"{name} is at {speed.start}, heading for {speed.goal}.", usable.user.readers)


def report_speeds(tx: Transaction, passed: Span) -> None:
    for speed in tx.all(Speed):
        level = speed.at(tx, passed.end)
        if level != speed.at(tx, passed.start):
            news = f"{whose(tx, speed).name}'s {speed.name} is at {level}."
            tx.say(news, tx.audience_of(speed))
        if not (level or speed.goal):
            tx.remove(speed)


def _speeds_of(tx: Transaction, character: Character) -> Iterable[Speed]:
    """One that has stopped has no record, but can start again for as long as its effect lasts."""
    speeds = {each.ability: each for each in tx.all(Speed, character.id)}
    for effect in tx.all(Effect, character.id):
        is_gradual = any(isinstance(option, Gradual) for option in effect.options)
        if is_gradual and effect.lasts and effect.has_begun and effect.ability not in speeds:
            stopped = replace(effect.usable(tx).state(Speed), start=0, goal=0)
            speeds[effect.ability] = replace(stopped, name=effect.name)
    return speeds.values()


def speeds_standing(tx: Transaction, character: Character) -> Iterator[Ongoing]:
    for speed in _speeds_of(tx, character):
        level = speed.at(tx, now(tx))
        status = Status(tx, [f"at level {level}"])
        if level != speed.goal:
            status.facts.append(f"heading for {speed.goal} by {speed.step} a round")
        command = ChangeSpeed(character=character.id, ability=speed.ability, level=speed.goal)
        gm_only = _was_set_off(tx, character.id, speed.ability)
        status.offer("Change speed", command, "level", gm_only=gm_only)
        yield status.standing(speed.id, f"{speed.name}: speed")
