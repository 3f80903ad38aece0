"""Playing over HTTP: commands, snapshots, sheets and the log."""

from collections.abc import Iterable

from flask import Blueprint, Response, request

from rollwire.fairness.pacing import pacer
from rollwire.http.requests import (
    LARGEST_SEQ,
    address,
    query_choice,
    query_number,
    registry,
    require_viewer,
    sent_json,
)
from rollwire.http.responses import json_response, zipped_json_response
from rollwire.limits import LARGEST_PAGE, LONGEST_PAGE, SENT_BYTES_A_SECOND
from rollwire.tables.replica import TableReplica
from rollwire.tables.views import EntryViews, first_visible, json_list
from rollwire_rules.engine.decide import read_envelope
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import SPECTATOR

USUAL_PAGE = 100

routes = Blueprint("play", __name__, url_prefix="/api")


@routes.post("/commands")
def command() -> Response:
    caller = require_viewer(charged=False)
    return json_response(caller.table.answer(caller.seat, sent_json(), sender=address()))


@routes.get("/snapshot")
def show_snapshot() -> Response:
    """What a socket is sent first, but compressed, and with no handshake to wait for."""
    caller = require_viewer()
    discreet = query_choice("discreet", "false", "true") == "true"

    def snapshot(replica: TableReplica) -> bytes:
        seat, syncs = replica.seat(caller.seat.id), caller.table.subscribers.initial_syncs
        return syncs.snapshot(replica, seat, SPECTATOR if discreet else seat)

    body = caller.table.read(snapshot)
    pacer.work.charge(len(body) / SENT_BYTES_A_SECOND)
    return zipped_json_response(body)


@routes.get("/characters/<character>")
def show_sheet(character: str) -> Response:
    caller = require_viewer()
    question = read_envelope({"type": "character.sheet", "character": character}).command
    return json_response(caller.table.look(caller.seat.id, question))


@routes.get("/entries")
def show_entries() -> Response:
    caller, store = require_viewer(), registry().store
    table = caller.table.id
    after = query_number("after", 0, low=0, high=LARGEST_SEQ)
    limit = query_number("limit", USUAL_PAGE, low=1, high=LONGEST_PAGE)

    def find(seq: int) -> Entry | None:
        return next(iter(store.entries(table, seq, seq)), None)

    def page(entries: Iterable[Entry]) -> list[bytes]:
        every = (EntryViews(entry, find) for entry in pacer.paced(entries))
        return first_visible(every, caller.seat, limit=limit, size=LARGEST_PAGE)

    if "before" in request.args:
        before = min(
            query_number("before", 0, low=0, high=LARGEST_SEQ), store.heads([table])[0].seq + 1
        )
        entries = store.stream_back(table, before, after, page=limit)
        views = page(entries)[::-1]
    else:
        views = page(store.stream(table, after, page=limit))
    cut = b',"cut":true' if sum(map(len, views)) >= LARGEST_PAGE else b""
    return json_response(b'{"entries":%b%b}' % (json_list(views), cut))
