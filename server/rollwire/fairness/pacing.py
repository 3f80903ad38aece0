"""Meters how long each client holds the event loop, and makes long work give way to quick work."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from time import perf_counter
from typing import Final, TypeVar

import gevent
from gevent.lock import Semaphore
from greenlet import getcurrent, greenlet, settrace

from rollwire.fairness.accounts import Account, Overworked
from rollwire.fairness.turns import RoundRobin
from rollwire.limits import SECONDS_TO_WAIT_FOR_A_TURN
from rollwire_rules.checkpoints import checkpoint
from rollwire_rules.refusal import Code, Refusal

T = TypeVar("T")

# Work gives way after this long. Another table's roll waits for a slice when it arrives, and for
# another when the store answers.
SLICE: Final = 0.002
# A client that owes more than this gives way before each new request.
SECONDS_OWED_BY_A_BUSY_CLIENT: Final = 0.005
SECONDS_BETWEEN_LOOKS_AT_A_DEBT: Final = 0.05
# Longer than this without a switch, and the process was stopped or the machine asleep.
LONGEST_CHARGE: Final = 1.0


class HungUp(Refusal):
    def __init__(self) -> None:
        super().__init__("The connection was closed before the answer.", Code.UNAVAILABLE)


@dataclass(slots=True)
class ClientWork:
    """A request or a socket, and whatever a table's writer does for it."""

    account: Account | None = None
    # Only for work that changes nothing. What does is always finished.
    has_hung_up: Callable[[], bool] = bool
    is_reading: bool = False
    # It rejoins the line after any wait, or all the reads that the store answers at once would run.
    is_long: bool = False
    # How long it ran before it was known whose it is.
    unbilled: float = 0
    # No one client asked for it, so nobody pays.
    is_free: bool = False

    def charge(self, seconds: float) -> None:
        if self.account:
            self.account.charge(seconds + self.unbilled)
            self.unbilled = 0
        else:
            self.unbilled += seconds

    def refuse_if_overdrawn(self) -> None:
        if self.account and self.account.is_overdrawn:
            raise Overworked

    def stop_if_hung_up(self) -> None:
        if self.has_hung_up():
            raise HungUp


class Pacer:
    def __init__(self) -> None:
        self._work_of: dict[greenlet, ClientWork] = {}
        self._line = RoundRobin()
        self._thread = Semaphore()
        self._turns = 0
        self._running = False
        self._slice_ends_at = inf
        self._charged_until = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        """Outside this, as in a command-line export, nothing is metered and nothing gives way."""
        settrace(self._on_switch)
        self._running = True
        self._charged_until = perf_counter()
        self._slice_ends_at = self._charged_until + SLICE
        checkpoint.reached = self._at_checkpoint
        try:
            yield
        finally:
            self._running, self._slice_ends_at = False, inf
            settrace(None)

    @property
    def work(self) -> ClientWork:
        return self._work_of.get(getcurrent()) or ClientWork()

    def work_for(self, work: ClientWork | None) -> None:
        """From now until it is given None, this greenlet may be suspended at the rules' checkpoints."""
        current = getcurrent()
        self._settle(current)
        if work:
            self._work_of[current] = work
        else:
            self._work_of.pop(current, None)

    @contextmanager
    def working_for(self, work: ClientWork) -> Iterator[ClientWork]:
        outer = self._work_of.get(getcurrent())
        self.work_for(work)
        try:
            yield work
        finally:
            self.work_for(outer)
            if work.account and work.is_reading:
                work.is_reading = False
                work.account.long_reads.release()

    def admit(self, *, waiting: bool = False) -> None:
        """Before a request or a command. Even refusals are paced, or a flood would be free.

        `waiting` is for a socket that joins, since its client would not try again if refused.
        """
        self._settle(getcurrent())
        work = self.work
        if work.account and work.account.debt > SECONDS_OWED_BY_A_BUSY_CLIENT:
            self.give_way()
            if waiting:
                self._wait_for_credit()
            else:
                work.refuse_if_overdrawn()

    def give_way_if_due(self) -> None:
        if perf_counter() > self._slice_ends_at:
            self.give_way()

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        """For a long read. It goes no faster than its client can pay, and ends if they hang up."""
        self._begin_reading()
        self.work.is_long = True
        turns = self._turns
        for item in items:
            yield item
            self.give_way_if_due()
            if self._turns != turns:
                self._wait_for_credit()
                turns = self._turns

    def on_a_thread(self, call: Callable[[], T]) -> T:
        """For a long call into C that releases the GIL. One runs at a time, and its client pays."""
        work = self.work

        def attempt() -> T | Refusal:
            # The pool would print the traceback of anything raised.
            try:
                return call()
            except Refusal as refusal:
                return refusal

        with self._thread:
            work.refuse_if_overdrawn()
            started = perf_counter()
            result: T | Refusal = gevent.get_hub().threadpool.apply(attempt)
            work.charge(min(perf_counter() - started, LONGEST_CHARGE))
        if isinstance(result, Refusal):
            raise result
        return result

    def _begin_reading(self) -> None:
        """Each read holds a page in memory, so a client's further ones wait."""
        work = self.work
        if work.account and not work.is_reading:
            is_queued = work.account.long_reads.locked()
            if not work.account.long_reads.acquire(timeout=SECONDS_TO_WAIT_FOR_A_TURN):
                raise Overworked
            work.is_reading = True
            if is_queued:
                self.give_way()
            self._wait_for_credit()

    def _wait_for_credit(self) -> None:
        work = self.work
        work.stop_if_hung_up()
        while work.account and work.account.is_overdrawn:
            gevent.sleep(SECONDS_BETWEEN_LOOKS_AT_A_DEBT)
            work.stop_if_hung_up()
            self.give_way()

    def give_way(self) -> None:
        """Long work goes on one slice at a time, and all quick work runs between any two."""
        self._line.wait_for_a_turn(self.work.account or getcurrent())
        if self._running:
            self._slice_ends_at = perf_counter() + SLICE
            self._turns += 1

    def _settle(self, worker: greenlet) -> None:
        now = perf_counter()
        work = self._work_of.get(worker)
        if self._running and work and not work.is_free:
            seconds = now - self._charged_until
            work.charge(seconds if seconds < LONGEST_CHARGE else LONGEST_CHARGE)
        self._charged_until = now

    def _on_switch(self, event: str, greenlets: tuple[greenlet, greenlet]) -> None:
        origin, target = greenlets
        if origin in self._work_of:
            self._settle(origin)
        else:
            self._charged_until = perf_counter()
        work = self._work_of.get(target)
        self._slice_ends_at = self._charged_until + (0 if work and work.is_long else SLICE)

    def _at_checkpoint(self) -> None:
        if perf_counter() > self._slice_ends_at and getcurrent() in self._work_of:
            self.give_way()


# One for the process, as its event loop is.
pacer: Final = Pacer()
