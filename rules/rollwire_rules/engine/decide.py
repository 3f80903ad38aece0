"""From what a client sent to an entry, a preview or a refusal. The table is left as it was."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.authority import Authority
from rollwire_rules.engine.commands import Command, Question, authorise, carry_out, concluding
from rollwire_rules.engine.dice import DRAWS, Dice, Draws
from rollwire_rules.engine.entries import Change, Entry, Log
from rollwire_rules.engine.prices import check_price, price_paid
from rollwire_rules.engine.records import EVERYONE, Audience, Record, Seat
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import NoDiceInAPreview, Transaction
from rollwire_rules.engine.visibility import view_facts
from rollwire_rules.engine.watched_log import WatchedLog
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Json, JsonObject, Shape, load, plain
from rollwire_rules.shapes.load import load_value
from rollwire_rules.shapes.schema import field_for
from rollwire_rules.shapes.spec import spec_of
from rollwire_rules.shapes.store import encode

COMMAND_ID = field_for(spec_of(Annotated[str, Field(max=200)]))
PRICE = field_for(spec_of(int))
FLAG = field_for(spec_of(bool))
# Of an entry's facts and the records that it leaves, which is what a line of an export holds.
LARGEST_ENTRY = 16 * 1024 * 1024


class Envelope(Shape):
    id: str
    command: Command
    # True for a preview and for a question, neither of which is stored.
    only_looks: bool = False
    # Whose view the sender is shown, if not their own.
    sight: Seat | None = None
    # The price that the sender was shown.
    max_price: int | None = None


class Stamp(Shape):
    """The parts of an entry that the rules cannot make for themselves."""

    at: str
    mark: str


def read_envelope(sent: Json) -> Envelope:
    if not isinstance(sent, dict):
        raise Refusal("A command is an object with an id and a type.", Code.INVALID)
    body = dict(sent)
    command_id, preview = body.pop("id", ""), body.pop("preview", None)
    if preview is not None:
        load_value(FLAG, preview, "preview")
    if (max_price := body.pop("max_price", None)) is not None:
        max_price = load_value(PRICE, max_price, "max_price")
    tag = body.get(Command.family)
    if isinstance(tag, str) and tag not in Command.members:
        message = f"There is no command of the type {tag[:60]!r}."
        raise Refusal(message, Code.UNKNOWN_COMMAND, field=Command.family)
    command = load(Command, body)
    only_looks = bool(preview) or isinstance(command, Question)
    if not (load_value(COMMAND_ID, command_id, "id") or only_looks):
        raise Refusal("A command needs an id of your own making.", Code.INVALID, field="id")
    return Envelope(id=command_id, command=command, only_looks=only_looks, max_price=max_price)


def decide(
    table: Table, seat: Seat, envelope: Envelope, *, dice: Dice, stamp: Stamp, log: Log
) -> Entry:
    """Nothing is hidden from a command that really runs, so its refusal could quote a secret.

    Whoever may not see everything is told what happens when it is run again without them.
    """
    try:
        entry = _decide(table, seat, envelope, dice=dice, stamp=stamp, log=log)
    except Refusal as refusal:
        if (envelope.sight or seat).is_gm or refusal.code is Code.UNAVAILABLE:
            raise
        try:
            with (
                _as_seen(table, seat, log, envelope.sight, in_earnest=True) as tx,
                suppress(NoDiceInAPreview),
            ):
                authorise(tx, seat, envelope.command)
                carry_out(tx, envelope.command)
                if envelope.max_price is not None:
                    check_price(tx, envelope.max_price)
        except Refusal as seen:
            # A GM who hides secrets still commands secret characters, so these are not missing.
            is_only_unseen = seen.code is Code.NOT_FOUND and seen.message != refusal.message
            if not (seat.is_gm and is_only_unseen):
                raise
        raise _unexplained(refusal, seat) from None
    if entry.changes:
        _check_size(entry)
    return entry


def _decide(
    table: Table, seat: Seat, envelope: Envelope, *, dice: Dice, stamp: Stamp, log: Log
) -> Entry:
    command = envelope.command
    tx = Transaction(table, seat, log, dice, stamp.mark)
    try:
        authorise(tx, seat, command)
        carry_out(tx, command)
        if envelope.max_price is not None:
            check_price(tx, envelope.max_price)
        for conclude in tx.handlers(concluding) if tx.writes else ():
            conclude(tx)
        if tx.public_draws:
            sides, faces = zip(*tx.public_draws, strict=True)
            tx.show(DRAWS, Draws(roll=table.public_rolls + 1, sides=sides, faces=faces), EVERYONE)
        facts, changes = tuple(tx.facts), tx.changes_since()
        after = _seen(table, changes) if changes else ()
    finally:
        tx.roll_back()
    before = _seen(table, changes) if changes else ()
    return Entry(
        seq=tx.seq,
        type=command.tag,
        at=stamp.at,
        mark=stamp.mark,
        seat=seat.id,
        by=seat.name,
        command_id=envelope.id,
        public_rolls=table.public_rolls + bool(tx.public_draws),
        facts=facts,
        changes=tuple(map(_addressed, changes, before, after)),
        tallies=tuple(tx.tallies),
        changes_sight=any(map(_changes_sight, before, after)),
        final=not command.undoable,
    )


def look(
    table: Table, seat: Seat, command: Command, *, log: Log, sight: Seat | None = None
) -> JsonObject:
    """Answers a question, or previews a command up to its first die.

    With `sight`, the seat keeps its rights but is told only what that other seat may see.
    """
    with _as_seen(table, seat, log, sight) as tx:
        authorise(tx, seat, command)
        if isinstance(command, Question):
            answer: JsonObject = plain(command.answer(tx))
            return answer
        with suppress(NoDiceInAPreview):
            command.run(tx)
        seen, price = view_facts(tx.facts, tx.seat), price_paid(tx) if tx.writes else 0
        return seen | {"price": price} if price else seen


@contextmanager
def _as_seen(
    table: Table, seat: Seat, log: Log, sight: Seat | None, *, in_earnest: bool = False
) -> Iterator[Transaction]:
    """A transaction with no dice and no secrets, of which nothing is kept."""
    watched = WatchedLog(log, sight or seat)
    tx = Transaction(table, sight or seat, watched, in_earnest=in_earnest).under(Authority.of(seat))
    try:
        yield tx
    except Refusal as refusal:
        if watched.gave_a_secret and refusal.code is not Code.UNAVAILABLE:
            raise _unexplained(refusal, seat) from None
        raise
    finally:
        tx.roll_back()


def _unexplained(refusal: Refusal, seat: Seat) -> Refusal:
    advice = "Turn off Hide secrets to see why." if seat.is_gm else "Ask the GM."
    return Refusal(
        f"That cannot be done, and the reason may give a secret away. {advice}", refusal.code
    )


def _check_size(entry: Entry) -> None:
    left = [change.after for change in entry.changes]
    if len(encode((entry.facts, left))) > LARGEST_ENTRY:
        message = f"That would store more than {LARGEST_ENTRY >> 20} MiB at once."
        raise Refusal(f"{message} Do it in smaller steps.", Code.TOO_LARGE)


Seen = tuple[Record, Audience] | None


def _seen(table: Table, changes: tuple[Change, ...]) -> tuple[Seen, ...]:
    records = (table.records.get(change.id) for change in changes)
    return tuple((record, record.audience(table)) if record else None for record in records)


def _changes_sight(before: Seen, after: Seen) -> bool:
    return bool(before and after and before[0].sight() != after[0].sight())


def _addressed(change: Change, before: Seen, after: Seen) -> Change:
    return replace(
        change, before_to=before[1] if before else None, after_to=after[1] if after else None
    )
