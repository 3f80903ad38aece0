"""Costly, Karma Fueled and Immolate: what each use takes from the character."""

from enum import StrEnum
from functools import partial
from typing import Annotated

from rollwire_rules.d10.gear.currency import Money
from rollwire_rules.d10.gear.purses import add_money, in_coin, money_of
from rollwire_rules.d10.rolling.workings import Consequence, Discloses, Rolled
from rollwire_rules.d10.using import Obstacle
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.counters import add_harm
from rollwire_rules.in_media_res.karma import KarmaAccount, afford, spend_in_play
from rollwire_rules.in_media_res.ladders import Units
from rollwire_rules.in_media_res.option import Option, PriceLines, starting
from rollwire_rules.in_media_res.parts import OptionChoices
from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.in_media_res.usable import UsableAbility
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field

COSTLY = {1: -1, 3: -2, 10: -3, 30: -5, 100: -10, 300: -15, 1000: -20}


class Costly(Option, tag="costly"):
    """Each use takes money from the purse, in the table's currency, and is refused without it."""

    title = "Costly"
    gist = "Each use costs money."
    worth = "-1 for $1, down to -20 for over $300"
    starter = starting(cost=10)
    only_to_start = True

    cost: Annotated[Money, Field(label="Money for one use", reads="{} a use")]

    def price(self, basis: PriceBasis) -> PriceLines:
        if round(self.cost, 2) == 0:
            raise Refusal("A use must cost at least a cent.")
        columns = (value for most, value in COSTLY.items() if self.cost <= most)
        cost = basis.house.money.in_words(self.cost)
        yield f"costs {cost} a use", next(columns, -basis.house.rules.cost_over_1000)

    def dues(self) -> dict[str, float]:
        return {"money": self.cost}

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        cost = usable.owed("money") + self.cost
        tx, money = usable.tx, money_of(usable.tx, usable.user)
        why = f"it costs {in_coin(tx, cost)}, and {usable.user.name} has {in_coin(tx, money)}"
        return Obstacle(why=why) if round(money - cost, 2) < 0 else None

    def prepare(self, use: Use) -> None:
        def pay() -> None:
            left = in_coin(use.tx, add_money(use.tx, use.user, -self.cost))
            use.tell(f"{use.ability.name} costs {in_coin(use.tx, self.cost)} ({left} left).")

        use.core.charge(in_coin(use.tx, self.cost), pay)


class KarmaFueled(Option, tag="karma_fueled"):
    """Each use takes karma, which adds nothing to the roll."""

    title = "Karma fueled"
    gist = "Each use costs karma."
    worth = "-1 a point"
    starter = starting(karma=1)
    only_to_start = True

    karma: Annotated[Units, Field(label="Karma for one use")]

    def price(self, basis: PriceBasis) -> PriceLines:
        yield f"takes {self.karma} karma a use", -self.karma

    def dues(self) -> dict[str, float]:
        return {"karma": self.karma}

    def _in_all(self, usable: UsableAbility) -> int:
        return int(usable.owed("karma")) + self.karma

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        karma, due = usable.tx.one(KarmaAccount, usable.user.id).karma, self._in_all(usable)
        why = f"it takes {due} karma, and {usable.user.name} has {karma}"
        return Obstacle(why=why) if karma < due else None

    def prepare(self, use: Use) -> None:
        tx, name = use.tx, use.core.name
        bonus = use.core.is_the_rollers and OptionChoices.of(use.attempt.command).karma
        afford(tx, use.user, self._in_all(use) + (bonus or 0), "In all, this use", "karma")
        pay = partial(spend_in_play, tx, use.user, self.karma, name, use.core.audience)
        use.core.charge(f"{self.karma} karma", pay)


class Harm(StrEnum):
    FATIGUE = "fatigue"
    INJURY = "injury"


# By the harm on a success and the harm on a failure.
IMMOLATE = {
    (Harm.FATIGUE, None): -5,
    (Harm.FATIGUE, Harm.FATIGUE): -10,
    (Harm.INJURY, None): -10,
    (Harm.INJURY, Harm.FATIGUE): -15,
    (Harm.INJURY, Harm.INJURY): -20,
}


class Immolate(Option, tag="immolate"):
    """A use adds a level of fatigue or injury to the sheet, according to how it went."""

    title = "Immolate"
    gist = "Using it tires or injures you."
    worth = "-5, -10, -15 or -20"
    starter = starting(success="fatigue")
    only_to_start = True

    success: Annotated[Harm | None, Field(label="On a success")] = None
    failure: Annotated[Harm | None, Field(label="On a failure")] = None

    def price(self, basis: PriceBasis) -> PriceLines:
        if self.success is None or (self.success, self.failure) not in IMMOLATE:
            raise Refusal("A success must do harm, and at least as much as a failure.")
        yield self._in_words, IMMOLATE[self.success, self.failure]

    @property
    def _in_words(self) -> str:
        if self.failure is self.success:
            return f"{self.success} on every use"
        otherwise = f" and {self.failure} on a failure" if self.failure else ""
        return f"{self.success} on a success{otherwise}"

    def prepare(self, use: Use) -> None:
        suffers = Suffers(success=self.success, failure=self.failure, user=use.user.id)
        use.attempt.consequences.append(suffers)
        use.core.quote(f"a level of {self._in_words}")


class Suffers(Consequence, tag="suffers"):
    discloses = Discloses.THE_OUTCOME

    success: Harm | None = None
    failure: Harm | None = None
    user: str | None = None

    def _harm(self, rolled: Rolled) -> Harm | None:
        return self.success if rolled.verdict.succeeded else self.failure

    def summary(self, tx: Transaction, rolled: Rolled) -> str | None:
        harm, user = self._harm(rolled), rolled.user(tx, self.user)
        return f"{user.name} suffers a level of {harm}." if harm and user else None

    def apply(self, tx: Transaction, rolled: Rolled) -> None:
        user = rolled.user(tx, self.user)
        assert user
        add_harm(tx, user, **{str(self._harm(rolled)): 1})
        tx.say(self.summary(tx, rolled) or "", rolled.told_of(user))
