"""The Socket.IO events."""

import logging
import re
from collections.abc import Callable
from typing import Any

import orjson
from flask import Flask
from flask_socketio import SocketIO
from socketio.exceptions import ConnectionRefusedError as Refused  # type: ignore[import-untyped]

from rollwire.credentials import INVITE
from rollwire.door import BAD_TOKEN, admit
from rollwire.encoding import from_json, refused, to_json
from rollwire.live import wire
from rollwire.live.greeting import Resume
from rollwire.live.hall import Hall
from rollwire.live.listener import Listener
from rollwire.live.room import Room
from rollwire.live.writer import internal_error
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json, JsonObject

log = logging.getLogger(__name__)

# The libraries log whole packets, tokens included, and a traceback for each malformed one.
SILENT = logging.Logger("socketio", logging.CRITICAL)

COMMAND_EVENT = re.compile(r'\[\s*"command"')


class PacketJson:
    """The `json` module that Socket.IO is given."""

    @staticmethod
    def dumps(value: Json, **_: object) -> str:
        return to_json(value).decode()

    @staticmethod
    def loads(text: str) -> Json:
        try:
            return from_json(text.encode())
        except Refusal as refusal:
            # A command that cannot be read still reaches its handler, to be acknowledged.
            if COMMAND_EVENT.match(text):
                return ["command", refusal]
            raise ValueError(refusal.message) from None


class Sockets:
    def __init__(self, app: Flask, hall: Hall) -> None:
        self._hall = hall
        self._listeners: dict[str, Listener] = {}
        options: dict[str, Any] = {
            "async_mode": "gevent",
            "transports": ["websocket"],
            "cors_allowed_origins": "*",
            "max_http_buffer_size": wire.LARGEST_PACKET,
            "json": PacketJson,
            "logger": SILENT,
            "engineio_logger": SILENT,
        }
        self._server = SocketIO(app, **options).server  # type: ignore[attr-defined]
        wire.install(self._server.eio)
        # Straight on the server: no handler needs the request context that Flask would build.
        self._server.on("connect", self._connect)
        self._server.on("disconnect", self._disconnect)
        self.on("command", _command)
        self.on("seen", _seen)

    def on(self, event: str, handler: Callable[[Room, Listener, Json], Json]) -> None:
        """What the handler returns is the acknowledgement, and so is a refusal that it raises."""

        def handle(sid: str, sent: Json = None, *_: object) -> Json:
            try:
                listener = self._listeners.get(sid)
                if listener is None or listener.dismissed:
                    raise Refusal(BAD_TOKEN, Code.UNAUTHORIZED)
                return handler(self._hall.room(listener.token.table), listener, sent)
            except Refusal as refusal:
                return refused(refusal)
            except Exception:
                log.exception("The event %s failed.", event)
                return refused(internal_error())

        self._server.on(event, handle)

    def _connect(self, sid: str, environ: Json = None, auth: Json = None, *_: object) -> bool:
        # A client can also reach this handler by emitting an event of its name.
        if not (isinstance(environ, dict) and isinstance(environ.get(wire.WIRE), wire.Wire)):
            return False
        try:
            self._seat(sid, environ, auth if isinstance(auth, dict) else {})
        except Refusal as refusal:
            if refusal.code not in (Code.UNAVAILABLE, Code.INTERNAL):
                raise Refused(refusal.message, refusal.as_error()) from None
        except Exception:
            log.exception("A socket could not be seated.")
        else:
            return True
        # A refusal would make the official client give up, and this trouble may pass.
        environ[wire.WIRE].drop()
        return False

    def _disconnect(self, sid: str, reason: object = None) -> None:
        if listener := self._listeners.pop(sid, None):
            listener.wire.unseat()
            if room := self._hall.rooms.get(listener.token.table):
                room.company.leave(listener)

    def _seat(self, sid: str, environ: dict[str, Any], auth: JsonObject) -> None:
        token, holder = admit(self._hall.store, auth.get("token"), environ["REMOTE_ADDR"])
        if holder == INVITE:
            raise Refusal("An invite must be exchanged for a seat first.", Code.UNAUTHORIZED)
        listener = Listener(
            sid=sid,
            token=token,
            discreet=bool(auth.get("discreet")),
            wire=environ[wire.WIRE],
            server=self._server,
        )
        self._hall.room(token.table).join(holder, listener, _resume(auth))
        self._listeners[sid] = listener


def _command(room: Room, listener: Listener, sent: Json) -> Json:
    if isinstance(sent, Refusal):
        raise sent
    answer = room.answer(listener.seat, sent, sender=listener.sid, discreet=listener.discreet)
    return orjson.Fragment(answer)


def _seen(room: Room, listener: Listener, sent: Json) -> None:
    seq, tip = sent.get("seq") if isinstance(sent, dict) else None, room.writer.tip
    if listener.seat is not SPECTATOR and type(seq) is int and seq > 0 and tip:
        room.company.presence.note_seen(listener.seat.id, min(seq, tip.seq))


def _resume(auth: JsonObject) -> Resume | None:
    """Whatever makes no sense as a place in the log is answered with a snapshot."""
    after, mark = auth.get("after"), auth.get("mark") or None
    if type(after) is int and after >= 0 and isinstance(mark, str | None):
        return Resume(after, mark)
    return None
