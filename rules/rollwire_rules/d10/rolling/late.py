"""A begun roll goes ahead without any plus that has gone while it took its time."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple, TypeVar

from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.choices import RollChoices
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape, build, flat
from rollwire_rules.shapes.spec import fields_of
from rollwire_rules.table.pending import names_in, names_when_begun
from rollwire_rules.table.references import references_in

C = TypeVar("C", bound=RollChoices)


class ChosenPlus(NamedTuple):
    field: str
    value: Any
    wording: str

    def words(self, names: dict[str, str]) -> str:
        if isinstance(self.value, int) or "{}" not in self.wording:
            return self.wording.format(self.value)
        chosen = references_in(self.value)[0] if isinstance(self.value, Shape) else self.value
        return self.wording.format(names[chosen]) if chosen in names else "a plus"


def with_what_is_left(
    tx: Transaction, command: C, prepare: Callable[[C], Attempt]
) -> tuple[C, Attempt, list[str]]:
    """The roll as it can still be made, and a remark for each plus that it has lost.

    It is refused only if no choice of its pluses will do.
    """
    try:
        return command, prepare(command), []
    except Refusal:
        if not tx.authority.waited:
            raise
        pluses = list(_pluses(command))
        kept = _most_that_work(pluses, lambda some: _works(prepare, command, some))
        if kept is None:
            raise
    lesser = _keeping(command, kept)
    attempt = prepare(lesser)
    # A declared roll has kept no names, but a thing that has only changed hands still has its own.
    names = names_in(tx, attempt.character, command) | names_when_begun(tx)
    losses = [
        f"Goes ahead without {plus.words(names)}, which can no longer be used."
        for plus in pluses
        if plus not in kept
    ]
    attempt.remarks += losses
    return lesser, attempt, losses


def _pluses(command: RollChoices) -> Iterator[ChosenPlus]:
    values = flat(command)
    for field in fields_of(type(command)):
        chosen = values[field.name]
        if chosen and (wording := field.spec.meta.plus):
            for value in chosen if isinstance(chosen, tuple) else (chosen,):
                yield ChosenPlus(field.name, value, wording)


def _keeping(command: C, kept: Collection[ChosenPlus]) -> C:
    values = dict(flat(command))
    for plus in _pluses(command):
        if plus not in kept:
            chosen = values[plus.field]
            is_a_list = isinstance(chosen, tuple)
            values[plus.field] = tuple(v for v in chosen if v != plus.value) if is_a_list else None
    return build(type(command), values)


def _works(prepare: Callable[[C], Attempt], command: C, kept: Collection[ChosenPlus]) -> bool:
    lesser = _keeping(command, kept)
    if command.targets and not lesser.targets:
        return False  # it would be paid for, and reach nobody
    try:
        prepare(lesser)
    except Refusal:
        return False
    return True


def _most_that_work(
    pluses: list[ChosenPlus], works: Callable[[list[ChosenPlus]], bool]
) -> list[ChosenPlus] | None:
    """Adds them back one at a time, and goes round twice, since one may need a later one."""
    kept: list[ChosenPlus] = []
    for plus in pluses * 2:
        if plus not in kept and works([*kept, plus]):
            kept.append(plus)
    return kept if kept or works([]) else None
