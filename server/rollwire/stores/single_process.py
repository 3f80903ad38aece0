"""Leases and counters for a store that only one process uses, where memory is enough."""

import secrets
from collections.abc import Callable
from time import monotonic

from rollwire.stores.base import ChangeSignal, Store
from rollwire_rules.shapes import Json, JsonObject

SECONDS_BETWEEN_SWEEPS = 60


class SingleProcessStore(Store):
    def __init__(self) -> None:
        self._shelves: dict[tuple[str, str], dict[str, tuple[float, Json]]] = {}
        self._swept = monotonic()
        self._run_id = secrets.token_hex(10)

    @property
    def run_id(self) -> str:
        return self._run_id

    def lease(self, table: str, shelf: str, key: str, value: Json, seconds: float) -> None:
        self._sweep()
        self._shelves.setdefault((table, shelf), {})[key] = (monotonic() + seconds, value)

    def leases(self, table: str, shelf: str) -> JsonObject:
        now = monotonic()
        held = self._shelves.get((table, shelf), {})
        return {key: value for key, (ends, value) in held.items() if ends > now}

    def count(self, key: str, seconds: float, add: int = 1) -> int:
        count, left = self._held("", "counters", key) or (0, seconds)
        if add:
            self.lease("", "counters", key, count + add, left)
        return int(count + add)

    def claim(self, table: str, key: str, value: str, seconds: float) -> str:
        if held := self._held(table, "claims", key):
            return str(held[0])
        self.hold(table, key, value, seconds)
        return value

    def hold(self, table: str, key: str, value: str, seconds: float) -> None:
        self.lease(table, "claims", key, value, seconds)

    def notify(self, table: str, signal: ChangeSignal) -> None:
        """There is no other process to tell."""

    def listen(self, on_signal: Callable[[str, ChangeSignal], None]) -> None:
        """There is no other process to hear."""

    def _held(self, table: str, shelf: str, key: str) -> tuple[Json, float] | None:
        """A value, and the seconds that it has left."""
        ends, value = self._shelves.get((table, shelf), {}).get(key, (0, None))
        left = ends - monotonic()
        return (value, left) if left > 0 else None

    def _sweep(self) -> None:
        now = monotonic()
        if now - self._swept < SECONDS_BETWEEN_SWEEPS:
            return
        self._swept = now
        self._shelves = {
            place: live
            for place, held in self._shelves.items()
            if (live := {key: lease for key, lease in held.items() if lease[0] > now})
        }
