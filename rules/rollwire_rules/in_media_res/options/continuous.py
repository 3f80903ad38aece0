"""Continuous: the effect comes again with each unit of the ability's time."""

from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from math import ceil
from typing import Annotated

from rollwire_rules.d10.fights.actions import actions_a_round
from rollwire_rules.d10.fights.order import as_fighter
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import EVERYONE, GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect, EffectId
from rollwire_rules.in_media_res.ladders import Duration, Time
from rollwire_rules.in_media_res.option import Definition, Option, PriceLines
from rollwire_rules.in_media_res.pricing import PriceBasis, of_kind
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterRecord, controlled
from rollwire_rules.table.clock import END_OF_TIME, Span, TimeRules, now
from rollwire_rules.words import counted, every


class Timer(StrEnum):
    TARGET = "target"
    HERO = "hero"

    @property
    def label(self) -> str:
        return f"The {self}'s actions"


class Ticking(CharacterRecord, tag="ticking"):
    is_bookkeeping = True

    effect: str
    # The units of time that have been dealt with, and how often the effect has come in all.
    units: Annotated[int, Field(secret=True)] = 0
    times: Annotated[int, Field(secret=True)] = 1
    suppressed: bool = False
    # In a fight, the actions in a round of whoever times it, and the units in all its duration.
    a_round: Annotated[int | None, Field(secret=True)] = None
    last_unit: Annotated[int | None, Field(secret=True)] = None
    # The count would give away a secret target's Speed Factor.
    is_secret: bool = False

    def needs(self) -> tuple[str | None, ...]:
        return (self.effect,)


def _ticking(tx: Transaction, effect: Effect) -> Ticking:
    record_id = f"{Ticking.tag}-of-{effect.id}"
    blank = Ticking(id=record_id, character=effect.character, effect=effect.id)
    return tx.find(Ticking, record_id) or blank


def _units_so_far(tx: Transaction, effect: Effect, ticking: Ticking) -> int:
    is_over = effect.due is not None and now(tx) >= effect.due
    if is_over and ticking.last_unit is not None:
        return ticking.last_unit
    until = now(tx) if effect.due is None else min(now(tx), effect.due - 1)
    seconds, lengths = until - (effect.began or 0), tx.one(TimeRules)
    if ticking.a_round:
        seconds = seconds * ticking.a_round * lengths.action // lengths.round
    units = seconds // effect.unit
    return units if ticking.last_unit is None else min(units, ticking.last_unit)


def _actions_a_round(tx: Transaction, character: Character | None) -> int | None:
    """None outside a fight, where the clock says how long an action is."""
    return (
        max(1, actions_a_round(tx, character)) if character and as_fighter(tx, character) else None
    )


def _catch_up(tx: Transaction, effect: Effect) -> None:
    """Counts the times that it has acted since it was last counted, not including its end."""
    ticking = _ticking(tx, effect)
    units = _units_so_far(tx, effect, ticking)
    if units <= ticking.units:
        return
    more = 0 if ticking.suppressed else units - ticking.units
    ticking = tx.put(replace(ticking, units=units, times=ticking.times + more))
    if more:
        news = f"{effect.label(tx)} acts {counted(more, 'more time')}, {ticking.times} in all."
        tx.say(news, GM if ticking.is_secret else effect.readers(tx))


class Continuous(Option, tag="continuous"):
    """While it lasts, the effect comes again with each unit of the ability's time, and adds up.

    The game clock counts the times. In a fight, one of actions time comes with each action of its
    first target, or of the hero, and a duration in actions is always the target's.
    """

    title = "Continuous"
    gist = "The effect repeats while it lasts, and adds up."
    worth = "10, less the time's difficulty, plus the duration's; +3 if it can be suppressed"
    alters = Definition.DURATION

    suppressible: Annotated[bool, Field(label="The hero can suppress it")] = False
    timed_by: Annotated[Timer, Field(label="Timed by", hint="At actions time")] = Timer.TARGET

    def price(self, basis: PriceBasis) -> PriceLines:
        final = basis.final
        unit = final.time.words(final.time_count).removeprefix("1 ")
        yield f"continuous every {unit}", 10 - final.time.difficulty
        yield "for all its duration", final.duration.difficulty
        if self.timed_by is Timer.HERO and final.time is Time.ACTIONS:
            yield "timed by the hero's actions", 0
        if self.suppressible:
            yield "can be suppressed", 3

    def prepare(self, use: Use) -> None:
        use.track(END_OF_TIME)
        if use.final.time is Time.ACTIONS:
            use.plan["target"] = next(iter(use.attempt.command.targets), "")

    def begin(self, tx: Transaction, effect: Effect) -> None:
        ticking = _ticking(tx, effect)
        tx.put(ticking if effect.target is None else self._by_actions(tx, effect, ticking))
        _catch_up(tx, tx.get(Effect, effect.id))

    def _by_actions(self, tx: Transaction, effect: Effect, ticking: Ticking) -> Ticking:
        """The rates are fixed as it takes hold. A duration in actions is rounded up to rounds."""
        target, lengths = tx.find(Character, effect.target), tx.one(TimeRules)
        targets = _actions_a_round(tx, target)
        heroes = _actions_a_round(tx, tx.find(Character, effect.character))
        a_round, last_unit = heroes if self.timed_by is Timer.HERO else targets, None
        if targets and effect.length and effect.due and effect.duration is Duration.ACTIONS:
            rounds = Fraction(effect.length, lengths.action * targets)
            length = ceil(rounds) * lengths.round
            tx.put(replace(effect, length=length, due=effect.due - effect.length + length))
            seconds = rounds * (a_round * lengths.action if a_round else lengths.round)
            last_unit = ceil(seconds / effect.unit) - 1
        is_secret = bool(target and targets and target.readers != EVERYONE)
        return replace(ticking, a_round=a_round, last_unit=last_unit, is_secret=is_secret)

    def watch(self, tx: Transaction, effect: Effect, status: Status) -> None:
        if effect.began is None:
            return
        ticking = _ticking(tx, effect)
        if tx.seat.is_gm or not ticking.is_secret:
            status.facts.append(f"has acted {counted(ticking.times, 'time')}")
        rhythm = f"with the {self.timed_by}'s actions" if ticking.a_round else every(effect.unit)
        status.facts.append("suppressed" if ticking.suppressed else f"again {rhythm}")
        if self.suppressible:
            command = Suppress(effect=effect.id, suppressed=not ticking.suppressed)
            status.offer("Resume" if ticking.suppressed else "Suppress", command)

    def end(self, tx: Transaction, effect: Effect) -> None:
        _catch_up(tx, effect)
        tx.remove(_ticking(tx, effect))


def tick(tx: Transaction, passed: Span) -> None:
    for ticking in tx.all(Ticking):
        _catch_up(tx, tx.get(Effect, ticking.effect))


class Suppress(Command, tag="gift.suppress"):
    """Stops a continuous effect from coming again, or lets it go on. What it has done stays."""

    who = Who.SEATED

    effect: EffectId
    suppressed: Annotated[bool, Field(hint="False lets it go on")] = True

    def run(self, tx: Transaction) -> None:
        effect = tx.get(Effect, self.effect, "effect")
        controlled(tx, effect.character)
        can = any(option.suppressible for option in of_kind(effect.options, Continuous))
        if not can or effect.began is None:
            raise Refusal(f"{effect.name} cannot be suppressed.", field="effect")
        tx.put(replace(_ticking(tx, effect), suppressed=self.suppressed))
        news = "is suppressed" if self.suppressed else "goes on"
        tx.say(f"{effect.label(tx)} {news}.", effect.readers(tx))
