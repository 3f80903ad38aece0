"""Acceleration and Deceleration: an ability's level builds up and dies down round by round."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from math import ceil
from typing import Annotated

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.turn import Turn
from rollwire_rules.in_media_res.effects import Effect, effects_of
from rollwire_rules.in_media_res.held import AbilityState, Held, held_by
from rollwire_rules.in_media_res.option import Option, PriceLines, starting
from rollwire_rules.in_media_res.pricing import Terms
from rollwire_rules.in_media_res.status import Ongoing, Status, going_on
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import About
from rollwire_rules.table.abilities import Ability, AbilityName
from rollwire_rules.table.characters import Character, CharacterId, whose
from rollwire_rules.table.clock import Dated, Span, TimeRules, now, time_passed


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

    name: str = ""
    since: int = 0
    start: int = 0
    step: int = 0
    goal: int = 0

    def at(self, turn: Turn, moment: int) -> int:
        rounds = max(0, moment - self.since) // turn.one(TimeRules).round
        moved = min(rounds * self.step, abs(self.goal - self.start))
        return self.start + (moved if self.goal > self.start else -moved)


class Gradual(Option):
    """What the two options share. The speed of an ability that lasts follows its effect."""

    per_use = False

    rate: Rate
    restarts: Annotated[bool, About(label="Starts from nothing after each use")] = False

    def step(self, held: Held) -> int:
        level = held.ability.level
        steps = {Rate.HALF: ceil(level / 2), Rate.PASSIVE: held.rules.passive_resistance(level)}
        return max(1, steps.get(self.rate, 1))

    def begin(self, turn: Turn, effect: Effect) -> None:
        held = _holding(turn, effect)
        if effect.lasts and held.state(Speed).goal != effect.level:
            speed = _head_for(held, effect.level)
            turn.say(f"{effect.name} is at {speed.start} of {speed.goal}.", effect.readers(turn))

    def end(self, turn: Turn, effect: Effect) -> None:
        held = _holding(turn, effect)
        if effect.lasts and held.state(Speed).goal:
            _head_for(held, 0)


def _head_for(held: Held, goal: int, *, afresh: bool = False) -> Speed:
    """From a standstill the present round counts, as it does for the book's jet pack."""
    old = held.state(Speed)
    level = 0 if afresh else old.at(held.turn, held.now)
    rates: list[Gradual] = [*held.each(Acceleration if goal > level else Deceleration)]
    step = rates[0].step(held) if rates else 0
    start = level if rates else goal
    if not level:
        start = min(goal, start + step)
    new = replace(old, since=held.now, start=start, step=step, goal=goal)
    # It is the user who moves, even on a borrowed prop.
    new = replace(new, character=held.user.id, name=held.ability.name)
    held.turn.write(new.id, new if start or goal else None)
    return new


def _holding(turn: Turn, effect: Effect) -> Held:
    ability = turn.table.records[effect.ability]
    assert isinstance(ability, Ability)
    return Held(turn=turn, ability=ability, user=whose(turn, effect))


class Acceleration(Gradual, tag="acceleration"):
    """The level in effect builds up round by round on the clock.

    An ability that does not last is used at the level that it has built up so far.
    """

    title = "Acceleration"
    worth = "-3, -5 or -10; doubled if it restarts and is instant or longer"
    starter = starting(rate="half")

    def price(self, terms: Terms) -> PriceLines:
        words, value = RATES[self.rate]
        yield f"gains {words}", value
        if self.restarts and terms.duration.is_below_instant:
            terms.warn("Restarting doubles acceleration only at instant duration or longer.")
        elif self.restarts:
            yield "from nothing after each use", value

    def report(self, held: Held, status: Status) -> None:
        if not (held.lasts or held.state(Speed).goal):
            status.offer("Build up", ChangeSpeed(**held.address, level=held.ability.level))

    def ceiling(self, held: Held) -> int:
        if held.lasts:
            return held.ability.level
        return held.state(Speed).at(held.turn, held.now) or self.step(held)

    def prepare(self, use: Use) -> None:
        if not use.lasts and (self.restarts or not use.state(Speed).goal):
            use.pay(lambda: _head_for(use, use.ability.level, afresh=self.restarts))


class Deceleration(Gradual, tag="deceleration"):
    """When the ability is slowed or ended, the level in effect dies down round by round."""

    title = "Deceleration"
    worth = "-3, -5 or -10"
    starter = starting(rate="half")

    def price(self, terms: Terms) -> PriceLines:
        words, value = RATES[self.rate]
        yield f"loses {words}", value

    def prepare(self, use: Use) -> None:
        if not (use.lasts or use.each(Acceleration)):
            use.pay(lambda: _head_for(use, use.level))
            use.pay(lambda: _head_for(use, 0))


class ChangeSpeed(Command, tag="gift.speed"):
    """Names the level that an ability with acceleration or deceleration heads for. 0 stops it."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    level: Annotated[int, About(low=0, high=1000, label="Level to head for")]

    def run(self, turn: Turn) -> None:
        held = held_by(turn, self.character, self.ability)
        name = held.ability.name
        if not (held.each(Gradual) or held.state(Speed).goal):
            raise Refusal(f"{name} has no acceleration or deceleration.", field="ability")
        in_effect = [each.level for each in effects_of(turn, held.user.id, held.ability.id)]
        most = max(in_effect, default=0) if held.lasts else held.ability.level
        if self.level > most:
            why = f"goes no higher than {most}" if most else "is not in effect. Use it first"
            raise Refusal(f"{name} {why}.", field="level")
        speed = _head_for(held, self.level)
        turn.say(f"{name} is at {speed.start}, heading for {speed.goal}.", held.user.readers)


@time_passed()
def report_speeds(turn: Turn, passed: Span) -> None:
    for speed in turn.all(Speed):
        level = speed.at(turn, passed.end)
        if level != speed.at(turn, passed.start):
            news = f"{whose(turn, speed).name}'s {speed.name} is at {level}."
            turn.say(news, speed.audience(turn.table))
        if not (level or speed.goal):
            turn.remove(speed)


@going_on(10)
def speeds_standing(turn: Turn, character: Character) -> Iterator[Ongoing]:
    for speed in turn.all(Speed, character.id):
        level = speed.at(turn, now(turn))
        status = Status(turn, [f"at level {level}"])
        if level != speed.goal:
            status.facts.append(f"heading for {speed.goal} by {speed.step} a round")
        command = ChangeSpeed(character=character.id, ability=speed.ability, level=speed.goal)
        status.offer("Change speed", command, "level")
        yield status.standing(speed.id, f"{speed.name}: speed")
