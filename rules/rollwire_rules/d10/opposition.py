"""An opposed roll: what the defender scored comes off the actor's roll."""

from collections.abc import Callable, Iterable

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.d10.requests import RollRequest
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.card import work_out
from rollwire_rules.d10.rolling.lines import Line
from rollwire_rules.d10.rolling.settling import current_workings
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import EVERYONE
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import whose
from rollwire_rules.table.visibility import Visibility

# The lines that an ability adds to the roll of whoever defends against it.
hindering_defence: Hook[Callable[[Transaction, Ability], Iterable[Line]]] = Hook()

# The defender rolls first, against the ability that was announced. This gives what has yet to come
# off that defence, for what the actor has chosen since.
hindering_late: Hook[Callable[[Transaction, Attempt, Ability | None], int]] = Hook()


def add_opposition(tx: Transaction, attempt: Attempt) -> None:
    request = tx.find(RollRequest, attempt.command.request)
    # The other side's part is not this seat's to see, so whatever comes of it is marked hidden.
    other = request and tx.unfiltered.find(RollRequest, request.against)
    if not (request and other):
        return
    opponent = whose(tx, other)
    is_secret = opponent.readers != EVERYONE
    if not request.defends:
        announced = tx.unfiltered.find(Ability, request.primary)
        resisted = sum(late(tx, attempt, announced) for late in tx.handlers(hindering_late))
        attempt.lines.append(_defence(tx, other, resisted, is_secret=is_secret))
    elif weapon := tx.unfiltered.find(Ability, other.primary):
        for hinder in tx.handlers(hindering_defence):
            for line in hinder(tx, weapon):
                attempt.add(line.label, line.value, hidden=is_secret)


def _defence(tx: Transaction, defence: RollRequest, resisted: int, *, is_secret: bool) -> Line:
    """A line even at 0. Otherwise, being shown a result would tell that a secret defence failed."""
    assert defence.answered
    workings = current_workings(tx, defence.answered)
    worked = work_out(tx, workings)
    is_private = workings.visibility is not Visibility.PUBLIC
    is_partly_hidden = worked.has_hidden_lines or workings.judgement.difficulty_is_hidden
    less = f", less {resisted} for resistant" if resisted else ""
    return Line(
        label=f"Opposed by {whose(tx, defence).name}{less}",
        value=-max(0, worked.verdict.result - resisted),
        hidden=is_secret or is_private or is_partly_hidden or None,
    )
