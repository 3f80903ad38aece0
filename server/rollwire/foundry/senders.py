"""Who may send the module's events. Each counts against the seat's limit on questions."""

from rollwire.live.live_table import LiveTable
from rollwire.live.subscriber import Subscriber
from rollwire_rules.engine.records import SPECTATOR
from rollwire_rules.refusal import Code, Refusal


def require_seat(live_table: LiveTable, subscriber: Subscriber) -> None:
    if subscriber.seat is SPECTATOR:
        raise Refusal("Spectators can only watch.", Code.FORBIDDEN)
    live_table.query_limiter.take(subscriber.seat.id)


def require_gm(live_table: LiveTable, subscriber: Subscriber) -> None:
    require_seat(live_table, subscriber)
    if not subscriber.seat.is_gm:
        raise Refusal("Only the GM can do that.", Code.FORBIDDEN)
