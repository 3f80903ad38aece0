"""After the die: the card, the consequences, and the GM's power to amend both."""

from dataclasses import replace

from rollwire_rules.d10.rolling.attempt import audience_for
from rollwire_rules.d10.rolling.card import Worked, show_card, work_out
from rollwire_rules.d10.rolling.lines import Applicability, Difficulty, GradeBonus, NamedBand
from rollwire_rules.d10.rolling.workings import Consequence, Discloses, Rolled, Workings
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.entries import Change
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, GM, NOBODY
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import plain
from rollwire_rules.table.characters import Character
from rollwire_rules.table.clock import fall_due_by, now
from rollwire_rules.table.queue import QueueItem, choice
from rollwire_rules.table.undo import Seq, revert, standing_entry, status_of
from rollwire_rules.table.visibility import Visibility

AMENDS = FactKey("amends", int)
WORKINGS = FactKey("workings", Workings)


def settle(tx: Transaction, character: Character, workings: Workings) -> Worked:
    """Shows the card, and applies each consequence or puts it in the GM's queue."""
    worked = work_out(tx, workings)
    show_card(tx, character, workings, worked)
    if workings.consequences:
        before = tx.bookmark()
        _follow_through(tx, character, workings, worked)
        if applied := tx.changes_since(before):
            workings = replace(workings, applied=applied)
    tx.show(WORKINGS, workings, NOBODY)
    return worked


def _follow_through(
    tx: Transaction, character: Character, workings: Workings, worked: Worked
) -> None:
    rolled = _rolled(character, workings, worked)
    waiting = []
    for consequence in workings.consequences:
        summary = consequence.summary(tx, rolled)
        if summary and _would_disclose(consequence, character, workings, worked):
            waiting.append(summary)
        elif summary:
            consequence.apply(tx, rolled)
    if waiting:
        tx.put(
            QueueItem(
                id=waiting_id(workings),
                character=character.id,
                title=f"What follows from {character.name}'s {workings.primary} roll",
                detail=" ".join([*waiting, "Applying this may give away how the roll went."]),
                choices=(choice("Apply", ApplyConsequences(seq=workings.seq)),),
                on_decline=plain(DismissConsequences(seq=workings.seq)),
            )
        )


def _would_disclose(
    consequence: Consequence, character: Character, workings: Workings, worked: Worked
) -> bool:
    if consequence.discloses is Discloses.NOTHING or character.readers == GM:
        return False
    if workings.visibility is not Visibility.PUBLIC:
        return True
    return worked.has_hidden_lines and consequence.discloses is Discloses.THE_RESULT


def _rolled(character: Character, workings: Workings, worked: Worked) -> Rolled:
    audience = audience_for(character, workings.visibility, workings.actor)
    return Rolled(seq=workings.seq, character=character, verdict=worked.verdict, audience=audience)


def waiting_id(workings: Workings) -> str:
    return f"{QueueItem.tag}-{workings.seq:07x}"


def current_workings(tx: Transaction, seq: int) -> Workings:
    """A past roll as it now stands, from its own number or that of any amendment to it."""
    stored = standing_entry(tx, seq).fact(WORKINGS)
    if stored is None:
        raise Refusal(f"Entry {seq} is not a roll.", field="seq")
    first = standing_entry(tx, stored.seq)
    reworked_in = status_of(tx, first).reworked_in
    latest = standing_entry(tx, reworked_in) if reworked_in else first
    return latest.required_fact(WORKINGS)


def reopen(tx: Transaction, seq: int) -> tuple[Character, Workings]:
    """The caller must store new workings, as `settle` does."""
    workings = current_workings(tx, seq)
    status = status_of(tx, standing_entry(tx, workings.seq))
    tx.put(replace(status, reworked_in=tx.seq))
    return tx.get(Character, workings.character, "seq"), workings


class ApplyConsequences(Command, tag="roll.apply"):
    """Applies what was held back because it could give away a secret roll or a hidden number."""

    seq: Seq

    def run(self, tx: Transaction) -> None:
        character, workings = reopen(tx, self.seq)
        if workings.held_back_applied:
            raise Refusal("What follows from that roll has been applied already.", field="seq")
        worked = work_out(tx, workings)
        rolled = _rolled(character, workings, worked)
        if waiting := tx.find(QueueItem, waiting_id(workings)):
            tx.remove(waiting)
        before = tx.bookmark()
        for consequence in workings.consequences:
            held_back = _would_disclose(consequence, character, workings, worked)
            if held_back and consequence.summary(tx, rolled):
                consequence.apply(tx, rolled)
        applied = _joined(workings.applied, tx.changes_since(before))
        tx.show(WORKINGS, replace(workings, applied=applied, held_back_applied=True), NOBODY)
        tx.say(f"What follows from entry {workings.seq} is applied.", GM)


class DismissConsequences(Command, tag="roll.dismiss"):
    """Lets nothing more follow from a roll. Research or a rite's step that waited is to roll again."""

    seq: Seq

    def run(self, tx: Transaction) -> None:
        workings = current_workings(tx, self.seq)
        if waiting := tx.find(QueueItem, waiting_id(workings)):
            tx.remove(waiting)
        for consequence in workings.consequences:
            consequence.forgo(tx, workings.seq)


def _joined(first: tuple[Change, ...], then: tuple[Change, ...]) -> tuple[Change, ...]:
    joined = {change.id: change for change in first}
    for change in then:
        joined[change.id] = replace(change, before=joined.get(change.id, change).before)
    return tuple(joined.values())


class Amend(Command, tag="roll.amend"):
    """Changes the GM's part of a roll. It keeps its dice, and is settled afresh.

    The entry has the new `roll`, and `amends`, the number of the first.
    """

    seq: Seq
    band: NamedBand = None
    difficulty: Difficulty = None
    applicability: Applicability | None = None
    grade_bonus: GradeBonus | None = None

    def run(self, tx: Transaction) -> None:
        changes = {name: value for name, value in vars(self).items() if value is not None}
        del changes["seq"]
        if not changes:
            raise Refusal("Give a difficulty, an applicability or a grade bonus to amend it with.")
        character, workings = reopen(tx, self.seq)
        if workings.ruled:
            raise Refusal("No d10 was rolled there, so there is no sum to amend.", field="seq")
        if self.band or self.difficulty is not None:
            changes = {"difficulty": None, "band_is_players_word": None, "at_least": None} | changes
        revert(tx, _still_standing(tx, workings.applied), workings.seq)
        judgement = replace(workings.judgement, **changes)
        judgement.check()
        settle(
            tx,
            character,
            replace(workings, judgement=judgement, applied=(), held_back_applied=None),
        )
        is_public = workings.visibility is Visibility.PUBLIC
        told = (
            EVERYONE if is_public else audience_for(character, workings.visibility, workings.actor)
        )
        tx.show(AMENDS, workings.seq, told)
        fall_due_by(tx, now(tx))


def _still_standing(tx: Transaction, applied: tuple[Change, ...]) -> tuple[Change, ...]:
    """A queue item that the GM has dealt with since needs no taking back."""
    return tuple(
        change
        for change in applied
        if change.id in tx.unfiltered.records or not change.id.startswith(f"{QueueItem.tag}-")
    )
