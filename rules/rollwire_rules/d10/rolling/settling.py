"""After the die: the card, the contest and the consequences."""

from dataclasses import replace

from rollwire_rules.d10.contests.damage import with_damage
from rollwire_rules.d10.contests.reckoning import opposition, reckon
from rollwire_rules.d10.contests.showing import show_contest
from rollwire_rules.d10.contests.telling import deed
from rollwire_rules.d10.rolling.attempt import audience_for
from rollwire_rules.d10.rolling.card import Worked, name_for_players, show_card, work_out
from rollwire_rules.d10.rolling.following import followed, said_since
from rollwire_rules.d10.rolling.reopening import WORKINGS, carry_on, opponent_in
from rollwire_rules.d10.rolling.workings import Opponent, Workings
from rollwire_rules.engine.records import EVERYONE, GM, NOBODY
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import Character
from rollwire_rules.table.visibility import Visibility


def settle(tx: Transaction, character: Character, workings: Workings) -> Worked:
    """Shows the roll, and all that comes of it. A defence goes on to settle the attack that it answers."""
    workings = opposed(tx, workings)
    worked = work_out(tx, workings)
    show_card(tx, character, workings, worked)
    if workings.defends:
        answer_attack(tx, workings.defends, character, followed(tx, character, workings))
    else:
        conclude(tx, character, workings)
    return worked


def opposed(tx: Transaction, workings: Workings) -> Workings:
    contest = workings.contest
    return replace(workings, opposition=opposition(tx, contest)) if contest else workings


def conclude(tx: Transaction, character: Character, workings: Workings) -> None:
    """What follows from the roll itself waits until every defence is in."""
    contest = workings.contest
    if not (contest and contest.is_waiting):
        workings = followed(tx, character, workings)
    if contest:
        workings = replace(workings, contest=with_damage(tx, workings, contest))
        show_contest(tx, character, workings)
        before = tx.bookmark()
        _tell_private_defenders(tx, character, workings)
        if said := said_since(tx, before):
            workings = replace(workings, said=(*(workings.said or ()), *said))
    tx.show(WORKINGS, workings, NOBODY)


def _tell_private_defenders(tx: Transaction, actor: Character, workings: Workings) -> None:
    """Whoever rolled a defence learns how it did, though not the private roll or whose it was."""
    contest = workings.contest
    if not contest or contest.is_waiting or workings.visibility is not Visibility.GM:
        return
    sees_the_card = GM, audience_for(actor, workings.visibility, workings.actor)
    for opponent in contest.opponents:
        defender, defence = tx.find(Character, opponent.character), opponent.defence
        # One that rolled by itself has no entry of its own, and its player knows nothing of it.
        if not (defender and defence) or defence.seq == workings.seq:
            continue
        told = audience_for(defender, Visibility.GM, defence.actor)
        if told not in sees_the_card and defence.visibility is not Visibility.BLIND:
            news = "is beaten" if reckon(tx, workings, contest, opponent).won else "holds out"
            tx.say(f"{defender.name}'s {defence.primary} {news}.", told)


def answer_attack(tx: Transaction, seq: int, defender: Character, answer: Workings | str) -> None:
    """The answer is a defence, or the reason why there is none."""
    tx = tx.with_approval  # the attack may be none of the defender's to see
    attacker, attack = carry_on(tx, seq)
    opponent = replace(opponent_in(attack, defender.id), is_asked=False)
    if not opponent.is_secret:
        opponent = replace(opponent, name=defender.name)
    if isinstance(answer, str):
        opponent = replace(opponent, undefended=answer)
    else:
        opponent = replace(opponent, defence=answer)
    attack = opposed(tx, attack.against(opponent))
    _tell_who_won(tx, attacker, attack, opponent)
    conclude(tx, attacker, attack)


def let_off(tx: Transaction, seq: int) -> None:
    """Settles an attack with no defence from those who have yet to answer it."""
    attacker, attack = carry_on(tx, seq)
    for opponent in attack.opponents:
        if opponent.is_asked:
            attack = attack.against(replace(opponent, is_asked=False))
            _tell_who_won(tx, attacker, attack, opponent)
    conclude(tx, attacker, opposed(tx, attack))


def _tell_who_won(
    tx: Transaction, attacker: Character, attack: Workings, opponent: Opponent
) -> None:
    assert attack.contest
    won = reckon(tx, attack, attack.contest, opponent).won
    is_open = attack.visibility is Visibility.PUBLIC and opponent.is_known
    name = name_for_players(tx, attacker, attack) if is_open else attacker.name
    told = deed(name, {won: [opponent.name]}, is_a_blow=not attack.contest.is_harmless)
    tx.say(f"{told}.", EVERYONE if is_open else GM)
