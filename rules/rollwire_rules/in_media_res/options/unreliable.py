"""Unreliable, with its downtime, and its Wild and Burnout forms."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from rollwire_rules.d10.abilities import Ability, AbilityName, ability_named
from rollwire_rules.d10.rolling.workings import Consequence, Discloses, Rolled
from rollwire_rules.d10.using import Obstacle
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import EVERYONE, GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.ladders import TIMES, Time, Units
from rollwire_rules.in_media_res.option import Option, PriceLines, when
from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.usable import AbilityState, UsableAbility
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import CharacterId, controlled, whose
from rollwire_rules.table.clock import Timed
from rollwire_rules.table.queue import QueueItem, choice, put_in_queue
from rollwire_rules.table.visibility import Visibility
from rollwire_rules.words import listed, span

BURNOUT_LEVELS = 3


class Wild(StrEnum):
    TWO_DICE = "2d10"
    THREE_DICE = "3d10"
    THREE_LEVEL = "three_level"

    @property
    def label(self) -> str:
        return WILD[self][0]


# How it is rolled, its value, and the number of d10.
WILD = {
    Wild.TWO_DICE: ("2d10", -5, 2),
    Wild.THREE_DICE: ("3d10 as a one-level roll", -3, 3),
    Wild.THREE_LEVEL: ("3d10 as a three-level roll", -10, 3),
}


class Downtime(AbilityState, Timed, tag="downtime"):
    when_gone = "ends"

    def fall_due(self, tx: Transaction) -> None:
        tx.remove(self)
        name = tx.get(Ability, self.ability).name
        tx.say(f"{whose(tx, self).name}'s {name} works again.", tx.audience_of(self))


class Warm(AbilityState, Timed, tag="warm"):
    """An ability with burnout has had its one sure use, until `due`."""

    is_bookkeeping = True


class Unreliable(Option, tag="unreliable"):
    """A fumble die makes the use a failure, and leaves it unusable for one unit of its downtime a die.

    That is never less than its own time. One that only helps loses what it added.

    A wild one rolls for downtime at every use, and waits for the GM to read the dice. With burnout,
    the first use in a while is sure to work.
    """

    title = "Unreliable"
    gist = "It can fail, and be out of use for a while."
    worth = "-3, or -3, -5 or -10 if wild; -2 a level of downtime; +3 for burnout"
    shown_when = when(burnout_levels={"burnout": True})
    per_use = False
    only_to_start = True

    downtime: Annotated[Time | None, Field(hint="For each fumble die")] = None
    wild: Annotated[Wild | None, Field(hint="Rolls for downtime at every use")] = None
    burnout: Annotated[bool, Field(label="Burnout: the first use in a while is sure")] = False
    burnout_levels: Annotated[
        int | None, Field(min=0, max=7, label="Levels of time between sure uses", hint="Usually 3")
    ] = None

    @property
    def _burnout(self) -> int:
        if self.burnout_levels is not None:
            return self.burnout_levels
        return BURNOUT_LEVELS if self.burnout else 0

    def price(self, basis: PriceBasis) -> PriceLines:
        if self.wild:
            how, value, _ = WILD[self.wild]
            yield f"wild ({how})", value
        else:
            yield "unreliable", -3
        if self.downtime:
            levels = max(0, self.downtime.rung - basis.time.rung)
            yield f"out for {self.downtime.words()} a fumble", -2 * levels
        if self._burnout:
            yield f"sure to work once in {basis.time.longer(self._burnout).words()}", self._burnout
        elif self.burnout:
            basis.warn("With 0 levels between sure uses, burnout costs nothing and does nothing.")

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        if usable.tx.unfiltered.find(QueueItem, _reading_id(usable.ability)):
            return Obstacle(why="the GM has yet to read its wild dice")
        due = usable.state(Downtime).due
        return None if due is None else Obstacle(why="it is out of action", until=due)

    def report(self, usable: UsableAbility, status: Status) -> None:
        if self.obstacle(usable):
            owner = usable.ability.character
            status.offer("Restore", SetDowntime(character=owner, ability=usable.ability.id))
        elif self._burnout:
            due = usable.state(Warm).due
            status.facts.append(
                f"sure again in {span(due - usable.now)}" if due else "sure to work"
            )

    def prepare(self, use: Use) -> None:
        warm = use.state(Warm)
        if self._burnout and warm.due is None:
            due = use.now + use.seconds(use.final.time.longer(self._burnout))
            use.pay(lambda: use.tx.put(replace(warm, due=due)))
            return
        use.core.fail_on_a_fumble()
        downtime = max(use.unit, use.seconds(self.downtime or Time.NONE))
        falters = Falters(at=use.now, ability=use.ability.id, downtime=downtime, user=use.user.id)
        use.attempt.consequences.append(falters)
        if wild := self.wild:
            use.throw(lambda: _roll_wild(use, wild))


def _reading_id(ability: Ability) -> str:
    return f"{QueueItem.tag}-wild-{ability.id}"


def _roll_wild(use: Use, wild: Wild) -> None:
    how, _, dice = WILD[wild]
    tx, ability = use.tx, use.ability
    faces = [tx.draw(10, public=use.core.audience == EVERYONE) for _ in range(dice)]
    rolled = f"{ability.name} is wild, and rolls {listed(map(str, faces))} on {how}."
    tx.say(rolled, GM if use.attempt.command.visibility is Visibility.BLIND else use.core.audience)
    reading = SetDowntime(character=ability.character, ability=ability.id)
    labels = {time: f"Out for {time.words()}" for time in TIMES} | {Time.NONE: "Still usable"}
    waiting = QueueItem(
        id=_reading_id(ability),
        character=ability.character,
        title=f"How long is {use.user.name}'s {ability.name} out of action?",
        detail=f"{rolled} Read it against your relative definitions table.",
        choices=tuple(choice(labels[time], replace(reading, time=time)) for time in TIMES),
        about=(ability.id,),
    )
    put_in_queue(tx, waiting)


def _put_out(usable: UsableAbility, seconds: int) -> str:
    downtime = usable.state(Downtime)
    usable.tx.write(downtime.id, replace(downtime, due=usable.now + seconds) if seconds else None)
    state = f"is out of action for {span(seconds)}" if seconds else "is usable"
    return f"{usable.ability.name} {state}."


class Falters(Consequence, tag="falters"):
    discloses = Discloses.THE_OUTCOME

    ability: str
    downtime: int
    user: str | None = None
    # When the roll ended, which is when the downtime starts.
    at: int | None = None

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        fumble = self._fumble(tx, rolled)
        if fumble and self.downtime:
            return f"{fumble} Its downtime is {span(self.downtime * rolled.verdict.fumbles)}."
        return fumble

    def _fumble(self, tx: Transaction, rolled: Rolled) -> str | None:
        ability = tx.find(Ability, self.ability)
        if ability is None or not rolled.verdict.fumbles:
            return None
        return f"{ability.name} fumbles and has no effect."

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        user = rolled.user(tx, self.user) or rolled.character
        tx.say(self._fumble(tx, rolled) or "", rolled.told_of(user))
        ability = tx.find(Ability, self.ability)
        if ability and self.downtime:
            usable = UsableAbility(tx=tx, ability=ability, user=user)
            ago = 0 if self.at is None else usable.now - self.at
            if (left := self.downtime * rolled.verdict.fumbles - ago) > 0:
                tx.say(_put_out(usable, left), rolled.told_of(user))


class SetDowntime(Command, tag="gift.downtime"):
    """Says how long an unreliable ability is out of action. With no time, it is usable."""

    character: CharacterId
    ability: AbilityName
    time: Time = Time.NONE
    count: Units = 1

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        usable = UsableAbility(
            tx=tx, ability=ability_named(tx, character, self.ability), user=character
        )
        if unread := tx.find(QueueItem, _reading_id(usable.ability)):
            tx.remove(unread)
        tx.say(_put_out(usable, usable.seconds(self.time, self.count)), character.readers)
