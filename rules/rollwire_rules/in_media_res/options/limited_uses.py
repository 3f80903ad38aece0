"""Limited Uses: so many within a time, or so many before reloading."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.d10.abilities import AbilityName
from rollwire_rules.d10.using import Obstacle
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.house import seconds_in
from rollwire_rules.in_media_res.ladders import (
    ChoreDuration,
    Duration,
    HowMany,
    Levels,
    Time,
    look_up,
)
from rollwire_rules.in_media_res.option import Option, PriceLines, starting, when
from rollwire_rules.in_media_res.options.control import AllOrNothing
from rollwire_rules.in_media_res.parts import options_of
from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.usable import (
    AbilityState,
    UsableAbility,
    controlled_ability,
)
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Count, Field, Shape
from rollwire_rules.table.characters import CharacterId
from rollwire_rules.table.clock import Dated
from rollwire_rules.words import counted, span

USES = {1: -10, 2: -8, 4: -5, 7: -3, 11: 0, 16: 3, 31: 5}
# By how many levels longer it is than the ability's time.
WINDOW = {0: 5, 1: 3, 2: 0, 3: -3, 4: -5, 5: -8, 6: -10}
RELOAD = {-2: 5, -1: 3, 0: 0, 1: -3, 2: -5, 3: -10}
# By rung, from total commitment to second nature.
RELOAD_DURATION = {1: -5, 2: -3, 3: 0, 4: 3}
CONSERVABLE = 3


class Spending(Shape):
    at: int
    amount: int


class Spent(AbilityState, Dated, tag="spent_uses"):
    is_bookkeeping = True

    spendings: tuple[Spending, ...] = ()


class LimitedUses(Option, tag="limited_uses"):
    """So many uses within a time, or before reloading. Each use is counted, whether or not it works.

    A use comes back exactly one time limit after it was spent. A conservable ability counts levels.
    """

    title = "Limited uses"
    gist = "So many uses, and then a wait or a reload."
    worth = "-10 for one use to +5 for 31, plus the time limit or the reloading"
    starter = starting(uses=3, within="days")
    repeats = True
    per_use = False
    only_to_start = True
    one_of = ("within", "reload")
    shown_when = when(reload_duration={"reload": True})

    uses: Annotated[Count, Field(min=1)]
    within: Annotated[Time | None, Field(label="Time limit")] = None
    reload: Annotated[Time | None, Field(label="Or time to reload")] = None
    count: HowMany = None
    reload_duration: Annotated[ChoreDuration, Field(label="Effort of reloading")] = (
        Duration.CONSTANT
    )
    conservable: Annotated[bool, Field(label="Conservable: count levels, not uses")] = False

    def price(self, basis: PriceBasis) -> PriceLines:
        lines = [(counted(self.uses, "use"), look_up(USES, self.uses))]
        if self.within and not self.reload:
            levels = self.within.rung - basis.time.rung
            lines.append((f"within {self.within.words(self.count)}", look_up(WINDOW, levels)))
            self._mind_the_margin(basis, self.within)
        elif self.reload and not self.within:
            levels = self.reload.rung - basis.time.rung
            lines.append((f"reloaded in {self.reload.words(self.count)}", look_up(RELOAD, levels)))
            effort = self.reload_duration
            lines.append((f"reloading is {effort.words()}", look_up(RELOAD_DURATION, effort.rung)))
        else:
            raise Refusal("Give either a time limit or a time to reload, and not both.")
        if self.conservable:
            lines.append(("conservable", CONSERVABLE))
        if sum(value for _, value in lines) > 0:
            basis.warn("These limited uses come to a positive value, so they raise the price.")
        return lines

    def _mind_the_margin(self, basis: PriceBasis, within: Time) -> None:
        lengths = basis.house.lengths
        using = self.uses * seconds_in(lengths, basis.time, basis.final.time_count)
        if 2 * seconds_in(lengths, within, self.count) < 3 * using:
            basis.warn(
                f"The book wants a time limit at least half as long again as {span(using)},"
                " which is what the uses take."
            )

    def _window(self, usable: UsableAbility) -> int | None:
        return usable.seconds(self.within, self.count) if self.within else None

    def _spent(self, usable: UsableAbility) -> Spent:
        """The record's id leaves out the number of uses, so changing that number refills nothing."""
        own = "" if self in options_of(usable.ability) else str(usable.chosen_set)
        kind = f"{self.within or ''}/{self.reload or ''}/{self.count or 1}/{self.conservable:d}"
        spent = usable.state(Spent, f"/{kind}/{own}")
        if not spent.spendings or (window := self._window(usable)) is None:
            return spent
        return replace(
            spent, spendings=tuple(s for s in spent.spendings if s.at + window > usable.now)
        )

    def _capacity(self, usable: UsableAbility) -> int:
        return self.uses * (max(1, usable.ability.level) if self.conservable else 1)

    def _left(self, usable: UsableAbility) -> int:
        return max(0, self._capacity(usable) - sum(s.amount for s in self._spent(usable).spendings))

    def _comes_back(self, usable: UsableAbility) -> int | None:
        """When there will next be more left than now."""
        window, spendings = self._window(usable), self._spent(usable).spendings
        over = sum(s.amount for s in spendings) - self._capacity(usable)
        for spending in spendings:
            over -= spending.amount
            if over < 0 and window is not None:
                return spending.at + window
        return None

    def obstacle(self, usable: UsableAbility) -> Obstacle | None:
        left, level = self._left(usable), usable.ability.level
        if self.conservable and usable.each(AllOrNothing) and 0 < left < level:
            why = f"it has {self._tally(usable)} left, and this takes {level}"
            return Obstacle(why=why)
        if left:
            return None
        why = "it must be reloaded" if self.reload else "it has no uses left"
        return Obstacle(why=why, until=self._comes_back(usable))

    @property
    def _unit(self) -> str:
        return "level" if self.conservable else "use"

    def _tally(self, usable: UsableAbility) -> str:
        return f"{self._left(usable)} of {counted(self._capacity(usable), self._unit)}"

    def report(self, usable: UsableAbility, status: Status) -> None:
        status.facts.append(self._tally(usable))
        if self.conservable and not usable.each(AllOrNothing):
            status.choices.append("level")
        if not self._spent(usable).spendings:
            return
        if self._left(usable) and (back := self._comes_back(usable)):
            status.facts.append(f"more in {span(back - usable.now)}")
        if self.reload:
            status.offer("Reload", Reload(**usable.address, which=usable.index_of(self)))

    def ceiling(self, usable: UsableAbility) -> int:
        is_rationed = self.conservable and not usable.each(AllOrNothing)
        return self._left(usable) if is_rationed else usable.ability.level

    def prepare(self, use: Use) -> None:
        amount = (1 + use.initiative) * (max(1, use.level) if self.conservable else 1)
        if amount > self._left(use):
            raise use.refuse(f"has {self._tally(use)} left, and this takes {amount}")
        price = f"{counted(amount, self._unit)} (leaving {self._left(use) - amount})"
        spent = self._spent(use)
        earlier = spent.spendings
        if earlier and (self.reload or earlier[-1].at == use.now):
            earlier, amount = earlier[:-1], amount + earlier[-1].amount

        def spend() -> None:
            use.tx.put(replace(spent, spendings=(*earlier, Spending(at=use.now, amount=amount))))
            use.tell(f"{use.ability.name} has {self._tally(use)} left.")

        use.core.charge(price, spend)

    def refill(self, usable: UsableAbility, command: "Reload") -> None:
        tx, name, spent = usable.tx, usable.ability.name, self._spent(usable)
        if self.reload is None:
            raise Refusal(f"{name}'s uses come back with time, not by reloading.", field="ability")
        if not spent.spendings:
            raise Refusal(f"{name} is fully loaded.", field="ability")
        seconds = usable.seconds(self.reload, self.count)
        if not usable.only_begins(command, f"Reloading {name}", seconds, self.reload_duration):
            tx.remove(spent)
            tx.say(
                f"{usable.user.name} reloads {name}: {self._tally(usable)}.", usable.user.readers
            )


class Reload(Command, tag="gift.reload"):
    """Refills an ability's ammunition. `which` counts its limited uses options from 0."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    which: Levels | None = None

    def run(self, tx: Transaction) -> None:
        usable = controlled_ability(tx, self.character, self.ability).in_hand()
        reloadable = (usable.index_of(each) for each in usable.each(LimitedUses) if each.reload)
        which = next(reloadable, 0) if self.which is None else self.which
        usable.nth(LimitedUses, which).refill(usable, self)
