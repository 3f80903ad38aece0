"""Continuous: the effect comes again with each unit of the ability's time."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.turn import Turn
from rollwire_rules.in_media_res.effects import Effect, EffectId
from rollwire_rules.in_media_res.option import Definition, Option, PriceLines
from rollwire_rules.in_media_res.pricing import Terms, of_kind
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import About
from rollwire_rules.table.characters import Belonging, controlled
from rollwire_rules.table.clock import END_OF_TIME, Span, now, time_passed
from rollwire_rules.words import counted, span


class Ticking(Belonging, tag="ticking"):
    effect: str
    # The units of time that have been dealt with, and how often the effect has come in all.
    units: int = 0
    times: int = 1
    suppressed: bool = False

    def needs(self) -> tuple[str | None, ...]:
        return (self.effect,)


def _ticking(turn: Turn, effect: Effect) -> Ticking:
    record_id = f"{Ticking.tag}-of-{effect.id}"
    blank = Ticking(id=record_id, character=effect.character, effect=effect.id)
    return turn.find(Ticking, record_id) or blank


def _catch_up(turn: Turn, effect: Effect) -> None:
    """In closed form, however long it has been. Nothing comes at the very moment of the end."""
    ticking = _ticking(turn, effect)
    until = now(turn) if effect.due is None else min(now(turn), effect.due - 1)
    units = (until - (effect.began or 0)) // effect.unit
    if units <= ticking.units:
        return
    more = 0 if ticking.suppressed else units - ticking.units
    ticking = turn.put(replace(ticking, units=units, times=ticking.times + more))
    if more:
        news = f"{effect.label(turn)} acts {counted(more, 'more time')}, {ticking.times} in all."
        turn.say(news, effect.readers(turn))


class Continuous(Option, tag="continuous"):
    """While it lasts, the effect comes again with each unit of the ability's time, and adds up.

    The game clock counts the times.
    """

    title = "Continuous"
    worth = "10, less the time's difficulty, plus the duration's; +3 if it can be suppressed"
    alters = Definition.DURATION

    suppressible: Annotated[bool, About(label="The hero can suppress it")] = False

    def price(self, terms: Terms) -> PriceLines:
        final = terms.final
        unit = final.time.words(final.time_count).removeprefix("1 ")
        yield f"continuous every {unit}", 10 - final.time.difficulty
        yield "for all its duration", final.duration.difficulty
        if self.suppressible:
            yield "can be suppressed", 3

    def prepare(self, use: Use) -> None:
        use.track(END_OF_TIME)

    def begin(self, turn: Turn, effect: Effect) -> None:
        turn.put(_ticking(turn, effect))

    def watch(self, turn: Turn, effect: Effect, status: Status) -> None:
        if effect.began is None:
            return
        ticking = _ticking(turn, effect)
        rhythm = "suppressed" if ticking.suppressed else f"again every {span(effect.unit)}"
        status.facts += [f"has acted {counted(ticking.times, 'time')}", rhythm]
        if self.suppressible:
            command = Suppress(effect=effect.id, suppressed=not ticking.suppressed)
            status.offer("Resume" if ticking.suppressed else "Suppress", command)

    def end(self, turn: Turn, effect: Effect) -> None:
        _catch_up(turn, effect)
        turn.remove(_ticking(turn, effect))


@time_passed()
def tick(turn: Turn, passed: Span) -> None:
    for ticking in turn.all(Ticking):
        _catch_up(turn, turn.get(Effect, ticking.effect))


class Suppress(Command, tag="gift.suppress"):
    """Stops a continuous effect from coming again, or lets it go on. What it has done stays."""

    who = Who.SEATED

    effect: EffectId
    suppressed: Annotated[bool, About(hint="False lets it go on")] = True

    def run(self, turn: Turn) -> None:
        effect = turn.get(Effect, self.effect, "effect")
        controlled(turn, effect.character)
        can = any(option.suppressible for option in of_kind(effect.options, Continuous))
        if not can or effect.began is None:
            raise Refusal(f"{effect.name} cannot be suppressed.", field="effect")
        turn.put(replace(_ticking(turn, effect), suppressed=self.suppressed))
        news = "is suppressed" if self.suppressed else "goes on"
        turn.say(f"{effect.label(turn)} {news}.", effect.readers(turn))
