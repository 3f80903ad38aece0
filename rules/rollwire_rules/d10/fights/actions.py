"""Actions in a round: counting them, spending them, and the embellishments that spare ones buy."""

from dataclasses import replace
from functools import partial

from rollwire_rules.d10.derived import speed_factor
from rollwire_rules.d10.fights.order import (
    Declaration,
    FightRules,
    UsedAction,
    as_fighter,
    fighter_of,
)
from rollwire_rules.d10.requests import RollRequest
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.characters import Character, CharacterId, controlled
from rollwire_rules.table.clock import TimeRules
from rollwire_rules.table.visibility import Visibility
from rollwire_rules.words import counted

EMBELLISHMENTS = ("aim", "called_shot", "unusual_helper")


def actions_a_round(tx: Transaction, character: Character) -> int:
    return max(speed_factor(tx, character), tx.one(FightRules).least_actions)


def actions_left(tx: Transaction, character: Character) -> int:
    declared = sum(each.actions for each in tx.all(Declaration, character.id) if not each.resolved)
    used = len(tx.all(UsedAction, character.id))
    return max(0, actions_a_round(tx, character) - used - declared)


def spend_actions(tx: Transaction, character: Character, count: int) -> None:
    """As many of them as are left. Outside a fight it does nothing."""
    if as_fighter(tx, character):
        for _ in range(min(count, actions_left(tx, character))):
            tx.put(UsedAction(character=character.id))


def spend_turn(tx: Transaction, character: Character) -> None:
    """Uses every action that is left, and ends the turn. Outside a fight it does nothing."""
    if fighter := as_fighter(tx, character):
        spend_actions(tx, character, actions_left(tx, character))
        tx.put(replace(fighter, has_gone=True))


class UseAction(Command, tag="fight.act"):
    """Uses one of a character's actions this round, or with `back`, returns one."""

    who = Who.SEATED

    character: CharacterId
    back: bool = False

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        fighter_of(tx, character)
        used = tx.all(UsedAction, character.id)
        if self.back and used:
            tx.remove(used[-1])
            tx.say(f"{character.name} takes an action back.", character.readers)
        elif self.back:
            raise Refusal(f"{character.name} has used no action this round.", Code.CONFLICT)
        elif actions_left(tx, character):
            spend_actions(tx, character, 1)
            tx.say(f"{character.name} uses an action.", character.readers)
        else:
            raise Refusal(f"{character.name} has no action left this round.", Code.CONFLICT)


def embellish(tx: Transaction, attempt: Attempt) -> None:
    command = attempt.command
    if command.aim:
        attempt.add("Careful aim", tx.one(FightRules).aim_bonus)
    if command.called_shot:
        attempt.remarks.append(f"Called shot: {command.called_shot}")
    if command.unusual_helper and not attempt.helpers:
        raise Refusal("Pick the unusual helper first.", field="unusual_helper")
    if command.unusual_helper:
        attempt.remarks.append("Takes an action to bring in an unusual helper.")


def _embellishments(attempt: Attempt) -> list[str]:
    return [name for name in EMBELLISHMENTS if getattr(attempt.command, name)]


def actions_for(tx: Transaction, attempt: Attempt) -> int:
    request = tx.find(RollRequest, attempt.command.request)
    was_asked_for = request is not None and not request.against
    is_unchosen = attempt.role.is_a_reaction or was_asked_for or attempt.is_involuntary
    is_free = is_unchosen or not tx.one(FightRules).rolls_use_actions
    # It has spent whole turns while it was begun.
    is_slow = attempt.seconds >= tx.one(TimeRules).round
    return (0 if is_free or is_slow else attempt.actions) + len(_embellishments(attempt))


def count_actions(tx: Transaction, attempt: Attempt) -> None:
    character = attempt.character
    if not as_fighter(tx, character):
        return
    needed, left = actions_for(tx, attempt), actions_left(tx, character)
    if needed > left and (bought := _embellishments(attempt)):
        message = f"That takes {counted(needed, 'action')}, and {character.name} has {left} left."
        raise Refusal(message, field=bought[-1])
    # Everyone sees the count, which would tell them of a private roll.
    if attempt.command.visibility is not Visibility.PUBLIC:
        return
    attempt.costs.append(partial(spend_actions, tx, character, needed))
    # A roll's own one action goes without saying, but not one that is added to a free roll.
    if needed > 1 or _embellishments(attempt):
        attempt.prices.append(counted(needed, "action"))
    if needed > left and attempt.audience == EVERYONE:
        short = f"It takes {needed} actions, with only {left} left this round."
        attempt.remarks.append(short if left else "No action left this round.")
