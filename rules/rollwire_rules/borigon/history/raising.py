"""Buying pips and levels with History Points."""

from typing import Annotated

from rollwire_rules.borigon.history.gaining import (
    add_pips,
    level_with,
    pips_held,
    pips_to_next_level,
)
from rollwire_rules.borigon.history.training import own_hp_ability, pay_for, price_of
from rollwire_rules.borigon.pips import pips_in
from rollwire_rules.borigon.skill_parts import is_disadvantage
from rollwire_rules.borigon.skills.learning import refuse_while_learning
from rollwire_rules.d10.abilities import HIGHEST_LEVEL, Ability, AbilityName
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterId
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.words import counted


class BuyPips(Command, tag="ability.buy_pips"):
    """Buys pips of an ability or an attribute. Those short of a level are banked."""

    who = Who.SEATED
    is_repeatable = True

    character: CharacterId
    ability: AbilityName
    pips: Annotated[int, Field(min=1, max=1000)] = 1

    def run(self, tx: Transaction) -> None:
        buy_pips(tx, *own_hp_ability(tx, self.character, self.ability), self.pips)


def buy_level_with_hp(tx: Transaction, character: Character, ability: Ability) -> None:
    buy_pips(tx, character, ability, pips_to_next_level(ability))


def level_price_in_hp(tx: Transaction, ability: Ability, level: int) -> int:
    return price_of(tx, ability, pips_in(level) - pips_held(ability))


def buy_pips(tx: Transaction, character: Character, ability: Ability, pips: int) -> None:
    refuse_while_learning(tx, ability)
    if pips_held(ability) + pips > pips_in(HIGHEST_LEVEL):
        raise Refusal(f"No level is higher than {HIGHEST_LEVEL}.", field="ability")
    level, banked = level_with(ability, pips)
    if is_disadvantage(ability) and character.approved:
        # It is free, and its level could still help a roll.
        command = BuyPips(character=character.id, ability=ability.id, pips=max(1, pips))
        title = f"{character.name}'s {ability.name} gets worse by {counted(pips, 'pip')}"
        if ask_gm(tx, command, title, character, about=(ability.id,)):
            return
    if level > ability.level:
        price = pay_for(tx, ability, pips, f"{ability.name} {level}")
        news = f"raises {ability.name} to {level} for {price} HP"
    else:
        price = pay_for(tx, ability, pips, f"Banking {counted(pips, 'pip')} of {ability.name}")
        news = f"spends {price} HP on {ability.name}"
    bank = f", with {counted(banked, 'pip')} banked" if banked else ""
    tx.say(f"{character.name} {news}{bank}.", character.readers)
    add_pips(tx, ability, pips)
