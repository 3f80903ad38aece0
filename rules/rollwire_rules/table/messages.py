"""Talk: a message to the table, a whisper, and what the GM says aloud for spectators too."""

from typing import Annotated

from rollwire_rules.engine.cards import Spoken
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import EVERYONE, SEATED
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.table.seats import SeatId, taken_seat

MessageText = Annotated[str, Field(min=1, max=2000, widget="paragraph")]


class Message(Shape):
    text: str
    # For a whisper: the seat, and what it was called at the time.
    to: str | None = None
    to_name: str | None = None
    aloud: bool = False


MESSAGE = FactKey("message", Message)


def tell_message(message: Message, by: str) -> Spoken:
    return Spoken(who=by, text=message.text, to=message.to_name, aloud=message.aloud)


class SendMessage(Command, tag="message.send"):
    """Says something to everyone with a seat, or whispers it `to` one. The GM reads every whisper.

    Spectators get only what the GM says `aloud`. The entry has `message`.
    """

    who = Who.SEATED
    undoable = False

    text: MessageText
    to: SeatId | None = None
    aloud: bool = False

    def run(self, tx: Transaction) -> None:
        if self.aloud and not tx.actor.is_gm:
            raise Refusal("Only the GM can speak to the spectators.", Code.FORBIDDEN, field="aloud")
        if self.to is None:
            message = Message(text=self.text, aloud=self.aloud)
            tx.show(MESSAGE, message, EVERYONE if self.aloud else SEATED)
            return
        if self.aloud:
            raise Refusal("A whisper cannot also be said aloud.", Code.INVALID, field="aloud")
        hearer = taken_seat(tx, self.to, "to")
        whisper = Message(text=self.text, to=hearer.id, to_name=hearer.name)
        for seat in dict.fromkeys((tx.actor.id, hearer.id)):
            tx.show(MESSAGE, whisper, seat)
