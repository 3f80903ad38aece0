"""How a contest is worded on its card."""

from dataclasses import replace

from rollwire_rules.d10.contests.showing import ShownAttack, ShownContest
from rollwire_rules.d10.rolling.telling import TONES, tell_roll
from rollwire_rules.engine.cards import HIT_OR_MISS, Action, Against, Line, Tone
from rollwire_rules.words import listed, with_minus

# By whether the roll won. None is for a seat that may not know, or a defence that is awaited.
BLOWS = {True: "hits", False: "misses", None: "attacks"}
STRUGGLES = {True: "wins against", False: "loses to", None: "rolls against"}
HELPS = {True: "helps", False: "fails to help", None: "tries to help"}


def deed(
    who: str, whom: dict[bool | None, list[str]], *, is_a_blow: bool, is_help: bool = False
) -> str:
    verbs = HELPS if is_help else BLOWS if is_a_blow else STRUGGLES
    return f"{who} " + ", and ".join(f"{verbs[won]} {listed(names)}" for won, names in whom.items())


def tell_attack(attack: ShownAttack, by: str) -> Action:
    action = tell_roll(attack.roll, by)
    if not attack.contests:
        return action
    whom: dict[bool | None, list[str]] = {}
    for contest in attack.contests:
        whom.setdefault(contest.won, []).append(contest.name)
    action = replace(
        action,
        headline=deed(action.who, whom, is_a_blow=attack.is_a_blow, is_help=bool(attack.is_help)),
        against=tuple(_against(contest, attack) for contest in attack.contests),
    )
    if action.result is None and attack.before_defence is not None:
        own = with_minus(attack.before_defence)
        caveat = f"That is {own} before the defence, which the GM sees."
        action = replace(action, caveat=caveat, before_defence=attack.before_defence)
    if attack.is_a_blow and attack.roll.won is not None:
        word = HIT_OR_MISS[attack.roll.won]
        action = replace(action, outcome=word, verdict=word)
    if any(contest.waiting for contest in attack.contests):
        waiting = "Waiting for a defence"
        return replace(action, outcome="Waiting", verdict=waiting, tone=Tone.NEUTRAL)
    return action


def _against(contest: ShownContest, attack: ShownAttack) -> Against:
    defence = contest.defence
    told = tell_roll(defence, "") if defence else None
    thrown = (Line(label="d10", value=-defence.dice[0]),) if defence and defence.dice else ()
    return Against(
        target=contest.target,
        name=contest.name,
        won=contest.won,
        waiting=contest.waiting,
        hurts=(contest.won and not attack.is_harmless) or None,
        tone=_tone(contest),
        verdict=_verdict(contest, attack),
        defence=defence.primary if defence else None,
        defence_twist=told.twist if told else None,
        defence_lines=(*told.lines, *thrown) if told and told.lines else None,
        defence_result=defence.result if defence else None,
        remarks=_remarks(contest, told),
        damage=contest.damage if contest.won or contest.applied else None,
        damage_lines=contest.damage_lines,
        applied=contest.applied,
        settled=contest.settled,
        delayed_in=attack.delayed_in,
        resistant=contest.resistant,
    )


def _remarks(contest: ShownContest, defence: Action | None) -> tuple[str, ...]:
    """They stand under the attack's own, so each says that it is about the defence."""
    if defence is None:
        return tuple(filter(None, [contest.undefended]))
    remarks = (*(defence.remarks or ()), *([defence.twist.label] if defence.twist else ()))
    return tuple(f"{contest.name}'s defence: {remark}" for remark in remarks)


def _tone(contest: ShownContest) -> Tone:
    if contest.won is None:
        return Tone.NEUTRAL
    if not contest.won:
        return Tone.BAD
    return TONES.get(contest.outcome, Tone.MIXED) if contest.outcome else Tone.GOOD


def _verdict(contest: ShownContest, attack: ShownAttack) -> str:
    if contest.won is None:
        return "Yet to defend" if contest.waiting else "Unseen"
    words = ("Missed", "Hit") if attack.is_a_blow else ("Holds out", "Beaten")
    word = (("Not helped", "Helped") if attack.is_help else words)[contest.won]
    return word if contest.result is None else f"{word} ({with_minus(contest.result)})"
