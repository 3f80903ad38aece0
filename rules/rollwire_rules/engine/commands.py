"""What a command is, and who may send it."""

from enum import Enum
from typing import ClassVar

from rollwire_rules.engine.records import Game, Role, Seat
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Shape


class Who(Enum):
    SERVER = (Role.SERVER,)
    GM = (Role.SERVER, Role.GM)
    SEATED = (Role.SERVER, Role.GM, Role.PLAYER)
    ANYONE = tuple(Role)


class Command(Shape, family="type"):
    """A subclass with a tag is a command of the protocol, and its docstring is its reference."""

    who: ClassVar[Who] = Who.GM
    game: ClassVar[Game | None] = None
    undoable: ClassVar[bool] = True

    def run(self, tx: Transaction) -> None:
        raise TypeError(f"{type(self).__name__} does not say how it runs.")


class Question(Command):
    """A command that only looks. What `answer` returns is the acknowledgement's `preview`."""

    who = Who.ANYONE

    def answer(self, tx: Transaction) -> Shape:
        raise TypeError(f"{type(self).__name__} does not say how it is answered.")


def authorise(tx: Transaction, seat: Seat, command: Command) -> None:
    if seat.revoked:
        raise Refusal("This seat has been revoked.", Code.UNAUTHORIZED)
    if seat.role not in command.who.value:
        raise Refusal(_why_not(seat, command), Code.FORBIDDEN)
    if command.game and not tx.plays(command.game):
        raise Refusal(f"This table does not play {command.game.label}.")


def _why_not(seat: Seat, command: Command) -> str:
    if command.who is Who.SERVER:
        return "Only the server does that."
    if seat.role is Role.SPECTATOR:
        return "Spectators can only watch."
    return "Only the GM can do that."


def gm_only(tx: Transaction, command: Shape, *fields: str) -> None:
    """Refuses a player who has filled in any of these fields."""
    if tx.as_gm:
        return
    for field in fields:
        if getattr(command, field) is not None:
            message = f"Only the GM can set the {field.replace('_', ' ')}."
            raise Refusal(message, Code.FORBIDDEN, field=field)
