"""Our own websocket class for Engine.IO. No other file uses the libraries' private parts.

It caps a message while reading, turns compression off, drops a reader that stalls, and lets one
frame be written to many sockets.
"""

import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from struct import pack
from typing import Any, Final

import gevent
import simple_websocket
from engineio.async_drivers.gevent import WebSocketWSGI  # type: ignore[import-untyped]

from rollwire.fairness.pacing import pacer
from rollwire.limits import LARGEST_MESSAGE, MOST_UNSENT_BYTES, SECONDS_TO_AUTHENTICATE

# Keys of the WSGI environ.
SOCKET: Final = "rollwire.socket"
TRANSPORT: Final = "rollwire.wire"

# Room for the packet's type and number, so that a message just too large is still answered.
LARGEST_PACKET: Final = LARGEST_MESSAGE + 1024
MOST_UNREAD_MESSAGES: Final = 16
WHOLE_TEXT_FRAME: Final = 0x81
CONNECTED: Final = "40"


def install(engine: Any) -> None:
    engine._async = engine._async | {"websocket": WebSocketTransport}


def event_frame(event: str, payload: bytes) -> bytes:
    return _frame(b'42["%b",%b]' % (event.encode(), payload))


def acknowledgement_frame(number: int, payload: bytes) -> bytes:
    return _frame(b"43%d[%b]" % (number, payload))


def _frame(text: bytes) -> bytes:
    size = len(text)
    if size < 126:
        return pack("!BB", WHOLE_TEXT_FRAME, size) + text
    if size < 2**16:
        return pack("!BBH", WHOLE_TEXT_FRAME, 126, size) + text
    return pack("!BBQ", WHOLE_TEXT_FRAME, 127, size) + text


class BufferedSocket:
    """Wraps the socket, so that every write goes through one queue and none blocks."""

    def __init__(self, connection: Any, unread: Callable[[], int]) -> None:
        connection.settimeout(None)
        self.open = True
        self._connection = connection
        self._unread = unread
        self._unsent: deque[bytes | memoryview] = deque()
        self._unsent_bytes = 0
        self._largest = 0

    def recv(self, size: int) -> bytes:
        # Back-pressure: the library would keep reading however far behind its handlers are.
        while self.open and self._unread() > MOST_UNREAD_MESSAGES:
            gevent.sleep(0.001)
        pacer.give_way_if_due()
        received: bytes = self._connection.recv(size)
        if not received:
            self.close()
        return received

    def sendall(self, frame: bytes) -> None:
        if not self.open:
            return
        if self._unsent:
            self._queue(frame)
            return
        try:
            sent = self._connection.send(frame, timeout=0.0)
        except BlockingIOError:
            sent = 0
        except OSError:
            self.close()
            return
        if sent < len(frame):
            self._largest = 0
            self._queue(memoryview(frame)[sent:])
            gevent.spawn(self._drain)

    def close(self) -> None:
        self.open = False
        self._unsent.clear()
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)

    def _queue(self, data: bytes | memoryview) -> None:
        self._unsent.append(data)
        self._unsent_bytes += len(data)
        # The largest frame is not counted: a big table's snapshot is over the limit by itself.
        self._largest = max(self._largest, len(data))
        if self._unsent_bytes - self._largest > MOST_UNSENT_BYTES:
            self.close()

    def _drain(self) -> None:
        try:
            while self._unsent:
                # It stays at the head until written, so that later frames queue behind it.
                self._connection.sendall(self._unsent[0])
                if self.open:
                    self._unsent_bytes -= len(self._unsent.popleft())
        except OSError:
            self.close()


class WebSocketTransport(WebSocketWSGI):  # type: ignore[misc]
    def __call__(self, environ: dict[str, Any], start_response: object) -> object:
        environ[TRANSPORT] = self
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        self._socket = BufferedSocket(environ[SOCKET], lambda: len(self.ws.input_buffer))
        pacer.task.has_hung_up = lambda: not self._socket.open
        self._connected = False
        self._pending: list[bytes] = []
        self._timer: Any = gevent.spawn_later(SECONDS_TO_AUTHENTICATE, self.drop)
        try:
            self.ws: Any = simple_websocket.Server(
                environ | {"werkzeug.socket": self._socket},
                max_message_size=LARGEST_PACKET,
                **self.server_args,
            )
            return self.app(self)
        finally:
            self._timer.kill(block=False)
            self.drop()

    def send(self, message: str) -> None:
        """Engine.IO calls this to send its own packets."""
        self._flush()
        self._socket.sendall(_frame(message.encode()))
        if message.startswith(CONNECTED):
            self._connected = True
            self._timer.kill(block=False)
            self._flush()

    def write(self, frame: bytes) -> None:
        """What is written in one turn of the event loop goes out together, at the end of it."""
        if not self._pending:
            gevent.get_hub().loop.run_callback(self._flush)
        self._pending.append(frame)

    def write_at_once(self, frame: bytes) -> None:
        if self._pending or not self._connected:
            self._pending.append(frame)
            self._flush()
        else:
            self._socket.sendall(frame)

    def start_idle_timeout(self) -> None:
        """The client has left its table. Its connection is dropped unless it soon joins one."""
        self._connected = False
        self._pending.clear()
        if self._socket.open:
            self._timer = gevent.spawn_later(SECONDS_TO_AUTHENTICATE, self.drop)

    def drop(self) -> None:
        """Closes the transport, after which the official client reconnects by itself."""
        self._flush()
        self._socket.close()

    def _flush(self) -> None:
        # Nothing goes out until the client has been told that it is connected.
        if self._pending and self._connected:
            frames, self._pending = self._pending, []
            self._socket.sendall(b"".join(frames))
