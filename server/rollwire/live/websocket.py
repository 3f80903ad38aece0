"""The server's end of a websocket. The `websockets` library parses; this does the reading.

It runs in the request's own greenlet and reads only when asked for a message, so a client that
sends faster than it is served fills no buffer here. No extension is accepted: compression would
take memory for each socket, and stop one frame from being written to many.
"""

import logging
from collections import deque
from contextlib import suppress
from struct import pack
from typing import Any, Final

import gevent
from websockets.datastructures import Headers
from websockets.exceptions import InvalidHeaderValue
from websockets.frames import CONT, DATA_OPCODES, TEXT, CloseCode
from websockets.http11 import Request
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from rollwire.fairness.pacing import pacer
from rollwire.live.buffered_socket import BufferedSocket

# The libraries log whole packets, tokens included, and a traceback for each malformed one.
SILENT: Final = logging.Logger("sockets", logging.CRITICAL)

HANDSHAKE_HEADERS: Final = ("Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version")
# Small, so that parsing one read never holds up other sockets, however many frames it holds.
READ_SIZE: Final = 4096
READABLE: Final = 1
WHOLE_TEXT_FRAME: Final = 0x81


def text_frame(text: bytes) -> bytes:
    size = len(text)
    if size < 126:
        return pack("!BB", WHOLE_TEXT_FRAME, size) + text
    if size < 2**16:
        return pack("!BBH", WHOLE_TEXT_FRAME, 126, size) + text
    return pack("!BBQ", WHOLE_TEXT_FRAME, 127, size) + text


class WebSocket(BufferedSocket):
    __slots__ = ("_frames", "_has_more", "_protocol", "_readable")

    def __init__(self, connection: Any, largest_message: int) -> None:
        super().__init__(connection)
        self._protocol = ServerProtocol(state=OPEN, max_size=largest_message, logger=SILENT)
        self._readable = gevent.get_hub().loop.io(connection.fileno(), READABLE)
        self._has_more = False
        self._frames: deque[Any] = deque()

    def accept(self, environ: dict[str, Any]) -> None:
        """Answers the request. If that is no valid handshake, the socket is then closed."""
        headers = Headers()
        for name in HANDSHAKE_HEADERS:
            with suppress(KeyError, InvalidHeaderValue):
                headers[name] = environ["HTTP_" + name.upper().replace("-", "_")]
        response = self._protocol.accept(Request(environ["PATH_INFO"], headers))
        self.sendall(response.serialize())
        if self._protocol.handshake_exc:
            self.close()

    def receive(self) -> str | bytes | None:
        """The next message, or None once the connection has ended."""
        message, is_text = bytearray(), False
        while frame := self._next_frame():
            if frame.opcode not in DATA_OPCODES:
                continue
            if frame.opcode is not CONT:
                is_text = frame.opcode is TEXT
            message += frame.data
            if frame.fin:
                try:
                    return message.decode() if is_text else bytes(message)
                except UnicodeDecodeError:
                    self.end(CloseCode.INVALID_DATA)
                    break
        return None

    def end(self, code: CloseCode = CloseCode.NORMAL_CLOSURE) -> None:
        """Closes it, after telling the client why."""
        self._protocol.fail(code)
        self._send_replies()

    def release(self) -> None:
        """Call this once no greenlet is reading."""
        self._readable.close()

    def _next_frame(self) -> Any:
        while self.open and not self._frames:
            # A read that found nothing would cost a system call and an exception.
            if not self._has_more:
                gevent.get_hub().wait(self._readable)
            pacer.give_way_if_due()
            received = self.recv(READ_SIZE)
            self._has_more = len(received) == READ_SIZE
            self._protocol.receive_data(received)
            self._frames += self._protocol.events_received()
            self._send_replies()
        return self._frames.popleft() if self._frames else None

    def _send_replies(self) -> None:
        """Pongs and closing frames. An empty one means that the connection is to end."""
        for reply in self._protocol.data_to_send():
            if reply:
                self.sendall(reply)
            else:
                self.close()
