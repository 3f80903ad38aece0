"""Group commit: calls that queue up during one round trip to the store share the next."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

import gevent
from gevent.hub import Waiter

from rollwire.limits import SECONDS_FOR_THE_STORE
from rollwire.stores.base import StoreUnavailable

log = logging.getLogger(__name__)

Step = TypeVar("Step")
Outcome: TypeAlias = Sequence[Any] | Exception


class Batch(Generic[Step]):
    """Its callers share one deadline, counted from the first of them."""

    def __init__(self, on_timeout: "Callable[[Batch[Step]], None]") -> None:
        self.steps: list[Step] = []
        # Lighter than an Event, which matters on every roll's path.
        self.callers: list[Waiter[Outcome]] = []
        self._timer = gevent.get_hub().loop.timer(SECONDS_FOR_THE_STORE)
        self._timer.start(on_timeout, self, update=True)

    def end(self, outcome: Outcome) -> None:
        """An answer that comes after the timeout is ignored."""
        if callers := self.callers:
            self.callers = []
            self._timer.close()
            gevent.get_hub().loop.run_callback(_wake, callers, outcome)


def _wake(callers: "list[Waiter[Outcome]]", outcome: Outcome) -> None:
    for caller in callers:
        caller.switch(outcome)


class Batcher(Generic[Step]):
    """`round_trip` gives a result for each step. Whatever it raises fails them all."""

    def __init__(self, round_trip: Callable[[list[Step]], Sequence[Any]]) -> None:
        self.failing = False
        self._round_trip = round_trip
        self._unsent: Batch[Step] | None = None
        self._sending = False

    def run(self, *steps: Step) -> Sequence[Any]:
        """The steps stay together, in order."""
        batch = self._unsent = self._unsent or Batch(self._time_out)
        first = len(batch.steps)
        batch.steps += steps
        if not self._sending:
            self._sending = True
            gevent.spawn(self._send_waiting)
        caller: Waiter[Outcome] = Waiter()
        batch.callers.append(caller)
        outcome = caller.get()
        if isinstance(outcome, Exception):
            raise StoreUnavailable from outcome
        return outcome[first : first + len(steps)]

    def _send_waiting(self) -> None:
        while batch := self._unsent:
            self._unsent = None
            try:
                results = self._round_trip(batch.steps)
            except Exception as error:
                self._fail(batch, error)
            else:
                self._note_success()
                batch.end(results)
        self._sending = False

    def _time_out(self, batch: Batch[Step]) -> None:
        if batch is self._unsent:
            self._unsent = None
        # Spawned, since a timer's callback may not wait, as logging can.
        gevent.spawn(self._fail, batch, TimeoutError(f"no answer in {SECONDS_FOR_THE_STORE} s"))

    def _fail(self, batch: Batch[Step], error: Exception) -> None:
        if not self.failing:
            log.error("The store is away: %s", error)
        self.failing = True
        batch.end(error)

    def _note_success(self) -> None:
        if self.failing:
            log.info("The store is back.")
        self.failing = False
