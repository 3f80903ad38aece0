"""A table's one writer. It runs the queued commands in order, and stores them as one batch.

Reads wait in the same queue, so none ever sees an entry that is decided but not stored.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Final, TypeVar

from rollwire.fairness.pacing import ClientWork, pacer
from rollwire.limits import LONGEST_LOG, LONGEST_QUEUE, SECONDS_FOR_THE_STORE
from rollwire.live.greenlet_pool import GreenletPool
from rollwire.live.jobs import CommandJob, Job, ReadJob, wait_for_reply
from rollwire.live.rate_limiter import RateLimiter
from rollwire.live.seed_renewals import SeedRenewals
from rollwire.live.subscribers import Subscribers
from rollwire.stores.base import Duplicates, HeadMoved, LogHead, Store, StoreUnavailable
from rollwire.stores.format import UNREADABLE
from rollwire.tables.replica import KEPT_ENTRIES, TableReplica
from rollwire.tables.signing import seconds_old
from rollwire_rules.engine.records import SERVER
from rollwire_rules.refusal import Code, Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

# Acknowledgements are built from the cached entries.
LARGEST_BATCH: Final = KEPT_ENTRIES
BUSY: Final = "This table is too busy just now. Send the same command again shortly."

_greenlets: Final = GreenletPool()


def internal_error() -> Refusal:
    return Refusal("Something went wrong in the server. Its log has the details.", Code.INTERNAL)


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no such table on this server.", Code.NOT_FOUND)


class TableWriter:
    def __init__(
        self, store: Store, table: str, subscribers: Subscribers, rate_limiter: RateLimiter
    ) -> None:
        self.busy = False
        self.is_unreadable = False
        # Such as storing and delivering.
        self._own_work = ClientWork(is_free=True)
        self._store = store
        self._table = table
        self._subscribers = subscribers
        self._rate_limiter = rate_limiter
        self._replica: TableReplica | None = None
        self._renewals = SeedRenewals(store)
        self._renewal_wanted = False
        self._last_logged = ""
        self._queue: deque[Job] = deque()

    @property
    def head(self) -> LogHead | None:
        return self._replica.head if self._replica else None

    def check_capacity(self) -> None:
        if len(self._queue) >= LONGEST_QUEUE:
            raise Refusal(BUSY, Code.UNAVAILABLE)

    def enqueue(self, job: Job) -> None:
        """The job runs once this worker has caught up with the store."""
        self._queue.append(job)
        if not self.busy:
            self.busy = True
            _greenlets.run(self._work)

    def catch_up(self) -> None:
        if not self._queue:
            self.enqueue(ReadJob(read=_nothing, reply=_nothing))

    def renew_seed_if_due(self) -> None:
        """Any command would do so first. This gets the new hash on screen before the first roll."""
        if self._renewals.due():
            self._renewal_wanted = True
            # A store that cannot be written to, as on a full disk, can still be watched.
            with suppress(StoreUnavailable):
                wait_for_reply(lambda reply: self.enqueue(ReadJob(read=_nothing, reply=reply)))

    def note_lost_entry(self, replica: TableReplica, entry: LogHead) -> None:
        """Someone holds an entry that the log lacks, as after a machine's snapshot is restored."""
        if replica.once_had(entry):
            log.warning("Table %s has lost entry %d, so its dice restart.", self._table, entry.seq)
            self._renewals.lost_entry = entry
            self._renewal_wanted = True
            self.catch_up()

    def _work(self) -> None:
        pacer.work_for(self._own_work)
        while self._queue:
            batch = [self._queue.popleft() for _ in range(min(len(self._queue), LARGEST_BATCH))]
            try:
                self._serve(batch)
            except UNREADABLE as cause:
                self._close_as_unreadable(batch, cause)
            except Refusal as refusal:
                self._renewal_wanted = False
                # The rest of the queue is refused too, or each batch would wait for a timeout.
                batch += self._queue
                self._queue.clear()
                _refuse(batch, refusal)
            except Exception:
                log.exception("Table %s could not be served.", self._table)
                self._unload(batch, internal_error())
        self.busy = False
        pacer.work_for(None)

    def _close_as_unreadable(self, batch: list[Job], cause: Refusal) -> None:
        message = f"Table {self._table} cannot be opened. {cause.message}"
        self.is_unreadable = True
        if message != self._last_logged:
            self._last_logged = message
            log.error("%s", message)
        self._unload(batch, Refusal(message, Code.CONFLICT))

    def _unload(self, batch: list[Job], refusal: Refusal) -> None:
        """The replica may be half updated. Clients reconnect, which loads it again."""
        self._replica = None
        _refuse(batch, refusal)
        for subscriber in self._subscribers.everyone():
            subscriber.transport.drop()

    def _serve(self, batch: list[Job]) -> None:
        replica = self._commit([job for job in batch if isinstance(job, CommandJob)])
        for job in batch:
            if isinstance(job, ReadJob):
                job.finish(self._attempt("a read", job, partial(job.read, replica)))
        replica.trim_recent()

    def _commit(self, jobs: list[CommandJob]) -> TableReplica:
        """Retries until every job is answered and this worker has caught up."""
        size = len(jobs)
        deadline = monotonic() + SECONDS_FOR_THE_STORE
        while monotonic() < deadline:
            replica = self._replica or self._load()
            if (jobs or self._renewal_wanted) and (renewal := self._renewals.due()):
                self._try_to_store(replica, [renewal])
                continue
            self._renewal_wanted = False
            stored = self._try_to_store(replica, jobs[:size])
            if not stored:
                self._apply_rate_limits(jobs)
            jobs = [job for job in jobs if not job.finished]
            if stored and not jobs:
                return replica
            if stored:
                deadline = monotonic() + SECONDS_FOR_THE_STORE
            # A large batch is slow to decide, and would lose every race with another worker.
            size = size * 2 if stored else max(size // 4, 1)
        raise Refusal(BUSY, Code.UNAVAILABLE)

    def _try_to_store(self, replica: TableReplica, jobs: list[CommandJob]) -> bool:
        """The store checks the ids as it appends, so that a new command costs one round trip.

        A refusal is held back until the store agrees that it was decided on the newest state.
        """
        decided = self._decide(replica, jobs)
        match replica.store_pending([job.key for job in jobs]):
            case Duplicates(seqs):
                for job in jobs:
                    if seq := seqs.get(job.key):
                        job.acknowledge(replica, seq)
            case HeadMoved() as moved:
                self._follow(replica, moved)
            case stored:
                self._subscribers.deliver(replica, stored)
                for job, result in zip(jobs, decided, strict=True):
                    if isinstance(result, Refusal):
                        job.finish(result)
                    else:
                        job.acknowledge(replica, result)
                return True
        return False

    def _decide(self, replica: TableReplica, jobs: list[CommandJob]) -> list[int | Refusal]:
        """For each job, the number of its entry or its refusal."""
        seqs: dict[str, int] = {}

        def decide(job: CommandJob) -> int:
            if job.key not in seqs:
                if replica.table.seq >= LONGEST_LOG:
                    message = f"This table's log is full, at {LONGEST_LOG:,} entries."
                    raise Refusal(f"{message} Move the sheets to a new table.", Code.TOO_LARGE)
                seqs[job.key] = job.run(replica)
            return seqs[job.key]

        try:
            return [
                self._attempt(job.envelope.command.tag, job, partial(decide, job)) for job in jobs
            ]
        except StoreUnavailable:
            replica.discard_pending()
            raise

    def _attempt(self, what: str, job: Job, step: Callable[[], T]) -> T | Refusal:
        pacer.work_for(job.work)
        try:
            return step()
        except StoreUnavailable:
            raise
        except Refusal as refusal:
            return refusal
        except Exception:
            log.exception("Table %s: %s failed.", self._table, what)
            return internal_error()
        finally:
            pacer.work_for(self._own_work)
            pacer.give_way_if_due()

    def _load(self) -> TableReplica:
        replica = TableReplica.load(self._store, self._table)
        if replica is None:
            self._replica = None
            self._subscribers.evict(self._subscribers.everyone())
            raise NoSuchTable
        self._subscribers.resync_all(replica)
        self._replica, self.is_unreadable = replica, False
        return replica

    def _follow(self, replica: TableReplica, moved: HeadMoved) -> None:
        if not moved.entries or moved.entries[0].mark != replica.head.mark:
            log.warning("Table %s has changed under this worker, and is read again.", self._table)
            self.note_lost_entry(self._load(), replica.head)
            return
        missed = moved.entries[1:]
        # Charging for other workers' entries makes the rate limit global, with no store call.
        for entry in missed:
            if entry.seat != SERVER.id and seconds_old(entry.mark) < 1:
                self._rate_limiter.charge(entry.seat)
        self._subscribers.deliver(replica, replica.follow(missed))

    def _apply_rate_limits(self, jobs: list[CommandJob]) -> None:
        """After charges from other workers, marks the newest jobs of a seat that is now over."""
        for job in reversed(jobs):
            try:
                if not (job.finished or job.rate_refusal):
                    self._rate_limiter.refuse_if_overdrawn(job.seat)
            except Refusal as refusal:
                job.rate_refusal = refusal


def _nothing(given: object) -> None:
    """For a job that is queued only to set the writer going."""


def _refuse(jobs: Iterable[Job], refusal: Refusal) -> None:
    for job in jobs:
        job.finish(refusal)
