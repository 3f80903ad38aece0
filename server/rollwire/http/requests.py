"""Reading a request: who sent it, and its JSON body."""

from dataclasses import dataclass
from typing import TypeVar

from flask import current_app, request

from rollwire.access.auth import authenticate, authenticate_host, authenticate_viewer
from rollwire.access.credentials import INVITE
from rollwire.encoding import from_json
from rollwire.fairness.pacing import pacer
from rollwire.limits import LARGEST_MESSAGE
from rollwire.live.live_table import LiveTable
from rollwire.live.registry import TableRegistry
from rollwire_rules.engine.commands import Who, require
from rollwire_rules.engine.records import SPECTATOR, Seat
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json, Shape, load

S = TypeVar("S", bound=Shape)

LARGEST_SEQ = 2**53


@dataclass(frozen=True)
class Caller:
    table: LiveTable
    seat: Seat


def registry() -> TableRegistry:
    found: TableRegistry = current_app.extensions["rollwire"]
    return found


def bearer() -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def address() -> str:
    return request.remote_addr or ""


def require_host() -> None:
    authenticate_host(registry().store, registry().settings.host_key, bearer(), address())


def require_invite() -> LiveTable:
    token, holder = authenticate(registry().store, bearer(), address())
    if holder != INVITE:
        raise Refusal("This needs the table's invite.", Code.UNAUTHORIZED)
    live_table = registry().get(token.table)
    live_table.charge_to(SPECTATOR.id, address())
    pacer.admit()
    live_table.query_limiter.take(address())
    return live_table


def require_viewer(*, charged: bool = True) -> Caller:
    """A seat or a spectator. If `charged`, the request counts against their query rate limit."""
    token, holder = authenticate_viewer(registry().store, bearer(), address())
    live_table = registry().get(token.table)
    live_table.charge_to(holder, address())
    pacer.admit()
    if charged:
        live_table.query_limiter.take(address() if holder == SPECTATOR.id else holder)
    return Caller(live_table, live_table.read(lambda replica: replica.seat(holder)))


def require_gm() -> Caller:
    caller = require_viewer()
    require(Who.GM, caller.seat)
    return caller


def sent_json() -> Json:
    """No body at all reads as an empty object."""
    # Flask truncates a chunked body at this limit. The extra byte shows that it was too long.
    request.max_content_length = LARGEST_MESSAGE + 1
    return from_json(request.get_data() or b"{}")


def sent(shape: type[S]) -> S:
    body = sent_json()
    if shape.tag and isinstance(body, dict):
        body[shape.family] = shape.tag
    return load(shape, body)


def query_number(name: str, default: int, *, low: int, high: int) -> int:
    number = request.args.get(name, type=int) if name in request.args else default
    if number is None or not low <= number <= high:
        problem = f"This must be a whole number from {low} to {high}."
        raise Refusal(f"{name}: {problem}", Code.INVALID, fields={name: [problem]})
    return number


def query_choice(name: str, default: str, other: str) -> str:
    choice = request.args.get(name, default)
    if choice not in (default, other):
        raise Refusal(f"{name}: This must be {other} or {default}.", Code.INVALID, field=name)
    return choice
