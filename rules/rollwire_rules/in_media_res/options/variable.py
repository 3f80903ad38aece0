"""Modular Options and Variable Options: options that change between one use and the next."""

from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from rollwire_rules.d10.abilities import AbilityName
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.ladders import Label, Levels, Time, Units, rounded
from rollwire_rules.in_media_res.option import Definition, Option, PriceLines, starting
from rollwire_rules.in_media_res.parts import Options
from rollwire_rules.in_media_res.pricing import OptionPrice, PriceBasis, basis_for, price_each
from rollwire_rules.in_media_res.status import Status
from rollwire_rules.in_media_res.usable import AbilityState, UsableAbility, controlled_ability
from rollwire_rules.in_media_res.use import Use
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import CharacterId
from rollwire_rules.words import listed, signed, with_minus

MOST_SETS = 12


class ChosenSet(AbilityState, tag="chosen_set"):
    is_bookkeeping = True

    index: int = 0


class ModularOptions(Option, tag="modular_options"):
    """Has several sets of options, such as kinds of ammunition, and switches between them."""

    title = "Modular options"
    gist = "Switch between sets of options, such as kinds of ammunition."
    worth = "The average of the sets, less the difficulty of the time to switch"
    starter = starting(sets=[[], []])
    fixed = True
    per_use = False

    sets: Annotated[tuple[Options, ...], Field(min=1, max=MOST_SETS, widget="sets")]
    names: Annotated[
        tuple[Label, ...], Field(max=MOST_SETS, label="Names of the sets", widget="sets")
    ] = ()
    switch_time: Annotated[Time, Field(label="Time to switch")] = Time.ROUNDS

    def name_of(self, index: int) -> str:
        name = self.names[index] if index < len(self.names) else ""
        return name or f"set {index + 1}"

    def price(self, basis: PriceBasis) -> PriceLines:
        described, total = [], 0
        for index, options in enumerate(self.sets):
            if barred := [option.title for option in options if option.fixed]:
                raise Refusal(f"{barred[0]} cannot be part of a set.")
            inner = basis_for(basis.final, options, basis.house)
            inner = replace(inner, warnings=basis.warnings, is_new=basis.is_new)
            prices = price_each(inner)
            value = sum(each.value for each in prices)
            words = ", ".join(each.words for each in prices) or "plain"
            described.append(f"{self.name_of(index)} ({words}: {signed(value)})")
            total += value
        difficulty = self.switch_time.difficulty
        value = rounded(Fraction(total, len(self.sets)) - difficulty)
        yield listed(described, "or"), value + difficulty
        yield f"switched in {self.switch_time.words()}", -difficulty

    def brings(self, usable: UsableAbility) -> tuple[Option, ...]:
        usable.chosen_set = min(usable.state(ChosenSet).index, len(self.sets) - 1)
        return self.sets[usable.chosen_set]

    def report(self, usable: UsableAbility, status: Status) -> None:
        status.facts.append(self.name_of(usable.chosen_set))
        for index in range(len(self.sets)):
            if index != usable.chosen_set:
                status.offer(
                    f"Switch to {self.name_of(index)}", SwitchSet(**usable.address, set=index)
                )

    def prepare(self, use: Use) -> None:
        use.remark(f"With {self.name_of(use.chosen_set)}")


class SwitchSet(Command, tag="gift.switch_set"):
    """Switches an ability with modular options to another of its sets, counted from 0."""

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName
    set: Levels

    def run(self, tx: Transaction) -> None:
        usable = controlled_ability(tx, self.character, self.ability).in_hand()
        option = usable.nth(ModularOptions)
        if self.set >= len(option.sets) or self.set == usable.chosen_set:
            raise Refusal(f"Pick another of {usable.ability.name}'s sets.", field="set")
        what = f"{usable.ability.name} to {option.name_of(self.set)}"
        seconds = usable.seconds(option.switch_time)
        if not usable.only_begins(self, f"Switching {what}", seconds):
            tx.put(replace(usable.state(ChosenSet), index=self.set))
            tx.say(f"{usable.user.name} switches {what}.", usable.user.readers)


class Variety(StrEnum):
    ENHANCEMENTS = "enhancements"
    LIMITATIONS = "limitations"
    BALANCED = "balanced"


# The value of a point, what each locked definition adds to that as a share, and the words.
VARIETIES = {
    Variety.ENHANCEMENTS: (Fraction(5), Fraction(-1, 10), "up to +{} in options at each use"),
    Variety.LIMITATIONS: (
        Fraction(-1, 3),
        Fraction(1, 2),
        "at least {} in limitations at each use",
    ),
    Variety.BALANCED: (Fraction(1), Fraction(-1, 10), "up to ±{} in balanced options at each use"),
}


class VariableOptions(Option, tag="variable_options"):
    """Options are chosen at each use and checked against a budget. Locked definitions cannot be touched."""

    title = "Variable options"
    gist = "Pick options at each use, within a budget."
    worth = "+5 a point of enhancements, -1 for 3 of limitations, +1 a point if balanced"
    starter = starting(kind="balanced", points=5)
    repeats = True
    only_to_start = True
    fixed = True
    per_use = False

    kind: Variety
    points: Units
    locked: Annotated[tuple[Definition, ...], Field(max=4, label="Cannot change")] = ()

    def price(self, basis: PriceBasis) -> PriceLines:
        a_point, a_lock, words = VARIETIES[self.kind]
        locked = [each.value for each in Definition if each in self.locked]
        unlocked = rounded(a_point * self.points)
        yield words.format(self.points), unlocked
        if locked:
            value = rounded(a_point * self.points * (1 + a_lock * len(locked)))
            yield f"not changing {listed(locked, 'or')}", value - unlocked

    def report(self, usable: UsableAbility, status: Status) -> None:
        status.choices.append("variable")

    def vary(self, use: Use) -> None:
        budgets = use.each(VariableOptions)
        if self is not budgets[0]:
            return
        chosen: tuple[Option, ...] = use.takes("variable") or ()
        for option in chosen:
            if why := _why_not(use, option, budgets):
                raise Refusal(f"{option.title} {why}.", field="variable")
        try:
            prices = priced_for(use, chosen)
        except Refusal as refusal:
            raise Refusal(refusal.message, field="variable") from None
        if why := _off_budget([each.value for each in prices], budgets):
            use.core.obstacles.append(use.needs_choice(why, "variable"))
        use.options += chosen
        if prices:
            use.remark(
                f"This time: {listed(f'{each.words} ({signed(each.value)})' for each in prices)}"
            )


def priced_for(use: Use, chosen: tuple[Option, ...]) -> list[OptionPrice]:
    return price_each(basis_for(use.final, chosen, use.groups.house))


def _why_not(use: Use, option: Option, budgets: list[VariableOptions]) -> str | None:
    if not option.per_use:
        return "cannot be chosen for a single use"
    if any(option.alters in budget.locked for budget in budgets):
        return f"would change the {option.alters}, which is locked"
    if option.gm_value is not None and not use.tx.authority.approved:
        return "has a value that only the GM can give"
    if use.each(type(option)) and not (option.repeats or option.tag == option.alters):
        return f"is part of {use.ability.name} already"
    return None


def _off_budget(values: list[int], budgets: list[VariableOptions]) -> str | None:
    free, owed, balanced = (sum(b.points for b in budgets if b.kind is kind) for kind in Variety)
    plus, minus = sum(v for v in values if v > 0), -sum(v for v in values if v < 0)
    if plus > free + balanced:
        return f"allows +{free + balanced} in enhancements, not +{plus}"
    needed = owed + max(0, plus - free)
    if minus < needed:
        return f"needs {signed(-needed)} in limitations for this use, and has {with_minus(-minus)}"
    if minus > needed and not (free or owed):
        return f"needs options that balance, and these come to +{plus} and {with_minus(-minus)}"
    return None
