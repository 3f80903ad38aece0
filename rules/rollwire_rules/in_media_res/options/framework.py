"""Sharing out the room in a modular framework among its members."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

# The level at which each ability is active, by its id. The one switched in last comes first.
Active: TypeAlias = dict[str, int]


class Measure(StrEnum):
    ABILITIES = "abilities"
    GROUPS = "groups"
    KARMA = "karma"
    LEVELS = "levels"

    @property
    def label(self) -> str:
        return "Groups of abilities" if self is Measure.GROUPS else self.capitalize()

    @property
    def is_in_slots(self) -> bool:
        """Whether an ability takes the same room at any level."""
        return self in (Measure.ABILITIES, Measure.GROUPS)


class Member(NamedTuple):
    name: str
    level: int
    # Members with the same slot go in and out together, and take the room of one.
    slot: str
    # The room that a level takes. None if the framework counts slots.
    a_level: int | None
    all_or_nothing: bool


@dataclass(frozen=True)
class Framework:
    room: int
    # By id, in the order of the sheet.
    members: dict[str, Member]

    def whole(self) -> Active:
        return {ability: member.level for ability, member in self.members.items()}

    def at_first(self) -> Active:
        """Its first members are active, and the very first counts as having been so longest."""
        return dict(reversed(self.fit(self.whole()).items()))

    def size(self, active: Active) -> int:
        sizes = {}
        for ability, level in active.items():
            member = self.members[ability]
            sizes[member.slot] = 1 if member.a_level is None else level * member.a_level
        return sum(sizes.values())

    def slot_of(self, ability: str) -> Active:
        """It and those that go in and out with it, at their full levels."""
        slot = self.members[ability].slot
        return {other: each.level for other, each in self.members.items() if each.slot == slot}

    def part(self, active: Active, ability: str) -> Active:
        return {each: active[each] for each in self.slot_of(ability) if each in active}

    def fit(self, wanted: Active) -> Active:
        """Gives each ability, in order, as many of its wanted levels as there is still room for."""
        fitted: Active = {}
        left = self.room
        for ability, level in wanted.items():
            member = self.members.get(ability)
            if member is None or ability in fitted or not left:
                continue
            if member.a_level is None:
                fitted |= self.slot_of(ability)
                left -= 1
                continue
            most = min(level, member.level, left // member.a_level)
            if most and (most == member.level or not member.all_or_nothing):
                fitted[ability] = most
                left -= most * member.a_level
        return fitted

    def switched(self, active: Active, ability: str, level: int, out: str | None) -> Active:
        """Room is taken from `out` first, and then from those that have been active longest."""
        own, last = self.slot_of(ability), self.part(active, out) if out else {}
        others = {each: active[each] for each in active if each not in own and each not in last}
        return self.fit(({ability: level} if level else {}) | others | last)

    def could_give_way(self, active: Active, ability: str) -> list[str]:
        """One ability of each active slot, the longest active first. Empty if there is no choice."""
        slots = {self.members[each].slot: each for each in active}
        level, candidates = self.members[ability].level, list(reversed(slots.values()))
        outcomes = {
            frozenset(self.switched(active, ability, level, out).items()) for out in candidates
        }
        return candidates if len(outcomes) > 1 else []

    def slot_in_words(self, ability: str) -> list[str]:
        return [self.members[each].name for each in self.slot_of(ability)]
