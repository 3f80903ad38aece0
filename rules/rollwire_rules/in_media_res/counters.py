"""Money, fatigue and injury: counters that options draw on and the GM looks after."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import Game
from rollwire_rules.engine.turn import Turn
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.parts import MOST_MONEY, Money
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About, Amount, Count
from rollwire_rules.table.characters import Belonging, Character, CharacterId
from rollwire_rules.table.rolling.attempt import Attempt, preparing
from rollwire_rules.table.sheets.sheet import Sheet, Stored, sheet_stored, sheet_wanted

MOST_HARM = 1_000_000


class Counters(Belonging, tag="counters"):
    money: Annotated[Money, About(correctable=True)] = 0
    fatigue: Annotated[Count, About(correctable=True)] = 0
    injury: Annotated[Count, About(correctable=True)] = 0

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

    game = Game.IN_MEDIA_RES

    character: CharacterId
    money: Annotated[float, About(low=-MOST_MONEY, high=MOST_MONEY, hint="Negative to pay")] = 0
    fatigue: Annotated[Amount, About(hint="Negative to heal")] = 0
    injury: Annotated[Amount, About(hint="Negative to heal")] = 0

    def run(self, turn: Turn) -> None:
        character = turn.get(Character, self.character, "character")
        old = turn.one(Counters, character.id)
        new = old.plus(self.money, self.fatigue, self.injury)
        if new.money < 0:
            raise Refusal(f"{character.name} has only {dollars(old.money)}.", field="money")
        if new == old:
            raise Refusal("That changes nothing.", Code.INVALID)
        turn.put(new)
        state = f"{dollars(new.money)}, fatigue {new.fatigue} and injury {new.injury}"
        turn.say(f"{character.name} now has {state}.", character.readers)


@preparing(74)
def penalise_harm(turn: Turn, attempt: Attempt) -> None:
    rules = turn.one(OptionRules)
    if rules.fatigue_penalty or rules.injury_penalty:
        counters = turn.one(Counters, attempt.character.id)
        attempt.add("Fatigue", -counters.fatigue * rules.fatigue_penalty)
        attempt.add("Injury", -counters.injury * rules.injury_penalty)


@sheet_stored()
def store_counters(turn: Turn, stored: Stored) -> None:
    sheet = stored.sheet
    if stored.is_new and (sheet.money or sheet.fatigue or sheet.injury):
        blank = turn.one(Counters, stored.character.id)
        turn.put(blank.plus(sheet.money, sheet.fatigue, sheet.injury))


@sheet_wanted()
def fill_in_counters(turn: Turn, character: Character, sheet: Sheet) -> Sheet:
    counters = turn.one(Counters, character.id)
    return replace(sheet, money=counters.money, fatigue=counters.fatigue, injury=counters.injury)
