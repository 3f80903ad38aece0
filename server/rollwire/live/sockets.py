"""The Socket.IO events."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import gevent
from flask import Flask
from flask_socketio import SocketIO
from socketio.exceptions import ConnectionRefusedError as Refused  # type: ignore[import-untyped]

from rollwire.access.auth import BAD_TOKEN, authenticate_viewer
from rollwire.encoding import refused, to_json
from rollwire.fairness.pacing import ClientWork, pacer
from rollwire.live import transport
from rollwire.live.events import SocketEvent
from rollwire.live.initial_sync import ResumePoint
from rollwire.live.jobs import Reply
from rollwire.live.live_table import LiveTable
from rollwire.live.registry import TableRegistry
from rollwire.live.subscriber import Subscriber
from rollwire.live.websocket import SILENT
from rollwire.live.writer import internal_error
from rollwire.upgrade.old_pages import PLEASE_RELOAD, is_old_page
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json, JsonObject

log = logging.getLogger(__name__)

EventHandler = Callable[[LiveTable, Subscriber, Json, Reply[bytes]], None]


class SocketServer:
    def __init__(self, app: Flask, registry: TableRegistry) -> None:
        self._registry = registry
        self._subscribers: dict[str, Subscriber] = {}
        options: dict[str, Any] = {
            "async_mode": "gevent",
            "transports": ["websocket"],
            "cors_allowed_origins": "*",
            "max_http_buffer_size": transport.LARGEST_PACKET,
            "logger": SILENT,
            "engineio_logger": SILENT,
        }
        self._server = SocketIO(app, **options).server  # type: ignore[attr-defined]
        transport.install(self._server.eio)
        # Registered past Flask-SocketIO, which would build a request context that none needs.
        self._server.on("connect", self._connect)
        self._server.on("disconnect", self._disconnect)
        # Neither waits for long, so they run in the order sent.
        self._handlers: dict[str, EventHandler] = {"command": _command, "seen": _seen}
        self._blocking: set[str] = set()

    def on(self, event: str, handler: Callable[[LiveTable, Subscriber, Json], Json]) -> None:
        """Adds a handler that may block. Its result, or its refusal, is the acknowledgement."""

        def answer(
            live_table: LiveTable, subscriber: Subscriber, sent: Json, reply: Reply[bytes]
        ) -> None:
            reply(to_json(handler(live_table, subscriber, sent)))

        self._handlers[event] = answer
        self._blocking.add(event)

    def _on_event(self, subscriber: Subscriber, event: SocketEvent) -> None:
        if event.name in self._blocking:
            gevent.spawn(self._handle_apart, pacer.work, subscriber, event)
        elif event.name in self._handlers:
            self._handle(subscriber, event)

    def _handle_apart(self, work: ClientWork, subscriber: Subscriber, event: SocketEvent) -> None:
        with pacer.working_for(work):
            if subscriber.sid in self._subscribers:
                self._handle(subscriber, event)

    def _handle(self, subscriber: Subscriber, event: SocketEvent) -> None:
        handler = self._handlers[event.name]
        reply = partial(_acknowledge, subscriber, event.number)
        try:
            pacer.admit()
            if subscriber.evicted:
                raise Refusal(BAD_TOKEN, Code.UNAUTHORIZED)
            if isinstance(event.sent, Refusal):
                raise event.sent
            handler(self._registry.get(subscriber.token.table), subscriber, event.sent, reply)
        except Refusal as refusal:
            reply(refusal)
        except Exception:
            log.exception("An event could not be handled.")
            reply(internal_error())

    def _connect(self, sid: str, environ: dict[str, Any], auth: Json) -> bool:
        try:
            self._subscribe(sid, environ, auth if isinstance(auth, dict) else {})
        except Refusal as refusal:
            if refusal.code not in (Code.UNAVAILABLE, Code.INTERNAL):
                raise Refused(refusal.message, refusal.as_error()) from None
        except Exception:
            log.exception("A socket could not be seated.")
        else:
            return True
        # The failure may be temporary. A client retries a dropped socket, but not a refused one.
        environ[transport.TRANSPORT].drop()
        return False

    def _disconnect(self, sid: str, reason: object = None) -> None:
        if subscriber := self._subscribers.pop(sid, None):
            subscriber.transport.start_idle_timeout()
            if live_table := self._registry.live_tables.get(subscriber.token.table):
                live_table.subscribers.leave(subscriber)

    def _subscribe(self, sid: str, environ: dict[str, Any], auth: JsonObject) -> None:
        token, holder = authenticate_viewer(
            self._registry.store, auth.get("token"), environ["REMOTE_ADDR"]
        )
        subscriber = Subscriber(
            sid=sid,
            token=token,
            discreet=bool(auth.get("discreet")),
            transport=environ[transport.TRANSPORT],
            server=self._server,
        )
        resume = _resume(auth)
        # A spectator's may be an overlay, which would put the request to reload on the stream.
        if resume and holder != SPECTATOR.id and is_old_page(environ, auth):
            subscriber.transport.write(transport.event_frame("snapshot", PLEASE_RELOAD))
            return
        live_table = self._registry.get(token.table)
        live_table.charge_to(holder, environ["REMOTE_ADDR"])
        live_table.join(holder, subscriber, resume)
        self._subscribers[sid] = subscriber
        subscriber.transport.on_event = partial(self._on_event, subscriber)


def _acknowledge(subscriber: Subscriber, number: int | None, answer: bytes | Refusal) -> None:
    if number is not None:
        payload = to_json(refused(answer)) if isinstance(answer, Refusal) else answer
        subscriber.transport.write(transport.acknowledgement_frame(number, payload))


def _command(
    live_table: LiveTable, subscriber: Subscriber, sent: Json, reply: Reply[bytes]
) -> None:
    live_table.submit(
        subscriber.seat, sent, reply, sender=subscriber.sid, discreet=subscriber.discreet
    )


def _seen(live_table: LiveTable, subscriber: Subscriber, sent: Json, reply: Reply[bytes]) -> None:
    seq = sent.get("seq") if isinstance(sent, dict) else None
    head = live_table.writer.head
    if subscriber.seat is not SPECTATOR and type(seq) is int and seq > 0 and head:
        live_table.subscribers.presence.note_seen(subscriber.seat.id, min(seq, head.seq))
    reply(b"null")


def _resume(auth: JsonObject) -> ResumePoint | None:
    """None if the client gave no valid position in the log. It is then sent a snapshot."""
    after, mark = auth.get("after"), auth.get("mark") or None
    if type(after) is int and after >= 0 and isinstance(mark, str | None):
        return ResumePoint(after, mark)
    return None
