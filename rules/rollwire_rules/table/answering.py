"""Answering what waits in the GM's queue: accepting it, declining it, or taking it back."""

from typing import Annotated

from rollwire_rules.engine.authority import Authority
from rollwire_rules.engine.commands import Command, Who, run_stored
from rollwire_rules.engine.facts import NOTICE
from rollwire_rules.engine.journal import Bookmark
from rollwire_rules.engine.prices import price_change, price_paid
from rollwire_rules.engine.records import Record, Seat
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.engine.visibility import view_facts
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, JsonObject, Sentence, Shape, load
from rollwire_rules.table.differences import show_differences
from rollwire_rules.table.queue import QueueItem, QueueItemId, Returned, reworded
from rollwire_rules.table.trials import Edit, try_out


def amended(stored: JsonObject, changes: JsonObject | None) -> Command:
    return load(Command, stored | (changes or {}) | {Command.family: stored[Command.family]})


def _still_waiting(tx: Transaction, item_id: str) -> QueueItem:
    missing = "That is no longer waiting: it has been answered or withdrawn."
    return tx.get(QueueItem, item_id, "item", missing=missing)


def authority_for(tx: Transaction, item: QueueItem | Returned) -> Authority:
    return Authority(actor=tx.find(Seat, item.asker) or tx.actor, approved=True, waited=item.waited)


def check_its_subject(tx: Transaction, item: QueueItem | Returned) -> None:
    if not all(tx.find(Record, record_id) for record_id in item.about):
        raise Refusal("What this is about is no longer on the sheet.", Code.CONFLICT)


class Digested(Shape):
    digest: str


class Accept(Command, tag="queue.accept"):
    """Runs one of a waiting item's choices. `changes` replaces fields of that choice's command.

    With the `digest` from `queue.read`, or from its own preview, it is a conflict if it would now
    do anything else.
    """

    item: QueueItemId
    choice: Annotated[int, Field(min=0, max=100)] = 0
    changes: JsonObject | None = None
    digest: Annotated[str | None, Field(max=100, widget="none")] = None

    def run(self, tx: Transaction) -> None:
        waiting = _still_waiting(tx, self.item)
        if self.choice >= len(waiting.choices):
            raise Refusal("There is no such choice.", Code.INVALID, field="choice")
        check_its_subject(tx, waiting)
        stored = waiting.choices[self.choice].command
        command, authority = amended(stored, self.changes), authority_for(tx, waiting)
        is_told = waiting.asker and not command.shows_its_acceptance
        if self.digest and self.digest != try_out(tx, command, authority).digest:
            raise Refusal("What this would do has just changed. Read it again.", Code.CONFLICT)
        if tx.previewing and is_told:
            tx.foretell(Digested(digest=try_out(tx, command, authority).digest))
        tx.remove(waiting)
        title = None
        if waiting.asker and is_told and not tx.previewing:
            if _is_as_asked(tx, command, amended(stored, None)):
                title = reworded(tx, waiting, waiting.title)
            tx.say(f"Accepted: {title}." if title else "Accepted, with changes.", waiting.asker)
        before = tx.bookmark()
        run_stored(tx, command, authority)
        if is_told:
            show_differences(tx, before, waiting.asker, are_told=command.tells_its_changes)
        if title and _has_read(tx, waiting.asker, title, since=before):
            del tx.facts[before.facts - 1]  # the "Accepted" line, which would only say it twice
        _tell_of_a_new_price(tx, waiting)


def _tell_of_a_new_price(tx: Transaction, accepted: QueueItem) -> None:
    asked, paid = accepted.price, price_paid(tx)
    if accepted.asker and asked is not None and paid != asked and max(asked, paid) > 0:
        tx.say(f"{price_change(asked, paid)} since it was asked for.", accepted.asker)


def _is_as_asked(tx: Transaction, command: Command, asked: Command) -> bool:
    """The GM's form shows an edit as of now, so what has changed meanwhile is not their doing."""
    if command == asked:
        return True
    if not (isinstance(command, Edit) and isinstance(asked, Edit)):
        return False
    try:
        return command.as_of_now(tx) == asked.as_of_now(tx)
    except Refusal:
        return False  # it could not have been done as it was asked


def _has_read(tx: Transaction, seat_id: str | None, words: str, since: Bookmark) -> bool:
    """Whether a later sentence that this seat sees begins with these words."""
    seat = tx.find(Seat, seat_id)
    seen = view_facts(tx.facts[since.facts :], seat) if seat else {}
    return any(notice.startswith(words) for notice in seen.get(NOTICE.name, ()))


class Decline(Command, tag="queue.decline"):
    """The GM dismisses a waiting item or returns it to its author, or the author takes it back."""

    who = Who.SEATED

    item: QueueItemId
    reason: Sentence = ""

    def run(self, tx: Transaction) -> None:
        waiting = _still_waiting(tx, self.item)
        tx.remove(waiting)
        verb = ("Declined" if waiting.asker else "Dismissed") if tx.actor.is_gm else "Withdrawn"
        title = reworded(tx, waiting, waiting.title)
        tx.say(f"{verb}: {title}. {self.reason}".strip(), tx.audience_of(waiting))
        if waiting.character and waiting.asker and waiting.asker != tx.actor.id:
            returned = Returned(
                character=waiting.character,
                title=waiting.title,
                reason=self.reason,
                command=waiting.command,
                asker=waiting.asker,
                on_decline=waiting.on_decline,
                about=waiting.about,
                waited=waiting.waited,
                names=waiting.names,
            )
            tx.put(returned)
        elif waiting.on_decline:
            load(Command, waiting.on_decline).run(tx)
