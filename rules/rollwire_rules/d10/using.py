"""Using an ability, in any role: whether it is ready, at what level, in what time and at what cost.

`use_ability` works that out and writes nothing, so the sheet asks it just as the roll does.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.health import health_of
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Attempt, Scope, Source
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.d10.rolling.lines import Judgement
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import EVERYONE, GM, Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character
from rollwire_rules.table.clock import TimeRules, now
from rollwire_rules.words import span

T = TypeVar("T")


class Obstacle(Shape):
    why: str
    until: int | None = None
    # True if it stops only the player.
    gm_may: bool = False
    # True if it cannot be reloaded or switched either.
    out_of_hand: bool = False
    # The field of `roll` that would clear it. `why` is then a whole sentence, and the sheet says Ready.
    choice: str | None = None

    def words(self, tx: Transaction) -> str:
        wait = "" if self.until is None else f" for {span(self.until - now(tx))} more"
        return f"{self.why}{wait}"


@dataclass(kw_only=True, eq=False, slots=True)
class AbilityUse:
    attempt: Attempt
    user: Character
    ability: Ability
    role: UseRole
    # The use that is linked to this one, and so brought it in.
    by: "AbilityUse | None" = None
    level: int
    seconds: int = 0
    obstacles: list[Obstacle] = field(default_factory=list)
    # What it adds to the sum, if it does not lead. A fumble takes that off again when it is fragile.
    worth: int = 0
    is_fragile: bool = False
    has_a_cost: bool = False
    # For whatever it makes: how long that waits, how long it can last, and whether only while kept up.
    delay: int = 0
    longest: int | None = None
    needs_upkeep: bool = False
    _notes: dict[type, Any] = field(default_factory=dict)

    @property
    def root(self) -> "AbilityUse":
        return self.by.root if self.by else self

    @property
    def is_the_rollers(self) -> bool:
        return self.user.id == self.attempt.character.id

    @property
    def is_secret(self) -> bool:
        """Its user is a secret character who joins in the roll of one who is not."""
        return self.user.readers != EVERYONE and self.attempt.character.readers == EVERYONE

    @property
    def audience(self) -> Audience:
        return GM if self.is_secret else self.attempt.audience

    @property
    def name(self) -> str:
        name = self.ability.name
        return name if self.is_the_rollers else f"{self.user.name}'s {name}"

    def note(self, value: T) -> T:
        """Keeps what one game has worked out, for its later steps."""
        self._notes[type(value)] = value
        return value

    def noted(self, kind: type[T]) -> T | None:
        return self._notes.get(kind)

    def in_the_way(self, tx: Transaction) -> list[Obstacle]:
        role = self.root.role
        return [each for each in self.obstacles if not is_overruled(tx, self.attempt, role, each)]

    def is_ruled_out(self, tx: Transaction) -> bool:
        """Whether something is in the way that no choice of the roller's would clear."""
        return any(each.choice is None for each in self.in_the_way(tx))

    def add(self, label: str, worth: int) -> None:
        self.worth = worth
        self.attempt.add(label, worth, hidden=self.is_secret)

    def quote(self, price: str) -> None:
        """Tells the preview of a cost, and what it is for unless that is the primary."""
        is_primary = self.is_the_rollers and self.ability.id == self.attempt.primary.id
        self.attempt.prices.append(price if is_primary else f"{price} for {self.name}")

    def charge(self, price: str, pay: Callable[[], object]) -> None:
        self.quote(price)
        self.attempt.costs.append(pay)

    def fail_on_a_fumble(self) -> None:
        """What is linked fails together. A roll fails with its primary, and only loses a helper."""
        root, attempt = self.root, self.attempt
        if root.role.leads:
            attempt.is_fragile = True
        elif root.worth and not root.is_fragile:
            line = Line(label=f"{root.name} fumbled", value=-root.worth)
            attempt.fumble_lines.append(replace(line, hidden=root.is_secret or None))
        root.is_fragile = True


# Adds a game's obstacles, lowers the level and sets the time. It may bring in linked abilities.
weighing: Hook[Callable[[Transaction, AbilityUse], None]] = Hook()
# Says what a ready use costs, by adding to its attempt's costs and consequences.
charging: Hook[Callable[[Transaction, AbilityUse], None]] = Hook()
# The passive abilities that a use may draw on, so that their choices can be offered beforehand.
passives: Hook[Callable[[Transaction, AbilityUse], Iterable[Ability]]] = Hook()
# Why a character can take no part in an attempt.
incapacities: Hook[Callable[[Transaction, Attempt, Character], Iterable[Obstacle]]] = Hook()


def use_in(attempt: Attempt, user: Character, ability: Ability) -> AbilityUse | None:
    for use in attempt.uses:
        if use.ability.id == ability.id and use.user.id == user.id:
            return use
    return None


def leading_use(attempt: Attempt) -> AbilityUse | None:
    """None if the primary is no ability, or is only studied."""
    for use in attempt.uses:
        if use.role.leads:
            return use
    return None


def unable_to_act(tx: Transaction, attempt: Attempt, character: Character) -> list[Obstacle]:
    known = attempt.incapacities
    if character.id not in known:
        finders = tx.handlers(incapacities)
        known[character.id] = [each for find in finders for each in find(tx, attempt, character)]
    return known[character.id]


def is_overruled(tx: Transaction, attempt: Attempt, role: UseRole, obstacle: Obstacle) -> bool:
    """The GM can overrule some obstacles, but only for an ability that is picked on purpose."""
    if not (obstacle.gm_may and tx.authority.approved):
        return False
    if role is UseRole.DEFENCE and attempt.is_asked_to_resist:
        # The other side waits for this roll, so the GM must be able to make it for anyone.
        return obstacle in unable_to_act(tx, attempt, attempt.character)
    return role.is_picked


def too_hurt_to_join(tx: Transaction, attempt: Attempt, character: Character) -> Iterator[Obstacle]:
    if character.id != attempt.character.id and health_of(tx, character).is_down:
        yield Obstacle(why=f"{character.name} is down")


def use_ability(
    tx: Transaction,
    attempt: Attempt,
    user: Character,
    ability: Ability,
    role: UseRole,
    *,
    by: AbilityUse | None = None,
) -> AbilityUse:
    """Makes an ability part of an attempt. One that is part of it already is not used twice."""
    if used := use_in(attempt, user, ability):
        return used
    if role is UseRole.PRIMARY and ability.character != user.id:
        role = UseRole.LENT
    level = ability.level
    use = AbilityUse(attempt=attempt, user=user, ability=ability, role=role, by=by, level=level)
    attempt.uses.append(use)
    attempt.involve(ability)
    if by is None and role is not UseRole.PASSIVE:
        use.obstacles += unable_to_act(tx, attempt, user)
    for weigh in attempt.steps(weighing):
        weigh(tx, use)
    if use.seconds and use.root.role.is_a_reaction and use.seconds > tx.one(TimeRules).round:
        use.obstacles.append(Obstacle(why=f"it takes {span(use.seconds)}, and is needed at once"))
    if by:
        by.obstacles += _through_the_link(use)
    return use


def _through_the_link(use: AbilityUse) -> Iterator[Obstacle]:
    for obstacle in use.obstacles:
        why = f"its link {use.ability.name} is not ready: {obstacle.why}"
        yield obstacle if obstacle.choice else replace(obstacle, why=why, out_of_hand=False)


def use_if_ready(
    tx: Transaction, attempt: Attempt, user: Character, ability: Ability, role: UseRole
) -> AbilityUse | None:
    """For an ability that the attempt can do without."""
    uses = attempt.uses
    earlier = len(uses)
    use = use_ability(tx, attempt, user, ability, role)
    if use.in_the_way(tx):
        del uses[earlier:]
        return None
    return use


def blank_attempt(tx: Transaction, user: Character, ability: Ability) -> Attempt:
    """A roll of that ability with nothing else chosen."""
    command = RollChoices(character=user.id, primary=ability.id)
    scope = Scope(command=command, character=user, judgement=Judgement(grade=ability.grade))
    return Attempt(tx, scope, Source.of(ability), [])


def trial_use(
    tx: Transaction, user: Character, ability: Ability, role: UseRole = UseRole.PRIMARY
) -> AbilityUse:
    """How the ability would stand in that role now. It is ready if nothing is `in_the_way`."""
    return use_ability(tx, blank_attempt(tx, user, ability), user, ability, role)
