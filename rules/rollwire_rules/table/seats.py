"""Opening a table, and who sits at it. Tokens are stored outside the log, so these cannot be undone."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import EVERYONE, GameName, Role, Seat, TableInfo
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Name
from rollwire_rules.table.seeds import start_seed
from rollwire_rules.table.sessions.records import SessionsKept
from rollwire_rules.words import folded, listed

JOINED = FactKey("joined", str)

MOST_SEATS = 200

SeatId = Annotated[str, Field(max=100, refers="seat")]
Games = Annotated[tuple[GameName, ...], Field(min=1)]


# Tells the table what its new choice of games means for what is on the sheets.
games_changed: Hook[Callable[[Transaction], None]] = Hook()


class OpenTable(Command, tag="table.open"):
    """The first entry of every table. `joined` is the GM's seat. With no `games`, it plays all."""

    who = Who.SERVER
    undoable = False

    name: Name
    games: Games | None = None

    def run(self, tx: Transaction) -> None:
        games = _games_named(tx, self.games or tuple(tx.rulebook.games))
        tx.put(replace(tx.one(TableInfo), name=self.name, games=games))
        tx.show(JOINED, tx.put(Seat(name="GM", role=Role.GM)).id, EVERYONE)
        tx.say(f"{self.name} is open.", EVERYONE)
        start_seed(tx)
        tx.put(tx.one(SessionsKept))


class ChangeTable(Command, tag="table.change"):
    """Renames the table, or changes its games. What sheets hold of a game that is off is kept, and
    does nothing until the game is on again.
    """

    name: Name
    games: Games

    def run(self, tx: Transaction) -> None:
        known, before = tx.rulebook.games, tx.games
        games = _games_named(tx, self.games)
        tx.put(replace(tx.one(TableInfo), name=self.name, games=games))
        tx.say(f"{self.name} plays {listed(known[game].title for game in games)}.", EVERYONE)
        for game in before:
            if game not in games:
                title = known[game].title
                tx.say(f"What sheets hold of {title} is kept, and does nothing for now.", EVERYONE)
        if games != before:
            for explain in tx.handlers(games_changed):
                explain(tx)


def _games_named(tx: Transaction, names: tuple[str, ...]) -> tuple[str, ...]:
    """In the rulebook's order. A game is known by its title too."""
    games = tx.rulebook.games
    spellings = {folded(word): name for name, game in games.items() for word in (name, game.title)}
    chosen = {spellings.get(folded(name)) for name in names}
    if None in chosen:
        raise Refusal(f"A game must be {listed(games, 'or')}.", Code.INVALID, field="games")
    return tuple(name for name in games if name in chosen)


class AddSeat(Command, tag="seat.add"):
    """Someone has used the invite. `joined` is their seat."""

    who = Who.SERVER
    undoable = False

    name: Name

    def run(self, tx: Transaction) -> None:
        if len(seated(tx)) >= MOST_SEATS:
            raise Refusal(f"A table has at most {MOST_SEATS} seats.", Code.TOO_LARGE)
        tx.show(JOINED, tx.put(Seat(name=self.name, role=Role.PLAYER)).id, EVERYONE)
        tx.say(f"{self.name} joins the table.", EVERYONE)


class RenameSeat(Command, tag="seat.rename"):
    """A player renames their own seat; the GM, any."""

    who = Who.SEATED
    undoable = False

    seat: SeatId
    name: Name

    def run(self, tx: Transaction) -> None:
        seat = taken_seat(tx, self.seat)
        if not tx.actor.is_gm and seat.id != tx.actor.id:
            raise Refusal("You can only rename your own seat.", Code.FORBIDDEN, field="seat")
        tx.put(replace(seat, name=self.name))
        tx.say(f"{seat.name} is now called {self.name}.", EVERYONE)


class SetRole(Command, tag="seat.role"):
    """Makes a player a co-GM, or a co-GM a player."""

    undoable = False

    seat: SeatId
    role: Literal[Role.GM, Role.PLAYER]

    def run(self, tx: Transaction) -> None:
        seat = taken_seat(tx, self.seat)
        if self.role is Role.PLAYER:
            _keep_a_gm(tx, seat)
        tx.put(replace(seat, role=self.role))
        tx.say(f"{seat.name} is now a {'GM' if self.role is Role.GM else 'player'}.", EVERYONE)


class RevokeSeat(Command, tag="seat.revoke"):
    """Ends a seat's tokens and disconnects it. Its characters stay in the party."""

    undoable = False

    seat: SeatId

    def run(self, tx: Transaction) -> None:
        seat = taken_seat(tx, self.seat)
        revoke(tx, seat)
        tx.say(f"{seat.name} leaves the table.", EVERYONE)


def revoke(tx: Transaction, seat: Seat) -> None:
    _keep_a_gm(tx, seat)
    tx.put(replace(seat, revoked=True))


def seated(tx: Transaction) -> list[Seat]:
    return [seat for seat in tx.all(Seat) if not seat.revoked]


def taken_seat(tx: Transaction, seat_id: str, field: str = "seat") -> Seat:
    seat = tx.get(Seat, seat_id, field)
    if seat.revoked:
        raise Refusal(f"{seat.name} has left the table.", field=field)
    return seat


def _keep_a_gm(tx: Transaction, leaving: Seat) -> None:
    if not any(seat.is_gm and seat.id != leaving.id for seat in seated(tx)):
        raise Refusal("A table needs a GM. Make someone else a GM first.", field="seat")
