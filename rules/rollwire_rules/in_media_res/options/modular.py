"""Modular: a framework of abilities, of which only so much is active at once."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from math import ceil
from typing import Annotated, Self

from rollwire_rules.d10.abilities import Ability, AbilityName, Level
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import drop
from rollwire_rules.in_media_res.groups import AbilityGroups, Shared
from rollwire_rules.in_media_res.ladders import Duration, Effort, Levels, Time, look_up
from rollwire_rules.in_media_res.option import PriceLines, starting, when
from rollwire_rules.in_media_res.parts import OptionTraits, options_of
from rollwire_rules.in_media_res.pricing import PriceBasis, price
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.usable import Obstacle, UsableAbility, controlled_ability
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Count, Field, Shape
from rollwire_rules.table.characters import CharacterId, CharacterRecord
from rollwire_rules.words import listed

RESERVE = {1: 0, 2: -3, 3: -5, 4: -6, 5: -7, 7: -8, 9: -9, 11: -10}
ACTIVE = {1: 0, 2: 3, 3: 5, 4: 6, 5: 7, 7: 8, 9: 9}
QUICK_SWITCH = {Time.NONE: 5, Time.ACTIONS: 3}


class Measure(StrEnum):
    ABILITIES = "abilities"
    KARMA = "karma"
    LEVELS = "levels"


# How much of each measure makes a slot, and how much is switched in one unit of time.
A_SLOT = {Measure.ABILITIES: 1, Measure.KARMA: 10, Measure.LEVELS: 1}
A_SWITCH = {Measure.ABILITIES: 1, Measure.KARMA: 20, Measure.LEVELS: 2}


class Slot(Shape):
    ability: str
    level: int


class Slots(CharacterRecord, tag="slots"):
    """What is active in a framework, the latest first. With no such record, its first members are."""

    key: str
    active: tuple[Slot, ...]


class Modular(Shared, tag="modular"):
    """Part of a framework in which only so many abilities, levels or karma are active at once.

    Switching one in takes time, and switches out those that have been active longest.
    """

    title = "Modular"
    worth = "-3 to -10 for the reserve, 0 to +9 for what is active; more for quick switching"
    starter = starting(name="Framework")
    repeats = True
    counts = "reserve"
    agreed = ("active", "by", "switch_time", "switch_duration")
    shown_when = when(reserve={"name": False})

    by: Annotated[Measure, Field(label="Counted in")] = Measure.ABILITIES
    active: Annotated[Count, Field(min=1, label="Active at once")] = 1
    reserve: Annotated[Count, Field(hint="Only for a framework with no name")] = 0
    switch_time: Annotated[Time, Field(label="Time to switch")] = Time.ROUNDS
    switch_duration: Annotated[Effort, Field(label="Effort of switching")] = Duration.SECOND_NATURE

    @property
    def key(self) -> str:
        """Those with no name share a framework if they describe the same one."""
        if key := super().key:
            return key
        basis = (getattr(self, name) for name in ("reserve", *self.agreed))
        return "/".join(map(str, (self.tag, *basis)))

    def price(self, basis: PriceBasis) -> PriceLines:
        self._refuse_more_active_than(self.reserve)
        reserve, active = (ceil(each / A_SLOT[self.by]) for each in (self.reserve, self.active))
        name = self.name or "a framework"
        measure = "ability" if (self.reserve, self.by) == (1, Measure.ABILITIES) else self.by
        yield f"in {name} of {self.reserve} {measure}", look_up(RESERVE, reserve)
        yield f"{self.active} active", look_up(ACTIVE, active)
        if self.switch_time is not Time.ROUNDS:
            slower = -2 * (self.switch_time.rung - Time.ROUNDS.rung)
            value = QUICK_SWITCH.get(self.switch_time, slower)
            yield f"switched in {self.switch_time.words()}", value
        if harder := self.switch_duration.below_second_nature:
            yield f"switching is {self.switch_duration.words()}", -2 * harder

    def _refuse_more_active_than(self, reserve: int, prefix: str = "") -> None:
        if self.active > reserve:
            why = f"More cannot be active ({self.active}) than the reserve holds ({reserve})."
            raise Refusal(prefix + why)

    def size(self, ability: Ability, level: int, groups: AbilityGroups) -> int:
        """The room that it takes. Its karma is counted without any modular option."""
        if self.by is Measure.KARMA:
            others = [
                o.among(ability, groups) for o in options_of(ability) if not isinstance(o, Modular)
            ]
            return price(OptionTraits.of(ability), others, level, groups.house).karma
        return level if self.by is Measure.LEVELS else 1

    def count(self, fellows: list[Ability], groups: AbilityGroups) -> int:
        stated = 0 if self.name else self.reserve
        return max(1, stated, sum(self.size(each, each.level, groups) for each in fellows))

    def among(self, ability: Ability, groups: AbilityGroups) -> Self:
        """A framework that is still being built, or has lost members, is all active."""
        counted = super().among(ability, groups)
        return replace(counted, active=min(counted.active, counted.reserve))

    def check(self, ability: Ability, groups: AbilityGroups) -> None:
        super().check(ability, groups)
        if len(self.fellows(ability, groups)) > 1 or (self.reserve and not self.name):
            self._refuse_more_active_than(self.among(ability, groups).reserve, "Modular: ")

    def doubts(self, ability: Ability, groups: AbilityGroups) -> Iterable[str]:
        if self.active >= self.among(ability, groups).reserve:
            yield f"All of {self.name or 'the framework'} is active, so it saves nothing yet."

    def _slots(self, usable: UsableAbility) -> Slots | None:
        stored = usable.tx.unfiltered.all(Slots, usable.ability.character)
        return next((each for each in stored if each.key == self.key), None)

    def _fitted(self, usable: UsableAbility, wanted: dict[str, int]) -> dict[str, int]:
        """Gives each ability, in order, as many of its wanted levels as there is still room for."""
        groups, room, fitted = usable.groups, self.active, {}
        members = {each.id: each for each in self.fellows(usable.ability, groups)}
        for ability_id, level in wanted.items():
            if room and (ability := members.get(ability_id)):
                is_whole = self.by is Measure.ABILITIES
                most = (
                    ability.level if is_whole else min(level, room // self.size(ability, 1, groups))
                )
                if is_whole or most:
                    fitted[ability_id] = min(most, ability.level)
                    room -= self.size(ability, fitted[ability_id], groups)
        return fitted

    def _active(self, usable: UsableAbility) -> dict[str, int]:
        groups, slots = usable.groups, self._slots(usable)

        def work_out() -> dict[str, int]:
            if slots:
                return self._fitted(usable, {slot.ability: slot.level for slot in slots.active})
            return self._fitted(
                usable, {e.id: e.level for e in self.fellows(usable.ability, groups)}
            )

        return groups.remember(("active", self.key), work_out, given=slots)

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        return (
            None
            if usable.ability.id in self._active(usable)
            else Obstacle(why="it is switched out")
        )

    def report(self, usable: UsableAbility, status: Status) -> None:
        level = self._active(usable).get(usable.ability.id)
        switch = partial(Switch, **usable.address, which=usable.index_of(self))
        within = f" ({self.name})" if len(usable.each(Modular)) > 1 and self.name else ""
        if level is None:
            status.offer(f"Switch in{within}", switch())
        else:
            status.offer(f"Switch out{within}", switch(level=0), rare=True)
        if self.by is not Measure.ABILITIES:
            status.facts += [f"active at {level}{within}"] if level else []
            status.offer(f"Switch levels{within}", switch(), "level", rare=True)

    def ceiling(self, usable: UsableAbility) -> int:
        return self._active(usable)[usable.ability.id]

    def switch(self, usable: UsableAbility, command: "Switch") -> None:
        tx, ability, groups = usable.tx, usable.ability, usable.groups
        before = self._active(usable)
        others = {other: level for other, level in before.items() if other != ability.id}
        wanted = {} if command.level == 0 else {ability.id: command.level or ability.level}
        after = self._fitted(usable, wanted | others)
        if after == before:
            raise Refusal("That would change nothing.", field="level")
        was, will_be = (
            self.size(ability, each[ability.id], groups) if ability.id in each else 0
            for each in (before, after)
        )
        seconds = usable.seconds(self.switch_time) * ceil(max(0, will_be - was) / A_SWITCH[self.by])
        if usable.only_begins(
            command, f"Switching to {ability.name}", seconds, self.switch_duration
        ):
            return
        slots = tuple(Slot(ability=each, level=level) for each, level in after.items())
        stored = self._slots(usable) or Slots(character=ability.character, key=self.key, active=())
        tx.put(replace(stored, active=slots))
        names = [f"{e.name} {after[e.id]}" for e in self.fellows(ability, groups) if e.id in after]
        tx.say(
            f"{usable.user.name} switches. Active: {listed(names) or 'nothing'}.",
            usable.user.readers,
        )
        drop(tx, usable.user.id, before.keys() - after.keys())


class Switch(Command, tag="gift.switch"):
    """Switches an ability into its modular framework, in full or at a level. Level 0 switches it out.

    `which` counts its frameworks from 0.
    """

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    level: Level | None = None
    which: Levels = 0

    def run(self, tx: Transaction) -> None:
        usable = controlled_ability(tx, self.character, self.ability).in_hand()
        usable.nth(Modular, self.which).switch(usable, self)
