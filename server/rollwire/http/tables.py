"""The host's routes: making, listing, recovering and deleting tables."""

import logging
from dataclasses import asdict

from flask import Blueprint, Response

from rollwire.access.credentials import TABLE_ID, issue, read_token
from rollwire.http.answering import answer
from rollwire.http.asking import bearer, hall, require_gm, require_host, sent
from rollwire.live.writer import NoSuchTable
from rollwire.stores.base import Bell, Store
from rollwire.tables.founding import first_gm, open_table
from rollwire_rules.engine.records import TableInfo
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject
from rollwire_rules.table.seats import OpenTable

log = logging.getLogger(__name__)

routes = Blueprint("tables", __name__, url_prefix="/api/tables")


@routes.post("")
def create() -> Response:
    require_host()
    founded = open_table(hall().store, sent(OpenTable))
    log.info("Table %s is open.", founded.table)
    return answer(asdict(founded))


@routes.get("")
def show_all() -> Response:
    require_host()
    store = hall().store
    tables = filter(None, (_summary(store, table) for table in store.tables()))
    return answer({"tables": sorted(tables, key=lambda table: table["at"], reverse=True)})


@routes.post("/<table>/gm")
def recover_gm_link(table: str) -> Response:
    require_host()
    _check_exists(table)
    gm = hall().room(table).read(lambda ledger: first_gm(ledger.table))
    log.info("Table %s: the host has made a new GM link.", table)
    return answer({"gm_token": issue(hall().store, table, gm.id)})


@routes.delete("/<table>")
def delete(table: str) -> Response:
    if bearer() == hall().settings.host_key or not read_token(bearer()):
        require_host()
    elif require_gm().room.id != table:
        raise Refusal("A GM can only delete their own table.", Code.FORBIDDEN)
    _check_exists(table)
    hall().store.delete(table)
    hall().announce(table, Bell.LOG)
    log.info("Table %s is deleted.", table)
    return answer({"ok": True})


def _check_exists(table: str) -> None:
    if not (TABLE_ID.fullmatch(table) and hall().store.tips([table])[0].seq):
        raise NoSuchTable


def _summary(store: Store, table: str) -> JsonObject | None:
    """None for a table that has just been deleted."""
    (tip,) = store.tips([table])
    info, newest = store.record(table, TableInfo.tag), store.entries(table, tip.seq, tip.seq)
    if not (info and newest):
        return None
    return {
        "table": table,
        "name": info["name"],
        "games": info["games"],
        "seq": tip.seq,
        "at": newest[0].at,
    }
