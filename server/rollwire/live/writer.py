"""A table's one writer. It decides what has piled up, in order, and stores it as one list.

Reads wait in the same queue, so none ever meets an entry that is decided but not stored.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterable
from time import monotonic
from typing import Any, Final, TypeVar

import gevent

from rollwire.limits import LONGEST_LOG, LONGEST_QUEUE, SECONDS_FOR_THE_STORE
from rollwire.live.allowance import Allowance
from rollwire.live.company import Company
from rollwire.live.jobs import Job, Order, Reading
from rollwire.stores.base import Behind, Repeated, Store, StoreAway, Tip
from rollwire.tables.ledger import KEPT_ENTRIES, Ledger
from rollwire.tables.marks import seconds_old
from rollwire_rules.engine.records import SERVER
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.table.seeds import RestartSeed

log = logging.getLogger(__name__)

T = TypeVar("T")

# So that a batch, with a restart of the dice, is acknowledged from memory.
LARGEST_BATCH: Final = KEPT_ENTRIES - 1
SECONDS_OF_A_SLOW_STEP: Final = 0.02
BUSY: Final = "This table is too busy just now. Send the same command again shortly."


def internal_error() -> Refusal:
    return Refusal("Something went wrong in the server. Its log has the details.", Code.INTERNAL)


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no such table on this server.", Code.NOT_FOUND)


class Writer:
    def __init__(self, store: Store, table: str, company: Company, allowance: Allowance) -> None:
        self.busy = False
        self._store = store
        self._table = table
        self._company = company
        self._allowance = allowance
        self._ledger: Ledger | None = None
        self._lost: Tip | None = None
        self._queue: deque[Job] = deque()

    @property
    def tip(self) -> Tip | None:
        return self._ledger.tip if self._ledger else None

    def check_room(self) -> None:
        if len(self._queue) >= LONGEST_QUEUE:
            raise Refusal(BUSY, Code.UNAVAILABLE)

    def enqueue(self, job: Job) -> None:
        """It is served once this worker has caught up with the store."""
        self._queue.append(job)
        if not self.busy:
            self.busy = True
            gevent.spawn(self._work)

    def catch_up(self) -> None:
        if not self._queue:
            self.enqueue(Reading(read=lambda ledger: None, reply=lambda result: None))

    def note_missing(self, ledger: Ledger, entry: Tip) -> None:
        """Someone holds an entry that the log lacks. If the log once had it, its dice are known."""
        if ledger.has_lost_dice(*entry):
            log.warning("Table %s has lost entry %d, so its dice restart.", self._table, entry.seq)
            self._lost = entry
            self.catch_up()

    def _work(self) -> None:
        while self._queue:
            batch = [self._queue.popleft() for _ in range(min(len(self._queue), LARGEST_BATCH))]
            try:
                self._serve(batch)
            except Refusal as refusal:
                # Those behind would only wait out the same outage again.
                _refuse([*batch, *self._queue], refusal)
                self._queue.clear()
            except Exception:
                log.exception("Table %s could not be served.", self._table)
                self._ledger = None
                _refuse(batch, internal_error())
                for listener in self._company.everyone():
                    listener.wire.drop()
        self.busy = False

    def _serve(self, batch: list[Job]) -> None:
        ledger = self._commit([job for job in batch if isinstance(job, Order)])
        for job in batch:
            if isinstance(job, Reading):
                job.finish(self._attempt("a read", job.read, ledger))

    def _commit(self, orders: list[Order]) -> Ledger:
        """Tries until every order is answered and this worker has caught up."""
        size = len(orders)
        deadline = monotonic() + SECONDS_FOR_THE_STORE
        while monotonic() < deadline:
            ledger = self._ledger or self._load()
            stored = self._try_to_store(ledger, orders[:size])
            if not stored:
                self._refuse_those_over_the_rate(orders)
            orders = [order for order in orders if not order.finished]
            if stored and not orders:
                return ledger
            if stored:
                deadline = monotonic() + SECONDS_FOR_THE_STORE
            # A large batch is slow to decide, and would lose every race with another worker.
            size = size * 2 if stored else max(size // 4, 1)
        raise Refusal(BUSY, Code.UNAVAILABLE)

    def _try_to_store(self, ledger: Ledger, orders: list[Order]) -> bool:
        """The store checks the ids as it appends, so that a new command costs one round trip.

        A refusal is held back until the store agrees that it was decided on the newest state.
        """
        self._restart_lost_dice(ledger)
        decided = self._decide(ledger, orders)
        match ledger.store_added([order.key for order in orders]):
            case Repeated(seqs):
                for order in orders:
                    if seq := seqs.get(order.key):
                        order.acknowledge(ledger, seq)
            case Behind() as behind:
                self._follow(ledger, behind)
            case stored:
                self._company.deliver(ledger, stored)
                for order, result in zip(orders, decided, strict=True):
                    if isinstance(result, Refusal):
                        order.finish(result)
                    else:
                        order.acknowledge(ledger, result)
                return True
        return False

    def _restart_lost_dice(self, ledger: Ledger) -> None:
        """Asked afresh on each attempt, until some worker's new seed is in the log."""
        if self._lost and ledger.has_lost_dice(*self._lost):
            ledger.do(RestartSeed())
        else:
            self._lost = None

    def _decide(self, ledger: Ledger, orders: list[Order]) -> list[int | Refusal]:
        """For each order, the number of its entry or its refusal."""
        seqs: dict[str, int] = {}

        def decide(order: Order) -> int:
            if order.key not in seqs:
                if order.over_the_rate:
                    raise order.over_the_rate
                seat = ledger.seat(order.seat)
                if ledger.table.seq >= LONGEST_LOG:
                    message = f"This table's log is full, at {LONGEST_LOG:,} entries."
                    raise Refusal(f"{message} Move the sheets to a new table.", Code.TOO_LARGE)
                seqs[order.key] = ledger.decide(seat, order.envelope).seq
            return seqs[order.key]

        try:
            return [self._attempt(order.envelope.command.tag, decide, order) for order in orders]
        except StoreAway:
            ledger.take_back()
            raise

    def _attempt(self, what: str, step: Callable[[Any], T], subject: object) -> T | Refusal:
        began = monotonic()
        try:
            return step(subject)
        except StoreAway:
            raise
        except Refusal as refusal:
            return refusal
        except Exception:
            log.exception("Table %s: %s failed.", self._table, what)
            return internal_error()
        finally:
            if monotonic() - began > SECONDS_OF_A_SLOW_STEP:
                # Other tables get a turn, or a batch of large sheets would hold them all up.
                gevent.sleep(0.001)

    def _load(self) -> Ledger:
        ledger = Ledger.load(self._store, self._table)
        if ledger is None:
            self._ledger = None
            self._company.dismiss(self._company.everyone())
            raise NoSuchTable
        self._company.start_afresh(ledger)
        self._ledger = ledger
        return ledger

    def _follow(self, ledger: Ledger, behind: Behind) -> None:
        if not behind.entries or behind.entries[0].mark != ledger.tip.mark:
            log.warning("Table %s has changed under this worker, and is read again.", self._table)
            self.note_missing(self._load(), ledger.tip)
            return
        missed = behind.entries[1:]
        # This is how a seat's rate limit holds across workers, with no trip to the store.
        for entry in missed:
            if entry.seat != SERVER.id and seconds_old(entry.mark) < 1:
                self._allowance.charge(entry.seat)
        self._company.deliver(ledger, ledger.follow(missed))

    def _refuse_those_over_the_rate(self, orders: list[Order]) -> None:
        """The newest go first, as they would have had this worker known."""
        for order in reversed(orders):
            try:
                if not (order.finished or order.over_the_rate):
                    self._allowance.refuse_if_overdrawn(order.seat)
            except Refusal as refusal:
                order.over_the_rate = refusal


def _refuse(jobs: Iterable[Job], refusal: Refusal) -> None:
    for job in jobs:
        job.finish(refusal)
