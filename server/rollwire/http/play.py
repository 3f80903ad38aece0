"""Playing over HTTP: commands, sheets and the log."""

from collections.abc import Iterable

from flask import Blueprint, Response, request

from rollwire.fairness.pacing import pacer
from rollwire.http.requests import address, registry, require_viewer, sent_json
from rollwire.http.responses import json_response
from rollwire.limits import LARGEST_PAGE, LONGEST_PAGE
from rollwire.tables.views import EntryViews, first_visible, json_list
from rollwire_rules.engine.decide import read_envelope
from rollwire_rules.engine.entries import Entry
from rollwire_rules.refusal import Code, Refusal

USUAL_PAGE = 100
LARGEST_SEQ = 2**53

routes = Blueprint("play", __name__, url_prefix="/api")


@routes.post("/commands")
def command() -> Response:
    caller = require_viewer(charged=False)
    return json_response(caller.table.answer(caller.seat, sent_json(), sender=address()))


@routes.get("/characters/<character>")
def show_sheet(character: str) -> Response:
    caller = require_viewer()
    question = read_envelope({"type": "character.sheet", "character": character}).command
    return json_response(caller.table.look(caller.seat.id, question))


@routes.get("/entries")
def show_entries() -> Response:
    caller, store = require_viewer(), registry().store
    table = caller.table.id
    after = _number("after", 0, low=0, high=LARGEST_SEQ)
    limit = _number("limit", USUAL_PAGE, low=1, high=LONGEST_PAGE)

    def find(seq: int) -> Entry | None:
        return next(iter(store.entries(table, seq, seq)), None)

    def page(entries: Iterable[Entry]) -> list[bytes]:
        every = (EntryViews(entry, find) for entry in pacer.paced(entries))
        return first_visible(every, caller.seat, limit=limit, size=LARGEST_PAGE)

    if "before" in request.args:
        before = min(_number("before", 0, low=0, high=LARGEST_SEQ), store.heads([table])[0].seq + 1)
        entries = store.stream_back(table, before, after, page=limit)
        views = page(entries)[::-1]
    else:
        views = page(store.stream(table, after, page=limit))
    cut = b',"cut":true' if sum(map(len, views)) >= LARGEST_PAGE else b""
    return json_response(b'{"entries":%b%b}' % (json_list(views), cut))


def _number(name: str, default: int, *, low: int, high: int) -> int:
    number = request.args.get(name, type=int) if name in request.args else default
    if number is None or not low <= number <= high:
        problem = f"This must be a whole number from {low} to {high}."
        raise Refusal(f"{name}: {problem}", Code.INVALID, fields={name: [problem]})
    return number
