"""Plain dice, such as 3d10+2 or 4d6kh3, which no ability stands behind."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.cards import Action, Face, Line, Tone
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field, Sentence, Shape
from rollwire_rules.table.dice_formulas import DiceFormula, DiceTerm, read_formula
from rollwire_rules.table.visibility import ONLY_THE_GM_SEES, PRIVACY, Visibility
from rollwire_rules.words import with_minus

# What explosions and rerolls may add to one roll. Past it, dice stand as they fell.
MOST_EXTRA_DICE = 200

Formula = Annotated[str, Field(min=1, max=200, hint="Such as 3d10+2, 4d6kh3, 2d6! or 5d10>=7")]


class Die(Shape):
    sides: int
    face: int
    # 1 if it is added, -1 if it is subtracted, 0 if it is dropped or rerolled.
    counts: int
    # With either of these, the next die was thrown because of this one.
    exploded: bool | None = None
    rerolled: bool | None = None
    # Present where successes are counted. The die is then worth 1 or 0, and not its face.
    success: bool | None = None

    @property
    def worth(self) -> int:
        return self.counts * (self.face if self.success is None else self.success)


class Thrower(Shape):
    character: str
    name: str


class PlainRoll(Shape):
    """`total` is `plus` and each face, or success, times its `counts`. A blind roll's sender gets neither."""

    formula: str
    label: str | None = None
    # The hero whose dice they are, whichever seat had them thrown.
    thrower: Thrower | None = None
    visibility: Visibility = Visibility.PUBLIC
    # In the order in which they were drawn.
    dice: tuple[Die, ...] | None = None
    plus: int | None = None
    total: int | None = None

    @property
    def counts_successes(self) -> bool:
        return any(die.success is not None for die in self.dice or ())

    @property
    def verdict(self) -> str:
        if self.total is None:
            return ONLY_THE_GM_SEES
        if not self.counts_successes:
            return with_minus(self.total)
        return f"{with_minus(self.total)} {'success' if self.total == 1 else 'successes'}"

    @property
    def has_run_out(self) -> bool:
        extra = sum(bool(die.exploded or die.rerolled) for die in self.dice or ())
        return extra == MOST_EXTRA_DICE


PLAIN = FactKey("plain", PlainRoll)


class _Cup:
    """Throws the dice of one roll, which share its allowance of extra dice."""

    def __init__(self, tx: Transaction, public: bool) -> None:
        self._tx = tx
        self._public = public
        self._spare = MOST_EXTRA_DICE

    def throw(self, term: DiceTerm) -> Iterator[Die]:
        """One die, and those that it leads to."""
        is_a_reroll = False
        while True:
            face = self._tx.draw(term.sides, public=self._public)
            die = Die(sides=term.sides, face=face, counts=term.sign)
            is_a_reroll = face in term.rerolls and (term.rerolls_again or not is_a_reroll)
            if not self._spare or not (is_a_reroll or face in term.explodes):
                yield die
                return
            self._spare -= 1
            yield (
                replace(die, counts=0, rerolled=True)
                if is_a_reroll
                else replace(die, exploded=True)
            )


def throw_formula(tx: Transaction, formula: DiceFormula, *, public: bool) -> PlainRoll:
    cup = _Cup(tx, public)
    dice: list[Die] = []
    for term in formula.terms:
        dice += _scored(term, [die for _ in range(term.count) for die in cup.throw(term)])
    total = formula.plus + sum(die.worth for die in dice)
    return PlainRoll(
        formula=formula.text, label=formula.label, dice=tuple(dice), plus=formula.plus, total=total
    )


def _scored(term: DiceTerm, dice: list[Die]) -> Iterator[Die]:
    standing = [place for place, die in enumerate(dice) if die.counts]
    standing.sort(key=lambda place: dice[place].face, reverse=not term.lowest)
    kept = set(standing[: term.keep or len(standing) - term.drop])
    for place, die in enumerate(dice):
        if place not in kept:
            yield replace(die, counts=0)
        else:
            yield replace(die, success=die.face in term.succeeds) if term.succeeds else die


def show_plain(tx: Transaction, roll: PlainRoll) -> None:
    """Puts it on the entry as `plain`, for those whom its visibility allows."""
    audiences = {Visibility.PUBLIC: EVERYONE, Visibility.GM: tx.actor.id, Visibility.BLIND: GM}
    tx.show(PLAIN, roll, audiences[roll.visibility])
    if roll.visibility is Visibility.BLIND:
        tx.show(PLAIN, replace(roll, dice=None, plus=None, total=None), tx.actor.id)


def tell_plain(roll: PlainRoll, by: str) -> Action:
    is_unseen = roll.total is None
    return Action(
        who=roll.thrower.name if roll.thrower else by,
        character=roll.thrower.character if roll.thrower else None,
        what=roll.formula,
        attempt=roll.label,
        privacy=PRIVACY[roll.visibility],
        tone=Tone.UNSEEN if is_unseen else Tone.NEUTRAL,
        result=roll.total,
        verdict=roll.verdict,
        lines=(Line(label="Plus", value=roll.plus),) if roll.plus else None,
        dice=tuple(Face(**vars(die)) for die in roll.dice) if roll.dice else None,
        caveat="Only the GM sees how it fell." if is_unseen else None,
        remarks=(f"It stopped at {MOST_EXTRA_DICE} extra dice.",) if roll.has_run_out else None,
    )


class RollDice(Command, tag="dice.roll"):
    """Rolls up to 100 plain dice. `kh`, `kl`, `dh` and `dl` keep or drop the highest or lowest.

    `!` explodes, `r1` rerolls and `>=7` counts successes. Words after the dice are their label.
    The entry has `plain`.
    """

    who = Who.SEATED

    formula: Annotated[Formula, Field(label="Dice")]
    label: Annotated[Sentence, Field(label="What they are for")] = ""
    visibility: Annotated[Visibility, Field(label="Who sees them")] = Visibility.PUBLIC

    def run(self, tx: Transaction) -> None:
        formula = read_formula(self.formula)
        roll = throw_formula(tx, formula, public=self.visibility is Visibility.PUBLIC)
        label = ": ".join(filter(None, (self.label, roll.label))) or None
        show_plain(tx, replace(roll, label=label, visibility=self.visibility))
