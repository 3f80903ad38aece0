"""One table in use on this worker: the way in for commands, reads and sockets."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Final, TypeVar

from rollwire.encoding import to_json
from rollwire.live.allowance import Allowance
from rollwire.live.company import Company
from rollwire.live.greeting import Resume
from rollwire.live.jobs import Order, Reading, Reply, Written, awaited
from rollwire.live.listener import Listener
from rollwire.live.writer import Writer
from rollwire.stores.base import Store, Tip
from rollwire.tables.ledger import Ledger, from_the_server
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.decide import look, read_envelope
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import SERVER, SPECTATOR, Seat
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Json, JsonObject

T = TypeVar("T")

# An open sheet asks several questions after each change.
LOOKS_PER_COMMAND: Final = 5


class Room:
    def __init__(self, store: Store, table: str, rate_limit: float) -> None:
        self.id = table
        self.used = monotonic()
        self.commands = Allowance(rate_limit, "commands")
        self.looks = Allowance(rate_limit * LOOKS_PER_COMMAND, "previews and questions")
        self.company = Company(store, table)
        self.writer = Writer(store, table, self.company, self.commands)

    def submit(
        self, seat: Seat, sent: Json, reply: Reply[bytes], *, sender: str, discreet: bool = False
    ) -> None:
        """Replies with the acknowledgement, unless it raises. `sender` tells spectators apart."""
        payer = sender if seat is SPECTATOR else seat.id
        try:
            envelope = read_envelope(sent)
        except Refusal:
            self.looks.take(payer)
            raise
        self.writer.check_room()

        def preview(ledger: Ledger) -> bytes:
            looked = _look(ledger, seat.id, envelope.command, discreet=discreet)
            return to_json({"ok": True, "preview": looked})

        def acknowledge(written: Written | Refusal) -> None:
            if isinstance(written, Refusal):
                reply(written)
            else:
                entry = written.views.acknowledged_to(SPECTATOR if discreet else written.seat)
                reply(b'{"ok":true,"entry":%b}' % entry)

        if envelope.only_looks:
            self.looks.take(payer)
            self.writer.enqueue(Reading(read=preview, reply=reply))
        else:
            order = Order(seat=seat.id, envelope=envelope, reply=acknowledge)
            try:
                self.commands.take(payer)
            except Refusal as refusal:
                order.over_the_rate = refusal
                self.looks.take(payer)
            self.writer.enqueue(order)

    def answer(self, seat: Seat, sent: Json, *, sender: str) -> bytes:
        answer: bytes = awaited(partial(self.submit, seat, sent, sender=sender))
        return answer

    def look(self, seat_id: str, command: Command) -> JsonObject:
        return self.read(lambda ledger: _look(ledger, seat_id, command))

    def read(self, read: Callable[[Ledger], T]) -> T:
        """The ledger is up to date, and good only until `read` returns."""
        return awaited(lambda reply: self.writer.enqueue(Reading(read=read, reply=reply)))

    def do(self, command: Command) -> Entry:
        """For the server's own commands, which no rate limit holds back."""
        envelope = from_the_server(command)
        written: Written = awaited(
            lambda reply: self.writer.enqueue(Order(seat=SERVER.id, envelope=envelope, reply=reply))
        )
        return written.views.entry

    def join(self, seat_id: str, listener: Listener, resume: Resume | None) -> None:
        def seat(ledger: Ledger) -> None:
            listener.seat = ledger.seat(seat_id)
            if self.company.join(ledger, listener, resume) and resume and resume.mark:
                self.writer.note_missing(ledger, Tip(resume.after, resume.mark))

        self.read(seat)


def _look(ledger: Ledger, seat_id: str, command: Command, *, discreet: bool = False) -> JsonObject:
    sight = SPECTATOR if discreet else None
    return look(ledger.table, ledger.seat(seat_id), command, log=ledger, sight=sight)
