"""How a d10 roll is worded on its card."""

from rollwire_rules.d10.checks import SIDES, Outcome, Unexpected
from rollwire_rules.d10.rolling.card import ShownRoll
from rollwire_rules.d10.unexpected.meanings import MEANINGS
from rollwire_rules.engine.cards import Action, EffectSum, Face, Line, Tone, Twist
from rollwire_rules.table.visibility import ONLY_THE_GM_SEES, PRIVACY
from rollwire_rules.words import listed, with_minus

TONES = {None: Tone.UNSEEN, Outcome.SUCCESS: Tone.GOOD, Outcome.FAILURE: Tone.BAD}
# For a seat that learns of a contest only who won.
WINNING = {True: ("Wins", Tone.GOOD), False: ("Loses", Tone.BAD)}
PARTIAL = "Partial success", Tone.MIXED
MOMENTOUS = {Unexpected.MIRACLE: Tone.GOOD, Unexpected.DISASTER: Tone.BAD}


def tell_roll(roll: ShownRoll, by: str) -> Action:
    outcome = roll.outcome.label if roll.outcome else None
    tone = TONES.get(roll.outcome, Tone.MIXED)
    if roll.won is not None:
        outcome, tone = WINNING[roll.won]
    elif roll.partial:
        outcome, tone = PARTIAL
    verdict = outcome or ONLY_THE_GM_SEES
    is_ruled = outcome is not None and not roll.dice
    die = Face(sides=SIDES, face=roll.dice[0] if roll.dice else None, counts=-1)
    what = f"{roll.primary} with {listed(roll.helpers)}" if roll.helpers else roll.primary
    return Action(
        who=roll.name,
        character=roll.character,
        what=what,
        ability=roll.ability,
        headline=f"{roll.name}'s {what} is set off" if roll.is_set_off else None,
        attempt=roll.attempt,
        privacy=PRIVACY[roll.visibility],
        outcome=outcome or ("Defends" if roll.resists else "Unseen"),
        tone=tone,
        result=roll.result,
        verdict=verdict if roll.result is None else f"{verdict} ({with_minus(roll.result)})",
        lines=roll.lines,
        dice=None if is_ruled else (die,),
        odds=roll.odds,
        caveat=_why_no_result(roll) if roll.result is None else None,
        twist=_twist(roll),
        effect=_effect(roll),
        remarks=roll.remarks,
    )


def _why_no_result(roll: ShownRoll) -> str:
    if roll.outcome is None and not roll.dice:
        return "Only the GM sees the die and how it came out."
    if not roll.dice:
        return "No d10 was rolled, so there is no sum."
    if roll.lines is None:
        return "Only the GM sees this sum."
    return "Only the GM sees the rest of this sum."


def _twist(roll: ShownRoll) -> Twist | None:
    if not (roll.unexpected and roll.dice):
        return None
    return Twist(
        face=roll.dice[-1],
        label=roll.unexpected.label,
        meaning=MEANINGS[roll.unexpected],
        momentous=MOMENTOUS.get(roll.unexpected),
    )


def _effect(roll: ShownRoll) -> EffectSum | None:
    if roll.effect is None or roll.result is None:
        return None
    lines = (Line(label="Result", value=roll.result), *(roll.effect_lines or ()))
    return EffectSum(lines=lines, total=roll.effect)
