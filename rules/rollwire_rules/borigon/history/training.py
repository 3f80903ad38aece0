"""What has gone into one ability, and so what the next purchase for it costs."""

from dataclasses import replace
from typing import Self

from rollwire_rules.borigon.history.points import gain_hp, spend_hp
from rollwire_rules.borigon.history.prices import HistoryRules, pip_price
from rollwire_rules.borigon.pips import pips_in
from rollwire_rules.borigon.skill_parts import Special
from rollwire_rules.engine.turn import Turn
from rollwire_rules.in_media_res.kin import option_total
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.abilities import (
    Ability,
    Attribute,
    Identity,
    Kind,
    ability_named,
    attributes_of,
    starting_level,
)
from rollwire_rules.table.characters import Belonging, Character, controlled, whose

DESTINY_LEVELS = 1


class OfAnAbility(Belonging):
    """A record that an ability has at most one of."""

    ability: str

    @classmethod
    def id_for(cls, ability: Ability) -> str:
        return f"{cls.tag}-of-{ability.id}"

    @classmethod
    def of(cls, turn: Turn, ability: Ability) -> Self | None:
        return turn.find(cls, cls.id_for(ability))

    def subject(self, turn: Turn) -> Ability:
        return turn.get(Ability, self.ability)

    def needs(self) -> tuple[str | None, ...]:
        return (self.character, self.ability)


class Training(OfAnAbility, tag="training"):
    # All the HP that have been spent on it, as they would be with no options.
    hp: int = 0
    # What the GM gave for taking it, if it is a disadvantage.
    award: int = 0
    # The levels gained whose specials have not been taken yet.
    open_levels: tuple[int, ...] = ()
    # Approved in advance, for the next level that it suits.
    next_special: Special | None = None


def first_level(ability: Identity, attributes: dict[Attribute, int]) -> int:
    return starting_level(ability, attributes) + (DESTINY_LEVELS if ability.destiny else 0)


def list_price(turn: Turn, ability: Ability) -> int:
    """What buying it and all its pips would cost today, before options."""
    pips = pips_in(ability.level) + (ability.banked_pips or 0)
    if ability.kind is not Kind.ATTRIBUTE:
        first = first_level(ability, attributes_of(turn, whose(turn, ability)))
        pips = 1 + max(0, pips - pips_in(first))
    return pips * pip_price(turn, ability)


def worth_of(turn: Turn, ability: Ability) -> int:
    rules = turn.one(HistoryRules)
    return rules.with_options(list_price(turn, ability), option_total(turn, ability))


def training_of(turn: Turn, ability: Ability) -> Training:
    """An ability that came on a sheet counts as bought at the list price."""
    return Training.of(turn, ability) or replace(untrained(ability), hp=list_price(turn, ability))


def untrained(ability: Ability) -> Training:
    return Training(id=Training.id_for(ability), character=ability.character, ability=ability.id)


def price_to_acquire(turn: Turn, ability: Identity) -> int:
    """A new ability costs a single pip, however high it starts."""
    return turn.one(HistoryRules).with_options(
        pip_price(turn, ability), option_total(turn, ability)
    )


def price_of(turn: Turn, ability: Ability, pips: int) -> int:
    """What so many pips' worth costs now. For a negative number, less the refund."""
    rules, total = turn.one(HistoryRules), option_total(turn, ability)
    before = training_of(turn, ability).hp
    after = max(0, before + pips * pip_price(turn, ability))
    return rules.with_options(after, total) - rules.with_options(before, total)


def pay_for(turn: Turn, ability: Ability, pips: int, reason: str) -> int:
    """Spends so many pips' worth on an ability, or refunds a negative number. Returns the price."""
    price = price_of(turn, ability, pips)
    _settle(turn, ability, price, reason)
    training = training_of(turn, ability)
    turn.put(replace(training, hp=max(0, training.hp + pips * pip_price(turn, ability))))
    return price


def refund_all(turn: Turn, ability: Ability, reason: str) -> int:
    """For an ability that is about to go. An award for taking it goes back too."""
    training = training_of(turn, ability)
    refund = turn.one(HistoryRules).with_options(training.hp, option_total(turn, ability))
    refund -= training.award
    _settle(turn, ability, -refund, reason)
    return refund


def charge_for_options(turn: Turn, ability: Ability, old_total: int, new_total: int) -> int:
    """Charges or refunds what a change of options does to all the HP spent, and says so."""
    rules, training = turn.one(HistoryRules), turn.put(training_of(turn, ability))
    price = rules.with_options(training.hp, new_total) - rules.with_options(training.hp, old_total)
    _settle(turn, ability, price, f"Changing the options of {ability.name}")
    if price:
        change = f"costs {price} HP" if price > 0 else f"gives back {-price} HP"
        turn.say(f"The change to {ability.name} {change}.", whose(turn, ability).readers)
    return price


def _settle(turn: Turn, ability: Ability, price: int, reason: str) -> None:
    if price < 0:
        gain_hp(turn, whose(turn, ability), -price, reason)
    else:
        spend_hp(turn, whose(turn, ability), price, reason)


def own_hp_ability(turn: Turn, character_id: str, name: str) -> tuple[Character, Ability]:
    """For a command about an ability that is bought with HP. The sheet may still be in the making."""
    character = controlled(turn, character_id, in_play=False)
    ability = ability_named(turn, character, name)
    if ability.uses_karma:
        raise Refusal(f"{ability.name} is bought with karma, not HP.", field="ability")
    return character, ability
