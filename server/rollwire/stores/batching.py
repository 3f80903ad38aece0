"""Group commit: calls that queue up during one round trip to the store share the next."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, cast

import gevent
from gevent.event import AsyncResult

from rollwire.limits import SECONDS_FOR_THE_STORE
from rollwire.stores.base import StoreUnavailable

log = logging.getLogger(__name__)

Step = TypeVar("Step")


class Batcher(Generic[Step]):
    """`round_trip` gives a result for each step. Whatever it raises fails them all."""

    def __init__(self, round_trip: Callable[[list[Step]], Sequence[Any]]) -> None:
        self.failing = False
        self._round_trip = round_trip
        self._waiting: list[tuple[Sequence[Step], AsyncResult[Any]]] = []
        self._sending = False

    def run(self, *steps: Step) -> Sequence[Any]:
        """The steps stay together, in order."""
        answer: AsyncResult[Any] = AsyncResult()
        self._waiting.append((steps, answer))
        if not self._sending:
            self._sending = True
            gevent.spawn(self._send_waiting)
        answer.wait(SECONDS_FOR_THE_STORE)
        if not answer.ready():
            self._waiting = [each for each in self._waiting if each[1] is not answer]
            self._note_failure(f"no answer in {SECONDS_FOR_THE_STORE} s")
            raise StoreUnavailable
        return cast("Sequence[Any]", answer.get())

    def _send_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                results = iter(self._round_trip([step for steps, _ in batch for step in steps]))
            except Exception as error:
                self._note_failure(str(error))
                for _, answer in batch:
                    unavailable = StoreUnavailable()
                    unavailable.__cause__ = error
                    answer.set_exception(unavailable)
                continue
            self._note_success()
            for steps, answer in batch:
                answer.set([next(results) for _ in steps])
        self._sending = False

    def _note_failure(self, cause: str) -> None:
        if not self.failing:
            log.error("The store is away: %s", cause)
        self.failing = True

    def _note_success(self) -> None:
        if self.failing:
            log.info("The store is back.")
        self.failing = False
