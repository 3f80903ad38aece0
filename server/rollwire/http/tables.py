"""The host's routes: making, listing, recovering and deleting tables."""

import logging
from contextlib import suppress
from dataclasses import asdict

from flask import Blueprint, Response

from rollwire.access.credentials import TABLE_ID, issue, read_token
from rollwire.fairness.pacing import pacer
from rollwire.http.requests import bearer, registry, require_gm, require_host, sent
from rollwire.http.responses import json_response
from rollwire.live.writer import NoSuchTable
from rollwire.stores.base import ChangeSignal
from rollwire.stores.format import UNREADABLE
from rollwire.tables.creation import first_gm, open_table
from rollwire_rules.engine.records import TableInfo
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject
from rollwire_rules.table.seats import OpenTable

log = logging.getLogger(__name__)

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
    tables = filter(None, map(_summary, pacer.paced(registry().store.tables())))
    newest_first = sorted(tables, key=lambda table: table.get("at", ""), reverse=True)
    return json_response({"tables": newest_first})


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
    registry().backups.back_up_if_possible(table)
    registry().store.delete(table)
    registry().backups.note_deletion(table)
    registry().notify_workers(table, ChangeSignal.LOG)
    log.info("Table %s is deleted.", table)
    return json_response({"ok": True})


def _check_exists(table: str) -> None:
    if not (TABLE_ID.fullmatch(table) and registry().store.heads([table])[0].seq):
        raise NoSuchTable


def _summary(table: str) -> JsonObject | None:
    """As much as can be read of it. None for a table that has just been deleted."""
    store = registry().store
    problem = registry().problem_of(table)
    (head,) = store.heads([table])
    summary: JsonObject = {"table": table, "name": table, "games": [], "seq": head.seq}
    with suppress(*UNREADABLE):
        info = store.record(table, TableInfo.tag) or {}
        summary |= {field: info[field] for field in ("name", "games") if field in info}
    with suppress(*UNREADABLE):
        for newest in store.entries(table, head.seq, head.seq):
            summary["at"] = newest.at
    if problem:
        summary["problem"] = problem
    return summary if head.seq else None
