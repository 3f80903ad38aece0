"""Modular: a framework of abilities, of which only so much is active at once."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Annotated, Self

from rollwire_rules.d10.abilities import Ability, AbilityName, Level
from rollwire_rules.d10.using import Obstacle
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.effects import Effect, drop
from rollwire_rules.in_media_res.groups import AbilityGroups, Shared
from rollwire_rules.in_media_res.ladders import (
    ChoreDuration,
    Duration,
    Label,
    Levels,
    Time,
    look_up,
)
from rollwire_rules.in_media_res.option import PriceLines, starting, when
from rollwire_rules.in_media_res.options.control import AllOrNothing
from rollwire_rules.in_media_res.options.framework import Active, Framework, Measure, Member
from rollwire_rules.in_media_res.options.linked import SkillGroup
from rollwire_rules.in_media_res.options.switching import SWITCH, Slot, Slots, switching_left
from rollwire_rules.in_media_res.parts import OptionTraits, options_of
from rollwire_rules.in_media_res.pricing import PriceBasis, of_kind, price
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.usable import (
    UsableAbility,
    controlled_ability,
    usable_named,
)
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Count, Field
from rollwire_rules.table.characters import CharacterId
from rollwire_rules.words import folded, listed

RESERVE = {1: 0, 2: -3, 3: -5, 4: -6, 5: -7, 7: -8, 9: -9, 11: -10}
ACTIVE = {1: 0, 2: 3, 3: 5, 4: 6, 5: 7, 7: 8, 9: 9}
QUICK_SWITCH = {Time.NONE: 5, Time.ACTIONS: 3}


# How much of each measure makes a slot, and how much is switched in one unit of time. Otherwise 1.
A_SLOT = {Measure.KARMA: 10}
A_SWITCH = {Measure.KARMA: 20, Measure.LEVELS: 2}
ONE_OF = {Measure.ABILITIES: "ability", Measure.GROUPS: "group"}
# Further choices of what to switch out are inside the opened ability.
MOST_BUTTONS = 3


class Modular(Shared, tag="modular"):
    """Part of a framework in which only so many abilities, groups, levels or karma are active at once.

    Switching one in takes time, and switches queue up. The player picks what gives way, or else it is
    what has been active longest.
    """

    title = "Modular"
    gist = "One of a pool of abilities, only some of them active at once."
    worth = "-3 to -10 for the reserve, 0 to +9 for what is active; more for quick switching"
    starter = starting(name="Framework")
    repeats = True
    counts = "reserve"
    agreed = ("active", "by", "switch_time", "switch_duration")
    shown_when = when(reserve={"name": False}, group={"by": Measure.GROUPS})

    by: Annotated[Measure, Field(label="Counted in")] = Measure.ABILITIES
    group: Annotated[Label, Field(label="Its group", hint="Blank for its skill group, if any")] = ""
    active: Annotated[Count, Field(min=1, label="Active at once")] = 1
    reserve: Annotated[Count, Field(hint="Only for a framework with no name")] = 0
    switch_time: Annotated[Time, Field(label="Time to switch")] = Time.ROUNDS
    switch_duration: Annotated[ChoreDuration, Field(label="Effort of switching")] = (
        Duration.SECOND_NATURE
    )

    @property
    def key(self) -> str:
        """Those with no name share a framework if they describe the same one."""
        if key := super().key:
            return key
        basis = (getattr(self, name) for name in ("reserve", *self.agreed))
        return "/".join(map(str, (self.tag, *basis)))

    def price(self, basis: PriceBasis) -> PriceLines:
        self._refuse_more_active_than(self.reserve)
        reserve, active = (
            ceil(each / A_SLOT.get(self.by, 1)) for each in (self.reserve, self.active)
        )
        name = self.name or "a framework"
        measure = ONE_OF.get(self.by, self.by) if self.reserve == 1 else self.by
        yield f"in {name} of {self.reserve} {measure}", look_up(RESERVE, reserve)
        table = ACTIVE | {11: basis.house.rules.active_over_10}
        yield f"{self.active} active", look_up(table, active)
        if self.by is Measure.GROUPS and self.group:
            yield f"in the group {self.group}", 0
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

    def _member(self, ability: Ability, groups: AbilityGroups) -> Member:
        options, slot, a_level = options_of(ability), ability.id, None
        if self.by is Measure.GROUPS:
            named = (o.group for o in of_kind(options, Modular) if o.key == self.key)
            skill_groups = (each.name for each in of_kind(options, SkillGroup))
            name = next(filter(None, (*named, *skill_groups)), None)
            slot = f"group:{folded(name)}" if name else slot
        elif self.by is Measure.KARMA:
            # The book counts its karma without any modular option.
            others = [o.among(ability, groups) for o in options if not isinstance(o, Modular)]
            a_level = price(OptionTraits.of(ability), others, 1, groups.house).karma
        elif self.by is Measure.LEVELS:
            a_level = 1
        is_whole = bool(of_kind(options, AllOrNothing))
        return Member(ability.name, ability.level, slot, a_level, is_whole)

    def _framework(self, fellows: list[Ability], groups: AbilityGroups) -> Framework:
        return Framework(self.active, {each.id: self._member(each, groups) for each in fellows})

    def framework(self, ability: Ability, groups: AbilityGroups) -> Framework:
        fellows = self.fellows(ability, groups)
        return groups.remember(("framework", self.key), lambda: self._framework(fellows, groups))

    def count(self, fellows: list[Ability], groups: AbilityGroups) -> int:
        framework = self._framework(fellows, groups)
        return max(1, 0 if self.name else self.reserve, framework.size(framework.whole()))

    def among(self, ability: Ability, groups: AbilityGroups) -> Self:
        """A framework that is still being built, or has lost members, is all active."""
        counted = super().among(ability, groups)
        return replace(counted, active=min(counted.active, counted.reserve))

    def check(self, ability: Ability, groups: AbilityGroups) -> None:
        super().check(ability, groups)
        if self.reserve and not self.name:
            self._refuse_more_active_than(self.among(ability, groups).reserve, "Modular: ")

    def doubts(self, ability: Ability, groups: AbilityGroups) -> Iterable[str]:
        if self.active >= self.among(ability, groups).reserve:
            yield f"All of {self.name or 'the framework'} is active, so it saves nothing yet."

    def _slots(self, usable: UsableAbility) -> Slots | None:
        stored = usable.tx.unfiltered.all(Slots, usable.ability.character)
        return next((each for each in stored if each.key == self.key), None)

    def _active(self, usable: UsableAbility) -> Active:
        groups, slots = usable.groups, self._slots(usable)

        def work_out() -> Active:
            framework = self.framework(usable.ability, groups)
            if slots:
                return framework.fit({slot.ability: slot.level for slot in slots.active})
            return framework.at_first()

        return groups.remember(("active", self.key), work_out, given=slots)

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        level = self._active(usable).get(usable.ability.id)
        if level is None:
            return Obstacle(why="it is switched out")
        if level < usable.ability.level and usable.each(AllOrNothing):
            return Obstacle(why="it is all or nothing, and only partly switched in")
        return None

    def lapse(self, usable: UsableAbility, effect: Effect | None) -> str | None:
        """A timed effect runs its course, since it needs nothing more of its user."""
        obstacle = self.obstacle(usable) if usable.final.duration.is_kept_up else None
        return obstacle.why if obstacle else None

    def holds_at(self, usable: UsableAbility) -> int:
        return self.ceiling(usable) if usable.final.duration.is_kept_up else usable.ability.level

    def report(self, usable: UsableAbility, status: Status) -> None:
        ability, active = usable.ability, self._active(usable)
        level = active.get(ability.id)
        switch = partial(Switch, **usable.address, which=usable.index_of(self))
        within = f" ({self.name})" if len(usable.each(Modular)) > 1 and self.name else ""
        framework = self.framework(ability, usable.groups)
        if level is not None:
            status.offer(f"Switch out{within}", switch(level=0), rare=True)
        elif candidates := framework.could_give_way(active, ability.id):
            for place, out in enumerate(candidates):
                label = f"Switch in for {listed(framework.slot_in_words(out))}{within}"
                status.offer(label, switch(out=out), rare=place >= MOST_BUTTONS)
        else:
            status.offer(f"Switch in{within}", switch())
        if not self.by.is_in_slots:
            status.facts += [f"active at {level}{within}"] if level else []
            if not self._is_whole(usable) or level not in (None, ability.level):
                status.offer(f"Switch levels{within}", switch(), "level", "out", rare=True)

    def _is_whole(self, usable: UsableAbility) -> bool:
        return self.by.is_in_slots or bool(usable.each(AllOrNothing))

    def ceiling(self, usable: UsableAbility) -> int:
        return self._active(usable)[usable.ability.id]

    def _after(self, usable: UsableAbility, command: "Switch") -> Active:
        ability, before = usable.ability, self._active(usable)
        framework = self.framework(ability, usable.groups)
        if command.level and command.level < ability.level and usable.each(AllOrNothing):
            why = f"{ability.name} is all or nothing, so it is switched in whole."
            raise Refusal(why, field="level")
        out = usable_named(usable.tx, usable.user, command.out).ability if command.out else None
        # While the switch waited, another may have put the same ability out.
        if out and out.id not in before and not usable.tx.authority.waited:
            raise Refusal(f"{out.name} is not active in that framework.", field="out")
        level = (ability.level or 1) if command.level is None else command.level
        giving_way = out.id if out and out.id in before else None
        after = framework.switched(before, ability.id, level, giving_way)
        if level and ability.id not in after:
            raise Refusal(f"{ability.name} needs more room than can be active.", field="ability")
        if after == before:
            raise Refusal("That would change nothing.", field="level")
        return after

    def switch(self, usable: UsableAbility, command: "Switch") -> None:
        tx, ability = usable.tx, usable.ability
        framework = self.framework(ability, usable.groups)
        before, after = self._active(usable), self._after(usable, command)
        was, will_be = (framework.size(framework.part(e, ability.id)) for e in (before, after))
        increments = ceil(max(0, will_be - was) / A_SWITCH.get(self.by, 1))
        seconds = usable.seconds(self.switch_time) * increments
        if seconds:
            seconds += switching_left(tx, usable.user.id)
        label = f"Switching to {ability.name}"
        if usable.only_begins(command, label, seconds, self.switch_duration):
            return
        slots = tuple(Slot(ability=each, level=level) for each, level in after.items())
        stored = self._slots(usable) or Slots(character=ability.character, key=self.key, active=())
        tx.put(replace(stored, active=slots))
        names = [f"{e.name} {after[key]}" for key, e in framework.members.items() if key in after]
        tx.say(
            f"{usable.user.name} switches. Active: {listed(names) or 'nothing'}.",
            usable.user.readers,
        )
        drop(tx, usable.user.id, before.keys() - after.keys())


class Switch(Command, tag=SWITCH):
    """Switches an ability into its modular framework, in full or at a level. Level 0 switches it out.

    `out` is the active ability that gives way first. `which` counts its frameworks from 0.
    """

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    level: Level | None = None
    out: Annotated[AbilityName | None, Field(label="In place of", hint="Or the longest active")] = (
        None
    )
    which: Levels = 0

    def run(self, tx: Transaction) -> None:
        usable = controlled_ability(tx, self.character, self.ability).in_hand()
        usable.nth(Modular, self.which).switch(usable, self)
