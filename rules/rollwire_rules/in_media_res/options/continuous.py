"""Continuous: the effect comes again with each unit of the ability's time."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect, EffectId
from rollwire_rules.in_media_res.option import Definition, Option, PriceLines
from rollwire_rules.in_media_res.pricing import PriceBasis, of_kind
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import CharacterRecord, controlled
from rollwire_rules.table.clock import END_OF_TIME, Span, now
from rollwire_rules.words import counted, span


class Ticking(CharacterRecord, tag="ticking"):
    effect: str
    # The units of time that have been dealt with, and how often the effect has come in all.
    units: int = 0
    times: int = 1
    suppressed: bool = False

    def needs(self) -> tuple[str | None, ...]:
        return (self.effect,)


def _ticking(tx: Transaction, effect: Effect) -> Ticking:
    record_id = f"{Ticking.tag}-of-{effect.id}"
    blank = Ticking(id=record_id, character=effect.character, effect=effect.id)
    return tx.find(Ticking, record_id) or blank


def _catch_up(tx: Transaction, effect: Effect) -> None:
    """Counts the times that it has acted since it was last counted, not including its end."""
    ticking = _ticking(tx, effect)
    until = now(tx) if effect.due is None else min(now(tx), effect.due - 1)
    units = (until - (effect.began or 0)) // effect.unit
    if units <= ticking.units:
        return
    more = 0 if ticking.suppressed else units - ticking.units
    ticking = tx.put(replace(ticking, units=units, times=ticking.times + more))
    if more:
        news = f"{effect.label(tx)} acts {counted(more, 'more time')}, {ticking.times} in all."
        tx.say(news, effect.readers(tx))


class Continuous(Option, tag="continuous"):
    """While it lasts, the effect comes again with each unit of the ability's time, and adds up.

    The game clock counts the times.
    """

    title = "Continuous"
    worth = "10, less the time's difficulty, plus the duration's; +3 if it can be suppressed"
    alters = Definition.DURATION

    suppressible: Annotated[bool, Field(label="The hero can suppress it")] = False

    def price(self, basis: PriceBasis) -> PriceLines:
        final = basis.final
        unit = final.time.words(final.time_count).removeprefix("1 ")
        yield f"continuous every {unit}", 10 - final.time.difficulty
        yield "for all its duration", final.duration.difficulty
        if self.suppressible:
            yield "can be suppressed", 3

    def prepare(self, use: Use) -> None:
        use.track(END_OF_TIME)

    def begin(self, tx: Transaction, effect: Effect) -> None:
        tx.put(_ticking(tx, effect))

    def watch(self, tx: Transaction, effect: Effect, status: Status) -> None:
        if effect.began is None:
            return
        ticking = _ticking(tx, effect)
        rhythm = "suppressed" if ticking.suppressed else f"again every {span(effect.unit)}"
        status.facts += [f"has acted {counted(ticking.times, 'time')}", rhythm]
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
