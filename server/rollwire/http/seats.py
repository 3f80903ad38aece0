"""Getting a seat, getting back to one, and the links that a GM hands out."""

from typing import Annotated, Literal

from flask import Blueprint, Response

from rollwire.access.credentials import INVITE, check_room_for_a_device, issue, shared_links
from rollwire.access.invites import count_join
from rollwire.access.passwords import (
    check_password,
    hash_password,
    keep_password,
    seats_with_passwords,
)
from rollwire.access.returns import answer_return, ask_to_return, turn_all_away
from rollwire.http.addresses import public_address
from rollwire.http.requests import (
    Caller,
    address,
    bearer,
    registry,
    require_gm,
    require_invite,
    require_viewer,
    sent,
)
from rollwire.http.responses import json_response
from rollwire.live.live_table import LiveTable
from rollwire.stores.base import ChangeSignal
from rollwire.tables.replica import TableReplica
from rollwire_rules.engine.commands import Who, require
from rollwire_rules.engine.records import SPECTATOR, Role, Seat, TableInfo
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, JsonObject, Name, Shape
from rollwire_rules.table.seats import JOINED, AddSeat

routes = Blueprint("seats", __name__, url_prefix="/api")

SeatId = Annotated[str, Field(max=100)]
Password = Annotated[str, Field(max=200)]


class SeatRequest(Shape):
    name: Name
    password: Password | None = None


class PasswordChange(Shape):
    password: Password


class DeviceRequest(Shape):
    seat: SeatId | None = None


class ReturnRequest(Shape):
    seat: SeatId
    password: Password | None = None


class ReturnDecision(Shape):
    allow: bool


class LinkRotation(Shape):
    link: Literal["invite", "spectator", "gm"]


@routes.get("/invite")
def show_invite() -> Response:
    live_table = require_invite()
    protected = seats_with_passwords(registry().store, live_table.id)

    def describe(replica: TableReplica) -> JsonObject:
        (info,) = replica.table.all(TableInfo)
        seats = [
            {"seat": seat.id, "name": seat.name} | _password_mark(seat, protected)
            for seat in replica.table.all(Seat)
            if seat.role is Role.PLAYER and not seat.revoked
        ]
        return {"table": replica.id, "name": info.name, "seats": seats}

    return json_response(live_table.read(describe))


@routes.post("/seats")
def take_seat() -> Response:
    live_table = require_invite()
    store, asked = registry().store, sent(SeatRequest)
    hashed = hash_password(store, asked.password, address()) if asked.password else None
    if registry().settings.rate_limit:
        count_join(store, bearer())
    seat = live_table.do(AddSeat(name=asked.name)).required_fact(JOINED)
    if hashed:
        keep_password(store, live_table.id, seat, hashed)
    return json_response({"seat": seat, "token": issue(store, live_table.id, seat)})


@routes.get("/me")
def show_me() -> Response:
    caller = require_viewer()
    seat = caller.seat
    return json_response(
        {"table": caller.table.id, "seat": seat.id, "name": seat.name, "role": seat.role}
        | _password_mark(seat, seats_with_passwords(registry().store, caller.table.id))
    )


@routes.post("/password")
def set_password() -> Response:
    caller, store = _require_seat(), registry().store
    hashed = hash_password(store, sent(PasswordChange).password, address())
    keep_password(store, caller.table.id, caller.seat.id, hashed)
    return json_response({"ok": True})


@routes.delete("/password")
def remove_password() -> Response:
    caller = _require_seat()
    keep_password(registry().store, caller.table.id, caller.seat.id, None)
    return json_response({"ok": True})


@routes.post("/devices")
def add_device() -> Response:
    caller = _require_seat()
    wanted = sent(DeviceRequest).seat or caller.seat.id
    if wanted != caller.seat.id and not caller.seat.is_gm:
        raise Refusal("Only the GM can make a link for another seat.", Code.FORBIDDEN, field="seat")
    seat = _taken_seat(caller.table, wanted)
    if seat.id == caller.seat.id:
        check_room_for_a_device(registry().store, caller.table.id, seat.id)
    return json_response({"token": issue(registry().store, caller.table.id, seat.id)})


@routes.post("/returns")
def ask_for_seat_back() -> Response:
    live_table = require_invite()
    store, wanted = registry().store, sent(ReturnRequest)
    seat = _taken_seat(live_table, wanted.seat)
    if seat.is_gm:
        raise Refusal(
            "A GM's link comes from the host or another GM.", Code.FORBIDDEN, field="seat"
        )
    if wanted.password is not None:
        check_password(store, live_table.id, seat.id, wanted.password, address())
        return json_response({"token": issue(store, live_table.id, seat.id)})
    asked = ask_to_return(store, live_table.id, seat.id)
    registry().notify_workers(live_table.id, ChangeSignal.PRESENCE)
    return json_response(asked)


@routes.post("/returns/<return_id>")
def give_seat_back(return_id: str) -> Response:
    table = require_gm().table.id
    answer_return(registry().store, table, return_id, allow=sent(ReturnDecision).allow)
    registry().notify_workers(table, ChangeSignal.PRESENCE)
    return json_response({"ok": True})


@routes.get("/links")
def show_links() -> Response:
    return json_response(_links(require_gm().table.id))


@routes.post("/links")
def rotate_link() -> Response:
    caller = require_gm()
    table, link = caller.table.id, sent(LinkRotation).link
    holder = {"invite": INVITE, "spectator": SPECTATOR.id, "gm": caller.seat.id}[link]
    token = issue(registry().store, table, holder, alone=True)
    registry().notify_workers(table, ChangeSignal.CREDENTIALS)
    if link == "invite":
        turn_all_away(registry().store, table)
        registry().notify_workers(table, ChangeSignal.PRESENCE)
    return json_response(_links(table) | ({"gm_token": token} if link == "gm" else {}))


def _require_seat() -> Caller:
    caller = require_viewer()
    require(Who.SEATED, caller.seat)
    return caller


def _password_mark(seat: Seat, protected: set[str]) -> JsonObject:
    return {"has_password": True} if seat.id in protected else {}


def _links(table: str) -> JsonObject:
    return {"table": table} | shared_links(registry().store, table) | public_address()


def _taken_seat(live_table: LiveTable, seat_id: str) -> Seat:
    seat = live_table.read(lambda replica: replica.table.find(Seat, seat_id))
    if seat is None or seat.revoked:
        raise Refusal("There is no such seat at this table.", Code.NOT_FOUND, field="seat")
    return seat
