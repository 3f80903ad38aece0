"""A rite's place between its steps, and its deadline."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.history.training import OfAnAbility
from rollwire_rules.borigon.powers.rite_needs import (
    use_up,
)
from rollwire_rules.d10.abilities import Ability
from rollwire_rules.engine.records import Record
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import whose
from rollwire_rules.table.clock import Timed
from rollwire_rules.table.pending import PendingAction


class Rite(OfAnAbility, Timed, tag="rite"):
    """A rite that is under way. `due` is the deadline for beginning its next step."""

    when_gone = "ends"

    steps_done: int = 0
    # The last step's result, if the next one takes it as a helper.
    result: Annotated[int | None, Field(label="Last step's result")] = None
    # The deadline passed during a step that was begun in time, so only that step can go on.
    overdue: Annotated[bool, Field(bookkeeping=True)] = False
    # The entry in which the next step was rolled, until what follows from it has been applied.
    rolled_in: Annotated[int | None, Field(secret=True, bookkeeping=True)] = None
    # The items that its steps have made for it. It needs them, and uses them up however it ends.
    materials: Annotated[tuple[str, ...], Field(names="item")] = ()

    @classmethod
    def fresh(cls, power: Ability) -> "Rite":
        return cls(id=cls.id_for(power), character=power.character, ability=power.id)

    def end(self, tx: Transaction) -> None:
        tx.remove(self)
        for name in self.materials:
            use_up(tx, whose(tx, self), name)

    def without(self, tx: Transaction, gone: Mapping[str, Record]) -> None:
        character = whose(tx, self)
        tx.say(f"{character.name}'s rite ends unfinished.", character.readers)
        self.end(tx)

    def fall_due(self, tx: Transaction) -> None:
        power = self.subject(tx)
        if is_begun(tx, power):
            tx.put(replace(self, due=None, overdue=True))
            return
        character = whose(tx, self)
        tx.say(f"{character.name}'s {power.name} has waited too long, and ends.", character.readers)
        self.end(tx)


def is_begun(tx: Transaction, power: Ability) -> bool:
    begun = tx.all(PendingAction, power.character)
    return any(each.command.get("primary") == power.id for each in begun)


def end_if_overdue(tx: Transaction, begun: PendingAction) -> None:
    """Past its deadline, only the step that was begun in time kept a rite going."""
    for rite in tx.all(Rite, begun.character):
        if (
            rite.overdue
            and rite.ability == begun.command.get("primary")
            and tx.find(Ability, rite.ability)
        ):
            rite.fall_due(tx)
