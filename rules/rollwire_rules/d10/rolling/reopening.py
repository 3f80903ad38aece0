"""Finding a past roll as it now stands, to rework it or one of the defences that it met."""

from dataclasses import replace
from typing import NamedTuple

from rollwire_rules.d10.rolling.card import ROLL
from rollwire_rules.d10.rolling.workings import Opponent, Workings
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.characters import Character
from rollwire_rules.table.stories import story_up_to
from rollwire_rules.table.undo import (
    CONTINUES,
    EntryStatus,
    last_state,
    standing_entry,
    status_id,
    status_of,
)

AMENDS = FactKey("amends", int)
WORKINGS = FactKey("workings", Workings)

ROLLER_HAS_GONE = "Whoever rolled that is no longer at the table, so the roll stands as it is."


class JoinedRoll(Record, tag="joined_roll"):
    """An opposed roll's defence is rolled first. From the actor's roll on, it is part of that one."""

    is_bookkeeping = True

    whole: int

    @classmethod
    def id_for(cls, defence: int) -> str:
        return f"{cls.tag}-{defence}"


def current_workings(tx: Transaction, seq: int) -> Workings:
    """A past roll as it now stands, from its own number or that of any amendment to it."""
    stored = standing_entry(tx, seq).fact(WORKINGS)
    if stored is None:
        raise Refusal(f"Entry {seq} is not a roll.", field="seq")
    first = standing_entry(tx, stored.seq)
    reworked_in = status_of(tx, first).reworked_in
    latest = standing_entry(tx, reworked_in) if reworked_in else first
    return latest.required_fact(WORKINGS)


def standing_card(tx: Transaction, seq: int) -> int:
    """The entry on whose card the GM rules on a roll: its last amendment, or else its own."""
    status = tx.find(EntryStatus, status_id(seq))
    if status and status.reworked_in == tx.seq:
        shown = {fact.key for fact in tx.facts}
        if ROLL.name in shown and CONTINUES.name not in shown:
            return tx.seq  # this very entry is amending it
        earlier = tx.replaced_since().get(status.id)
        status = earlier if isinstance(earlier, EntryStatus) else None
    latest = tx.log.entry(status.reworked_in) if status and status.reworked_in else None
    versions = story_up_to(latest, tx.log.entry).versions if latest else ()
    return max((each.entry.seq for each in versions if each.entry.fact(AMENDS)), default=seq)


def reopen(tx: Transaction, seq: int) -> tuple[Character, Workings]:
    """The caller must store new workings, as `settle` does.

    The roller may have been removed since: a blow that has landed is still to be applied.
    """
    workings = current_workings(tx, seq)
    roller = last_state(tx, workings.character, since=workings.seq)
    if not isinstance(roller, Character):
        raise Refusal(ROLLER_HAS_GONE, Code.NOT_FOUND, field="seq")
    status = status_of(tx, standing_entry(tx, workings.seq))
    tx.put(replace(status, reworked_in=tx.seq))
    return roller, workings


def carry_on(tx: Transaction, seq: int) -> tuple[Character, Workings]:
    """As `reopen`, for an entry that takes a roll a step further without amending it."""
    character, workings = reopen(tx, seq)
    tx.show(CONTINUES, workings.seq, status_of(tx, standing_entry(tx, workings.seq)).to)
    return character, workings


def _first_entry(tx: Transaction, seq: int) -> int:
    entry = standing_entry(tx, seq)
    # The reading of a dice pool amends nothing, and only its workings name the pool's entry.
    own = entry.fact(WORKINGS)
    return entry.fact(AMENDS) or (own.seq if own and own.resists else seq)


def whole_roll(tx: Transaction, seq: int) -> int:
    joined = tx.find(JoinedRoll, JoinedRoll.id_for(_first_entry(tx, seq)))
    return joined.whole if joined else seq


def opponent_in(workings: Workings, target: str) -> Opponent:
    for opponent in workings.opponents:
        if opponent.character == target:
            return opponent
    raise Refusal("That is not one of this roll's targets.", Code.NOT_FOUND, field="target")


def defence_rolled_in(tx: Transaction, whole: Workings, seq: int) -> Workings | None:
    """The defence, if the entry is that of a defender's own roll or of an amendment to it."""
    first = _first_entry(tx, seq)
    defences = (each.defence for each in whole.opponents if each.defence)
    return next((each for each in defences if each.seq == first != whole.seq), None)


class RollPart(NamedTuple):
    """A past roll, and the part of it that is meant: itself, or one defence."""

    roller: Character
    whole: Workings
    character: Character
    part: Workings

    def having(self, part: Workings) -> Workings:
        if self.part is self.whole:
            return part
        return self.whole.against(replace(opponent_in(self.whole, part.character), defence=part))


def find_part(tx: Transaction, seq: int, defender: str | None) -> RollPart:
    whole = current_workings(tx, whole_roll(tx, seq))
    part = defence_rolled_in(tx, whole, seq) or whole
    if defender:
        opponent = opponent_in(whole, defender)
        if opponent.defence is None:
            raise Refusal(f"{opponent.name} has rolled no defence there.", field="target")
        part = opponent.defence
    # Reworking a roll writes to its roller's sheet, so that has to be there still.
    roller, character = (
        tx.get(Character, each.character, "seq", missing=ROLLER_HAS_GONE) for each in (whole, part)
    )
    return RollPart(roller, whole, character, part)


def reopen_part(tx: Transaction, seq: int, defender: str | None) -> RollPart:
    """The caller must store the whole roll's new workings."""
    found = find_part(tx, seq, defender)
    reopen(tx, found.whole.seq)
    return found
