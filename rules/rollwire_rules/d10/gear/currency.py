"""What the table's money is called, and an amount of it in words."""

from typing import Annotated

from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.settings import HouseRules

MOST_MONEY = 10**12

Money = Annotated[float, Field(min=0, max=MOST_MONEY, money=True)]
MoneyChange = Annotated[float, Field(min=-MOST_MONEY, max=MOST_MONEY, hint="Negative to pay")]
CurrencyName = Annotated[
    str, Field(min=1, max=30, hint="A name such as florins, or a sign such as $")
]
SingularName = Annotated[
    str, Field(max=30, label="One is called", hint="Such as florin, if it differs")
]


class MoneyRules(HouseRules, tag="money_rules"):
    """Every purse and stash counts in one currency. A new name changes no amount."""

    title = "Money"

    currency: CurrencyName = "$"
    singular: SingularName = ""

    def in_words(self, amount: float) -> str:
        """A sign stands before the number, and a name after it."""
        number = f"{amount:,.2f}".removesuffix(".00")
        if not any(letter.isalpha() for letter in self.currency):
            return f"{self.currency}{number}"
        return f"{number} {self.singular if number == '1' and self.singular else self.currency}"


def added(held: float, amount: float, field: str = "amount") -> float:
    """Money is counted in hundredths, so that no sum drifts."""
    total = round(held + round(amount, 2), 2)
    if total > MOST_MONEY:
        raise Refusal("That is more money than can be kept.", Code.TOO_LARGE, field=field)
    return total


def at_least_a_coin(amount: float) -> float:
    if not round(amount, 2):
        raise Refusal("The least amount is 0.01.", Code.INVALID, field="amount")
    return round(amount, 2)
