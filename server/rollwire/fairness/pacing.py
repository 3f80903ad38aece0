"""Meters the CPU time of each greenlet that works for a client, and makes long work give way.

Greenlets switch only when they wait, and the rules never wait. So a timer suspends them.
"""

import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from time import thread_time
from types import FrameType
from typing import Final, TypeVar

import gevent
from gevent.lock import Semaphore
from greenlet import getcurrent, greenlet, settrace

from rollwire.fairness.accounts import Account, Overworked
from rollwire.limits import SECONDS_TO_WAIT_FOR_A_TURN
from rollwire_rules.refusal import Code, Refusal

T = TypeVar("T")

# The CPU time after which work gives way, and the pause in which another table's roll is stored.
SLICE: Final = 0.003
PAUSE: Final = 0.002
# A client that owes more than this gives way before each new request.
SECONDS_OWED_BY_A_BUSY_CLIENT: Final = 0.02
SECONDS_BETWEEN_LOOKS_AT_A_DEBT: Final = 0.05
# These do no I/O and share nothing between tables, so they can be suspended at any line.
PURE_PACKAGES: Final = frozenset({"rollwire_rules", "marshmallow"})
# These are as safe to suspend as whatever called them.
PLAIN_MODULES: Final = frozenset({"copy", "dataclasses", "difflib", "enum", "json", "re"})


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
    # Its CPU time since it last gave way. Waiting for the store does not count as giving way.
    seconds_run: float = 0

    def charge(self, seconds: float) -> None:
        if self.account:
            self.account.charge(seconds)

    def refuse_if_overdrawn(self) -> None:
        if self.account and self.account.is_overdrawn:
            raise Overworked

    def stop_if_hung_up(self) -> None:
        if self.has_hung_up():
            raise HungUp


class Pacer:
    def __init__(self) -> None:
        self._tasks: dict[greenlet, ClientWork] = {}
        self._line = Semaphore()
        self._running = False
        self._switched_at = 0.0
        self._charged_until = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        """Outside this, as in a command-line export, nothing is metered and nothing gives way."""
        settrace(self._on_switch)
        self._running = True
        _set_timer(self._on_tick, SLICE / 2)
        try:
            yield
        finally:
            _set_timer(self._on_tick, 0)
            self._running = False
            settrace(None)

    @property
    def task(self) -> ClientWork:
        return self._tasks.get(getcurrent()) or ClientWork()

    def work_for(self, task: ClientWork | None) -> None:
        """From now until it is given None, this greenlet may be suspended within any rule."""
        current = getcurrent()
        self._settle(current)
        if task:
            self._tasks[current] = task
        else:
            self._tasks.pop(current, None)

    @contextmanager
    def working_for(self, task: ClientWork) -> Iterator[ClientWork]:
        outer = self._tasks.get(getcurrent())
        self.work_for(task)
        try:
            yield task
        finally:
            self.work_for(outer)
            if task.account and task.is_reading:
                task.is_reading = False
                task.account.long_reads.release()

    def admit(self, *, waiting: bool = False) -> None:
        """Before a request or a command. Even refusals are paced, or a flood would be free.

        `waiting` is for a socket that joins, since its client would not try again if refused.
        """
        task = self.task
        if task.account and task.account.debt > SECONDS_OWED_BY_A_BUSY_CLIENT:
            self._give_way()
            if waiting:
                self._wait_for_credit()
            else:
                task.refuse_if_overdrawn()

    def give_way_if_due(self) -> None:
        if self._running and thread_time() - self._switched_at > SLICE:
            self._give_way()

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        """For a long read. It goes no faster than its client can pay, and ends if they hang up."""
        self._begin_reading()
        task = self.task
        for item in items:
            yield item
            if self._running and task.seconds_run + thread_time() - self._charged_until > SLICE:
                self._give_way()
                self._wait_for_credit()

    def _begin_reading(self) -> None:
        """Each read holds a page in memory, so a client's further ones wait."""
        task = self.task
        if task.account and not task.is_reading:
            is_queued = task.account.long_reads.locked()
            if not task.account.long_reads.acquire(timeout=SECONDS_TO_WAIT_FOR_A_TURN):
                raise Overworked
            task.is_reading = True
            if is_queued:
                self._give_way()
            self._wait_for_credit()

    def _wait_for_credit(self) -> None:
        task = self.task
        task.stop_if_hung_up()
        while task.account and task.account.is_overdrawn:
            gevent.sleep(SECONDS_BETWEEN_LOOKS_AT_A_DEBT)
            task.stop_if_hung_up()
            self._give_way()

    def _give_way(self) -> None:
        """Long work goes on one slice at a time, and all quick work runs between any two."""
        task = self.task
        with task.account.place_in_line if task.account else nullcontext(), self._line:
            gevent.sleep(PAUSE)
        task.seconds_run = 0

    def _settle(self, worker: greenlet) -> None:
        now = thread_time()
        if task := self._tasks.get(worker):
            task.seconds_run += now - self._charged_until
            task.charge(now - self._charged_until)
        self._charged_until = now

    def _on_switch(self, event: str, greenlets: tuple[greenlet, greenlet]) -> None:
        self._settle(greenlets[0])
        self._switched_at = self._charged_until

    def _on_tick(self, number: int, frame: FrameType | None) -> None:
        if getcurrent() in self._tasks and _is_in_pure_code(frame):
            self.give_way_if_due()


def _is_in_pure_code(frame: FrameType | None) -> bool:
    while frame:
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in PLAIN_MODULES:
            return package in PURE_PACKAGES
        frame = frame.f_back
    return False


def _set_timer(on_tick: Callable[[int, FrameType | None], None], seconds: float) -> None:
    """It counts CPU time, so an idle server is never woken. Windows has no such timer."""
    if sys.platform != "win32":
        signal.signal(signal.SIGVTALRM, on_tick)
        signal.siginterrupt(signal.SIGVTALRM, False)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)


# One for the process, as its signals and its event loop are.
pacer: Final = Pacer()
