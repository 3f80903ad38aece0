"""Spectators all see the same table, so a question is worked out for only the first who asks it."""

from collections.abc import Callable
from typing import Final

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.table import Table
from rollwire_rules.shapes import encode

KEPT_BYTES: Final = 1024 * 1024


class SharedAnswers:
    """Good until the next entry."""

    def __init__(self) -> None:
        self._mark = ""
        self._answers: dict[tuple[str, bytes], bytes] = {}
        self._size = 0

    def to(self, question: Command, table: Table, work_out: Callable[[], bytes]) -> bytes:
        if table.mark != self._mark or self._size > KEPT_BYTES:
            self._mark, self._answers, self._size = table.mark, {}, 0
        key = question.tag, encode(question)
        if key not in self._answers:
            self._answers[key] = answer = work_out()
            self._size += len(key[1]) + len(answer)
        return self._answers[key]
