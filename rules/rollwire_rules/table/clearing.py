"""Clearing out what unwanted seats have left, as after a leaked invite."""

from typing import Annotated

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import EVERYONE, GM, Seat
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character
from rollwire_rules.table.queue import proposals
from rollwire_rules.table.seats import MOST_SEATS, SeatId, revoke
from rollwire_rules.words import counted, listed


class ClearSeats(Command, tag="seat.clear"):
    """Revokes these seats, if they are not revoked yet, and removes their unapproved characters and
    their proposals, waiting or declined. Their characters in play stay.
    """

    undoable = False

    seats: Annotated[tuple[SeatId, ...], Field(min=1, max=MOST_SEATS)]

    def run(self, tx: Transaction) -> None:
        seats = {each: tx.get(Seat, each, "seats") for each in self.seats}
        if tx.actor.id in seats:
            raise Refusal("You cannot clear out your own seat.", field="seats")
        leaving = [seat for seat in seats.values() if not seat.revoked]
        for seat in leaving:
            revoke(tx, seat)
        unapproved = [c for c in tx.all(Character) if c.owner in seats and not c.approved]
        tx.remove_whole(*unapproved)
        asked = [item for item in proposals(tx) if item.asker in seats]
        tx.remove_whole(*asked)
        if not (leaving or unapproved or asked):
            raise Refusal("Those seats have left nothing to clear out.", field="seats")
        if leaving:
            who = (
                f"{leaving[0].name} leaves" if len(leaving) == 1 else f"{len(leaving)} seats leave"
            )
            tx.say(f"{who} the table.", EVERYONE)
        gone = {"unapproved character": len(unapproved), "proposal": len(asked)}
        if counts := [counted(count, noun) for noun, count in gone.items() if count]:
            tx.say(f"Cleared out: {listed(counts)}.", GM)
