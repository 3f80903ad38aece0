"""Fatigue and injury: counters that options draw on and the GM looks after."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.gear.currency import MoneyChange
from rollwire_rules.d10.gear.purses import Counters, add_money, in_coin
from rollwire_rules.d10.health import harm_of
from rollwire_rules.d10.rolling.attempt import Attempt
from rollwire_rules.d10.sheets.sheet import Sheet, Stored
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.parts import OptionSheet
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Amount, Field
from rollwire_rules.table.characters import Character, CharacterId

MOST_HARM = 1_000_000


def add_harm(tx: Transaction, character: Character, fatigue: int = 0, injury: int = 0) -> Counters:
    old = tx.one(Counters, character.id)
    new = replace(
        old,
        fatigue=min(MOST_HARM, max(0, old.fatigue + fatigue)),
        injury=min(MOST_HARM, max(0, old.injury + injury)),
    )
    return old if new == old else tx.put(new)


class ChangeCounters(Command, tag="counters.change"):
    """Adds to a character's money, fatigue and injury. Negative numbers pay and heal."""

    character: CharacterId
    money: MoneyChange = 0
    fatigue: Annotated[Amount, Field(hint="Negative to heal")] = 0
    injury: Annotated[Amount, Field(hint="Negative to heal")] = 0

    def run(self, tx: Transaction) -> None:
        character = tx.get(Character, self.character, "character")
        old = tx.one(Counters, character.id)
        add_money(tx, character, self.money, "money")
        new = add_harm(tx, character, self.fatigue, self.injury)
        if new == old:
            raise Refusal("That changes nothing.", Code.INVALID)
        state = f"{in_coin(tx, new.money)}, fatigue {new.fatigue} and injury {new.injury}"
        tx.say(f"{character.name} now has {state}.", character.readers)


def penalise_harm(tx: Transaction, attempt: Attempt) -> None:
    rules = tx.one(OptionRules)
    if rules.fatigue_penalty or rules.injury_penalty:
        counters = tx.one(Counters, attempt.character.id)
        attempt.add("Fatigue", -counters.fatigue * rules.fatigue_penalty)
        attempt.add("Injury", -harm_of(tx, attempt.character) * rules.injury_penalty)


def store_counters(tx: Transaction, stored: Stored) -> None:
    sheet = OptionSheet.of(stored.sheet)
    if stored.is_new:
        add_harm(tx, stored.character, sheet.fatigue, sheet.injury)


def fill_in_counters(tx: Transaction, character: Character, sheet: Sheet) -> Sheet:
    counters = tx.one(Counters, character.id)
    return sheet.changing(OptionSheet, fatigue=counters.fatigue, injury=counters.injury)
