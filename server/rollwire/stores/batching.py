"""Group commit: whatever piles up during one trip to the store shares the next."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, cast

import gevent
from gevent.event import AsyncResult

from rollwire.limits import SECONDS_FOR_THE_STORE
from rollwire.stores.base import StoreAway

log = logging.getLogger(__name__)

Step = TypeVar("Step")


class Batcher(Generic[Step]):
    """`trip` gives a result for each step. Whatever it raises fails them all."""

    def __init__(self, trip: Callable[[list[Step]], Sequence[Any]]) -> None:
        self.failing = False
        self._trip = trip
        self._waiting: list[tuple[Sequence[Step], AsyncResult[Any]]] = []
        self._travelling = False

    def run(self, *steps: Step) -> Sequence[Any]:
        """The steps stay together, in order."""
        answer: AsyncResult[Any] = AsyncResult()
        self._waiting.append((steps, answer))
        if not self._travelling:
            self._travelling = True
            gevent.spawn(self._travel)
        answer.wait(SECONDS_FOR_THE_STORE)
        if not answer.ready():
            self._waiting = [each for each in self._waiting if each[1] is not answer]
            self._note_failure(f"no answer in {SECONDS_FOR_THE_STORE} s")
            raise StoreAway
        return cast("Sequence[Any]", answer.get())

    def _travel(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                results = iter(self._trip([step for steps, _ in batch for step in steps]))
            except Exception as error:
                self._note_failure(str(error))
                for _, answer in batch:
                    away = StoreAway()
                    away.__cause__ = error
                    answer.set_exception(away)
                continue
            self._note_success()
            for steps, answer in batch:
                answer.set([next(results) for _ in steps])
        self._travelling = False

    def _note_failure(self, cause: str) -> None:
        if not self.failing:
            log.error("The store is away: %s", cause)
        self.failing = True

    def _note_success(self) -> None:
        if self.failing:
            log.info("The store is back.")
        self.failing = False
