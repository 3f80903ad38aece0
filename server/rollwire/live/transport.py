"""Our own websocket class for Engine.IO. No other file uses the libraries' private parts.

It lets one frame be written to many sockets, and sends all that a socket is due in one write.
"""

from collections.abc import Callable
from typing import Any, Final

import gevent

from rollwire.fairness.pacing import pacer
from rollwire.limits import LARGEST_MESSAGE, SECONDS_TO_AUTHENTICATE
from rollwire.live.events import SocketEvent, read_event
from rollwire.live.websocket import WebSocket, text_frame

# Keys of the WSGI environ.
SOCKET: Final = "rollwire.socket"
TRANSPORT: Final = "rollwire.transport"

# A message that is too large is still read and refused, up to this size. Past it, the socket closes.
LARGEST_PACKET: Final = 4 * LARGEST_MESSAGE
CONNECTED: Final = "40"


def install(engine: Any) -> None:
    engine._async = engine._async | {"websocket": WebSocketTransport}


def event_frame(event: str, payload: bytes) -> bytes:
    return text_frame(b'42["%b",%b]' % (event.encode(), payload))


def acknowledgement_frame(number: int, payload: bytes) -> bytes:
    return text_frame(b"43%d[%b]" % (number, payload))


class WebSocketTransport:
    """Engine.IO calls it as a WSGI application, and then uses `wait`, `send` and `close`."""

    __slots__ = ("_connected", "_handler", "_pending", "_socket", "_timer", "on_event")

    def __init__(self, handler: Callable[["WebSocketTransport"], object], engine: object) -> None:
        self._handler = handler
        self.on_event: Callable[[SocketEvent], None] | None = None
        self._connected = False
        self._pending = b""

    def __call__(self, environ: dict[str, Any], start_response: object) -> object:
        environ[TRANSPORT] = self
        self._socket = WebSocket(environ[SOCKET], LARGEST_PACKET)
        pacer.work.has_hung_up = lambda: not self._socket.open
        self._timer: Any = gevent.spawn_later(SECONDS_TO_AUTHENTICATE, self.drop)
        try:
            self._socket.accept(environ)
            return self._handler(self)
        finally:
            self._timer.kill(block=False)
            self.drop()
            self._socket.release()

    def wait(self) -> str | bytes | None:
        """The next message that is not an event. Each event is given to `on_event` meanwhile."""
        while isinstance(message := self._socket.receive(), str) and (event := read_event(message)):
            if self.on_event:
                self.on_event(event)
        return message

    def send(self, message: str) -> None:
        self.flush()
        self._socket.sendall(text_frame(message.encode()))
        if message.startswith(CONNECTED):
            self._connected = True
            self._timer.kill(block=False)
            self.flush()

    def close(self) -> None:
        self.flush()
        self._socket.end()

    def write(self, frame: bytes) -> None:
        """What is written in one turn of the event loop goes out together, at the end of it."""
        if not self._pending:
            if not _unflushed:
                gevent.get_hub().loop.run_callback(_flush_all)
            _unflushed.append(self)
        self._pending += frame

    def write_at_once(self, frame: bytes) -> None:
        if self._pending or not self._connected:
            self._pending += frame
            self.flush()
        else:
            self._socket.sendall(frame)

    def flush(self) -> None:
        # Nothing goes out until the client has been told that it is connected.
        if self._pending and self._connected:
            frames, self._pending = self._pending, b""
            self._socket.sendall(frames)

    def start_idle_timeout(self) -> None:
        """The client has left its table. Its connection is dropped unless it soon joins one."""
        self.on_event = None
        self._connected = False
        self._pending = b""
        if self._socket.open:
            self._timer = gevent.spawn_later(SECONDS_TO_AUTHENTICATE, self.drop)

    def drop(self) -> None:
        """Closes the transport, after which the official client reconnects by itself."""
        self.flush()
        self._socket.close()


_unflushed: list[WebSocketTransport] = []


def _flush_all() -> None:
    transports = _unflushed.copy()
    _unflushed.clear()
    for transport in transports:
        transport.flush()
