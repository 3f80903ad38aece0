"""A use resolved by a dice pool. Rollwire throws the dice, and the GM reads them from their own book."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.checks import Outcome
from rollwire_rules.d10.rolling.amending import rework
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.following import DismissConsequences, take_back_what_followed
from rollwire_rules.d10.rolling.reopening import WORKINGS, reopen_part
from rollwire_rules.d10.rolling.roll import commit, ruled
from rollwire_rules.d10.rolling.settling import settle
from rollwire_rules.d10.rolling.workings import Workings
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import EVERYONE, GM, NOBODY
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.aim import Aim
from rollwire_rules.in_media_res.parts import OptionChoices
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, plain
from rollwire_rules.table.dice_formulas import MOST_DICE, read_formula
from rollwire_rules.table.plain_dice import PLAIN, PlainRoll, Thrower, show_plain, throw_formula
from rollwire_rules.table.queue import (
    MOST_WAITING_FOR_A_SEAT,
    QueueItem,
    choice,
    put_in_queue,
    take_from_the_queue,
)
from rollwire_rules.table.references import with_new_names
from rollwire_rules.table.undo import Seq
from rollwire_rules.table.visibility import Visibility
from rollwire_rules.words import signed

POOL = "-pool"


def check_the_pool(tx: Transaction, attempt: Attempt) -> None:
    command, pool = attempt.command, OptionChoices.of(attempt.command).pool
    if not pool:
        return
    read_formula(pool, "pool")
    if attempt.defends:
        raise Refusal("A d10 roll is met with a d10, not a dice pool.", field="pool")
    if command.by_word or command.ruling or attempt.guaranteed:
        raise Refusal("A dice pool goes with neither a ruling nor a guarantee.", field="pool")
    unread = (each for each in tx.all(QueueItem, attempt.character.id) if each.id.endswith(POOL))
    if len(list(unread)) >= MOST_WAITING_FOR_A_SEAT:
        raise Refusal("The GM has too much of this character's to rule on already.", field="pool")


def throw_the_pool(tx: Transaction, attempt: Attempt) -> bool:
    command, character = attempt.command, attempt.character
    pool = OptionChoices.of(command).pool
    if not pool:
        return False
    # It is stored as a ruled failure until the GM reads it, so that it cannot be amended as a d10.
    workings = commit(tx, attempt, ruled=ruled(Outcome.FAILURE))
    tx.show(WORKINGS, workings, NOBODY)
    public = command.visibility is Visibility.PUBLIC
    thrown = throw_formula(tx, read_formula(pool), public=public)
    use = f"{character.name}'s {attempt.primary.name}"
    targets = tuple(each.character for each in attempt.contest.opponents) if attempt.contest else ()
    aim = Aim(targets=targets, seq=tx.seq, told=EVERYONE)
    on = aim.words(tx, GM)
    if character.readers == EVERYONE:
        thrown = replace(thrown, thrower=Thrower(character=character.id, name=character.name))
        label = known_label = attempt.primary.name
    else:
        # Of a secret character's public pool, the players are not told the ability.
        label, known_label = use, character.name if public else use
    thrown = replace(thrown, label=f"{label}{on}", visibility=command.visibility)
    for_players = replace(thrown, label=f"{known_label}{aim.words(tx, EVERYONE)}")
    if for_players != thrown:
        tx.show(PLAIN, thrown, GM)
    show_plain(tx, for_players)
    reading = ReadPool(seq=tx.seq, outcome=Outcome.SUCCESS)
    outcomes = (Outcome.SUCCESS, Outcome.FAILURE)
    waiting = QueueItem(
        id=_waiting_id(tx.seq),
        character=character.id,
        title=f"{use}{on}, with {thrown.formula}" if on else f"{use}, on {thrown.formula}",
        detail=_what_to_read(tx, attempt, workings, thrown),
        choices=tuple(choice(each.label, replace(reading, outcome=each)) for each in outcomes),
        on_decline=plain(DismissConsequences(seq=tx.seq)),
    )
    put_in_queue(tx, waiting)
    tx.say("The GM will read the dice.", attempt.audience)
    return True


def _what_to_read(tx: Transaction, attempt: Attempt, workings: Workings, thrown: PlainRoll) -> str:
    """The dice, and all that a d10 roll's card would have told the GM."""
    faces = ", ".join(str(die.face) if die.counts else f"({die.face})" for die in thrown.dice or ())
    if thrown.counts_successes:
        faces += f": {thrown.verdict}"
    lines = (*workings.lines, *workings.judgement.lines(tx))
    sums = ", ".join(f"{line.label} {signed(line.value)}" for line in lines)
    told = " ".join(f"{each.rstrip('.')}." for each in (f"Dice: {faces}", sums, *attempt.remarks))
    return f"“{workings.attempt}” {told}" if workings.attempt else told


def _waiting_id(seq: int) -> str:
    return f"{QueueItem.tag}-{seq:07x}{POOL}"


def _renamed(tx: Transaction, workings: Workings, answered: QueueItem | None) -> Workings:
    """Its card is new, so it calls each ability what the queue does."""
    if answered is None:
        return workings
    then = (answered.names or {}).items()
    names = {name: ability.name for key, name in then if (ability := tx.find(Ability, key))}
    return replace(
        workings,
        primary=names.get(workings.primary, workings.primary),
        helpers=workings.helpers and tuple(names.get(each, each) for each in workings.helpers),
        lines=tuple(
            replace(each, label=with_new_names(each.label, names)) for each in workings.lines
        ),
    )


class ReadPool(Command, tag="pool.read"):
    """Gives the outcome of a dice pool and its fumble dice. Reading it again replaces the first reading."""

    seq: Seq
    outcome: Outcome
    fumbles: Annotated[int, Field(min=0, max=MOST_DICE, label="Fumble dice")] = 0

    def run(self, tx: Transaction) -> None:
        reopened = reopen_part(tx, self.seq, None)
        workings = reopened.part
        if not workings.ruled:
            raise Refusal(f"Entry {self.seq} is a d10 roll. Amend it instead.", field="seq")
        renamed = _renamed(tx, workings, take_from_the_queue(tx, _waiting_id(workings.seq)))
        read = replace(renamed, ruled=ruled(self.outcome, self.fumbles), held_back_applied=None)
        if workings is reopened.whole:
            take_back_what_followed(tx, workings)
            settle(tx, reopened.character, read)
        else:
            rework(tx, reopened, read)
