"""A socket whose writes never block, and which is closed if its reader stalls."""

import socket
from collections import deque
from contextlib import suppress
from typing import Any

import gevent

from rollwire.limits import MOST_UNSENT_BYTES


class BufferedSocket:
    __slots__ = ("_connection", "_largest", "_send", "_unsent", "_unsent_bytes", "open")

    def __init__(self, connection: Any) -> None:
        connection.settimeout(None)
        self.open = True
        self._connection = connection
        # Looking anything up on a gevent socket is slow, and this is called for every seat.
        self._send = connection.send
        self._unsent: deque[bytes | memoryview] = deque()
        self._unsent_bytes = 0
        self._largest = 0

    def recv(self, size: int) -> bytes:
        """Empty once the connection has ended."""
        try:
            received: bytes = self._connection.recv(size)
        except OSError:
            received = b""
        if not received:
            self.close()
        return received

    def sendall(self, frame: bytes) -> None:
        if not self.open:
            return
        if self._unsent_bytes:
            self._queue(frame)
            return
        try:
            sent = self._send(frame, 0, 0.0)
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
