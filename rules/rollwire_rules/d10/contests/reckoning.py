"""The sums of a contest: what a defence takes off, who wins, and the damage."""

import re
from dataclasses import replace
from fractions import Fraction
from math import floor

from rollwire_rules.d10.checks import Outcome
from rollwire_rules.d10.contests.rules import ContestRules
from rollwire_rules.d10.rolling.card import work_out
from rollwire_rules.d10.rolling.lines import total_of
from rollwire_rules.d10.rolling.workings import Contest, Opponent, Pierce, Verdict, Workings
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape
from rollwire_rules.table.visibility import Visibility
from rollwire_rules.words import folded, signed

SHARE_OF_PLUSSES = {
    Outcome.SUCCESS: Fraction(1),
    Outcome.THREE_QUARTERS: Fraction(3, 4),
    Outcome.HALF: Fraction(1, 2),
    Outcome.QUARTER: Fraction(1, 4),
}


class Reckoning(Shape):
    """How a roll came out against one target."""

    verdict: Verdict
    won: bool
    # They add up to the damage, unless that would be below the least.
    damage_lines: tuple[Line, ...] = ()
    damage: int = 0


def _words(text: str) -> set[str]:
    """Plurals, and the two spellings of armour, count as one word."""
    found = re.findall(r"\w+", folded(text).replace("armour", "armor"))
    return {word.removesuffix("s") for word in found}


def bears(name: str, pierce: Pierce) -> bool:
    wanted = _words(pierce.against)
    return bool(wanted) and wanted <= _words(name)


def _armour_bears(armour: Line, pierce: Pierce) -> bool:
    return bears(f"{armour.label} armour", pierce)


def counts_by_itself(pierce: Pierce, opponent: Opponent) -> bool:
    if opponent.defence and bears(opponent.defence.primary, pierce):
        return True
    return any(_armour_bears(each, pierce) for each in opponent.armour)


def _is_ticked(pierce: Pierce, opponent: Opponent) -> bool:
    return bool(opponent.resistant) and not counts_by_itself(pierce, opponent)


def _off_the_defence(contest: Contest, opponent: Opponent, defence: Workings) -> int:
    # A defence that was rolled under format 1 may have had it taken off already.
    taken = {line.label for line in defence.lines}
    return sum(
        pierce.levels
        for pierce in contest.piercing
        if opponent.resistant is not False and pierce.label not in taken
        if bears(defence.primary, pierce) or _is_ticked(pierce, opponent)
    )


def _off_the_armour(contest: Contest, opponent: Opponent) -> int:
    """What the GM ticks comes off the armour only where there is no defence."""
    pierced, levels = set(), 0
    for pierce in () if opponent.resistant is False else contest.piercing:
        is_ticked = opponent.defence is None and _is_ticked(pierce, opponent)
        pieces = enumerate(opponent.armour)
        if fitting := {at for at, each in pieces if is_ticked or _armour_bears(each, pierce)}:
            pierced |= fitting
            levels += pierce.levels
    return min(levels, sum(opponent.armour[at].value for at in pierced))


def taken_off(rules: ContestRules, defence_result: int) -> int:
    return max(0, defence_result) * rules.defence_percent // 100


def defence_line(tx: Transaction, contest: Contest, opponent: Opponent) -> Line:
    """A secret target has a hidden line even at 0, or a result would tell that its defence failed."""
    line = Line(label=f"Opposed by {opponent.name}", value=0, hidden=opponent.is_secret or None)
    if (defence := opponent.defence) is None:
        return line
    worked = work_out(tx, defence)
    is_private = defence.visibility is not Visibility.PUBLIC
    is_partly_hidden = worked.has_hidden_lines or defence.judgement.difficulty_is_hidden
    resisted = _off_the_defence(contest, opponent, defence)
    return Line(
        label=f"{line.label}, less {resisted} for resistant" if resisted else line.label,
        value=-taken_off(contest.rules, worked.verdict.result - resisted),
        hidden=line.hidden or is_private or is_partly_hidden or None,
    )


def opposition(tx: Transaction, contest: Contest) -> Line | None:
    """The roll itself stands against the weakest defence. None if nothing opposes it yet."""
    if contest.is_waiting or not any(each.defence or each.is_secret for each in contest.opponents):
        return None
    lines = [defence_line(tx, contest, each) for each in contest.opponents]
    weakest = max(lines, key=lambda line: line.value)
    return replace(weakest, hidden=any(line.hidden for line in lines) or None)


def reckon(tx: Transaction, workings: Workings, contest: Contest, opponent: Opponent) -> Reckoning:
    against_them = replace(workings, opposition=defence_line(tx, contest, opponent))
    verdict = work_out(tx, against_them).verdict
    won = contest.rules.wins(verdict.outcome)
    if not won or contest.is_harmless:
        return Reckoning(verdict=verdict, won=won)
    lines = _damage_lines(contest, opponent, verdict)
    damage = max(contest.rules.least_damage, total_of(lines))
    return Reckoning(verdict=verdict, won=won, damage_lines=lines, damage=damage)


def _damage_lines(contest: Contest, opponent: Opponent, verdict: Verdict) -> tuple[Line, ...]:
    if verdict.succeeded:
        result = verdict.result * contest.rules.result_percent // 100
        lines = [Line(label="Result", value=result), *contest.damage_lines]
    elif plusses := total_of(contest.damage_lines):
        share = floor(plusses * SHARE_OF_PLUSSES[verdict.outcome])
        lines = [Line(label=f"{verdict.outcome.label} of {signed(plusses)}", value=share)]
    else:
        return ()
    lines += (replace(each, value=-each.value) for each in opponent.armour)
    if pierced := _off_the_armour(contest, opponent):
        lines.append(Line(label="Resistant", value=pierced))
    return tuple(lines)
