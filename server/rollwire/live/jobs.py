"""What waits in a table's queue. Each job ends by calling back with its result or its refusal."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

from gevent.event import AsyncResult

from rollwire.fairness.pacing import ClientWork, pacer
from rollwire.limits import STORED_BYTES_A_SECOND
from rollwire.stores.format import command_key
from rollwire.tables.replica import TableReplica
from rollwire.tables.views import EntryViews
from rollwire_rules.engine.decide import Envelope
from rollwire_rules.engine.records import SERVER, SPECTATOR, Seat
from rollwire_rules.refusal import Refusal

T = TypeVar("T")

# Called by the table's writer, so it must not block.
Reply: TypeAlias = Callable[[T | Refusal], None]


class CommandResult(NamedTuple):
    views: EntryViews
    # The sender's seat after the command, which decides what its acknowledgement may show.
    seat: Seat


@dataclass(slots=True, kw_only=True)
class Job:
    reply: Reply[Any]
    # Whoever queued it pays for it.
    work: ClientWork = field(default_factory=lambda: pacer.work)
    finished: bool = False

    def finish(self, result: object) -> None:
        if not self.finished:
            self.finished = True
            self.reply(result)


@dataclass(slots=True, kw_only=True)
class CommandJob(Job):
    seat: str
    envelope: Envelope
    # Set if the sender is over the rate limit. A resend of a stored command is still acknowledged.
    rate_refusal: Refusal | None = None
    key: str = field(init=False)

    def __post_init__(self) -> None:
        self.key = command_key(self.seat, self.envelope.id)

    def run(self, replica: TableReplica) -> int:
        """Returns the number of its entry, which is not yet stored."""
        if self.rate_refusal:
            raise self.rate_refusal
        if self.seat != SERVER.id:
            self.work.refuse_if_overdrawn()
        entry, body = replica.decide(replica.seat(self.seat), self.envelope)
        self.work.charge(len(body) / STORED_BYTES_A_SECOND)
        return entry.seq

    def acknowledge(self, replica: TableReplica, seq: int) -> None:
        self.finish(CommandResult(replica.stored(seq), replica.find_seat(self.seat) or SPECTATOR))


@dataclass(slots=True, kw_only=True)
class ReadJob(Job):
    read: Callable[[TableReplica], object]


def wait_for_reply(start: Callable[[Reply[T]], None]) -> T:
    """Waits for the reply, and raises it if it is a refusal."""
    replied: AsyncResult[Any] = AsyncResult()
    start(replied.set)
    result = replied.get()
    if isinstance(result, Refusal):
        raise result
    return cast("T", result)
