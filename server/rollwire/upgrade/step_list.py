"""Upgrade steps, listed by what they rewrite."""

from collections.abc import Callable
from typing import TypeAlias

from rollwire.upgrade.old_table import OldTable
from rollwire_rules.shapes import JsonObject

Step: TypeAlias = Callable[[JsonObject, OldTable], None]


class StepsByTag:
    """Called with some tags, it gives a decorator that adds a step for each of them."""

    def __init__(self) -> None:
        self._steps: dict[str, list[Step]] = {}

    def __call__(self, *tags: str) -> Callable[[Step], Step]:
        def add(step: Step) -> Step:
            for tag in tags:
                self._steps.setdefault(tag, []).append(step)
            return step

        return add

    def __contains__(self, tag: str) -> bool:
        return tag in self._steps

    def run(self, tag: str, piece: JsonObject, table: OldTable) -> None:
        for step in self._steps.get(tag, ()):
            step(piece, table)


class StepList:
    def __init__(self) -> None:
        self.record = StepsByTag()
        self.command = StepsByTag()
        self.consequence = StepsByTag()
        self.fact = StepsByTag()
