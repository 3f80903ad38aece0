"""One connected socket."""

from dataclasses import dataclass
from typing import Any

from rollwire.access.credentials import Token
from rollwire.live.transport import WebSocketTransport
from rollwire_rules.engine.records import SPECTATOR, Seat


@dataclass(eq=False, kw_only=True, slots=True)
class Subscriber:
    sid: str
    token: Token
    discreet: bool
    transport: WebSocketTransport
    server: Any
    # Kept up to date as entries are delivered.
    seat: Seat = SPECTATOR
    evicted: bool = False
    presence_sent: bytes = b""

    @property
    def sight(self) -> Seat:
        """Whose view this socket is sent."""
        return SPECTATOR if self.discreet else self.seat
