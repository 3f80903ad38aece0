"""Who may send the module's events. Each counts against the seat's limit on questions."""

from rollwire.live.live_table import LiveTable
from rollwire.live.subscriber import Subscriber
from rollwire_rules.engine.commands import Who, require


def require_seat(live_table: LiveTable, subscriber: Subscriber) -> None:
    require(Who.SEATED, subscriber.seat)
    live_table.query_limiter.take(subscriber.seat.id)


def require_gm(live_table: LiveTable, subscriber: Subscriber) -> None:
    require_seat(live_table, subscriber)
    require(Who.GM, subscriber.seat)
