"""The host's routes: making, listing, recovering and deleting tables."""

import logging
from dataclasses import asdict

from flask import Blueprint, Response

from rollwire.access.credentials import TABLE_ID, issue, read_token
from rollwire.http.requests import bearer, registry, require_gm, require_host, sent
from rollwire.http.responses import json_response
from rollwire.live.writer import NoSuchTable
from rollwire.stores.base import ChangeSignal, Store
from rollwire.tables.creation import first_gm, open_table
from rollwire_rules.engine.records import TableInfo
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject
from rollwire_rules.shapes.store import UnknownStoredData
from rollwire_rules.table.seats import OpenTable

log = logging.getLogger(__name__)

UNKNOWN_TIME = "1970-01-01T00:00:00.000Z"

routes = Blueprint("tables", __name__, url_prefix="/api/tables")


@routes.post("")
def create() -> Response:
    require_host()
    created = open_table(registry().store, sent(OpenTable))
    log.info("Table %s is open.", created.table)
    return json_response(asdict(created))


@routes.get("")
def show_all() -> Response:
    require_host()
    store = registry().store
    tables = filter(None, (_summary(store, table) for table in store.tables()))
    return json_response({"tables": sorted(tables, key=lambda table: table["at"], reverse=True)})


@routes.post("/<table>/gm")
def recover_gm_link(table: str) -> Response:
    require_host()
    _check_exists(table)
    gm = registry().get(table).read(lambda replica: first_gm(replica.table))
    log.info("Table %s: the host has made a new GM link.", table)
    return json_response({"gm_token": issue(registry().store, table, gm.id)})


@routes.delete("/<table>")
def delete(table: str) -> Response:
    if bearer() == registry().settings.host_key or not read_token(bearer()):
        require_host()
    elif require_gm().table.id != table:
        raise Refusal("A GM can only delete their own table.", Code.FORBIDDEN)
    _check_exists(table)
    registry().store.delete(table)
    registry().notify_workers(table, ChangeSignal.LOG)
    log.info("Table %s is deleted.", table)
    return json_response({"ok": True})


def _check_exists(table: str) -> None:
    if not (TABLE_ID.fullmatch(table) and registry().store.heads([table])[0].seq):
        raise NoSuchTable


def _summary(store: Store, table: str) -> JsonObject | None:
    """None for a table that has just been deleted."""
    (head,) = store.heads([table])
    info = store.record(table, TableInfo.tag)
    try:
        times = [entry.at for entry in store.entries(table, head.seq, head.seq)]
    except UnknownStoredData:
        # It is still listed, so that the host can find it. Opening it gives the reason.
        times = [UNKNOWN_TIME]
    if not (info and times):
        return None
    return {
        "table": table,
        "name": info["name"],
        "games": info["games"],
        "seq": head.seq,
        "at": times[0],
    }
