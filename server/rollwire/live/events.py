"""Reads a client's Socket.IO event, so that the server can acknowledge it whenever it is ready.

The library acknowledges with what a handler returns, which takes a greenlet for each command and
lets one socket's commands overtake each other. It is left every packet that is not an event.
"""

import re
from typing import Final, NamedTuple

from rollwire.encoding import from_json
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Json

# Up to the event's name. No command takes binary data, so its placeholders fail validation later.
START: Final = re.compile(r'4(?:2|5\d+-)(?:/,)?([0-9]{0,100})(\[\s*"(\w+)")')


class SocketEvent(NamedTuple):
    name: str
    # The event's argument, or a `Refusal` if that was not valid JSON.
    sent: Json
    # The acknowledgement's id, or None when the client wants none.
    number: int | None


def read_event(message: str) -> SocketEvent | None:
    start = START.match(message)
    if start is None:
        return None
    try:
        arguments = from_json(message[start.start(2) :].encode())[1:]
        sent = arguments[0] if arguments else None
    except Refusal as refusal:
        sent = refusal
    return SocketEvent(start[3], sent, int(start[1]) if start[1] else None)
