"""Money, fatigue and injury: counters that options draw on and the GM looks after."""

from dataclasses import replace
from typing import Annotated, Self

from rollwire_rules.d10.derived import HarmCount
from rollwire_rules.d10.harm import health_changing
from rollwire_rules.d10.health import harm_of
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.sheets.sheet import Sheet, Stored
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.parts import MOST_MONEY, Money, OptionSheet
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Amount, Count, Field
from rollwire_rules.table.characters import Character, CharacterId

MOST_HARM = 1_000_000


class Counters(HarmCount, tag="counters"):
    money: Annotated[Money, Field(correctable=True)] = 0
    fatigue: Annotated[Count, Field(correctable=True)] = 0
    injury: Annotated[Count, Field(correctable=True)] = 0

    @property
    def harm(self) -> int:
        return self.injury

    def with_harm(self, harm: int) -> Self:
        return replace(self, injury=harm)

    def plus(self, money: float = 0, fatigue: int = 0, injury: int = 0) -> "Counters":
        return replace(
            self,
            money=min(MOST_MONEY, round(self.money + money, 2)),
            fatigue=min(MOST_HARM, max(0, self.fatigue + fatigue)),
            injury=min(MOST_HARM, max(0, self.injury + injury)),
        )


def dollars(amount: float) -> str:
    return f"${amount:,.2f}".removesuffix(".00")


class ChangeCounters(Command, tag="counters.change"):
    """Adds to a character's money, fatigue and injury. Negative numbers pay and heal."""

    character: CharacterId
    money: Annotated[float, Field(min=-MOST_MONEY, max=MOST_MONEY, hint="Negative to pay")] = 0
    fatigue: Annotated[Amount, Field(hint="Negative to heal")] = 0
    injury: Annotated[Amount, Field(hint="Negative to heal")] = 0

    def run(self, tx: Transaction) -> None:
        character = tx.get(Character, self.character, "character")
        old = tx.one(Counters, character.id)
        new = old.plus(self.money, self.fatigue, self.injury)
        if new.money < 0:
            raise Refusal(f"{character.name} has only {dollars(old.money)}.", field="money")
        if new == old:
            raise Refusal("That changes nothing.", Code.INVALID)
        state = f"{dollars(new.money)}, fatigue {new.fatigue} and injury {new.injury}"
        with health_changing(tx, character):
            tx.put(new)
            tx.say(f"{character.name} now has {state}.", character.readers)


def penalise_harm(tx: Transaction, attempt: Attempt) -> None:
    rules = tx.one(OptionRules)
    if rules.fatigue_penalty or rules.injury_penalty:
        counters = tx.one(Counters, attempt.character.id)
        attempt.add("Fatigue", -counters.fatigue * rules.fatigue_penalty)
        attempt.add("Injury", -harm_of(tx, attempt.character) * rules.injury_penalty)


def store_counters(tx: Transaction, stored: Stored) -> None:
    sheet = OptionSheet.of(stored.sheet)
    if stored.is_new and (sheet.money or sheet.fatigue or sheet.injury):
        blank = tx.one(Counters, stored.character.id)
        tx.put(blank.plus(sheet.money, sheet.fatigue, sheet.injury))


def fill_in_counters(tx: Transaction, character: Character, sheet: Sheet) -> Sheet:
    counters = tx.one(Counters, character.id)
    return sheet.changing(
        OptionSheet, money=counters.money, fatigue=counters.fatigue, injury=counters.injury
    )
