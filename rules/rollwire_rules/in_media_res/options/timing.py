"""Time: how long a use takes, and what rushing, care and initiative do to it."""

from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from math import ceil
from typing import Annotated

from rollwire_rules.in_media_res.ladders import Definitions, HowMany, Time
from rollwire_rules.in_media_res.option import Definition, Option, PriceLines, starting, when
from rollwire_rules.in_media_res.parts import Haste, OptionTraits
from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field


class TimePace(StrEnum):
    DOUBLE = "double"
    TRIPLE = "triple"
    HALF = "half"
    THIRD = "third"

    @property
    def label(self) -> str:
        return PACES[self][0].capitalize()


# Its words, its value, and what it multiplies the time by.
PACES = {
    TimePace.DOUBLE: ("twice the time", -1, Fraction(2)),
    TimePace.TRIPLE: ("three times the time", -2, Fraction(3)),
    TimePace.HALF: ("half the time", 1, Fraction(1, 2)),
    TimePace.THIRD: ("a third of the time", 2, Fraction(1, 3)),
}


class TimeOption(Option, tag="time"):
    """Makes a use faster or slower. One that takes over a round is begun, and ready when the clock allows."""

    title = "Time"
    gist = "Faster or slower to use."
    worth = "+3 a level faster, -3 a level slower; pace -2 to +2; -1 for each restriction"
    starter = starting(to="rounds")
    shown_when = when(count={"to": True})
    repeats = True
    alters = Definition.TIME

    to: Annotated[Time | None, Field(label="New time")] = None
    count: HowMany = None
    pace: TimePace | None = None
    no_rush: Annotated[bool, Field(label="Cannot be rushed")] = False
    no_slow: Annotated[bool, Field(label="Taking care does not help")] = False

    def redefine(self, definitions: Definitions) -> Definitions:
        if self.to is None:
            return definitions
        return replace(definitions, time=self.to, time_count=self.count)

    def price(self, basis: PriceBasis) -> PriceLines:
        for part in ("to", "pace", "no_rush", "no_slow"):
            if sum(bool(getattr(option, part)) for option in basis.each(TimeOption)) > 1:
                raise Refusal("Two time options both set the same thing.")
        is_quick = basis.time.rung <= Time.ACTIONS.rung
        if self.to:
            yield f"takes {self.to.words(self.count)}", 3 * (basis.own.time.rung - self.to.rung)
        if self.pace:
            yield PACES[self.pace][:2]
        if self.no_rush:
            if is_quick:
                raise Refusal("An ability of actions time cannot be rushed in any case.")
            yield "cannot be rushed", -1
        if self.no_slow:
            if is_quick:
                raise Refusal("Care does nothing at actions time. Take limited uses instead.")
            yield "no better for care", -1


def _hastes(use: Use) -> set[Haste]:
    options = use.each(TimeOption)
    # A power can be slow by its own rules, whatever rung it is priced on.
    is_slow = use.final.time.rung > Time.ACTIONS.rung or (
        options and use.unit > use.seconds(Time.ROUNDS)
    )
    barred = {
        Haste.RUSHED: any(option.no_rush for option in options),
        Haste.CAREFUL: any(option.no_slow for option in options),
    }
    return {haste for haste in Haste if is_slow and not barred[haste]}


def offer_haste(use: Use, status: Status) -> None:
    if _hastes(use):
        status.choices.append("haste")
    if use.final.time is Time.ACTIONS:
        status.extras.append("initiative")
    if use.final.time is not Time.NONE:
        status.extras.append("difficulty_points")


def _pace(use: Use) -> Fraction:
    paces = [PACES[option.pace][2] for option in use.each(TimeOption) if option.pace]
    return paces[-1] if paces else Fraction(1)


def set_the_time(use: Use) -> None:
    """A power comes with a time of its own. Only an option that is paid for as faster shortens it."""
    core, final, action = use.core, use.final, use.seconds(Time.ACTIONS)
    stated = use.seconds(final.time, final.time_count)
    is_hastened = final.time.rung < OptionTraits.of(use.ability).time.rung
    own = 0 if is_hastened else core.seconds
    use.unit = max(stated, own) or action
    seconds = max(stated, own) * _pace(use)
    if core.role.leads:
        seconds *= use.choices.difficulty_points or 1
    if use.choices.haste in _hastes(use):
        factor = Fraction(use.rules.haste_factor)
        seconds *= factor if use.choices.haste is Haste.CAREFUL else 1 / factor
    is_no_wait = not (own or seconds > action) or not (use.starts or use.role.is_an_action)
    core.seconds = 0 if is_no_wait or use.is_prepaid else ceil(seconds)


def count_the_actions(use: Use) -> None:
    """What is slower than actions time spends turns, and a faster pace still spends one action."""
    final = use.final
    if final.time is Time.NONE and not use.core.seconds:
        use.attempt.actions = 0
    elif final.time is Time.ACTIONS:
        units = (final.time_count or 1) * (use.choices.difficulty_points or 1)
        use.attempt.actions = ceil(units * _pace(use))


def add_haste_and_initiative(use: Use) -> None:
    choices, rules = use.choices, use.rules
    if choices.haste and choices.haste not in _hastes(use):
        why = "cannot be rushed" if choices.haste is Haste.RUSHED else "is no better for care"
        raise use.refuse(why, "haste")
    if choices.haste is Haste.RUSHED:
        use.attempt.add("Rushed", -rules.rush_penalty)
    elif choices.haste is Haste.CAREFUL:
        if not use.core.seconds:
            raise use.refuse("takes no time now, so care does nothing", "haste")
        use.attempt.add("Taking care", rules.care_bonus)
    if choices.initiative:
        if use.final.time is not Time.ACTIONS:
            raise use.refuse("does not take actions, so initiative cannot help it", "initiative")
        use.initiative = int(choices.initiative / _pace(use))
        label = "Initiative" if use.tx.authority.approved else "Initiative (player's word)"
        use.attempt.add(label, use.initiative * rules.initiative_bonus)
