"""The GM's queue. Whatever awaits a ruling is a stored command, which the GM runs or declines."""

from typing import Annotated

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import GM, Audience, Record, Seat
from rollwire_rules.engine.table import Table
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About, JsonObject, Sentence, Shape, load, plain
from rollwire_rules.table.characters import Character

MOST_WAITING_FOR_A_SEAT = 100

WaitingId = Annotated[str, About(high=100, refers="waiting")]


class Choice(Shape):
    label: str
    command: JsonObject


class Waiting(Record, tag="waiting"):
    title: str
    detail: str = ""
    choices: Annotated[tuple[Choice, ...], About(secret=True)] = ()
    # The player who asked, and who may see that it waits. With none, only the GM knows of it.
    asker: str | None = None
    on_decline: Annotated[JsonObject | None, About(secret=True)] = None
    about: Annotated[tuple[str, ...], About(secret=True)] = ()
    # Its command has already taken its game time.
    waited: Annotated[bool, About(secret=True)] = False

    def audience(self, table: Table) -> Audience:
        return self.asker or GM

    def needs(self) -> tuple[str | None, ...]:
        return (self.character, *self.about)


def choice(label: str, command: Command) -> Choice:
    return Choice(label=label, command=plain(command))


def ask_gm(
    turn: Turn,
    command: Command,
    title: str,
    character: Character,
    *,
    detail: str = "",
    about: tuple[str, ...] = (),
    on_decline: Command | None = None,
) -> None:
    """Sets a player's command aside. On approval it runs again, with `turn.as_gm` set."""
    asker = turn.actor.id
    if sum(waiting.asker == asker for waiting in turn.all(Waiting)) >= MOST_WAITING_FOR_A_SEAT:
        message = f"You already have {MOST_WAITING_FOR_A_SEAT} things waiting for the GM."
        raise Refusal(message, Code.TOO_LARGE)
    waiting = Waiting(
        character=character.id,
        title=title,
        detail=detail,
        choices=(choice("Accept", command),),
        asker=asker,
        on_decline=plain(on_decline),
        about=about,
        waited=turn.waited,
    )
    turn.show("waiting", turn.put(waiting).id, asker)
    news = "This goes to the GM first." if turn.previewing else f"Waiting for the GM: {title}."
    turn.say(news, asker)


def drop_waiting(turn: Turn, character: Character, command_type: str) -> None:
    """Takes a character's waiting commands of one type off the queue, as overtaken."""
    for waiting in turn.all(Waiting, character.id):
        if any(each.command[Command.family] == command_type for each in waiting.choices):
            turn.remove(waiting)


class Accept(Command, tag="queue.accept"):
    """Runs one of a waiting item's choices. `changes` replaces fields of that choice's command."""

    item: WaitingId
    choice: Annotated[int, About(low=0, high=100)] = 0
    changes: JsonObject | None = None

    def run(self, turn: Turn) -> None:
        waiting = turn.get(Waiting, self.item, "item")
        if self.choice >= len(waiting.choices):
            raise Refusal("There is no such choice.", Code.INVALID, field="choice")
        stored = waiting.choices[self.choice].command
        command = load(Command, stored | (self.changes or {}) | {"type": stored["type"]})
        turn.remove(waiting)
        turn.actor = turn.find(Seat, waiting.asker) or turn.actor
        turn.waited = waiting.waited
        # A roll's card is its own answer.
        if waiting.asker and stored["type"] != "roll":
            as_asked = plain(command) == stored
            news = f"Accepted: {waiting.title}." if as_asked else "Accepted, with changes."
            turn.say(news, waiting.asker)
        command.run(turn)


class Decline(Command, tag="queue.decline"):
    """The GM declines or dismisses a waiting item, or the player who asked takes it back."""

    who = Who.SEATED

    item: WaitingId
    reason: Sentence = ""

    def run(self, turn: Turn) -> None:
        waiting = turn.get(Waiting, self.item, "item")
        turn.remove(waiting)
        verb = ("Declined" if waiting.asker else "Dismissed") if turn.as_gm else "Withdrawn"
        turn.say(f"{verb}: {waiting.title}. {self.reason}".strip(), waiting.audience(turn.table))
        if waiting.on_decline:
            load(Command, waiting.on_decline).run(turn)
