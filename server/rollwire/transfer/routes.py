"""Export, import and the dice check, over HTTP."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from io import BufferedReader
from itertools import islice

from flask import Blueprint, Response, request

from rollwire.http.answering import answer
from rollwire.http.asking import hall, require_host, require_viewer
from rollwire.limits import LARGEST_IMPORT
from rollwire.stores.base import Bell
from rollwire.tables.founding import import_table
from rollwire.transfer.dice_check import DiceCheck
from rollwire.transfer.file import SUFFIX, ExportFile, export_lines
from rollwire.transfer.replay import Replay
from rollwire.transfer.stored import ENTRIES_AT_A_TIME, StoredLog, giving_way
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import plain

log = logging.getLogger(__name__)

routes = Blueprint("transfer", __name__, url_prefix="/api")


@routes.get("/export")
def export() -> Response:
    caller = require_viewer()
    stored = StoredLog(hall().store, caller.room.id)
    lines = export_lines(stored.table, stored.newest, stored, caller.seat)
    response = Response(_in_chunks(lines), mimetype="application/jsonl")
    response.headers.set("Content-Disposition", "attachment", filename=stored.table + SUFFIX)
    return response


def _in_chunks(lines: Iterable[bytes]) -> Iterator[bytes]:
    remaining = iter(lines)
    while chunk := b"".join(islice(remaining, ENTRIES_AT_A_TIME)):
        yield chunk


@routes.post("/import")
def import_() -> Response:
    require_host()
    replace = request.args.get("replace", "false")
    if replace not in ("true", "false"):
        raise Refusal("replace: This must be true or false.", Code.INVALID, field="replace")
    if (request.content_length or 0) > LARGEST_IMPORT:
        raise Refusal(f"An import can be at most {LARGEST_IMPORT >> 30} GiB.", Code.TOO_LARGE)
    request.max_content_length = LARGEST_IMPORT
    sent = ExportFile(BufferedReader(request.stream))  # type: ignore[type-var]
    entries = giving_way(Replay(sent))
    founded = import_table(hall().store, sent.header.table, entries, replace=replace == "true")
    for bell in (Bell.CREDENTIALS, Bell.LOG):
        hall().announce(founded.table, bell)
    log.info("Table %s is imported.", founded.table)
    return answer(asdict(founded))


@routes.get("/verify")
def verify() -> Response:
    stored = StoredLog(hall().store, require_viewer().room.id)
    check = DiceCheck()
    for entry in stored:
        check.see_entry(entry)
    return answer(plain(check.findings(stored.newest.public_rolls)))
