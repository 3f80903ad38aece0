"""Slow actions: one that needs more than a round waits here for game time."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Annotated, Any

from rollwire_rules.engine.authority import Authority
from rollwire_rules.engine.commands import Command, Who, run_stored
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import EVERYONE, Audience, Record, Seat
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, JsonObject, Shape, load, plain, restore
from rollwire_rules.table.characters import Character, CharacterRecord, controlled, whose
from rollwire_rules.table.clock import AdvanceClock, Timed, TimeRules, now
from rollwire_rules.table.references import (
    Reference,
    references_in,
    resolved,
    rewritten,
    with_new_names,
)
from rollwire_rules.words import folded, span

BEGUN = FactKey("begun", str)
IS_OVER = "That is no longer under way: it has been done, given up or undone."

MOST_PENDING = 20

PendingId = Annotated[str, Field(max=100, refers="begun")]


class PendingAction(CharacterRecord, Timed, tag="begun"):
    """A command that waits for game time. It is ready once `due` is None."""

    when_gone = "is given up"

    label: Annotated[str, Field(bookkeeping=True)]
    started: Annotated[int, Field(bookkeeping=True)]
    by_itself: Annotated[bool, Field(bookkeeping=True)] = False
    # It takes enough attention to count against other rolls meanwhile.
    hampers: Annotated[bool, Field(bookkeeping=True)] = False
    # It was begun in a fight, where it spends each turn until it is ready.
    takes_turns: Annotated[bool, Field(bookkeeping=True)] = False
    # The GM set it off, and its character has no say in it.
    involuntary: Annotated[bool, Field(bookkeeping=True)] = False
    private_to: Annotated[str | None, Field(bookkeeping=True)] = None
    # The id of the GM's request that it will answer.
    answers: Annotated[str | None, Field(bookkeeping=True)] = None
    command: Annotated[JsonObject, Field(secret=True, bookkeeping=True)]
    # By id, what the things in its command were called. They may be gone when it is finished.
    names: Annotated[dict[str, str] | None, Field(secret=True, bookkeeping=True)] = None
    actor: Annotated[str, Field(secret=True, bookkeeping=True)]
    approved: Annotated[bool, Field(secret=True, bookkeeping=True)] = False

    def name_at(self, table: Table) -> str:
        return self.label

    @property
    def noun(self) -> str:
        return "begun action"

    def audience(self, table: Table) -> Audience:
        return self.private_to or super().audience(table)

    def needs(self) -> tuple[str | None, ...]:
        subject = self.command.get("primary") or self.command.get("ability")
        return self.character, subject if subject in (self.names or {}) else None

    def without(self, tx: Transaction, gone: Mapping[str, Record]) -> None:
        self.give_up(tx)

    def give_up(self, tx: Transaction) -> None:
        tx.remove(self)
        tx.say(f"{whose(tx, self).name} gives up: {self.label}.", tx.audience_of(self))
        self.cut_short(tx)

    def cut_short(self, tx: Transaction) -> None:
        for follow in tx.handlers(cutting_short):
            follow(tx, self)

    def fall_due(self, tx: Transaction) -> None:
        ready = tx.put(replace(self, due=None))
        news = f"{whose(tx, self).name} is ready: {self.label}."
        if not self.by_itself:
            tx.say(news, tx.audience_of(self))
            return
        before = tx.bookmark()
        try:
            ready.finish(tx)
        except Refusal:
            # It stays ready, and whoever tries to finish it is told what is wrong.
            tx.roll_back(before)
            tx.say(news, tx.audience_of(self))

    def is_for(self, command: Command) -> bool:
        """Whether a resolved command is this one, though it uses a name that has gone since."""
        ids = {folded(name): record_id for record_id, name in (self.names or {}).items()}

        def as_begun(reference: Reference) -> Any:
            old_id = reference.marks.refers and ids.get(folded(str(reference.value)))
            return old_id or reference.value

        return rewritten(command, as_begun) == restore(Command, self.command)

    def must_be_ready(self, tx: Transaction) -> None:
        if self.due is not None:
            raise Refusal(f"{self.label} is begun, and needs {span(self.due - now(tx))} more.")

    def finish(self, tx: Transaction) -> None:
        tx.remove(self)
        # A player who finishes it does so as themselves, even if the GM began it.
        actor = (tx.actor.is_gm and tx.find(Seat, self.actor)) or tx.actor
        authority = Authority(actor=actor, approved=self.approved, waited=True)
        run_stored(tx, load(Command, self.command), authority)


# Runs once an action has been given up, or its time waived. It is given the action as it was.
cutting_short: Hook[Callable[[Transaction, PendingAction], None]] = Hook(even_if_off=True)


def relabel(tx: Transaction) -> None:
    """A label such as "Reloading Revolver" follows a rename."""
    for old, new in tx.replaced(Record):
        was, is_now = getattr(old, "name", ""), getattr(new, "name", "")
        for begun in tx.all(PendingAction) if was != is_now else ():
            # An accepted proposal is followed up twice, and the new name may hold the old.
            is_done = any(key == begun.id for key, _ in tx.writes)
            if new.id in begun.needs()[1:] and not is_done:
                tx.put(replace(begun, label=with_new_names(begun.label, {was: is_now})))


def is_slow(tx: Transaction, seconds: int, *, in_a_fight: bool) -> bool:
    """Outside a fight, what takes just one round happens at once."""
    a_round = tx.one(TimeRules).round
    return seconds > a_round or (seconds == a_round and in_a_fight)


def takes_time(
    tx: Transaction,
    command: Command,
    character: Character,
    seconds: int,
    label: str,
    *,
    by_itself: bool = False,
    hampers: bool = False,
    in_a_fight: bool = False,
    involuntary: bool = False,
    to: Audience = EVERYONE,
    answers: str | None = None,
) -> bool:
    """True if the command has only been begun: it runs again, as having waited, once it is ready.

    One that draws dice waits for a click. One that draws none can finish `by_itself`.
    """
    if tx.authority.waited or not is_slow(tx, seconds, in_a_fight=in_a_fight):
        return False
    if len(tx.all(PendingAction, character.id)) >= MOST_PENDING:
        raise Refusal(f"{character.name} has already begun {MOST_PENDING} things.", Code.TOO_LARGE)
    command = resolved(tx, character, command)
    begun = PendingAction(
        character=character.id,
        label=label,
        started=now(tx),
        due=now(tx) + seconds,
        by_itself=by_itself,
        hampers=hampers,
        takes_turns=in_a_fight,
        involuntary=involuntary,
        private_to=None if to in (EVERYONE, character.readers) else to,
        answers=answers,
        command=plain(command),
        names=names_in(tx, character, command) or None,
        actor=tx.actor.id,
        approved=tx.authority.approved,
    )
    audience = tx.audience_of(begun)
    tx.show(BEGUN, tx.put(begun).id, audience)
    tx.say(f"{character.name} begins: {label}. It takes {span(seconds)}.", audience)
    return True


def names_in(tx: Transaction, character: Character, command: Shape) -> dict[str, str]:
    """Leaves out what the character's readers may not see, since a card may name these."""
    records = (tx.find(Record, str(each)) for each in references_in(command))
    return {
        record.id: name
        for record in records
        if record
        and tx.audience_of(record) in (EVERYONE, character.readers)
        and (name := getattr(record, "name", ""))
    }


def names_when_begun(tx: Transaction) -> dict[str, str]:
    """Those of the action that is being finished."""
    finished = (old for _, old in reversed(tx.writes) if isinstance(old, PendingAction))
    return next((each.names or {} for each in finished), {})


def resuming(tx: Transaction, command: Command, character: Character) -> Transaction:
    """Sending a begun command again carries it out, if it is ready. It never begins a second.

    Returns the transaction to go on with, in which the command has then waited.
    """
    for begun in () if tx.authority.waited else tx.all(PendingAction, character.id):
        if begun.is_for(resolved(tx, character, command)):
            begun.must_be_ready(tx)
            tx.remove(begun)
            return tx.under(replace(tx.authority, waited=True))
    return tx


class FinishPending(Command, tag="begun.finish"):
    """Carries out something that was begun and is now ready."""

    who = Who.SEATED

    begun: PendingId

    def run(self, tx: Transaction) -> None:
        begun = tx.get(PendingAction, self.begun, "begun", missing=IS_OVER)
        controlled(tx, begun.character)
        begun.must_be_ready(tx)
        if tx.previewing and not tx.actor.is_gm:
            return  # the stored command may hold the GM's secrets
        begun.finish(tx)


class AbandonPending(Command, tag="begun.abandon"):
    """Gives up something that was begun. Nothing has been paid for it yet."""

    who = Who.SEATED

    begun: PendingId

    def run(self, tx: Transaction) -> None:
        begun = tx.get(PendingAction, self.begun, "begun", missing=IS_OVER)
        character = controlled(tx, begun.character)
        if begun.involuntary and not tx.authority.approved:
            message = f"{character.name} has no say in {begun.label}. Only the GM can stop it."
            raise Refusal(message, Code.FORBIDDEN, field="begun")
        begun.give_up(tx)


class ReadyPending(Command, tag="begun.ready"):
    """Lets the time that something still needs pass, or waives it."""

    begun: PendingId
    waive: bool = False

    def run(self, tx: Transaction) -> None:
        begun = tx.get(PendingAction, self.begun, "begun", missing=IS_OVER)
        if begun.due is None:
            raise Refusal(f"{begun.label} is ready already.")
        if self.waive:
            begun.fall_due(tx)
            begun.cut_short(tx)
        else:
            AdvanceClock(seconds=begun.due - now(tx)).run(tx)
