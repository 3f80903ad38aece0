"""The Socket.IO events."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import gevent
from flask import Flask
from flask_socketio import SocketIO
from socketio.exceptions import ConnectionRefusedError as Refused  # type: ignore[import-untyped]

from rollwire.access.door import BAD_TOKEN, admit_viewer
from rollwire.encoding import refused, to_json
from rollwire.live import wire
from rollwire.live.greeting import Resume
from rollwire.live.hall import Hall
from rollwire.live.jobs import Reply
from rollwire.live.listener import Listener
from rollwire.live.packets import Event, EventPacket, PacketJson
from rollwire.live.room import Room
from rollwire.live.writer import internal_error
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json, JsonObject

log = logging.getLogger(__name__)

# The libraries log whole packets, tokens included, and a traceback for each malformed one.
SILENT = logging.Logger("socketio", logging.CRITICAL)

Handler = Callable[[Room, Listener, Json, Reply[bytes]], None]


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
            "serializer": EventPacket,
            # No handler waits, so they can run in the order sent without holding up a pong.
            "async_handlers": False,
            "logger": SILENT,
            "engineio_logger": SILENT,
        }
        self._server = SocketIO(app, **options).server  # type: ignore[attr-defined]
        wire.install(self._server.eio)
        # Straight on the server: no handler needs the request context that Flask would build.
        self._server.on("connect", self._connect)
        self._server.on("disconnect", self._disconnect)
        self._server.on("command", partial(self._handle, _command))
        self._server.on("seen", partial(self._handle, _seen))

    def on(self, event: str, handler: Callable[[Room, Listener, Json], Json]) -> None:
        """For a handler that waits. What it returns, or a refusal that it raises, is its answer."""

        def answer(room: Room, listener: Listener, sent: Json, reply: Reply[bytes]) -> None:
            reply(to_json(handler(room, listener, sent)))

        self._server.on(event, partial(gevent.spawn, self._handle, answer))

    def _handle(self, handler: Handler, sid: str, event: Event) -> None:
        listener = self._listeners.get(sid)
        if listener is None:
            return
        reply = partial(_acknowledge, listener, event.number)
        try:
            if listener.dismissed:
                raise Refusal(BAD_TOKEN, Code.UNAUTHORIZED)
            if isinstance(event.sent, Refusal):
                raise event.sent
            handler(self._hall.room(listener.token.table), listener, event.sent, reply)
        except Refusal as refusal:
            reply(refusal)
        except Exception:
            log.exception("An event could not be handled.")
            reply(internal_error())

    def _connect(self, sid: str, environ: dict[str, Any], auth: Json) -> bool:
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
        token, holder = admit_viewer(self._hall.store, auth.get("token"), environ["REMOTE_ADDR"])
        listener = Listener(
            sid=sid,
            token=token,
            discreet=bool(auth.get("discreet")),
            wire=environ[wire.WIRE],
            server=self._server,
        )
        self._hall.room(token.table).join(holder, listener, _resume(auth))
        self._listeners[sid] = listener


def _acknowledge(listener: Listener, number: int | None, answer: bytes | Refusal) -> None:
    if number is not None:
        payload = to_json(refused(answer)) if isinstance(answer, Refusal) else answer
        listener.wire.write(wire.acknowledgement_frame(number, payload))


def _command(room: Room, listener: Listener, sent: Json, reply: Reply[bytes]) -> None:
    room.submit(listener.seat, sent, reply, sender=listener.sid, discreet=listener.discreet)


def _seen(room: Room, listener: Listener, sent: Json, reply: Reply[bytes]) -> None:
    seq, tip = sent.get("seq") if isinstance(sent, dict) else None, room.writer.tip
    if listener.seat is not SPECTATOR and type(seq) is int and seq > 0 and tip:
        room.company.presence.note_seen(listener.seat.id, min(seq, tip.seq))
    reply(b"null")


def _resume(auth: JsonObject) -> Resume | None:
    """Whatever makes no sense as a place in the log is answered with a snapshot."""
    after, mark = auth.get("after"), auth.get("mark") or None
    if type(after) is int and after >= 0 and isinstance(mark, str | None):
        return Resume(after, mark)
    return None
