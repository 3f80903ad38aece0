"""What has gone into one ability, and so what the next purchase for it costs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Self

from rollwire_rules.borigon.history.points import refund_hp, spend_hp
from rollwire_rules.borigon.history.prices import HistoryRules, pip_price
from rollwire_rules.borigon.pips import pips_in
from rollwire_rules.borigon.skill_parts import SkillTraits, Special, banked_pips_of
from rollwire_rules.d10.abilities import (
    Ability,
    Attribute,
    Identity,
    Kind,
    ability_named,
    attributes_of,
    starting_level,
)
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field, Shape
from rollwire_rules.table.characters import Character, CharacterRecord, controlled, whose

DESTINY_LEVELS = 1
FOR_TAKING_BACK = Field(secret=True, bookkeeping=True)


# Tenths that another game adds to all the HP spent on an ability, as In Media Res's options do.
surcharges: Hook[Callable[[Transaction, Identity], int]] = Hook()

# Called before an ability comes or changes. What it returns is called with the ability afterwards,
# to charge for what that did to others, and gives the price as the end of a sentence.
knock_on_costs: Hook[Callable[[Transaction, Character], Callable[[Ability], str]]] = Hook()


def option_total(tx: Transaction, ability: Identity) -> int:
    return sum(surcharge(tx, ability) for surcharge in tx.handlers(surcharges))


def watch_knock_on_costs(tx: Transaction, character: Character) -> Callable[[Ability], str]:
    watchers = [watch(tx, character) for watch in tx.handlers(knock_on_costs)]
    return lambda ability: "".join(charge(ability) for charge in watchers)


class OfAnAbility(CharacterRecord):
    """A record that an ability has at most one of."""

    ability: str

    @classmethod
    def id_for(cls, ability: Ability) -> str:
        return f"{cls.tag}-of-{ability.id}"

    @classmethod
    def of(cls, tx: Transaction, ability: Ability) -> Self | None:
        return tx.find(cls, cls.id_for(ability))

    def subject(self, tx: Transaction) -> Ability:
        return tx.get(Ability, self.ability)

    def needs(self) -> tuple[str | None, ...]:
        return (self.character, self.ability)


class SpecialPaidFor(Shape):
    special: str
    # The level that it was taken with or, if it was bought with HP, the level at the time.
    level: int
    with_hp: bool = False


class Training(OfAnAbility, tag="training"):
    # All the HP that have been spent on it, as they would be with no options.
    hp: Annotated[int, Field(bookkeeping=True)] = 0
    # What the GM gave for taking it, if it is a disadvantage.
    award: Annotated[int, Field(label="HP awarded for it")] = 0
    # These five let a purchase be taken back. The level is None if it came on a sheet.
    start_level: Annotated[int | None, FOR_TAKING_BACK] = None
    specials_paid_for: Annotated[tuple[SpecialPaidFor, ...], FOR_TAKING_BACK] = ()
    came_free: Annotated[bool, FOR_TAKING_BACK] = False
    offered: Annotated[Identity | None, FOR_TAKING_BACK] = None
    took_time: Annotated[bool, FOR_TAKING_BACK] = False
    # The levels gained whose specials have not been taken yet.
    open_levels: Annotated[tuple[int, ...], Field(bookkeeping=True)] = ()
    # Approved in advance, each for the next level that it suits: the first, and the rest.
    next_special: Annotated[Special | None, Field(label="Special approved for a coming level")] = (
        None
    )
    later_specials: Annotated[
        tuple[Special, ...], Field(label="Specials approved for later levels")
    ] = ()

    @property
    def ahead(self) -> tuple[Special, ...]:
        return (self.next_special, *self.later_specials) if self.next_special else ()

    def with_ahead(self, specials: Sequence[Special]) -> Self:
        first = specials[0] if specials else None
        return replace(self, next_special=first, later_specials=tuple(specials[1:]))


def first_level(ability: Identity, attributes: dict[Attribute, int]) -> int:
    return starting_level(ability, attributes) + (
        DESTINY_LEVELS if SkillTraits.of(ability).destiny else 0
    )


def list_price(tx: Transaction, ability: Ability) -> int:
    """What buying it and all its pips would cost today, before options."""
    pips = pips_in(ability.level) + banked_pips_of(ability)
    if ability.kind is not Kind.ATTRIBUTE:
        first = first_level(ability, attributes_of(tx, whose(tx, ability)))
        pips = 1 + max(0, pips - pips_in(first))
    return pips * pip_price(tx, ability)


def worth_of(tx: Transaction, ability: Ability) -> int:
    rules = tx.one(HistoryRules)
    return rules.with_options(list_price(tx, ability), option_total(tx, ability))


def training_of(tx: Transaction, ability: Ability) -> Training:
    """An ability that came on a sheet counts as bought at the list price."""
    return Training.of(tx, ability) or replace(untrained(ability), hp=list_price(tx, ability))


def untrained(ability: Ability) -> Training:
    return Training(id=Training.id_for(ability), character=ability.character, ability=ability.id)


def fix_hp_spent_on_dependants(tx: Transaction, attribute: Ability) -> None:
    """Before an attribute rises, since that lowers the list price of what is based on it."""
    for ability in tx.all(Ability, attribute.character):
        if attribute.basis[0] in ability.basis and not ability.uses_karma:
            tx.put(training_of(tx, ability))


def price_to_acquire(tx: Transaction, ability: Identity) -> int:
    """A new ability costs a single pip, however high it starts."""
    return tx.one(HistoryRules).with_options(pip_price(tx, ability), option_total(tx, ability))


def price_of(tx: Transaction, ability: Ability, pips: int) -> int:
    """What so many pips' worth costs now. For a negative number, less the refund."""
    rules, total = tx.one(HistoryRules), option_total(tx, ability)
    before = training_of(tx, ability).hp
    after = max(0, before + pips * pip_price(tx, ability))
    return rules.with_options(after, total) - rules.with_options(before, total)


def pay_for(tx: Transaction, ability: Ability, pips: int, reason: str) -> int:
    """Spends so many pips' worth on an ability, or refunds a negative number. Returns the price."""
    price = price_of(tx, ability, pips)
    _settle(tx, ability, price, reason)
    training = training_of(tx, ability)
    tx.put(replace(training, hp=max(0, training.hp + pips * pip_price(tx, ability))))
    return price


def hp_spent_on(tx: Transaction, ability: Ability) -> int:
    rules = tx.one(HistoryRules)
    return rules.with_options(training_of(tx, ability).hp, option_total(tx, ability))


def refund_all(tx: Transaction, ability: Ability, reason: str) -> int:
    """For an ability that is about to go. An award for taking it goes back too."""
    refund = hp_spent_on(tx, ability) - training_of(tx, ability).award
    _settle(tx, ability, -refund, reason)
    return refund


def charge_for_options(tx: Transaction, ability: Ability, old_total: int, new_total: int) -> int:
    """Charges or refunds what a change of options does to all the HP spent, and says so."""
    rules, training = tx.one(HistoryRules), tx.put(training_of(tx, ability))
    price = rules.with_options(training.hp, new_total) - rules.with_options(training.hp, old_total)
    _settle(tx, ability, price, f"Changing the options of {ability.name}")
    if price:
        change = f"costs {price} HP" if price > 0 else f"gives back {-price} HP"
        tx.say(f"The change to {ability.name} {change}.", whose(tx, ability).readers)
    return price


def _settle(tx: Transaction, ability: Ability, price: int, reason: str) -> None:
    if price < 0:
        refund_hp(tx, whose(tx, ability), -price, reason)
    else:
        spend_hp(tx, whose(tx, ability), price, reason)


def own_hp_ability(tx: Transaction, character_id: str, name: str) -> tuple[Character, Ability]:
    """For a command about an ability that is bought with HP. The sheet may still be in the making."""
    character = controlled(tx, character_id, in_play=False)
    ability = ability_named(tx, character, name)
    if ability.uses_karma:
        raise Refusal(f"{ability.name} is bought with karma, not HP.", field="ability")
    return character, ability
