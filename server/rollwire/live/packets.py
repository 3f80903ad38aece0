"""Decodes Socket.IO packets so that the server can acknowledge an event whenever it is ready.

Left to itself the library acknowledges with what a handler returns, which takes a greenlet for
each command and lets one socket's commands overtake each other.
"""

import re
from typing import Final, NamedTuple

from socketio.packet import EVENT, Packet  # type: ignore[import-untyped]

from rollwire.encoding import from_json, to_json
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Json

EVENT_NAME: Final = re.compile(r'\[\s*"(\w+)"')


class SocketEvent(NamedTuple):
    # The event's argument, or a `Refusal` if that was not valid JSON.
    sent: Json
    # The acknowledgement's id, or None when the client wants none.
    number: int | None


class PacketJson:
    @staticmethod
    def dumps(value: Json, **_: object) -> str:
        return to_json(value).decode()

    @staticmethod
    def loads(text: str) -> Json:
        try:
            return from_json(text.encode())
        except Refusal as refusal:
            if named := EVENT_NAME.match(text):
                return [named[1], refusal]
            raise ValueError(refusal.message) from None


class EventPacket(Packet):  # type: ignore[misc]
    """Every handler of an event is given one `SocketEvent`."""

    json = PacketJson

    def decode(self, encoded_packet: str) -> int:
        attachments: int = super().decode(encoded_packet)
        if attachments:
            # No command takes binary data. Its placeholders stay, and fail validation later.
            self.packet_type = EVENT
        if self.packet_type == EVENT:
            self.data, self.id = _as_event(self.data, self.id), None  # type: ignore[has-type]
        return 0


def _as_event(data: Json, number: int | None) -> list[object]:
    match data:
        case [str(name), *arguments] if name not in ("connect", "disconnect"):
            return [name, SocketEvent(arguments[0] if arguments else None, number)]
    raise ValueError("This is not an event.")
