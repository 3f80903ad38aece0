"""An ability in someone's hands: the options in force, their state, and whether it is ready."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.turn import Turn
from rollwire_rules.in_media_res.house import OptionRules, seconds_of
from rollwire_rules.in_media_res.kin import Kin, kin_of
from rollwire_rules.in_media_res.ladders import Definitions, Duration, Time
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.pricing import of_kind, redefined
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.abilities import Ability, abilities_called, ability_named
from rollwire_rules.table.begun import take_up_if_begun, takes_time
from rollwire_rules.table.characters import Belonging, Character, controlled, whose
from rollwire_rules.table.clock import now
from rollwire_rules.table.rolling.attempt import Source, other_sources
from rollwire_rules.words import folded, span

T = TypeVar("T", bound=Option)
S = TypeVar("S", bound="AbilityState")


class AbilityState(Belonging):
    """What an option remembers between uses. It goes with its ability, and outlasts a sheet's update."""

    ability: str

    def needs(self) -> tuple[str | None, ...]:
        return (self.character, self.ability)


class Obstacle(Shape):
    why: str
    until: int | None = None
    # True if it stops only the player.
    gm_may: bool = False
    # True if it cannot be reloaded or switched either.
    out_of_hand: bool = False

    def words(self, turn: Turn) -> str:
        wait = "" if self.until is None else f" for another {span(self.until - now(turn))}"
        return f"{self.why}{wait}"


@dataclass(kw_only=True)
class Held:
    turn: Turn
    ability: Ability
    # Not its owner, when it comes with a prop that has changed hands.
    user: Character
    options: tuple[Option, ...] = ()
    # Which of its modular sets is in force. Each set has ammunition of its own.
    chosen_set: int = 0

    def __post_init__(self) -> None:
        self.options = self.ability.options
        for option in self.ability.options:
            self.options += option.brings(self)

    @property
    def final(self) -> Definitions:
        return redefined(self.ability, self.options)

    @property
    def lasts(self) -> bool:
        """Whether its effect is kept up or timed."""
        duration = self.final.duration
        return duration.is_kept_up or duration.timed is not None

    @property
    def now(self) -> int:
        return now(self.turn)

    @property
    def rules(self) -> OptionRules:
        return self.turn.one(OptionRules)

    @cached_property
    def kin(self) -> Kin:
        return kin_of(self.turn, self.ability.character)

    @property
    def address(self) -> dict[str, Any]:
        """The fields by which a command names this ability."""
        return {"character": self.user.id, "ability": self.ability.id}

    def seconds(self, time: Time, count: int | None = None) -> int:
        return seconds_of(self.turn, time, count)

    def only_begins(
        self, command: Command, label: str, seconds: int, effort: Duration = Duration.SECOND_NATURE
    ) -> bool:
        """True for a chore, such as reloading, that waits for the clock and then finishes by itself."""
        take_up_if_begun(self.turn, command, self.user)
        hampers = effort.takes_effort
        return takes_time(
            self.turn, command, self.user, seconds, label, by_itself=True, hampers=hampers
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
        """Until it is put, it is its defaults. Whoever may use an ability may know its state."""
        ability = self.ability
        record_id = f"{kind.tag}-of-{ability.id}{slot}"
        found = self.turn.table.find(kind, record_id)
        return found or kind(id=record_id, character=ability.character, ability=ability.id)

    def obstacles(self) -> Iterable[Obstacle]:
        return filter(None, (option.obstacle(self) for option in self.options))

    def ceiling(self) -> int:
        return min((option.ceiling(self) for option in self.options), default=self.ability.level)

    def must_be_ready(self, field: str) -> None:
        self._refuse(self.obstacles(), field)

    def in_hand(self) -> Self:
        self._refuse((each for each in self.obstacles() if each.out_of_hand), "ability")
        return self

    def _refuse(self, obstacles: Iterable[Obstacle], field: str) -> None:
        for obstacle in obstacles:
            if not (obstacle.gm_may and self.turn.as_gm):
                message = f"{self.ability.name} is not ready: {obstacle.words(self.turn)}."
                raise Refusal(message, field=field)


def held_with(turn: Turn, kind: type[Option]) -> list[Held]:
    """The abilities in play that have such an option in force, in their owners' hands."""
    with_options = (ability for ability in turn.all(Ability) if ability.options)
    holdings = (Held(turn=turn, ability=each, user=whose(turn, each)) for each in with_options)
    return [held for held in holdings if held.user.approved and held.each(kind)]


# The abilities of others that a character can use just now.
lent_to: Hook[Callable[[Turn, Character], Iterable[Ability]]] = Hook()


def borrowed(turn: Turn, character: Character) -> list[Ability]:
    return [ability for lend in lent_to for ability in lend(turn, character)]


@other_sources()
def borrowed_source(turn: Turn, character: Character, name: str) -> Source | None:
    for each in borrowed(turn, character):
        if name == each.id or folded(name) == folded(each.name):
            return Source(
                id=each.id, name=each.name, level=each.level, grade=each.grade, ability=each
            )
    return None


def holding(turn: Turn, user: Character, name: str) -> Held:
    """One of a character's own abilities, or one that it has borrowed."""
    source = None if abilities_called(turn, user, name) else borrowed_source(turn, user, name)
    ability = (source and source.ability) or ability_named(turn, user, name)
    return Held(turn=turn, ability=ability, user=user)


def held_by(turn: Turn, character_id: str, name: str) -> Held:
    """For a command, whose sender must control the character."""
    return holding(turn, controlled(turn, character_id), name)
