"""Speed Factor and Damage Capacity follow PF until a value is entered."""

from collections.abc import Iterable
from typing import Annotated

from rollwire_rules.d10.abilities import Attribute, attributes_of
from rollwire_rules.d10.derived import Vitals
from rollwire_rules.d10.quantities import Derived
from rollwire_rules.engine.cards import Line
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Amount, Field
from rollwire_rules.table.characters import Character
from rollwire_rules.table.settings import HouseRules


class DerivedRules(HouseRules, tag="derived_rules"):
    """Each follows PF until a value is entered on the sheet."""

    title = "Speed and capacities"

    speed_over_pf: Annotated[Amount, Field(label="Speed Factor is PF plus")] = 0
    capacity_over_pf: Annotated[Amount, Field(label="Damage Capacity is PF plus")] = 2


def from_fitness(tx: Transaction, character: Character, quantity: Derived) -> Iterable[Line]:
    fitness, rules = attributes_of(tx, character).get(Attribute.PF), tx.one(DerivedRules)
    over_fitness = {
        Derived.SPEED_FACTOR: rules.speed_over_pf,
        Derived.DAMAGE_CAPACITY: rules.capacity_over_pf,
    }
    is_entered = quantity in tx.one(Vitals, character.id).entered
    if fitness is not None and quantity in over_fitness and not is_entered:
        yield Line(label="PF", value=fitness)
        if over_fitness[quantity]:
            yield Line(label="House rule", value=over_fitness[quantity])
