"""Reading what waits for the GM, and what an author can do with a proposal that came back."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from rollwire_rules.engine.commands import Command, Question, Who, authorise
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Count, JsonObject, Shape, load, plain, restore
from rollwire_rules.table.answering import amended, authority_for, check_its_subject
from rollwire_rules.table.characters import Character, controlled
from rollwire_rules.table.queue import (
    LiveRuling,
    QueueItem,
    Returned,
    ReturnedId,
    ask_gm,
    proposals,
    reworded,
)
from rollwire_rules.table.trials import Edit, try_out


class Prospect(Shape):
    """What accepting a proposal would do now, or the `problem` that would stop it."""

    command: JsonObject
    notices: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()
    digest: str | None = None
    problem: str | None = None


class Wording(Shape):
    title: str
    # Of its choices, which only the GM is sent.
    labels: tuple[str, ...]
    # Only a ruling's, since a proposal's is what its author wrote.
    detail: str | None = None


class Prospects(Shape):
    by_item: dict[str, Prospect]
    # For each item, a ruling too, that speaks of something which has changed since.
    reworded: dict[str, Wording]


class ReadQueue(Question, tag="queue.read"):
    """Tries each waiting or returned proposal that the sender sees against the table as it stands."""

    def answer(self, tx: Transaction) -> Prospects:
        items: list[QueueItem | Returned] = [*tx.all(QueueItem), *tx.all(Returned)]
        # Bringing a detail up to date reads the log, so it is done only for those in a snapshot.
        latest = {item.id for item in QueueItem.for_a_snapshot(tx.all(QueueItem))}
        wordings = {item.id: _new_wording(tx, item, item.id in latest) for item in items}
        return Prospects(
            by_item={item.id: _prospect(tx, item) for item in proposals(tx)},
            reworded={key: wording for key, wording in wordings.items() if wording},
        )


def _new_wording(tx: Transaction, item: QueueItem | Returned, is_recent: bool) -> Wording | None:
    choices = item.choices if isinstance(item, QueueItem) and tx.seat.is_gm else ()
    detail = item.detail if isinstance(item, QueueItem) and not item.asker else ""
    old = [item.title, detail, *(each.label for each in choices)]
    new = [reworded(tx, item, words) for words in old]
    command = restore(Command, item.command) if detail and choices and is_recent else None
    if isinstance(command, LiveRuling):
        with suppress(Refusal):
            new[1] = command.detail_now(tx, partial(reworded, tx, item)) or new[1]
    if new == old:
        return None
    return Wording(title=new[0], detail=new[1] or None, labels=tuple(new[2:]))


def _prospect(tx: Transaction, item: QueueItem | Returned) -> Prospect:
    stored = item.command
    try:
        if not tx.find(Character, item.character):
            raise Refusal("Only the GM can see that character now.")
        check_its_subject(tx, item)
        command, authority = load(Command, stored), authority_for(tx, item)
        if isinstance(command, Edit):
            stored = plain(command.as_of_now(tx))
        trial = try_out(tx, command, authority)
    except Refusal as refusal:
        return Prospect(command=stored, problem=refusal.message)
    return Prospect(
        command=stored, notices=trial.notices, differences=trial.differences, digest=trial.digest
    )


class Rulings(Shape):
    # Oldest first.
    items: tuple[QueueItem, ...]
    total: int


class ListRulings(Question, tag="queue.rulings"):
    """The `latest` waiting items that no player asked for, and how many there are in all.

    A snapshot has only the latest 50.
    """

    who = Who.GM

    latest: Count = 0

    def answer(self, tx: Transaction) -> Rulings:
        rulings = tuple(item for item in tx.all(QueueItem) if not item.asker)
        return Rulings(items=rulings[max(len(rulings) - self.latest, 0) :], total=len(rulings))


class Resend(Command, tag="queue.resend"):
    """Its author sends a declined proposal again. `changes` replaces fields of its command.

    A slow roll keeps the game time that it has taken, if it has the same primary and needs no more.
    """

    who = Who.SEATED

    item: ReturnedId
    changes: JsonObject | None = None

    def run(self, tx: Transaction) -> None:
        returned = tx.get(Returned, self.item, "item")
        if returned.asker != tx.actor.id:
            raise Refusal("Only its author can send it again.", Code.FORBIDDEN, field="item")
        check_its_subject(tx, returned)
        command = amended(returned.command, self.changes)
        tx.remove(returned)
        if not self.changes and tx.actor.role not in command.who.value:
            # What waited was the GM's own command, such as the approval of a sheet.
            character = controlled(tx, returned.character, in_play=False)
            on_decline = load(Command, returned.on_decline) if returned.on_decline else None
            title = reworded(tx, returned, returned.title)
            ask_gm(tx, command, title, character, on_decline=on_decline)
            return
        authorise(tx, tx.actor, command)
        served = tx.under(replace(tx.authority, waited=True))
        declined = amended(returned.command, None)
        has_waited = returned.waited and command.can_use_the_time_of(served, declined)
        command.run(served if has_waited else tx)


class Discard(Command, tag="queue.discard"):
    """Throws a declined proposal away. An imported sheet that was never approved goes with it."""

    who = Who.SEATED

    item: ReturnedId

    def run(self, tx: Transaction) -> None:
        returned = tx.get(Returned, self.item, "item")
        tx.remove(returned)
        if returned.on_decline:
            load(Command, returned.on_decline).run(tx)


def tell_what_is_dropped(tx: Transaction, character: Character) -> None:
    for item in proposals(tx, character.id):
        tx.say(
            f"Dropped with its character: {reworded(tx, item, item.title)}.", tx.audience_of(item)
        )
