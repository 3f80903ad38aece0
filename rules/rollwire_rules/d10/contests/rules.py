"""The house numbers of a contest."""

from typing import Annotated

from rollwire_rules.d10.checks import Outcome
from rollwire_rules.shapes import Field
from rollwire_rules.table.settings import HouseRules

Percent = Annotated[int, Field(min=0, max=1000)]


class ContestRules(HouseRules, tag="contest_rules"):
    """The book's rules were not available, so these are house. A roll keeps those that it was made under."""

    title = "Attacks and opposed rolls"

    apply_damage: Annotated[
        bool,
        Field(label="Apply damage by itself", hint="After a public attack, without your click."),
    ] = False
    defence_percent: Annotated[
        Percent, Field(label="Percent of the defender's result that comes off the actor's")
    ] = 100
    partial_wins: Annotated[bool, Field(label="A partial success wins")] = True
    result_percent: Annotated[Percent, Field(label="Percent of the result that is damage")] = 100
    badly_hurt_percent: Annotated[
        int, Field(min=0, max=100, label="Badly hurt with this percent of health left, or less")
    ] = 50
    least_damage: Annotated[int, Field(min=0, max=1000, label="Least damage of a hit")] = 0

    def wins(self, outcome: Outcome) -> bool:
        return outcome is Outcome.SUCCESS or (self.partial_wins and outcome is not Outcome.FAILURE)
