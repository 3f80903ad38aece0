"""Plain dice, such as 3d10+2 or 4d6kh3, which no ability stands behind."""

import re
from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.cards import Action, Face, Line, Tone
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Sentence, Shape
from rollwire_rules.table.visibility import ONLY_THE_GM_SEES, PRIVACY, Visibility
from rollwire_rules.words import with_minus

MOST_DICE = 100
MOST_SIDES = 1000

Formula = Annotated[str, Field(min=1, max=100, hint="Such as 3d10+2, 4d6kh3 or 2d20kl1")]

TERM = re.compile(
    r"""\s* (?P<sign>[-+]?) \s*
    (?: (?P<count>[0-9]*) d (?P<sides>[0-9]+|%) (?: (?P<pick>[kd][hl]?) (?P<picked>[0-9]*) )?
      | (?P<number>[0-9]{1,6}) ) \s*""",
    re.VERBOSE | re.IGNORECASE,
)


class DiceTerm(Shape):
    """Some like dice, of which the highest or the lowest `keep` count."""

    sign: int
    count: int
    sides: int
    keep: int
    lowest: bool = False


class DiceFormula(Shape):
    text: str
    terms: tuple[DiceTerm, ...]
    plus: int


class Die(Shape):
    sides: int
    face: int
    # 1 if it is added, -1 if it is subtracted, 0 if it is dropped.
    counts: int


class PlainRoll(Shape):
    """`total` is `plus` and each face times its `counts`. A blind roll's sender gets neither."""

    formula: str
    label: str | None = None
    visibility: Visibility = Visibility.PUBLIC
    dice: tuple[Die, ...] | None = None
    plus: int | None = None
    total: int | None = None


PLAIN = FactKey("plain", PlainRoll)


def read_formula(text: str, field: str = "formula") -> DiceFormula:
    """Makes every refusal that there is to make, so that none comes after a die."""
    terms, plus, place = [], 0, 0
    while place < len(text):
        match = TERM.match(text, place)
        if match is None or (place and not match["sign"]):
            message = f"“{text[place:].strip()}” cannot be read as dice. Try 3d10+2 or 4d6kh3."
            raise Refusal(message, Code.INVALID, field=field)
        place = match.end()
        sign = -1 if match["sign"] == "-" else 1
        if match["number"]:
            plus += sign * int(match["number"])
        else:
            terms.append(_dice_term(match, sign, field))
    if not terms:
        raise Refusal("There are no dice in that. Try 3d10+2.", Code.INVALID, field=field)
    if sum(term.count for term in terms) > MOST_DICE:
        raise Refusal(f"At most {MOST_DICE} dice are rolled at once.", Code.TOO_LARGE, field=field)
    return DiceFormula(text="".join(text.lower().split()), terms=tuple(terms), plus=plus)


def _dice_term(match: re.Match[str], sign: int, field: str) -> DiceTerm:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if count < 1 or not 2 <= sides <= MOST_SIDES:
        message = f"Roll at least one die, of 2 to {MOST_SIDES} sides."
        raise Refusal(message, Code.INVALID, field=field)
    pick, picked = (match["pick"] or "").lower(), int(match["picked"] or 1)
    keep = {"k": picked, "d": count - picked, "": count}[pick[:1]]
    if not 1 <= keep <= count:
        message = f"{match[0].strip()} must keep from 1 to {count} of its dice."
        raise Refusal(message, Code.INVALID, field=field)
    return DiceTerm(sign=sign, count=count, sides=sides, keep=keep, lowest=pick in ("kl", "dh"))


def throw_formula(tx: Transaction, formula: DiceFormula, *, public: bool) -> PlainRoll:
    dice: list[Die] = []
    for term in formula.terms:
        faces = [tx.draw(term.sides, public=public) for _ in range(term.count)]
        best_first = sorted(range(term.count), key=faces.__getitem__, reverse=not term.lowest)
        kept = set(best_first[: term.keep])
        dice += (
            Die(sides=term.sides, face=face, counts=term.sign if place in kept else 0)
            for place, face in enumerate(faces)
        )
    total = formula.plus + sum(die.face * die.counts for die in dice)
    return PlainRoll(formula=formula.text, dice=tuple(dice), plus=formula.plus, total=total)


def show_plain(tx: Transaction, roll: PlainRoll) -> None:
    """Puts it on the entry as `plain`, for those whom its visibility allows."""
    audiences = {Visibility.PUBLIC: EVERYONE, Visibility.GM: tx.actor.id, Visibility.BLIND: GM}
    tx.show(PLAIN, roll, audiences[roll.visibility])
    if roll.visibility is Visibility.BLIND:
        tx.show(PLAIN, replace(roll, dice=None, plus=None, total=None), tx.actor.id)


def tell_plain(roll: PlainRoll, by: str) -> Action:
    is_unseen = roll.total is None
    return Action(
        who=by,
        what=roll.formula,
        attempt=roll.label,
        privacy=PRIVACY[roll.visibility],
        tone=Tone.UNSEEN if is_unseen else Tone.NEUTRAL,
        result=roll.total,
        verdict=ONLY_THE_GM_SEES if roll.total is None else with_minus(roll.total),
        lines=(Line(label="Plus", value=roll.plus),) if roll.plus else None,
        dice=tuple(Face(**vars(die)) for die in roll.dice) if roll.dice else None,
        caveat="Only the GM sees how it fell." if is_unseen else None,
    )


class RollDice(Command, tag="dice.roll"):
    """Rolls up to 100 plain dice. `kh`, `kl`, `dh` and `dl` keep or drop the highest or lowest.

    The entry has `plain`.
    """

    who = Who.SEATED

    formula: Annotated[Formula, Field(label="Dice")]
    label: Annotated[Sentence, Field(label="What they are for")] = ""
    visibility: Annotated[Visibility, Field(label="Who sees them")] = Visibility.PUBLIC

    def run(self, tx: Transaction) -> None:
        formula = read_formula(self.formula)
        roll = throw_formula(tx, formula, public=self.visibility is Visibility.PUBLIC)
        show_plain(tx, replace(roll, label=self.label or None, visibility=self.visibility))
