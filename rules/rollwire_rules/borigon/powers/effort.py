"""An unexpected result can multiply a power's detriment."""

from typing import Annotated

from rollwire_rules.borigon.powers.costs import Toll, toll_of
from rollwire_rules.borigon.powers.detriments import MOST_PIPS, Pool, change_detriment
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.rolling.workings import Rolled
from rollwire_rules.d10.unexpected.follow_ups import Effort, EffortCost
from rollwire_rules.d10.unexpected.surprises import EffortTerms, Surprise, SurpriseNote
from rollwire_rules.engine.records import Audience
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character
from rollwire_rules.words import counted, times


class EffortPips(EffortCost, extends=Effort):
    pool: Pool | None = None
    pips: Annotated[int, Field(min=-MOST_PIPS, max=MOST_PIPS)] = 0

    @property
    def is_owed(self) -> bool:
        return bool(self.pool and self.pips)

    def pay(self, tx: Transaction, character: Character, to: Audience, roll: int | None) -> None:
        if self.pool:
            change_detriment(
                tx, character, self.pool, self.pips, "by the GM's ruling", to, roll=roll
            )


class SurpriseToll(SurpriseNote, extends=Surprise):
    toll: Toll | None = None

    def multiply(self, tx: Transaction, rolled: Rolled, *, openly: bool) -> EffortTerms | None:
        toll, effort, lift = self.toll, rolled.verdict.effort, rolled.verdict.guarantee_lift
        if toll is None:
            return None
        owed = toll.pips(effort) - toll.pips()
        if openly:
            why = f"for {times(effort)} the effort"
            change_detriment(tx, rolled.character, toll.pool, owed, why, rolled.audience)
            owed = 0
        extra = toll.pips(effort, lift) - toll.pips(1, lift)
        if not extra:
            return None
        paid = "not yet charged" if owed else "already charged"
        return EffortTerms(
            words=f"{counted(extra, 'more pip')} of detriment ({paid})",
            if_it_stands=EffortPips(pool=toll.pool, pips=owed),
            if_waived=EffortPips(pool=toll.pool, pips=owed - extra),
        )


def note_the_toll(tx: Transaction, attempt: Attempt) -> SurpriseToll:
    return SurpriseToll(toll=toll_of(attempt))
