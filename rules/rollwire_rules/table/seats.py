"""Opening a table, and who sits at it. Credentials live beside the log, so none of this is undone."""

from dataclasses import replace
from typing import Annotated, Literal

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.records import EVERYONE, Game, Role, Seat, TableInfo
from rollwire_rules.engine.turn import Turn
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About, Name
from rollwire_rules.table.seeds import start_seed

MOST_SEATS = 200

SeatId = Annotated[str, About(high=100, refers="seat")]
Games = Annotated[tuple[Game, ...], About(low=1, high=2)]


class OpenTable(Command, tag="table.open"):
    """The first entry of every table. `joined` is the GM's seat."""

    who = Who.SERVER
    undoable = False

    name: Name
    games: Games = tuple(Game)

    def run(self, turn: Turn) -> None:
        turn.put(replace(turn.one(TableInfo), name=self.name, games=_in_order(self.games)))
        turn.show("joined", turn.put(Seat(name="GM", role=Role.GM)).id, EVERYONE)
        turn.say(f"{self.name} is open.", EVERYONE)
        start_seed(turn)


class ChangeTable(Command, tag="table.change"):
    """Renames the table, or changes which games its sheets offer."""

    name: Name
    games: Games

    def run(self, turn: Turn) -> None:
        games = _in_order(self.games)
        turn.put(replace(turn.one(TableInfo), name=self.name, games=games))
        turn.say(f"{self.name} plays {' and '.join(game.label for game in games)}.", EVERYONE)


def _in_order(games: tuple[Game, ...]) -> tuple[Game, ...]:
    return tuple(game for game in Game if game in games)


class AddSeat(Command, tag="seat.add"):
    """Someone has used the invite. `joined` is their seat."""

    who = Who.SERVER
    undoable = False

    name: Name

    def run(self, turn: Turn) -> None:
        if len(seated(turn)) >= MOST_SEATS:
            raise Refusal(f"A table has at most {MOST_SEATS} seats.", Code.TOO_LARGE)
        turn.show("joined", turn.put(Seat(name=self.name, role=Role.PLAYER)).id, EVERYONE)
        turn.say(f"{self.name} joins the table.", EVERYONE)


class RenameSeat(Command, tag="seat.rename"):
    """A player renames their own seat; the GM, any."""

    who = Who.SEATED
    undoable = False

    seat: SeatId
    name: Name

    def run(self, turn: Turn) -> None:
        seat = taken_seat(turn, self.seat)
        if not turn.as_gm and seat.id != turn.seat.id:
            raise Refusal("You can only rename your own seat.", Code.FORBIDDEN, field="seat")
        turn.put(replace(seat, name=self.name))
        turn.say(f"{seat.name} is now called {self.name}.", EVERYONE)


class SetRole(Command, tag="seat.role"):
    """Makes a player a co-GM, or a co-GM a player."""

    undoable = False

    seat: SeatId
    role: Literal[Role.GM, Role.PLAYER]

    def run(self, turn: Turn) -> None:
        seat = taken_seat(turn, self.seat)
        if self.role is Role.PLAYER:
            _keep_a_gm(turn, seat)
        turn.put(replace(seat, role=self.role))
        turn.say(f"{seat.name} is now a {'GM' if self.role is Role.GM else 'player'}.", EVERYONE)


class RevokeSeat(Command, tag="seat.revoke"):
    """Ends a seat's tokens and disconnects it. Its characters stay in the party."""

    undoable = False

    seat: SeatId

    def run(self, turn: Turn) -> None:
        seat = taken_seat(turn, self.seat)
        _keep_a_gm(turn, seat)
        turn.put(replace(seat, revoked=True))
        turn.say(f"{seat.name} leaves the table.", EVERYONE)


def seated(turn: Turn) -> list[Seat]:
    return [seat for seat in turn.all(Seat) if not seat.revoked]


def taken_seat(turn: Turn, seat_id: str, field: str = "seat") -> Seat:
    seat = turn.get(Seat, seat_id, field)
    if seat.revoked:
        raise Refusal(f"{seat.name} has left the table.", field=field)
    return seat


def _keep_a_gm(turn: Turn, leaving: Seat) -> None:
    if not any(seat.is_gm and seat.id != leaving.id for seat in seated(turn)):
        raise Refusal("A table needs a GM. Make someone else a GM first.", field="seat")
