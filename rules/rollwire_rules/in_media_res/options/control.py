"""All or Nothing, Trigger and Unconscious: what the character cannot decide."""

from typing import Annotated

from rollwire_rules.in_media_res.held import Held, Obstacle
from rollwire_rules.in_media_res.ladders import Label
from rollwire_rules.in_media_res.option import GmValue, Option, PriceLines
from rollwire_rules.in_media_res.pricing import Terms
from rollwire_rules.in_media_res.status import Status, reporting
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.shapes import About
from rollwire_rules.table.rolling.roll import Roll


class AllOrNothing(Option, tag="all_or_nothing"):
    """Cannot be used at a lower level, as other abilities can."""

    title = "All or nothing"
    worth = "-3"

    def price(self, terms: Terms) -> PriceLines:
        yield "all or nothing", -3

    def limit(self, use: Use) -> None:
        if use.command.level not in (None, use.ability.level):
            raise use.refuse("is all or nothing, so its level cannot be chosen", "level")


@reporting()
def offer_a_lower_level(held: Held, status: Status) -> None:
    if held.ability.level > 1 and not held.each(AllOrNothing):
        status.extras.append("level")


class Involuntary(Option):
    """The GM fires it, and then only the GM can end it."""

    per_use = False

    def is_the_only_way(self) -> bool:
        return True

    def report(self, held: Held, status: Status) -> None:
        fire = Roll(character=held.user.id, primary=held.ability.id, triggered=True, by_word=True)
        status.offer("Fire", fire, gm_only=True)
        if held.turn.seat.is_gm:
            status.extras.append("triggered")

    def prepare(self, use: Use) -> None:
        if use.takes("triggered") or self.is_the_only_way():
            use.plan["involuntary"] = True


class Trigger(Involuntary, tag="trigger"):
    """An event sets it off, and the GM fires it. It then lasts until the GM ends it.

    A trigger must be a hindrance. For a helpful one, the GM gives a value.
    """

    title = "Trigger"
    worth = "-3, or -5 if common; -5 more if nothing else sets it off"
    repeats = True

    event: Label = ""
    common: Annotated[bool, About(label="The event is common")] = False
    only: Annotated[bool, About(label="Cannot be used at will")] = False
    value: Annotated[GmValue, About(hint="For a helpful trigger")] = None

    def price(self, terms: Terms) -> PriceLines:
        usual = -5 if self.common else -3
        yield f"triggered by {self._event}", usual if self.value is None else self.value
        if self.only:
            yield "never at will", -5

    @property
    def _event(self) -> str:
        return self.event or "an event"

    def is_the_only_way(self) -> bool:
        return self.only

    def obstacle(self, held: Held) -> Obstacle | None:
        return Obstacle(why=f"only {self._event} sets it off", gm_may=True) if self.only else None


class Unconscious(Involuntary, tag="unconscious"):
    """The character can neither use it nor end it. The GM does both."""

    title = "Unconscious"
    worth = "-10"

    def price(self, terms: Terms) -> PriceLines:
        yield "unconscious", -10

    def obstacle(self, held: Held) -> Obstacle:
        return Obstacle(why="it is unconscious, so only the GM sets it off", gm_may=True)
