"""Duration, Minimum Duration and Abort: how long an effect lasts, and when it can be ended."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.in_media_res.ladders import TIMES, Definitions, Duration, HowMany, Time
from rollwire_rules.in_media_res.option import Definition, Option, PriceLines, starting, when
from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field


class DurationOption(Option, tag="duration"):
    """Makes the effect last longer or less long. A timed one ends by the clock.

    One that is kept up lasts until it is dropped, and at constant or less it hampers other rolls.
    """

    title = "Duration"
    gist = "It lasts longer, or less long."
    worth = "+3 a level longer, -3 a level shorter"
    starter = starting(to="constant")
    shown_when = when(count={"to": [each for each in Duration if each.timed]})
    alters = Definition.DURATION

    to: Annotated[Duration, Field(label="New duration")]
    count: HowMany = None

    def redefine(self, definitions: Definitions) -> Definitions:
        return replace(definitions, duration=self.to, duration_count=self.count)

    def price(self, basis: PriceBasis) -> PriceLines:
        yield self.to.lasting(self.count), 3 * (self.to.rung - basis.own.duration.rung)


class MinimumDuration(Option, tag="minimum_duration"):
    """The ability cannot be dropped until this much time has passed.

    Committed is a round, and constant a minute.
    """

    title = "Minimum duration"
    gist = "It cannot be dropped at once."
    worth = "-2 a level above total commitment"
    starter = starting(duration="committed")
    alters = Definition.DURATION

    duration: Annotated[Duration, Field(label="At least")]
    count: HowMany = None

    def price(self, basis: PriceBasis) -> PriceLines:
        if not basis.duration.is_below_instant:
            raise Refusal(
                f"The duration must be less than instant, and here it is {basis.duration.words()}."
                " Add the Duration option."
            )
        if not self.duration.is_below_instant:
            raise Refusal("The minimum must itself be less than instant.")
        if self.duration.rung > basis.duration.rung:
            basis.warn("The minimum duration is longer than the duration itself.")
        least = TIMES[self.duration.rung].words(self.count)
        yield f"lasts at least {least}", -2 * (self.duration.rung - 1)

    def prepare(self, use: Use) -> None:
        use.plan["least"] = use.seconds(TIMES[self.duration.rung], self.count)


class Abort(Option, tag="abort"):
    """For a time after the use, the user can call off an effect that would otherwise run its course."""

    title = "Abort"
    gist = "It can be called off after the use."
    worth = "+1 a level of time"
    starter = starting(within="minutes")
    alters = Definition.DURATION

    within: Time
    count: HowMany = None

    def price(self, basis: PriceBasis) -> PriceLines:
        if basis.duration.is_kept_up:
            basis.warn("An ability that is kept up can be dropped without an abort option.")
        yield f"can be aborted within {self.within.words(self.count)}", self.within.rung

    def prepare(self, use: Use) -> None:
        use.plan["abortable"] = use.seconds(self.within, self.count)
