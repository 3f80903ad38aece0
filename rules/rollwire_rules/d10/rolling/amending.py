"""The GM's power to amend a roll, or a defence against it, after the die."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from rollwire_rules.d10.rolling.attempt import audience_for
from rollwire_rules.d10.rolling.card import show_card, work_out
from rollwire_rules.d10.rolling.following import (
    followed,
    ruled_on,
    said_since,
    take_back_what_followed,
)
from rollwire_rules.d10.rolling.lines import Applicability, Difficulty, GradeBonus, NamedBand
from rollwire_rules.d10.rolling.reopening import (
    AMENDS,
    RollPart,
    opponent_in,
    reopen_part,
)
from rollwire_rules.d10.rolling.settling import conclude, opposed
from rollwire_rules.d10.rolling.workings import Workings
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import CharacterId
from rollwire_rules.table.clock import fall_due_by, now
from rollwire_rules.table.undo import Seq, standing_entry, status_of, taken_back
from rollwire_rules.table.visibility import Visibility

JUDGED = ("band", "difficulty", "applicability", "grade_bonus")


class Amend(Command, tag="roll.amend"):
    """Changes the GM's part of a roll. It keeps its dice, and is settled afresh.

    The entry has the new `roll`, and `amends`, the number of the first. A contest is reworked
    with it, damage included. With `target` it amends that target's defence, or ticks `resistant`.
    """

    seq: Seq
    band: NamedBand = None
    difficulty: Difficulty = None
    applicability: Applicability | None = None
    grade_bonus: GradeBonus | None = None
    target: Annotated[CharacterId | None, Field(widget="none")] = None
    resistant: Annotated[bool | None, Field(widget="none")] = None

    def run(self, tx: Transaction) -> None:
        changes = {name: value for name in JUDGED if (value := getattr(self, name)) is not None}
        if not changes and self.resistant is None:
            raise Refusal("Give a difficulty, an applicability or a grade bonus to amend it with.")
        reopened = reopen_part(tx, self.seq, self.target if changes else None)
        part = self._judged(reopened.part, changes) if changes else reopened.part
        rework(tx, reopened, part, self._ticked)

    def _judged(self, workings: Workings, changes: dict[str, Any]) -> Workings:
        if workings.ruled:
            raise Refusal("No d10 was rolled there, so there is no sum to amend.", field="seq")
        if self.band or self.difficulty is not None:
            changes = {"difficulty": None, "band_is_players_word": None, "at_least": None} | changes
        judgement = replace(workings.judgement, **changes)
        judgement.check()
        return replace(workings, judgement=judgement)

    def _ticked(self, workings: Workings) -> Workings:
        if self.resistant is None:
            return workings
        if not (workings.contest and workings.contest.piercing):
            raise Refusal("Nothing in that roll is Resistant.", field="resistant")
        for opponent in [opponent_in(workings, self.target)] if self.target else workings.opponents:
            workings = workings.against(replace(opponent, resistant=self.resistant))
        return workings


def rework(
    tx: Transaction,
    reopened: RollPart,
    part: Workings,
    adjust: Callable[[Workings], Workings] = lambda whole: whole,
) -> None:
    """Settles a roll afresh with `part` in place of its earlier self. `adjust` changes the whole."""
    roller, whole, character, earlier = reopened
    before, unsaid = tx.bookmark(), whole.said or ()
    part, rulings = replace(part, ruled_on=ruled_on(tx, part)), ruled_on(tx, whole)
    take_back_what_followed(tx, whole)
    if earlier is not whole:
        unsaid += part.said or ()
        take_back_what_followed(tx, part)
        part = followed(tx, character, _afresh(part))
    if part.seq < whole.seq:
        # An opposed roll's defence came first, so it has a card of its own.
        tx.put(replace(status_of(tx, standing_entry(tx, part.seq)), retold_in=tx.seq))
    whole = replace(reopened.having(part), ruled_on=rulings)
    whole = opposed(tx, adjust(_afresh(whole)))
    # A defence with no entry of its own is shown only as part of the attack.
    character, shown = (roller, whole) if part.seq == whole.seq else (character, part)
    show_card(tx, character, shown, work_out(tx, shown))
    conclude(tx, roller, whole)
    said_again = said_since(tx, before)
    for notice in unsaid:
        if notice not in said_again:
            tx.say(taken_back(notice.text), notice.to)
    is_public = shown.visibility is Visibility.PUBLIC
    told = EVERYONE if is_public else audience_for(character, shown.visibility, shown.actor)
    tx.show(AMENDS, shown.seq, told)
    fall_due_by(tx, now(tx))


def _afresh(workings: Workings) -> Workings:
    return replace(workings, applied=(), said=None, promised=None, held_back_applied=None)
