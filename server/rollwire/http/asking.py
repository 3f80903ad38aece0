"""What a route learns of its request: who is asking, and what they sent."""

from dataclasses import dataclass
from typing import TypeVar

from flask import current_app, request

from rollwire.access.credentials import INVITE
from rollwire.access.door import admit, admit_host, admit_viewer
from rollwire.encoding import from_json
from rollwire.limits import LARGEST_MESSAGE
from rollwire.live.hall import Hall
from rollwire.live.room import Room
from rollwire_rules.engine.records import SPECTATOR, Seat
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json, Shape, load

S = TypeVar("S", bound=Shape)


@dataclass(frozen=True)
class Caller:
    room: Room
    seat: Seat


def hall() -> Hall:
    found: Hall = current_app.extensions["rollwire"]
    return found


def bearer() -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def address() -> str:
    return request.remote_addr or ""


def require_host() -> None:
    admit_host(hall().store, hall().settings.host_key, bearer(), address())


def require_invite() -> Room:
    token, holder = admit(hall().store, bearer(), address())
    if holder != INVITE:
        raise Refusal("This needs the table's invite.", Code.UNAUTHORIZED)
    room = hall().room(token.table)
    room.looks.take(address())
    return room


def require_viewer(*, charged: bool = True) -> Caller:
    """A seat or a spectator. Unless told otherwise, the request counts as a question."""
    token, holder = admit_viewer(hall().store, bearer(), address())
    room = hall().room(token.table)
    if charged:
        room.looks.take(address() if holder == SPECTATOR.id else holder)
    return Caller(room, room.read(lambda ledger: ledger.seat(holder)))


def require_gm() -> Caller:
    caller = require_viewer()
    if not caller.seat.is_gm:
        raise Refusal("Only the GM can do that.", Code.FORBIDDEN)
    return caller


def sent_json() -> Json:
    """No body at all reads as an empty object."""
    # One byte over, so that a body of unstated length is seen to be too long and not cut short.
    request.max_content_length = LARGEST_MESSAGE + 1
    return from_json(request.get_data() or b"{}")


def sent(shape: type[S]) -> S:
    body = sent_json()
    if shape.tag and isinstance(body, dict):
        body[shape.family] = shape.tag
    return load(shape, body)
