"""The steps that make a roll a contest: naming its targets, and meeting each one's defence."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Final

from rollwire_rules.d10.checks import SIDES
from rollwire_rules.d10.contests.defence import StandingDefence, is_past_defending, standing_defence
from rollwire_rules.d10.contests.reckoning import defence_line
from rollwire_rules.d10.contests.rules import ContestRules
from rollwire_rules.d10.fights.showing import is_known, set_shown
from rollwire_rules.d10.gear.in_use import armour_of
from rollwire_rules.d10.health import health_of
from rollwire_rules.d10.requests import RollRequest, check_room_to_ask, has_room_to_ask
from rollwire_rules.d10.roles import UseRole
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.card import name_for_players, work_out
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.d10.rolling.following import followed
from rollwire_rules.d10.rolling.reopening import JoinedRoll, current_workings
from rollwire_rules.d10.rolling.roll import commit, prepare, workings_of
from rollwire_rules.d10.rolling.workings import Contest, Opponent, Pierce
from rollwire_rules.d10.statistics import count_face
from rollwire_rules.d10.using import unable_to_act
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.records import EVERYONE, GM, Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.characters import Character, whose
from rollwire_rules.table.visibility import Visibility

UNKNOWN_ATTACKER: Final = "an unseen foe"

# The dice that give a result of their own, and in how many ways of a hundred each falls.
WAYS = {(face,): SIDES for face in range(1, SIDES)} | {(SIDES, 1): 1, (SIDES, 2): SIDES - 1}


def set_up_contest(tx: Transaction, attempt: Attempt) -> None:
    """After the lines, since it takes the roll's plusses to damage."""
    request = tx.find(RollRequest, attempt.command.request)
    is_opposed = request is not None and request.against is not None
    if attempt.command.targets and (is_opposed or attempt.role.is_a_reaction):
        raise Refusal("This roll has its opponent already.", field="targets")
    if request and is_opposed and not request.defends:
        _face_the_defender(tx, attempt, request)
    elif attempt.command.targets:
        _name_targets(tx, attempt)


def contest_with(tx: Transaction, attempt: Attempt, *opponents: Opponent) -> Contest:
    return Contest(
        opponents=opponents,
        rules=tx.one(ContestRules),
        damage_lines=tuple(attempt.damage_lines),
        piercing=tuple(attempt.kept(Pierce)),
        is_harmless=attempt.command.harmless,
    )


def opponent_of(tx: Transaction, target: Character) -> Opponent:
    return Opponent(
        character=target.id,
        name=target.name,
        is_secret=target.readers != EVERYONE,
        is_known=is_known(tx, target),
        armour=tuple(Line(label=item.name, value=item.armour) for item in armour_of(tx, target)),
    )


def _face_the_defender(tx: Transaction, attempt: Attempt, request: RollRequest) -> None:
    # The defender's part is not this seat's to see, so what comes of it is marked hidden.
    part = tx.unfiltered.find(RollRequest, request.against)
    assert part and part.answered
    defence = current_workings(tx.unfiltered_reader, part.answered)
    defender = whose(tx, part)
    opponent = replace(opponent_of(tx, defender), name=name_for_players(tx, defender, defence))
    # A public roll has told everyone the defender's name.
    is_named = opponent.is_known or defence.visibility is Visibility.PUBLIC
    opponent = replace(opponent, defence=defence, is_known=is_named)
    attempt.contest = replace(contest_with(tx, attempt, opponent), is_opposed=True)
    joined = JoinedRoll(id=JoinedRoll.id_for(defence.seq), whole=tx.seq)
    attempt.costs.append(partial(tx.put, joined))


def _target(tx: Transaction, target_id: str) -> Character:
    """One that has not been shown is refused to a player just like a missing one."""
    target = tx.unfiltered.find(Character, target_id)
    if target is None or not is_known(tx, target):
        target = tx.get(Character, target_id, "targets", missing="That target is no longer there.")
    if not target.approved:
        raise Refusal(f"{target.name} is not in play.", Code.INVALID, field="targets")
    return target


def are_foes(one: Character, other: Character) -> bool:
    """One of them is in the party and the other is not."""
    return (one.readers == EVERYONE) != (other.readers == EVERYONE)


def _name_targets(tx: Transaction, attempt: Attempt) -> None:
    attacker = attempt.character
    targets = [_target(tx, each) for each in dict.fromkeys(attempt.command.targets)]
    is_help = attempt.command.harmless and not any(are_foes(attacker, each) for each in targets)
    for target in () if is_help else targets:
        defence = standing_defence(tx, target)
        if defence and not defence.automatic and target.readers == EVERYONE:
            check_room_to_ask(tx, target, "targets")
    contest = contest_with(tx, attempt, *(opponent_of(tx, each) for each in targets))
    attempt.contest = replace(contest, is_help=is_help or None)
    if tx.previewing and tx.seat.is_gm:
        attempt.defence_odds = defence_odds(tx, attempt, targets[0])
    if attempt.command.visibility is Visibility.PUBLIC and not is_known(tx, attacker):
        attempt.costs.append(partial(set_shown, tx, attacker, shown=True))


def _defence_against(
    tx: Transaction, attempt: Attempt, target: Character
) -> StandingDefence | None:
    """Nobody defends against help or themselves."""
    if attempt.contest and attempt.contest.is_help:
        return None
    is_out = is_past_defending(tx, target)
    return None if is_out or target.id == attempt.character.id else standing_defence(tx, target)


def _visibility(attempt: Attempt, target: Character) -> Visibility:
    """Everyone is sent a public die, so a secret character's defence draws a private one."""
    return attempt.command.visibility if target.readers == EVERYONE else Visibility.GM


def _prepared(tx: Transaction, attempt: Attempt, target: Character, ability: str) -> Attempt:
    visibility = _visibility(attempt, target)
    choices = RollChoices(character=target.id, primary=ability, visibility=visibility)
    return prepare(tx.with_approval, choices, target, UseRole.DEFENCE)


def defence_odds(tx: Transaction, attempt: Attempt, target: Character) -> dict[int, int]:
    """For the GM: in how many ways of a hundred the target's defence takes off each amount."""
    standing, nothing = _defence_against(tx, attempt, target), {0: SIDES**2}
    if not (standing and standing.ability):
        return nothing
    try:
        defence = workings_of(tx, _prepared(tx, attempt, target, standing.ability))
    except Refusal:
        return nothing
    opponent, contest = opponent_of(tx, target), contest_with(tx, attempt)
    odds: Counter[int] = Counter()
    for dice, ways in WAYS.items():
        defending = replace(opponent, defence=replace(defence, dice=dice))
        odds[-defence_line(tx, contest, defending).value] += ways
    return odds


def meet_defences(tx: Transaction, attempt: Attempt) -> None:
    """A roll with no d10 has its outcome from the GM, so no defence is rolled against it."""
    contest = attempt.contest
    if contest and attempt.dice and not contest.is_opposed:
        opponents = tuple(_meet(tx, attempt, each) for each in contest.opponents)
        attempt.contest = replace(contest, opponents=opponents)


def _meet(tx: Transaction, attempt: Attempt, opponent: Opponent) -> Opponent:
    target = _target(tx.with_approval, opponent.character)
    standing = _defence_against(tx, attempt, target)
    if standing and not standing.automatic and has_room_to_ask(tx, target):
        # One who is down gets here only by having declared in this scene, and still defends.
        if not health_of(tx, target).is_down and (obstacles := unable_to_act(tx, attempt, target)):
            return replace(opponent, undefended=f"{obstacles[0].why}.")
        _ask(tx, attempt, target, standing)
        return replace(opponent, is_asked=True)
    if not (standing and standing.ability):
        return opponent
    before = tx.bookmark()
    try:
        defence = commit(tx, _prepared(tx, attempt, target, standing.ability))
    except Refusal as refusal:
        tx.roll_back(before)
        return replace(opponent, undefended=refusal.message)
    # Revealing an attack reveals its tallies, which must not give away a foe's die.
    if target.owner:
        to = EVERYONE if defence.visibility is Visibility.PUBLIC else GM
        count_face(tx, target.owner, defence.dice[0], work_out(tx, defence).verdict.outcome, to)
    return replace(opponent, defence=followed(tx, target, replace(defence, defends=tx.seq)))


def _ask(tx: Transaction, attempt: Attempt, target: Character, standing: StandingDefence) -> None:
    attacker = attempt.character
    name = attacker.name if _is_told_the_name(tx, target, attacker) else UNKNOWN_ATTACKER
    request = RollRequest(
        character=target.id,
        asked=tx.seq,
        attempt=_defend_against(name),
        suggested=standing.name,
        primary=standing.ability,
        visibility=_visibility(attempt, target),
        defends=True,
        attacker=name,
        attacker_id=attacker.id,
    )
    tx.put(request)


def follow_the_attackers_name(tx: Transaction, renamed: Record) -> None:
    """A defence that is still to be rolled takes the new name, unless that is a secret."""
    if not isinstance(renamed, Character):
        return
    for request in tx.all(RollRequest):
        is_waiting = request.attacker_id == renamed.id and not request.answered
        is_named = is_waiting and request.attacker != UNKNOWN_ATTACKER
        if is_named and _is_told_the_name(tx, whose(tx, request), renamed):
            tx.put(replace(request, attacker=renamed.name, attempt=_defend_against(renamed.name)))


def _is_told_the_name(tx: Transaction, target: Character, attacker: Character) -> bool:
    return is_known(tx, attacker) or target.owner is None


def _defend_against(name: str) -> str:
    return f"Defend against {name}"
