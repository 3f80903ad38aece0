"""HP Cost for Pips."""

from typing import Annotated

from rollwire_rules.borigon.skill_parts import is_disadvantage
from rollwire_rules.d10.abilities import PROWESSES, Identity, Kind
from rollwire_rules.d10.checks import Grade
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field
from rollwire_rules.table.settings import HouseRules

HP_FOR_A_PIP = {Grade.BASIC: 1, Grade.DIFFICULT: 2, Grade.EXTREME: 3}
POWER_FACTOR = 2

PipPrice = Annotated[int, Field(min=1, max=1000)]


class HistoryRules(HouseRules, tag="history_rules"):
    """What a new character has to spend, and the prices that the chapter leaves open."""

    title = "History Points"

    starting_budget: Annotated[int, Field(min=0, max=100_000, label="Starting HP")] = 100
    attribute_pip: Annotated[PipPrice, Field(label="HP for a pip of PF, MA, IN or IU")] = 10
    prowess_pip: Annotated[PipPrice, Field(label="HP for a pip of PY or MP")] = 20
    disadvantage_pip: Annotated[PipPrice, Field(min=0, label="HP for a pip of a disadvantage")] = 0
    least_tenths: Annotated[
        int,
        Field(min=1, max=10, label="Least price with In Media Res options, in tenths"),
    ] = 5
    tenths_a_point: Annotated[
        int, Field(min=0, max=10, label="Tenths of the price for each point of options")
    ] = 1
    fame: Annotated[bool, Field(label="One HP in ten earned in play goes to Fame")] = False

    def with_options(self, hp: int, option_total: int) -> int:
        """What `hp` comes to on an ability with options: rounded half up, and never down to 0."""
        tenths = max(self.least_tenths, 10 + option_total * self.tenths_a_point)
        return max(1, (hp * tenths + 5) // 10) if hp else 0


def hp_for_a_pip(grade: Grade, *, power: bool = False) -> int:
    return HP_FOR_A_PIP[grade] * (POWER_FACTOR if power else 1)


def pip_price(tx: Transaction, ability: Identity) -> int:
    """Before options."""
    rules = tx.one(HistoryRules)
    if ability.kind is Kind.ATTRIBUTE:
        is_prowess = ability.basis[0] in PROWESSES
        return rules.prowess_pip if is_prowess else rules.attribute_pip
    if is_disadvantage(ability):
        return rules.disadvantage_pip
    return hp_for_a_pip(ability.grade, power=ability.kind is Kind.POWER)
