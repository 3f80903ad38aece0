"""Sending a portrait, and fetching one that the seat may see."""

from base64 import b64decode
from functools import partial
from typing import Annotated, Final

from flask import Blueprint, Response

from rollwire.fairness.pacing import pacer
from rollwire.http.requests import registry, require_viewer, sent
from rollwire.http.responses import json_response
from rollwire.limits import LARGEST_MESSAGE, MOST_PORTRAITS_FROM_A_GM, MOST_PORTRAITS_FROM_A_PLAYER
from rollwire.tables.portraits import PORTRAITS, id_of, portrait_from
from rollwire_rules.engine.commands import Who, require
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.table.looks import sees_portrait

# The seat that sent each portrait, by the portrait's id.
SENDERS: Final = "portrait_senders"

routes = Blueprint("portraits", __name__, url_prefix="/api")


class Upload(Shape):
    image: Annotated[str, Field(max=LARGEST_MESSAGE)]


@routes.post("/portraits")
def add_portrait() -> Response:
    caller, store = require_viewer(), registry().store
    table, seat = caller.table.id, caller.seat
    require(Who.SEATED, seat)
    caller.table.command_limiter.take(seat.id)
    most = MOST_PORTRAITS_FROM_A_GM if seat.is_gm else MOST_PORTRAITS_FROM_A_PLAYER
    if list(store.values(table, SENDERS).values()).count(seat.id) >= most:
        raise Refusal(f"You have sent {most} portraits, which is the most.", Code.TOO_LARGE)
    portrait = pacer.on_a_thread(partial(portrait_from, sent(Upload).image))
    portrait_id = id_of(portrait)
    store.put(table, SENDERS, {portrait_id: seat.id})
    store.put(table, PORTRAITS, {portrait_id: portrait})
    return json_response({"portrait": portrait_id})


@routes.get("/portraits/<portrait_id>")
def show_portrait(portrait_id: str) -> Response:
    caller = require_viewer()
    is_seen = caller.table.read(
        lambda replica: sees_portrait(replica.table, caller.seat, portrait_id)
    )
    portrait = is_seen and registry().store.get(caller.table.id, PORTRAITS, portrait_id)
    if not portrait:
        raise Refusal("There is no such portrait at this table.", Code.NOT_FOUND)
    response = Response(b64decode(portrait), mimetype="image/webp")
    response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
    response.vary.add("Authorization")
    return response
