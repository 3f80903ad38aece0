"""Getting a seat, getting back to one, and the links that a GM hands out."""

from typing import Annotated, Literal

from flask import Blueprint, Response

from rollwire.access.credentials import INVITE, issue, shared_links
from rollwire.access.returns import answer_return, ask_to_return
from rollwire.http.addresses import whereabouts
from rollwire.http.answering import answer
from rollwire.http.asking import hall, require_gm, require_invite, require_viewer, sent
from rollwire.live.room import Room
from rollwire.stores.base import Bell
from rollwire.tables.ledger import Ledger
from rollwire_rules.engine.records import SPECTATOR, Role, Seat, TableInfo
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, JsonObject, Shape
from rollwire_rules.table.seats import AddSeat

routes = Blueprint("seats", __name__, url_prefix="/api")

SeatId = Annotated[str, Field(max=100)]


class Device(Shape):
    seat: SeatId | None = None


class Return(Shape):
    seat: SeatId


class Verdict(Shape):
    allow: bool


class Rotation(Shape):
    link: Literal["invite", "spectator", "gm"]


@routes.get("/invite")
def show_invite() -> Response:
    def describe(ledger: Ledger) -> JsonObject:
        (info,) = ledger.table.all(TableInfo)
        players = [s for s in ledger.table.all(Seat) if s.role is Role.PLAYER and not s.revoked]
        seats = [{"seat": seat.id, "name": seat.name} for seat in players]
        return {"table": ledger.id, "name": info.name, "seats": seats}

    return answer(require_invite().read(describe))


@routes.post("/seats")
def take_seat() -> Response:
    room = require_invite()
    seat = room.do(sent(AddSeat)).fact("joined")
    return answer({"seat": seat, "token": issue(hall().store, room.id, seat)})


@routes.get("/me")
def show_me() -> Response:
    caller = require_viewer()
    seat = caller.seat
    return answer({"table": caller.room.id, "seat": seat.id, "name": seat.name, "role": seat.role})


@routes.post("/devices")
def add_device() -> Response:
    caller = require_viewer()
    if caller.seat is SPECTATOR:
        raise Refusal("Spectators can only watch.", Code.FORBIDDEN)
    wanted = sent(Device).seat or caller.seat.id
    if wanted != caller.seat.id and not caller.seat.is_gm:
        raise Refusal("Only the GM can make a link for another seat.", Code.FORBIDDEN, field="seat")
    seat = _taken_seat(caller.room, wanted)
    return answer({"token": issue(hall().store, caller.room.id, seat.id)})


@routes.post("/returns")
def ask_for_seat_back() -> Response:
    room = require_invite()
    seat = _taken_seat(room, sent(Return).seat)
    if seat.is_gm:
        raise Refusal(
            "A GM's link comes from the host or another GM.", Code.FORBIDDEN, field="seat"
        )
    asked = ask_to_return(hall().store, room.id, seat.id)
    hall().announce(room.id, Bell.PRESENCE)
    return answer(asked)


@routes.post("/returns/<return_id>")
def give_seat_back(return_id: str) -> Response:
    table = require_gm().room.id
    answer_return(hall().store, table, return_id, allow=sent(Verdict).allow)
    hall().announce(table, Bell.PRESENCE)
    return answer({"ok": True})


@routes.get("/links")
def show_links() -> Response:
    return answer(_links(require_gm().room.id))


@routes.post("/links")
def rotate_link() -> Response:
    caller = require_gm()
    table, link = caller.room.id, sent(Rotation).link
    holder = {"invite": INVITE, "spectator": SPECTATOR.id, "gm": caller.seat.id}[link]
    token = issue(hall().store, table, holder, alone=True)
    hall().announce(table, Bell.CREDENTIALS)
    return answer(_links(table) | ({"gm_token": token} if link == "gm" else {}))


def _links(table: str) -> JsonObject:
    return {"table": table} | shared_links(hall().store, table) | whereabouts()


def _taken_seat(room: Room, seat_id: str) -> Seat:
    seat = room.read(lambda ledger: ledger.table.find(Seat, seat_id))
    if seat is None or seat.revoked:
        raise Refusal("There is no such seat at this table.", Code.NOT_FOUND, field="seat")
    return seat
