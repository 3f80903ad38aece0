"""The card: an entry in words and figures, which every screen, chat and file draws as it is."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import GM, Seat
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.engine.visibility import seen_fact
from rollwire_rules.shapes import Shape

# The verdict on a blow, by whether it won, for a seat that may know no more than the headline says.
HIT_OR_MISS = {True: "Hit", False: "Miss"}
# The verdict on a contest that was undone with a defence still to come.
UNDONE = "Undone"


class Tone(StrEnum):
    GOOD = "good"
    MIXED = "warn"
    BAD = "bad"
    UNSEEN = "secret"
    NEUTRAL = "accent"


class Line(Shape):
    label: str
    value: int
    # True for a line that only the GM is shown.
    hidden: bool | None = None


class Face(Shape):
    sides: int
    # Absent for a die that the seat may not see.
    face: int | None = None
    # 1 if it is added, -1 if it is subtracted, 0 if it is dropped or rerolled.
    counts: int
    # With either of these, the next die was thrown because of this one.
    exploded: bool | None = None
    rerolled: bool | None = None
    # Present where successes are counted. The die is then worth 1 or 0, and not its face.
    success: bool | None = None


class Twist(Shape):
    """Something unexpected, which a further die decided."""

    face: int
    label: str
    meaning: str
    # Present for the rarest, which a stream makes much of: good or bad for whoever rolled it.
    momentous: Tone | None = None


class EffectSum(Shape):
    """A second sum, which starts from the result."""

    lines: tuple[Line, ...]
    total: int


class Against(Shape):
    """How an action came out against one of its targets. Whatever the seat may not know is absent."""

    target: str
    name: str
    won: bool | None = None
    # Its defence has yet to be rolled.
    waiting: bool | None = None
    # It was beaten by something that can do damage, whether or not the seat knows how much.
    hurts: bool | None = None
    tone: Tone
    # Such as "Hit (3)".
    verdict: str
    # What the target defended with. The lines, with the die among them, add up to the result.
    defence: str | None = None
    defence_lines: tuple[Line, ...] | None = None
    defence_result: int | None = None
    defence_twist: Twist | None = None
    remarks: tuple[str, ...] = ()
    damage: int | None = None
    damage_lines: tuple[Line, ...] | None = None
    applied: int | None = None
    # In its place for a secret target: the hit has been dealt with, though perhaps for no damage.
    settled: bool | None = None
    # Where the damage comes later: the entry that rolled it. Until then it can be averted.
    delayed_in: int | None = None
    # For the GM, where the action pierces defences: whether that counts here.
    resistant: bool | None = None

    def undone(self) -> "Against":
        against = replace(self, hurts=None, waiting=None, delayed_in=None)
        if self.applied is None:
            against = replace(against, damage=None, damage_lines=None)
        return replace(against, verdict=UNDONE) if self.waiting else against


class Odds(Shape):
    """In percent: of a full success, and of an outright failure."""

    success: int
    failure: int


class Action(Shape):
    """Who did what, and how it came out. Whatever the seat may not know is absent."""

    who: str
    character: str | None = None
    what: str | None = None
    # The id of the ability whose name `what` begins with.
    ability: str | None = None
    attempt: str | None = None
    # "private" or "blind", for what was not done in the open.
    privacy: str | None = None

    # Absent for plain dice, which have only a result.
    outcome: str | None = None
    tone: Tone
    result: int | None = None
    # The outcome and the result in a phrase, such as "Success (3)".
    verdict: str

    # The result is the lines, and each face times its `counts`.
    lines: tuple[Line, ...] | None = None
    dice: tuple[Face, ...] | None = None
    # Only where the lines alone would give other odds, as for what fails on a fumble.
    odds: Odds | None = None
    # Why there is no result.
    caveat: str | None = None
    # For the GM: the players see this without its sum.
    secret_sum: bool | None = None
    twist: Twist | None = None
    effect: EffectSum | None = None
    remarks: tuple[str, ...] | None = None

    # Where "rolls" would not say it. With targets it is who did what to whom, such as
    # "Tharek hits Raider 2", and with none it names `what` itself.
    headline: str | None = None
    against: tuple[Against, ...] | None = None
    # The actor's own result, for a seat that may not know what the defence took off.
    before_defence: int | None = None

    def undone(self) -> "Action":
        """Without what was still to come, such as a defence or damage, since that never will."""
        if not self.against:
            return self
        action = replace(self, against=tuple(each.undone() for each in self.against))
        was_waiting = any(each.waiting for each in self.against)
        return replace(action, outcome=UNDONE, verdict=UNDONE) if was_waiting else action

    @property
    def deed(self) -> str:
        if self.headline:
            return self.headline
        return f"{self.who} rolls {self.what}" if self.what else f"{self.who} rolls"

    @property
    def means(self) -> str | None:
        """What was used, where the deed leaves that out."""
        return self.what if self.against else None

    @property
    def further_verdict(self) -> str | None:
        """None where the deed has said it all, as "misses" does for a miss."""
        adds_nothing = self.against and self.verdict in (*HIT_OR_MISS.values(), UNDONE)
        return None if adds_nothing else self.verdict

    @property
    def sentence(self) -> str:
        twist = self.twist.label if self.twist else None
        damage = [f"{to.applied} damage to {to.name}" for to in self.against or () if to.applied]
        done = (self.headline, self.means) if self.headline else (self.who, self.what)
        parts = (*done, self.attempt, self.further_verdict, twist, *damage)
        return f"{', '.join(filter(None, parts))}."


class Spoken(Shape):
    """Who said what. `text` is as it was typed, and is never markup."""

    who: str
    text: str
    # Who it was whispered to.
    to: str | None = None
    # Spectators heard it too.
    aloud: bool = False

    @property
    def deed(self) -> str:
        if self.to:
            return f"{self.who} whispers to {self.to}"
        return f"{self.who} says aloud" if self.aloud else f"{self.who} says"

    @property
    def sentence(self) -> str:
        return f"{self.deed}: {self.text}"


class Amendment(Shape):
    seq: int
    text: str


class Card(Shape):
    """All the entries that tell of one roll have the same `action`: the roll as it now stands."""

    seq: int
    # Who is credited. For revealed dice, that is whoever rolled them.
    by: str
    action: Action | None = None
    speech: Spoken | None = None
    # The action or speech in a sentence, to be read aloud or searched.
    text: str | None = None
    # The entry in which the seat first saw this roll, if it is an earlier one.
    first: int | None = None
    # What this entry amends or undoes, in words.
    note: str | None = None
    amended: Amendment | None = None
    # Those of the entry's notices that an amendment has taken back.
    taken_back: tuple[str, ...] | None = None
    undone_by: str | None = None


class Teller(NamedTuple):
    """Words one kind of fact, given the name of the seat that is credited with it."""

    key: FactKey[Any]
    tell: Callable[[Any, str], Action | Spoken]


tellers: Hook[Teller] = Hook(even_if_off=True)


class Told(NamedTuple):
    key: FactKey[Any]
    action: Action | Spoken


def told_in(
    rulebook: Rulebook, entry: Entry, seat: Seat, by: str, *, only: str | None = None
) -> Told | None:
    """A teller gets only the version of its fact that the seat may see, so it can leak nothing."""
    present = {fact.key for fact in entry.facts} if only is None else {only}
    for key, tell in rulebook.handlers(tellers):
        if key.name in present and (fact := seen_fact(entry, key, seat)):
            action = tell(fact.read(key), by)
            if isinstance(action, Spoken):
                return Told(key, action)
            if fact.to == GM and action.lines and action.outcome and not action.privacy:
                action = replace(action, secret_sum=True)
            return Told(key, action)
    return None
