"""The parts that an ability can play in a roll."""

from enum import StrEnum
from functools import cached_property


class UseRole(StrEnum):
    PRIMARY = "primary"
    # The primary, when it comes with someone else's prop.
    LENT = "lent"
    # The primary of a roll that resists another's.
    DEFENCE = "defence"
    HELPER = "helper"
    # Used in unison with an ability that is linked to it.
    LINKED = "linked"
    # A cooperating peer's, and that of a Psychic Leader's follower.
    PARTNER = "partner"
    FOLLOWER = "follower"
    # It counts without being picked, as Power Source does.
    PASSIVE = "passive"

    @cached_property
    def leads(self) -> bool:
        """The roll is made on it."""
        return self.is_an_action or self is UseRole.DEFENCE

    @cached_property
    def is_an_action(self) -> bool:
        return self in (UseRole.PRIMARY, UseRole.LENT)

    @cached_property
    def is_picked(self) -> bool:
        """Whoever makes the roll has picked it from their own sheet, for something that they do."""
        return self.is_an_action or self is UseRole.HELPER

    @cached_property
    def is_a_reaction(self) -> bool:
        """It must work at once, or not at all."""
        return self in (UseRole.DEFENCE, UseRole.PASSIVE)
