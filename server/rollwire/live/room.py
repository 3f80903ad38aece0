"""One table in use on this worker: the way in for commands, reads and sockets."""

from collections.abc import Callable
from time import monotonic
from typing import Final, TypeVar

from rollwire.encoding import to_json
from rollwire.ledger import Ledger, from_the_server
from rollwire.live.allowance import Allowance
from rollwire.live.company import Company
from rollwire.live.greeting import Resume
from rollwire.live.listener import Listener
from rollwire.live.writer import Writer
from rollwire.stores.base import Store, Tip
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

    def answer(self, seat: Seat, sent: Json, *, sender: str, discreet: bool = False) -> bytes:
        """A command's acknowledgement, or a raised refusal. `sender` tells spectators apart."""
        payer = sender if seat is SPECTATOR else seat.id
        try:
            envelope = read_envelope(sent)
        except Refusal:
            self.looks.take(payer)
            raise
        self.writer.check_room()
        if envelope.only_looks:
            self.looks.take(payer)
            preview = self.look(seat.id, envelope.command, discreet=discreet)
            return to_json({"ok": True, "preview": preview})
        self.commands.take(payer)
        stored, seat = self.writer.write(seat.id, envelope)
        sight = SPECTATOR if discreet else seat
        return b'{"ok":true,"entry":%b}' % stored.acknowledged_to(sight)

    def look(self, seat_id: str, command: Command, *, discreet: bool = False) -> JsonObject:
        sight = SPECTATOR if discreet else None
        return self.read(
            lambda ledger: look(
                ledger.table, ledger.seat(seat_id), command, log=ledger, sight=sight
            )
        )

    def read(self, read: Callable[[Ledger], T]) -> T:
        """The ledger is up to date, and good only until `read` returns."""
        return self.writer.read(read)

    def do(self, command: Command, seat_id: str = SERVER.id) -> Entry:
        """For the server's own commands, which no rate limit holds back."""
        return self.writer.write(seat_id, from_the_server(command)).views.entry

    def join(self, seat_id: str, listener: Listener, resume: Resume | None) -> None:
        def seat(ledger: Ledger) -> None:
            listener.seat = ledger.seat(seat_id)
            if self.company.join(ledger, listener, resume) and resume and resume.mark:
                self.writer.note_missing(ledger, Tip(resume.after, resume.mark))

        self.read(seat)
