"""A slow roll's odds are those of the moment when it is ready, not of the moment it is begun."""

from collections.abc import Callable
from dataclasses import replace

from rollwire_rules.d10.fights.slow_actions import roll_only_begins, would_only_begin
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.d10.rolling.late import with_what_is_left
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.transaction import NoDiceInAPreview, Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.characters import Character
from rollwire_rules.table.clock import pass_time
from rollwire_rules.table.pending import PendingAction
from rollwire_rules.words import span

Prepare = Callable[[Transaction, RollChoices, Character], Attempt]


def count_as_when_ready(tx: Transaction, attempt: Attempt, prepare: Prepare) -> None:
    """Takes out of a forecast what will have worn off by then."""
    if tx.authority.waited or not would_only_begin(tx, attempt):
        return
    if (later := _when_ready(tx, attempt, prepare)) is None:
        return
    was = _open_sum(attempt)
    # What only sets in meanwhile may be the GM's secret.
    labels = {line.label for line in attempt.lines}
    attempt.lines = [line for line in later.lines if line.label in labels]
    attempt.helpers = later.helpers
    if _open_sum(attempt) != was:
        attempt.remarks.append(f"Leaves out what will have worn off in {span(attempt.seconds)}.")


def _open_sum(attempt: Attempt) -> list[int]:
    levels = [helper.level for helper in attempt.helpers]
    return levels + [line.value for line in attempt.lines if not line.hidden]


def _when_ready(tx: Transaction, attempt: Attempt, prepare: Prepare) -> Attempt | None:
    """Begins it and lets its time pass, then takes all that back. None if it could not go ahead."""
    command, character, before = attempt.command, attempt.character, tx.bookmark()
    assert isinstance(command, Command)
    others = {each.id for each in tx.all(PendingAction, character.id)}
    try:
        roll_only_begins(tx, command, attempt)
        pass_time(tx, attempt.seconds, ())
        for begun in tx.all(PendingAction, character.id):
            if begun.id not in others:
                tx.remove(begun)
        then = tx.under(replace(tx.authority, waited=True))
        return with_what_is_left(then, command, lambda roll: prepare(then, roll, character))[1]
    except (Refusal, NoDiceInAPreview):
        return None
    finally:
        tx.roll_back(before)
