"""An attempt while it is being put together."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Final, NamedTuple, TypeVar

from rollwire_rules.d10.abilities import (
    Ability,
    abilities_called,
    abilities_shortened_to,
    ability_named,
)
from rollwire_rules.d10.checks import Grade
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.d10.rolling.lines import Judgement
from rollwire_rules.d10.rolling.steps import steps_for
from rollwire_rules.d10.rolling.workings import Consequence, Contest
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import EVERYONE, GM, Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character
from rollwire_rules.table.visibility import Visibility
from rollwire_rules.words import listed

if TYPE_CHECKING:
    from rollwire_rules.d10.using import AbilityUse, Obstacle

T = TypeVar("T")


class Source(Shape):
    """What a primary's or a helper's number comes from: an ability, or something that stands for one."""

    id: str
    name: str
    level: int
    grade: Grade = Grade.BASIC
    ability: Ability | None = None

    @classmethod
    def of(cls, ability: Ability) -> "Source":
        level, grade = ability.level, ability.grade
        return cls(id=ability.id, name=ability.name, level=level, grade=grade, ability=ability)


class GmQuestion(NamedTuple):
    """Why a player's attempt waits in the GM's queue before the die."""

    title: str
    detail: str


@dataclass(kw_only=True)
class Scope:
    """What is settled before anything is added to a roll."""

    command: RollChoices
    character: Character
    judgement: Judgement
    # The primary is studied, as in research, so nothing that using it takes or gives applies.
    is_study: bool = False
    # The primary's role: the primary of an action, or a defence.
    role: UseRole = UseRole.PRIMARY
    # The seat that sees it if it is private, where that is not the sender's.
    seen_by: str | None = None
    # The entry of the attack that it answers.
    defends: int | None = None


class Attempt:
    def __init__(
        self, tx: Transaction, scope: Scope, primary: Source, helpers: list[Source]
    ) -> None:
        self.command: Final = scope.command
        self.character: Final = scope.character
        self.is_study: Final = scope.is_study
        self.role: Final = scope.role
        self.defends: Final = scope.defends
        # It is the defender's side of an opposed roll, and not a defence against an attack.
        self.is_asked_to_resist: Final = (
            scope.role is UseRole.DEFENCE and bool(scope.command.request) and not scope.defends
        )
        owner = scope.character.owner if scope.role.is_a_reaction else None
        self.seen_by: Final = scope.seen_by or owner or tx.actor.id
        self._audience = audience_for(scope.character, scope.command.visibility, self.seen_by)
        self.judgement = scope.judgement
        self.primary = primary
        self.helpers = helpers
        # The primary, if it is an ability that is being used and not just studied.
        self.used: Final = None if scope.is_study else primary.ability
        self.uses: Final[list[AbilityUse]] = []
        self._steps = steps_for(tx.rulebook, tx.games, frozenset(map(type, scope.command.parts)))
        if primary.ability:
            self.involve(primary.ability)
        # By character, why they can take no part in it. Each is worked out once.
        self.incapacities: Final[dict[str, list[Obstacle]]] = {}
        # The lines after those of the primary and the helpers.
        self.lines: list[Line] = []
        self.effect_lines: list[Line] = []
        self.damage_lines: list[Line] = []
        self.contest: Contest | None = None
        # For the GM's preview: in how many ways of a hundred a defence takes off each amount.
        self.defence_odds: dict[int, int] | None = None
        # What it takes of a fight's actions, before any embellishment.
        self.actions = 1
        self.remarks: list[str] = []
        # A result below 1 is lifted to 1.
        self.guaranteed = False
        # A fumble makes a fragile attempt a failure, and adds these lines to any.
        self.is_fragile = False
        self.fumble_lines: list[Line] = []
        # The character has no say in it, so their player cannot give it up once it is begun.
        self.is_involuntary = False
        self.gm_questions: list[GmQuestion] = []
        # Paid if the attempt goes ahead. They draw no dice, so they may still refuse.
        self.costs: list[Callable[[], object]] = []
        # What it will take from those who make it, in words for the preview.
        self.prices: list[str] = []
        # Dice of its own that a rule draws, once all is paid and before the d10.
        self.side_rolls: list[Callable[[], object]] = []
        self.dice: tuple[int, ...] = ()
        self.consequences: list[Consequence] = []
        self._least_seconds = self._extra_seconds = 0
        self._kept: defaultdict[type, list[Any]] = defaultdict(list)

    @property
    def audience(self) -> Audience:
        """Who may know the details: the primary, the open lines, and what is paid."""
        return self._audience

    @property
    def sources(self) -> list[Source]:
        return [self.primary, *self.helpers]

    @property
    def seconds(self) -> int:
        return self._least_seconds + self._extra_seconds

    def takes_at_least(self, seconds: int) -> None:
        self._least_seconds = max(self._least_seconds, seconds)

    def takes_longer(self, seconds: int) -> None:
        self._extra_seconds += seconds

    def add(self, label: str, value: int, *, hidden: bool = False) -> None:
        if value:
            self.lines.append(Line(label=label, value=value, hidden=hidden or None))

    def charge(self, price: str, pay: Callable[[], object]) -> None:
        """A cost that the player is told of beforehand, such as "2 karma"."""
        self.prices.append(price)
        self.costs.append(pay)

    def involve(self, ability: Ability) -> None:
        if ability.parts or ability.kind not in self._steps.involved:
            self._steps = self._steps.involving(
                frozenset((ability.kind, *map(type, ability.parts)))
            )

    def steps(self, hook: Hook[T]) -> tuple[T, ...]:
        """By what it involves so far. A hook with `OnlyWith` steps must be read through this."""
        return self._steps[hook]

    def judge(self, **changes: Any) -> None:
        self.judgement = replace(self.judgement, **changes)

    def kept(self, kind: type[T]) -> list[T]:
        """A list in which a game keeps things of one kind from one phase to the next."""
        return self._kept[kind]

    def close(self) -> None:
        """What it keeps refers back to it, and so could be freed only by the cycle collector."""
        self._kept.clear()
        self.uses.clear()
        self.costs.clear()


def audience_for(character: Character, visibility: Visibility, actor: str) -> Audience:
    if character.readers != EVERYONE:
        return GM
    return EVERYONE if visibility is Visibility.PUBLIC else actor


# Gives the source that a name or an id stands for, when it is no ability of the character's.
other_sources: Hook[Callable[[Transaction, Character, str], Source | None]] = Hook()


def _own_sources(abilities: list[Ability]) -> dict[str, Source]:
    """Filled in as they are rolled, by exact name or id, since most of a long sheet never is."""
    return {}


def source_named(tx: Transaction, character: Character, name: str, field: str) -> Source:
    """One of the character's own abilities comes first, and a name without its brackets last."""
    known = tx.index(Ability, character.id, _own_sources)
    if name in known:
        return known[name]
    called = abilities_called(tx, character, name)
    if len(called) == 1 and name in (called[0].id, called[0].name):
        return known.setdefault(name, Source.of(called[0]))
    if not called:
        for find in tx.handlers(other_sources):
            if source := find(tx, character, name):
                return source
        called = abilities_shortened_to(tx, character, name)
        if len(called) > 1:
            choices = listed([each.name for each in called], "or")
            raise Refusal(f"Do you mean {choices}? Give the whole name.", field=field)
    return Source.of(called[0] if len(called) == 1 else ability_named(tx, character, name, field))
