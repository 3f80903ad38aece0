"""What waits in a table's queue. Each job ends by calling back with its result or its refusal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

from gevent.event import AsyncResult

from rollwire.stores.format import command_key
from rollwire.tables.ledger import Ledger
from rollwire.tables.views import Views
from rollwire_rules.engine.decide import Envelope
from rollwire_rules.engine.records import SPECTATOR, Seat
from rollwire_rules.refusal import Refusal

T = TypeVar("T")

# Called by the writer, so it must not wait.
Reply: TypeAlias = Callable[[T | Refusal], None]


class Written(NamedTuple):
    views: Views
    # The sender as it stands afterwards, which decides what its acknowledgement may show.
    seat: Seat


@dataclass(slots=True, kw_only=True)
class Job:
    reply: Reply[Any]
    finished: bool = False

    def finish(self, result: object) -> None:
        if not self.finished:
            self.finished = True
            self.reply(result)


@dataclass(slots=True, kw_only=True)
class Order(Job):
    seat: str
    envelope: Envelope
    # With this it is not run, and is only looked up in case it is a resend.
    over_the_rate: Refusal | None = None

    @property
    def key(self) -> str:
        return command_key(self.seat, self.envelope.id)

    def acknowledge(self, ledger: Ledger, seq: int) -> None:
        self.finish(Written(ledger.stored(seq), ledger.find_seat(self.seat) or SPECTATOR))


@dataclass(slots=True, kw_only=True)
class Reading(Job):
    read: Callable[[Ledger], object]


def awaited(start: Callable[[Reply[T]], None]) -> T:
    """Waits for the reply, and raises it if it is a refusal."""
    replied: AsyncResult[Any] = AsyncResult()
    start(replied.set)
    result = replied.get()
    if isinstance(result, Refusal):
        raise result
    return cast("T", result)
