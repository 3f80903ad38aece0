"""One table in use on this worker: the way in for commands, reads and sockets."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Final, TypeVar

import gevent
from gevent.lock import Semaphore

from rollwire.encoding import to_json
from rollwire.fairness.accounts import Accounts
from rollwire.fairness.pacing import pacer
from rollwire.limits import SENT_BYTES_A_SECOND
from rollwire.live.initial_sync import ResumePoint
from rollwire.live.jobs import CommandJob, CommandResult, ReadJob, Reply, wait_for_reply
from rollwire.live.rate_limiter import RateLimiter
from rollwire.live.shared_answers import SharedAnswers
from rollwire.live.subscriber import Subscriber
from rollwire.live.subscribers import Subscribers
from rollwire.live.writer import TableWriter
from rollwire.stores.base import LogHead, Store
from rollwire.tables.replica import TableReplica, server_envelope
from rollwire.transfer.running_check import RunningDiceCheck
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.decide import look, read_envelope
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import SERVER, SPECTATOR, Seat
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Json, JsonObject
from rollwire_rules.table.seeds import RenewSeed, rolls_on_this_seed
from rollwire_rules.table.sessions.commands import EndSession

T = TypeVar("T")

# An open sheet asks several questions after each change.
QUERIES_PER_COMMAND: Final = 5


class LiveTable:
    def __init__(
        self, store: Store, table: str, rate_limit: float, back_up: Callable[[str], None]
    ) -> None:
        self.id = table
        self._back_up = back_up
        self.finding_sessions = Semaphore()
        self.used = monotonic()
        self.command_limiter = RateLimiter(rate_limit, "commands")
        self.query_limiter = RateLimiter(rate_limit * QUERIES_PER_COMMAND, "previews and questions")
        self.accounts = Accounts(limited=bool(rate_limit))
        self.dice_check = RunningDiceCheck()
        self._shared_answers = SharedAnswers()
        self.subscribers = Subscribers(store, table)
        self.writer = TableWriter(store, table, self.subscribers, self.command_limiter)

    def charge_to(self, seat_id: str, address: str) -> None:
        """Names who pays for this request or socket. Spectators share a seat, so their address does."""
        pacer.work.account = self.accounts.of(address if seat_id == SPECTATOR.id else seat_id)

    def submit(
        self, seat: Seat, sent: Json, reply: Reply[bytes], *, sender: str, discreet: bool = False
    ) -> None:
        """Queues a command, and calls `reply` later with its acknowledgement or refusal.

        It can also raise a refusal at once. Spectators share a seat, so `sender` is their key
        for the rate limit.
        """
        payer = sender if seat is SPECTATOR else seat.id
        try:
            envelope = read_envelope(sent)
        except Refusal:
            self.query_limiter.take(payer)
            raise
        self.writer.check_capacity()

        def preview(replica: TableReplica) -> bytes:
            work = pacer.work
            work.stop_if_hung_up()
            work.refuse_if_overdrawn()
            work_out = partial(_previewed, replica, seat.id, envelope.command, discreet=discreet)
            if seat is SPECTATOR:
                answer = self._shared_answers.to(envelope.command, replica.table, work_out)
            else:
                answer = work_out()
            work.charge(len(answer) / SENT_BYTES_A_SECOND)
            return answer

        def acknowledge(result: CommandResult | Refusal) -> None:
            if isinstance(result, Refusal):
                reply(result)
            else:
                entry = result.views.acknowledged_to(SPECTATOR if discreet else result.seat)
                answer = b'{"ok":true,"entry":%b}' % entry
                if isinstance(envelope.command, EndSession):
                    gevent.spawn(self._close_the_session, partial(reply, answer))
                else:
                    reply(answer)

        if envelope.only_looks:
            self.query_limiter.take(payer)
            self.writer.enqueue(ReadJob(read=preview, reply=reply))
        else:
            if discreet:
                envelope = replace(envelope, sight=SPECTATOR)
            job = CommandJob(seat=seat.id, envelope=envelope, reply=acknowledge)
            try:
                self.command_limiter.take(payer)
            except Refusal as refusal:
                job.rate_refusal = refusal
                self.query_limiter.take(payer)
            self.writer.enqueue(job)

    def _close_the_session(self, acknowledge: Callable[[], None]) -> None:
        """The GM hears of the end once its dice can be checked. A failed backup is retried with the rest."""
        with suppress(Refusal):
            self.reveal_seed()
        acknowledge()
        self._back_up(self.id)

    def answer(self, seat: Seat, sent: Json, *, sender: str) -> bytes:
        answer: bytes = wait_for_reply(partial(self.submit, seat, sent, sender=sender))
        return answer

    def look(self, seat_id: str, command: Command) -> JsonObject:
        return self.read(lambda replica: _look(replica, seat_id, command))

    def read(self, read: Callable[[TableReplica], T]) -> T:
        """Calls `read` with an up-to-date replica, which must not be kept after it returns."""
        return wait_for_reply(lambda reply: self.writer.enqueue(ReadJob(read=read, reply=reply)))

    def do(self, command: Command) -> Entry:
        """Runs one of the server's own commands, with no rate limit."""
        envelope = server_envelope(command)
        result: CommandResult = wait_for_reply(
            lambda reply: self.writer.enqueue(
                CommandJob(seat=SERVER.id, envelope=envelope, reply=reply)
            )
        )
        return result.views.entry

    def reveal_seed(self) -> int:
        """Reveals the seed and starts another, if it has been used, with no word in the feed.

        Returns the number of an entry up to which every public die can be checked.
        """
        seq, rolls = self.read(lambda each: (each.head.seq, rolls_on_this_seed(each.table)))
        return self.do(RenewSeed()).seq if rolls else seq

    def join(self, seat_id: str, subscriber: Subscriber, resume: ResumePoint | None) -> None:
        def subscribe(replica: TableReplica) -> None:
            subscriber.seat = replica.seat(seat_id)
            diverged = self.subscribers.join(replica, subscriber, resume)
            if diverged and resume and resume.mark:
                self.writer.note_lost_entry(replica, LogHead(resume.after, resume.mark))

        pacer.admit(waiting=True)
        self.writer.renew_seed_if_due()
        self.read(subscribe)


def _previewed(replica: TableReplica, seat_id: str, command: Command, *, discreet: bool) -> bytes:
    return to_json({"ok": True, "preview": _look(replica, seat_id, command, discreet=discreet)})


def _look(
    replica: TableReplica, seat_id: str, command: Command, *, discreet: bool = False
) -> JsonObject:
    sight = SPECTATOR if discreet else None
    return look(replica.table, replica.seat(seat_id), command, log=replica, sight=sight)
