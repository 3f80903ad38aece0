"""Export, import, backups and the dice check, over HTTP."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from io import BufferedReader
from itertools import chain, islice
from socket import SHUT_RDWR, socket
from typing import Final

from flask import Blueprint, Response, request

from rollwire.access.credentials import TABLE_ID
from rollwire.fairness.pacing import pacer
from rollwire.http.requests import query_choice, registry, require_host, require_viewer
from rollwire.http.responses import json_response
from rollwire.limits import LARGEST_IMPORT
from rollwire.live.transport import SOCKET
from rollwire.stores.base import ChangeSignal, Store
from rollwire.stores.sqlite import FILE_NAME
from rollwire.stores.sqlite_repair import damaged_folder
from rollwire.tables.creation import NewTable, import_table
from rollwire.transfer.backup_folder import BackupFile
from rollwire.transfer.file import SUFFIX, ExportFile, export_lines
from rollwire.transfer.replay import ExportReplay
from rollwire.transfer.stored_log import StoredLog
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject, plain

log = logging.getLogger(__name__)

CHUNK_BYTES: Final = 64 * 1024
# Read before the answer begins, after which it is too late to answer with the cause of a failure.
FIRST_CHUNKS: Final = 64

routes = Blueprint("transfer", __name__, url_prefix="/api")


@routes.get("/export")
def export() -> Response:
    caller = require_viewer()
    last = None
    if caller.seat.is_gm:
        # A table that can take no more entries, as on a full disk, must still be able to leave.
        with suppress(Refusal):
            last = caller.table.reveal_seed()
    backups, table = registry().backups, caller.table.id

    def lines(store: Store) -> Iterator[bytes]:
        with backups.noting_damage(table):
            stored = StoredLog(store, table, last)
            if table in backups.damage:
                stored.check()
            yield from export_lines(
                table, stored.newest, stored, stored.entry, caller.seat, portraits=stored.portraits
            )

    chunks = _in_chunks(lines(registry().store))
    first = list(islice(chunks, FIRST_CHUNKS))
    body = chain(first, _breaking_off(chunks, request.environ[SOCKET]))
    response = Response(body, mimetype="application/jsonl")
    response.headers.set("Content-Disposition", "attachment", filename=table + SUFFIX)
    return response


def _in_chunks(lines: Iterable[bytes]) -> Iterator[bytes]:
    chunk = bytearray()
    for line in lines:
        chunk += line
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def _breaking_off(chunks: Iterable[bytes], connection: socket) -> Iterator[bytes]:
    """On a failure the connection is cut, so that a browser does not call the download complete."""
    try:
        yield from chunks
    except Refusal:
        with suppress(OSError):
            connection.shutdown(SHUT_RDWR)


@routes.post("/import")
def import_() -> Response:
    require_host()
    replace = query_choice("replace", "false", "true") == "true"
    if (request.content_length or 0) > LARGEST_IMPORT:
        raise Refusal(f"An import can be at most {LARGEST_IMPORT >> 30} GiB.", Code.TOO_LARGE)
    request.max_content_length = LARGEST_IMPORT
    sent = ExportFile(BufferedReader(request.stream))  # type: ignore[type-var]
    entries = pacer.paced(ExportReplay(sent))
    table = sent.header.table
    if replace and TABLE_ID.fullmatch(table):
        registry().backups.back_up_if_possible(table)
    created = import_table(
        registry().store, table, entries, replace=replace, portraits=sent.portraits
    )
    return _announce(created)


def _announce(created: NewTable) -> Response:
    registry().backups.note_replacement(created.table)
    for signal in (ChangeSignal.CREDENTIALS, ChangeSignal.LOG):
        registry().notify_workers(created.table, signal)
    log.info("Table %s is imported.", created.table)
    return json_response(asdict(created))


@routes.get("/backups")
def show_backups() -> Response:
    require_host()
    backups = registry().backups
    kept = damaged_folder(registry().settings.data).glob(f"*/{FILE_NAME}")
    return json_response(
        {
            "backups": [_summary(file) for file in backups.folder.files()],
            "folder": str(backups.folder.path),
            "missing": sorted(backups.missing_tables()),
            "damaged_files": sorted(map(str, kept)),
            "problem": backups.problem,
        }
    )


def _summary(file: BackupFile) -> JsonObject:
    summary = {"id": file.id, "table": file.table, "day": file.day}
    label = file.label()
    return summary | {"name": label.name, "seq": label.seq, "at": label.at} if label else summary


@routes.post("/backups/<backup>/restore")
def restore(backup: str) -> Response:
    require_host()
    return _announce(registry().backups.restore(backup))


@routes.get("/verify")
def verify() -> Response:
    table = require_viewer().table
    return json_response(plain(table.dice_check.findings(registry().store, table.id)))
