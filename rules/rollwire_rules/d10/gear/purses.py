"""Each character's one purse: earning, paying and handing money over."""

from dataclasses import replace
from typing import Annotated, Self

from rollwire_rules.d10.derived import HarmCount
from rollwire_rules.d10.gear.carrying import GearCommand
from rollwire_rules.d10.gear.currency import Money, MoneyChange, MoneyRules, added, at_least_a_coin
from rollwire_rules.d10.gear.handing_over import someone_else, tell_of_handing_over
from rollwire_rules.d10.sheets.sheet import Sheet, Stored
from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Count, Field, Shape
from rollwire_rules.table.characters import Character, CharacterId, controlled
from rollwire_rules.table.queue import ask_gm


class Counters(HarmCount, tag="counters"):
    """`money` is the purse. Fatigue and injury count only in a game that says so."""

    money: Annotated[Money, Field(correctable=True)] = 0
    fatigue: Annotated[Count, Field(correctable=True)] = 0
    injury: Annotated[Count, Field(correctable=True)] = 0

    @property
    def harm(self) -> int:
        return self.injury

    def with_harm(self, harm: int) -> Self:
        return replace(self, injury=harm)


def money_of(tx: Transaction, character: Character) -> float:
    return tx.one(Counters, character.id).money


def in_coin(tx: Transaction, amount: float) -> str:
    return tx.one(MoneyRules).in_words(amount)


def add_money(tx: Transaction, character: Character, amount: float, field: str = "amount") -> float:
    """Returns what the purse then holds. A negative amount is paid, or refused."""
    counters = tx.one(Counters, character.id)
    money = added(counters.money, amount, field)
    if money < 0:
        raise Refusal(f"{character.name} has only {in_coin(tx, counters.money)}.", field=field)
    if money != counters.money:
        tx.put(replace(counters, money=money))
    return money


class ChangeMoney(GearCommand, tag="money.change"):
    """Adds to a purse, or pays from it. A player pays at once, and a gain waits for the GM."""

    is_repeatable = True
    tells_its_changes = True

    amount: MoneyChange
    reason: Annotated[str, Field(max=100, label="What for")] = ""

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character)
        amount = at_least_a_coin(self.amount)
        deed = f"{character.name} {'gets' if amount > 0 else 'pays'} {in_coin(tx, abs(amount))}"
        deed += f": {self.reason}" if self.reason else ""
        if amount > 0 and ask_gm(tx, self, deed, character):
            return
        left = in_coin(tx, add_money(tx, character, amount))
        tx.say(f"{deed} ({left} in the purse).", character.readers)


class GiveMoney(GearCommand, tag="money.give"):
    """Hands money to another character."""

    to: CharacterId
    amount: Money

    def run(self, tx: Transaction) -> None:
        giver = controlled(tx, self.character)
        taker, amount = someone_else(tx, giver, self.to), at_least_a_coin(self.amount)
        add_money(tx, giver, -amount)
        add_money(tx, taker, amount)
        tell_of_handing_over(tx, giver, in_coin(tx, amount), taker)


class MoneyInWords(Shape):
    words: str


class WordMoney(Question, tag="money.words"):
    """An amount as the table writes it, such as "$5" or "1 florin"."""

    amount: Money

    def answer(self, tx: Transaction) -> MoneyInWords:
        return MoneyInWords(words=in_coin(tx, self.amount))


def store_money(tx: Transaction, stored: Stored) -> None:
    if stored.is_new:
        add_money(tx, stored.character, stored.sheet.money, "money")


def fill_in_money(tx: Transaction, character: Character, sheet: Sheet) -> Sheet:
    return replace(sheet, money=money_of(tx, character))
