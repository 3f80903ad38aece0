"""All that is kept of a roll, so that its consequences can wait or be worked out again."""

from dataclasses import replace
from enum import Enum
from typing import ClassVar, Self

from rollwire_rules.d10.checks import Outcome, Unexpected
from rollwire_rules.d10.contests.rules import ContestRules
from rollwire_rules.d10.rolling.lines import Judgement
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.entries import Change
from rollwire_rules.engine.records import EVERYONE, GM, Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character
from rollwire_rules.table.clock import Timed
from rollwire_rules.table.visibility import Visibility


class Verdict(Shape):
    """How an attempt came out. With no d10, `result` is one that stands for the outcome."""

    outcome: Outcome
    result: int
    unexpected: Unexpected | None = None
    guarantee_lift: int = 0
    fumbles: int = 0
    effect: int | None = None
    is_ruled: bool | None = None

    @property
    def effort(self) -> int:
        """How many times the usual time and detriment it took."""
        return self.unexpected.multiplier if self.unexpected else 1

    @property
    def succeeded(self) -> bool:
        return self.outcome is Outcome.SUCCESS


class Rolled(Shape):
    """What a consequence is told."""

    seq: int
    character: Character
    verdict: Verdict
    # Who may be told what follows.
    audience: Audience
    # What the ids of its items in the GM's queue start with.
    queue_id: str
    # As in `Workings`.
    ruled_on: tuple[str, ...] = ()

    def user(self, tx: Transaction, character_id: str | None) -> Character | None:
        """One who took part, if they are still there. With no id, the roller."""
        return tx.find(Character, character_id or self.character.id)

    def told_of(self, user: Character) -> Audience:
        return self.audience if user.readers == EVERYONE else GM


class Discloses(Enum):
    """What someone who saw a consequence could learn of the roll."""

    NOTHING = 0
    THE_OUTCOME = 1
    THE_RESULT = 2


class Consequence(Shape, family="consequence"):
    """Something that depends on how a roll comes out. If it would disclose a secret, it waits for the GM.

    It never refuses in the entry that drew the die, and its records may be gone by the time it runs.
    """

    discloses: ClassVar[Discloses] = Discloses.THE_RESULT

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        """A sentence for the GM's queue, or None if this verdict leaves nothing to do."""
        raise TypeError(f"{type(self).__name__} has no summary.")

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        raise TypeError(f"{type(self).__name__} does not say how it applies.")

    def forgo(self, tx: Transaction, seq: int) -> None:
        """The GM has dismissed what follows from that roll. Frees whatever was waiting for it."""

    def lapse(self, tx: Transaction, workings: "Workings") -> None:
        """Its subject has gone while it waited. Settles whatever else depended on it."""

    def later(self, seconds: int) -> Self:
        """As it is when the work took that much longer."""
        return self


class Made(Timed):
    """Something that a roll can make, whose time runs from the end of the work."""

    def later(self, seconds: int) -> Self:
        return self if self.due is None else replace(self, due=self.due + seconds)


class Said(Shape):
    """A notice that a consequence gave."""

    text: str
    to: Audience


class Pierce(Shape):
    """So many levels off a defence or an armour that bears the word."""

    label: str
    against: str
    levels: int


class Opponent(Shape):
    """One target of a roll, as it stood at the time."""

    character: str
    name: str
    is_secret: bool
    # The players know its name.
    is_known: bool
    armour: tuple[Line, ...] = ()
    # Its player, or the GM, has yet to roll its defence.
    is_asked: bool = False
    defence: "Workings | None" = None
    # Why its standing defence could not be used.
    undefended: str | None = None
    # The GM's word on whether the roll's `piercing` counts.
    resistant: bool | None = None
    won: bool = False
    # The card's figure, and what has come off its health.
    damage: int = 0
    applied: int | None = None
    # The table's setting has dealt with the damage, even if there was none.
    applied_itself: bool = False


class Contest(Shape):
    opponents: tuple[Opponent, ...]
    rules: ContestRules
    damage_lines: tuple[Line, ...] = ()
    piercing: tuple[Pierce, ...] = ()
    is_harmless: bool = False
    # It is harmless and all its targets are friends, so none defends.
    is_help: bool | None = None
    # Its damage is due when its effect comes, so it is never applied by itself.
    is_delayed: bool | None = None
    # The GM set it up, and the defender rolled first.
    is_opposed: bool = False

    @property
    def is_waiting(self) -> bool:
        return any(each.is_asked for each in self.opponents)


class Workings(Shape):
    seq: int
    character: str
    actor: str
    primary: str
    # The primary's id, unless something stood for an ability.
    ability: str | None = None
    helpers: tuple[str, ...] | None = None
    attempt: str | None = None
    visibility: Visibility = Visibility.PUBLIC
    lines: tuple[Line, ...] = ()
    judgement: Judgement = Judgement()
    guaranteed: bool = False
    # The character had no say in it.
    is_set_off: bool | None = None
    # A fumble makes a fragile roll a failure, and adds these lines to any.
    is_fragile: bool | None = None
    fumble_lines: tuple[Line, ...] | None = None
    # Added to the result of a success to give its effect.
    effect_lines: tuple[Line, ...] | None = None
    remarks: tuple[str, ...] | None = None
    dice: tuple[int, ...] = ()
    # A verdict that the GM gave in place of the d10.
    ruled: Verdict | None = None
    # What was said of a private roll's costs, which everyone is told if it is revealed.
    paid: tuple[Said, ...] | None = None
    consequences: tuple[Consequence, ...] = ()
    # What the consequences have changed and said so far, which an amendment takes back.
    applied: tuple[Change, ...] = ()
    said: tuple[Said, ...] | None = None
    # For each consequence, what the GM's queue said of it, or "" if it did not wait there.
    promised: tuple[str, ...] | None = None
    held_back_applied: bool | None = None
    # The ids of its queue items that the GM dealt with before amending it. None is asked again.
    ruled_on: tuple[str, ...] | None = None
    contest: Contest | None = None
    # What the contest takes off the roll.
    opposition: Line | None = None
    # The entry of the attack that this is a defence against.
    defends: int | None = None
    # It is the defender's half of an opposed roll, made before there is a contest.
    resists: bool | None = None

    @property
    def opponents(self) -> tuple[Opponent, ...]:
        return self.contest.opponents if self.contest else ()

    @property
    def shares_its_entry(self) -> bool:
        """An automatic defence is rolled in the attack's entry."""
        return self.defends == self.seq

    def against(self, changed: Opponent) -> "Workings":
        """With that opponent in place of its earlier self."""
        assert self.contest
        opponents = (changed if o.character == changed.character else o for o in self.opponents)
        return replace(self, contest=replace(self.contest, opponents=tuple(opponents)))
