"""The list of sessions, and one session's recap and statistics, over HTTP."""

from flask import Blueprint, Response, request

from rollwire.http.requests import (
    LARGEST_SEQ,
    Caller,
    query_choice,
    query_number,
    registry,
    require_viewer,
)
from rollwire.http.responses import json_response
from rollwire.sessions.reading import StoredSession, find_old_sessions
from rollwire_rules.d10.statistics import AskStatistics
from rollwire_rules.engine.decide import look
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.shapes import plain
from rollwire_rules.table.sessions.markdown import markdown_of, pieces_of
from rollwire_rules.table.sessions.recap import recap_of
from rollwire_rules.table.sessions.records import GameSession

routes = Blueprint("sessions", __name__, url_prefix="/api")


@routes.get("/sessions")
def show_sessions() -> Response:
    table = require_viewer().table
    find_old_sessions(registry().store, table)
    sessions = table.read(lambda replica: replica.table.all(GameSession))
    listed = [
        {"number": number, "title": each.title, "first": each.first, "last": each.last}
        for number, each in enumerate(sessions, start=1)
    ]
    return json_response({"sessions": listed})


@routes.get("/recap")
def show_recap() -> Response:
    caller = require_viewer()
    wanted = query_choice("format", "markdown", "json")
    reader = SPECTATOR if query_choice("public", "false", "true") == "true" else caller.seat
    session = _session_asked_for(caller)
    recap = recap_of(session.excerpt, reader, session.entries(), session)
    markdown = markdown_of(recap)
    if wanted == "markdown":
        return Response(markdown, mimetype="text/markdown")
    return json_response({"recap": plain(recap), "pieces": pieces_of(markdown)})


@routes.get("/statistics")
def show_statistics() -> Response:
    caller = require_viewer()
    session = _session_asked_for(caller)
    session.excerpt.tally(session.entries())
    return json_response(look(session.excerpt.table, caller.seat, AskStatistics(), log=session))


def _session_asked_for(caller: Caller) -> StoredSession:
    is_named = "session" in request.args
    number = query_number("session", 1, low=1, high=LARGEST_SEQ) if is_named else None
    return StoredSession(registry().store, caller.table, number)
