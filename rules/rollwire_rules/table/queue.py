"""The GM's queue. Whatever awaits a ruling is a stored command, which the GM runs or declines."""

from typing import Annotated

from rollwire_rules.engine.authority import Authority
from rollwire_rules.engine.commands import Command, Who, run_stored
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import GM, Audience, Record, Seat
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, JsonObject, Sentence, Shape, load, plain
from rollwire_rules.table.characters import Character

WAITING = FactKey("waiting", str)

MOST_WAITING_FOR_A_SEAT = 100

QueueItemId = Annotated[str, Field(max=100, refers="waiting")]


class Choice(Shape):
    label: str
    command: JsonObject


class QueueItem(Record, tag="waiting"):
    title: str
    detail: str = ""
    choices: Annotated[tuple[Choice, ...], Field(secret=True)] = ()
    # The player who asked, and who may see that it waits. With none, only the GM knows of it.
    asker: str | None = None
    on_decline: Annotated[JsonObject | None, Field(secret=True)] = None
    about: Annotated[tuple[str, ...], Field(secret=True)] = ()
    # Its command has already taken its game time.
    waited: Annotated[bool, Field(secret=True)] = False

    def audience(self, table: Table) -> Audience:
        return self.asker or GM

    def needs(self) -> tuple[str | None, ...]:
        return (self.character, *self.about)


def choice(label: str, command: Command) -> Choice:
    return Choice(label=label, command=plain(command))


def ask_gm(
    tx: Transaction,
    command: Command,
    title: str,
    character: Character,
    *,
    detail: str = "",
    about: tuple[str, ...] = (),
    on_decline: Command | None = None,
) -> None:
    """Sets a player's command aside. On approval it runs again, as approved."""
    asker = tx.actor.id
    if sum(waiting.asker == asker for waiting in tx.all(QueueItem)) >= MOST_WAITING_FOR_A_SEAT:
        message = f"You already have {MOST_WAITING_FOR_A_SEAT} things waiting for the GM."
        raise Refusal(message, Code.TOO_LARGE)
    waiting = QueueItem(
        character=character.id,
        title=title,
        detail=detail,
        choices=(choice("Accept", command),),
        asker=asker,
        on_decline=plain(on_decline),
        about=about,
        waited=tx.authority.waited,
    )
    tx.show(WAITING, tx.put(waiting).id, asker)
    news = "This goes to the GM first." if tx.previewing else f"Waiting for the GM: {title}."
    tx.say(news, asker)


def drop_waiting(tx: Transaction, character: Character, command_type: str) -> None:
    """Takes a character's waiting commands of one type off the queue, as overtaken."""
    for waiting in tx.all(QueueItem, character.id):
        if any(each.command[Command.family] == command_type for each in waiting.choices):
            tx.remove(waiting)


class Accept(Command, tag="queue.accept"):
    """Runs one of a waiting item's choices. `changes` replaces fields of that choice's command."""

    item: QueueItemId
    choice: Annotated[int, Field(min=0, max=100)] = 0
    changes: JsonObject | None = None

    def run(self, tx: Transaction) -> None:
        waiting = tx.get(QueueItem, self.item, "item")
        if self.choice >= len(waiting.choices):
            raise Refusal("There is no such choice.", Code.INVALID, field="choice")
        stored = waiting.choices[self.choice].command
        command = load(Command, stored | (self.changes or {}) | {"type": stored["type"]})
        tx.remove(waiting)
        if waiting.asker and not command.shows_its_acceptance:
            as_asked = plain(command) == stored
            news = f"Accepted: {waiting.title}." if as_asked else "Accepted, with changes."
            tx.say(news, waiting.asker)
        actor = tx.find(Seat, waiting.asker) or tx.actor
        run_stored(tx, command, Authority(actor=actor, approved=True, waited=waiting.waited))


class Decline(Command, tag="queue.decline"):
    """The GM declines or dismisses a waiting item, or the player who asked takes it back."""

    who = Who.SEATED

    item: QueueItemId
    reason: Sentence = ""

    def run(self, tx: Transaction) -> None:
        waiting = tx.get(QueueItem, self.item, "item")
        tx.remove(waiting)
        verb = ("Declined" if waiting.asker else "Dismissed") if tx.actor.is_gm else "Withdrawn"
        tx.say(f"{verb}: {waiting.title}. {self.reason}".strip(), tx.audience_of(waiting))
        if waiting.on_decline:
            load(Command, waiting.on_decline).run(tx)
