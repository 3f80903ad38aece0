"""An ability in someone's hands: the options in force, their state, and whether it is ready."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from rollwire_rules.d10.abilities import Ability, abilities_called, ability_named
from rollwire_rules.d10.borrowing import borrowed
from rollwire_rules.d10.fights.slow_actions import chore_only_begins
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Source
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.groups import AbilityGroups, groups_of
from rollwire_rules.in_media_res.house import OptionRules, seconds_of
from rollwire_rules.in_media_res.ladders import Definitions, Duration, Time
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.parts import OptionChoices, OptionTraits, options_of
from rollwire_rules.in_media_res.pricing import of_kind, redefined
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.characters import Character, CharacterRecord, controlled, whose
from rollwire_rules.table.clock import now
from rollwire_rules.table.pending import resuming
from rollwire_rules.words import folded

T = TypeVar("T", bound=Option)
S = TypeVar("S", bound="AbilityState")


class AbilityState(CharacterRecord):
    """What an option remembers between uses. It goes with its ability, and outlasts a sheet's update."""

    ability: str

    def needs(self) -> tuple[str | None, ...]:
        return (self.character, self.ability)


@dataclass(kw_only=True)
class UsableAbility:
    tx: Transaction
    ability: Ability
    # Not its owner, when it comes with a prop that has changed hands.
    user: Character
    options: tuple[Option, ...] = ()
    # Which of its modular sets is in force. Each set has ammunition of its own.
    chosen_set: int = 0

    def __post_init__(self) -> None:
        self.options = options_of(self.ability)
        for option in options_of(self.ability):
            self.options += option.brings(self)

    @property
    def final(self) -> Definitions:
        return redefined(OptionTraits.of(self.ability), self.options)

    @property
    def lasts(self) -> bool:
        """Whether its effect is kept up or timed."""
        duration = self.final.duration
        return duration.is_kept_up or duration.timed is not None

    @property
    def role(self) -> UseRole:
        """That of the use, or of the one that is linked to it."""
        return UseRole.PRIMARY

    @property
    def choices(self) -> OptionChoices:
        return OptionChoices()

    def owed(self, currency: str) -> float:
        """What the user must pay for the abilities that came into the roll before this one."""
        return 0

    @property
    def now(self) -> int:
        return now(self.tx)

    @property
    def rules(self) -> OptionRules:
        return self.tx.one(OptionRules)

    @cached_property
    def groups(self) -> AbilityGroups:
        return groups_of(self.tx, self.ability.character)

    @property
    def address(self) -> dict[str, Any]:
        """The fields by which a command names this ability."""
        return {"character": self.user.id, "ability": self.ability.id}

    def seconds(self, time: Time, count: int | None = None) -> int:
        return seconds_of(self.tx, time, count)

    def only_begins(
        self, command: Command, label: str, seconds: int, effort: Duration = Duration.SECOND_NATURE
    ) -> bool:
        """True for a chore, such as reloading, that waits for the clock and then finishes by itself."""
        tx = resuming(self.tx, command, self.user)
        return chore_only_begins(
            tx, command, self.user, seconds, label, hampers=effort.takes_effort
        )

    def each(self, kind: type[T]) -> list[T]:
        return of_kind(self.options, kind)

    def nth(self, kind: type[T], index: int = 0) -> T:
        """For a command that needs this option."""
        found = self.each(kind)
        if index >= len(found):
            message = f"{self.ability.name} has no such option ({kind.title})."
            raise Refusal(message, field="ability")
        return found[index]

    def index_of(self, option: Option) -> int:
        return self.each(type(option)).index(option)

    def state(self, kind: type[S], slot: str = "") -> S:
        """Its defaults, if none is stored. Not filtered, since a borrower may know a prop's state."""
        ability = self.ability
        record_id = f"{kind.tag}-of-{ability.id}{slot}"
        found = self.tx.unfiltered.find(kind, record_id)
        return found or kind(id=record_id, character=ability.character, ability=ability.id)

    def in_hand(self) -> Self:
        for option in self.options:
            if (obstacle := option.obstacle(self)) and obstacle.out_of_hand:
                message = f"{self.ability.name} is not ready: {obstacle.words(self.tx)}."
                raise Refusal(message, field="ability")
        return self


def usable_with(tx: Transaction, kind: type[Option]) -> list[UsableAbility]:
    """The abilities in play that have such an option in force, in their owners' hands."""
    with_options = (ability for ability in tx.all(Ability) if options_of(ability))
    usables = (UsableAbility(tx=tx, ability=each, user=whose(tx, each)) for each in with_options)
    return [usable for usable in usables if usable.user.approved and usable.each(kind)]


def with_their_holders(tx: Transaction, usables: list[UsableAbility]) -> list[UsableAbility]:
    """Each in the hands of whoever has borrowed its prop, if anyone has."""
    holders = {ability.id: each for each in tx.all(Character) for ability in borrowed(tx, each)}
    return [replace(each, user=holders.get(each.ability.id, each.user)) for each in usables]


def borrowed_source(tx: Transaction, character: Character, name: str) -> Source | None:
    for each in borrowed(tx, character):
        if name == each.id or folded(name) == folded(each.name):
            return Source.of(each)
    return None


def usable_named(tx: Transaction, user: Character, name: str) -> UsableAbility:
    """One of a character's own abilities, or one that it has borrowed."""
    source = None if abilities_called(tx, user, name) else borrowed_source(tx, user, name)
    ability = (source and source.ability) or ability_named(tx, user, name)
    return UsableAbility(tx=tx, ability=ability, user=user)


def controlled_ability(tx: Transaction, character_id: str, name: str) -> UsableAbility:
    """For a command, whose sender must control the character."""
    return usable_named(tx, controlled(tx, character_id), name)
