"""A Socket.IO client on a real websocket, which keeps every frame and never reconnects by itself."""

import json
import re
import threading
import time
from contextlib import suppress
from itertools import count
from uuid import uuid4

import websocket

PATIENCE = 20
PACKET = re.compile(r"4(\d)(\d*)(.*)", re.DOTALL)


class View(dict):
    """What a client is sent, read with dots. A field that was not sent is an AttributeError."""

    def __getattr__(self, name):
        if name not in self:
            raise AttributeError(f"no {name!r} in {dict(self)}")
        return self[name]


class Refused(Exception):
    """The server has refused the connection."""


class Closed(Exception):
    """The transport closed while the client was waiting for something."""


def wait_until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def open_websocket(url, **options):
    """A bare transport, which has been sent Engine.IO's opening packet and nothing more."""
    address = url.replace("http", "ws", 1) + "/socket.io/?EIO=4&transport=websocket"
    opened = websocket.create_connection(
        address, timeout=PATIENCE, skip_utf8_validation=True, http_no_proxy=["*"], **options
    )
    assert opened.recv().startswith("0")
    return opened


class Client:
    def __init__(self, url, token, **auth):
        self.frames = []
        # (name, payload), in the order sent.
        self.events = []
        self.snapshots = []
        # Only those of `entries` events.
        self.entries = []
        self.records = {}
        self.presence = None
        # Where to resume from.
        self.after, self.mark = auth.get("after"), auth.get("mark")
        self.connected = False
        # Told to go, as opposed to `closed`, which is the transport.
        self.dismissed = False
        self.closed = False
        self._refusal = None
        self._acks = {}
        self._numbers = count()
        self._news = threading.Condition()
        self.socket = open_websocket(url)
        self.socket.settimeout(None)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        try:
            self.socket.send("40" + json.dumps({"token": token, **auth}))
            self.wait(lambda: self.connected or self._refusal)
            if self._refusal:
                raise Refused(self._refusal)
            if "after" not in auth:
                self.wait(lambda: self.snapshots)
        except BaseException:
            self.close()
            raise

    @property
    def snapshot(self):
        return self.snapshots[-1]

    def wait(self, condition, seconds=PATIENCE):
        with self._news:
            self._news.wait_for(lambda: condition() or self.closed, seconds)
            if result := condition():
                return result
        raise Closed if self.closed else TimeoutError(self.frames[-3:])

    def wait_for_seq(self, seq):
        """Until it has been sent that entry, a later one, or a snapshot that covers it."""
        self.wait(lambda: (self.after or 0) >= seq)

    def emit(self, event, payload):
        self.socket.send("42" + json.dumps([event, payload]))

    def start(self, payload, *, event="command", raw=False):
        """Does not wait. Gives a number for `answer`."""
        number = next(self._numbers)
        self.socket.send(f'42{number}["{event}",{payload if raw else json.dumps(payload)}]')
        return number

    def answer(self, number, seconds=PATIENCE):
        self.wait(lambda: number in self._acks, seconds)
        return self._acks.pop(number)

    def call(self, payload, **options):
        return self.answer(self.start(payload, **options))

    def sends(self, command_type, /, **fields):
        """Gives the acknowledgement, be it a refusal."""
        return self.call({"id": uuid4().hex, "type": command_type, **fields})

    def does(self, command_type, /, **fields):
        answer = self.sends(command_type, **fields)
        assert answer.ok, answer
        return answer.entry

    def close(self):
        with suppress(OSError):
            self.socket.abort()
        self._reader.join()
        self.socket.shutdown()

    def _read(self):
        with suppress(OSError, websocket.WebSocketException):
            while frame := self.socket.recv():
                if frame == "2":
                    self.socket.send("3")
                elif packet := PACKET.fullmatch(frame):
                    with self._news:
                        self.frames.append(frame)
                        self._take(*packet.groups())
                        self._news.notify_all()
        with self._news:
            self.closed = True
            self._news.notify_all()

    def _take(self, kind, number, text):
        payload = json.loads(text or "null", object_hook=View)
        match kind:
            case "0":
                self.connected = True
            case "1":
                self.dismissed = True
            case "2":
                self._take_event(*payload)
            case "3":
                self._acks[int(number)] = payload[0] if payload else None
            case "4":
                self._refusal = payload

    def _take_event(self, event, payload):
        self.events.append((event, payload))
        if event == "presence":
            self.presence = payload
        elif event == "snapshot":
            self.snapshots.append(payload)
            self.records = dict(payload.records)
            self.after, self.mark = payload.seq, payload.mark
        elif event == "entries":
            self.entries += payload
            for entry in payload:
                changed = self.records | entry.get("changes", {})
                self.records = {key: record for key, record in changed.items() if record}
                self.after, self.mark = entry.seq, entry.mark
