"""Buying an ability that the GM has graded."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.history.gaining import acquire, put_on_sheet
from rollwire_rules.borigon.history.points import gain_hp
from rollwire_rules.borigon.history.training import pay_for, training_of, watch_knock_on_costs
from rollwire_rules.borigon.skills.inventing import Offer
from rollwire_rules.borigon.skills.learning import Pace, start_learning
from rollwire_rules.d10.abilities import (
    Ability,
    AbilityName,
    Attribute,
    Identity,
    ability_named,
    attributes_of,
    check_abilities,
    namesake_warning,
)
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, controlled
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.words import listed

OfferId = Annotated[str, Field(max=100, refers="offer")]


def buy(
    tx: Transaction, character: Character, identity: Identity, starts_from: Attribute | None
) -> Ability:
    """Puts it on the sheet and pays for it. The caller sees to its being learned."""
    if starts_from and not (identity.either and starts_from in identity.basis):
        raise Refusal(f"{identity.name} gives no choice of {starts_from}.", field="starts_from")
    if identity.either:
        attributes = attributes_of(tx, character)
        highest = max(identity.basis, key=lambda attribute: attributes.get(attribute, 0))
        identity = replace(identity, basis=(starts_from or highest,), either=False)
    charge_knock_on = watch_knock_on_costs(tx, character)
    if warning := namesake_warning(tx, character, identity):
        tx.say(warning, character.controllers)
    ability = put_on_sheet(tx, character, identity)
    check_abilities(tx, character, [ability])
    price = pay_for(tx, ability, 1, ability.name)
    cost = f"for {price} HP" if price else "at no cost"
    tx.say(f"{character.name} takes {ability.name} {ability.level} {cost}.", character.readers)
    if paid := charge_knock_on(ability):
        tx.say(
            f"{character.name} fits it in with what shares its options{paid}.", character.readers
        )
    return ability


class BuyOffer(Command, tag="offer.buy"):
    """Buys an ability on offer. A player's choice of helpers for the learning waits for the GM."""

    who = Who.SEATED

    offer: OfferId
    starts_from: Annotated[Attribute | None, Field(hint="The higher, unless you pick one")] = None
    pace: Pace = Pace.SPARE_HOURS
    helpers: Annotated[tuple[AbilityName, ...], Field(max=2)] = ()

    def run(self, tx: Transaction) -> None:
        offer = tx.get(Offer, self.offer, "offer")
        character = controlled(tx, offer.character, "offer", in_play=False)
        helpers = self._helpers(tx, character, offer)
        names = listed(helper.name for helper in helpers)
        title = f"{character.name} learns {offer.ability.name} with the help of {names}"
        if helpers and ask_gm(tx, self, title, character, about=(offer.id,)):
            return
        tx.remove_whole(offer)
        ability = buy(tx, character, offer.ability, self.starts_from)
        training = replace(training_of(tx, ability), offered=offer.ability)
        tx.put(replace(training, award=offer.award, took_time=offer.takes_time))
        if offer.award:
            gain_hp(tx, character, offer.award, f"For taking {ability.name}")
            tx.say(f"{character.name} gains {offer.award} HP for it.", character.readers)
        if offer.takes_time:
            start_learning(tx, ability, helpers, self.pace)
        else:
            acquire(tx, character, ability)

    def _helpers(self, tx: Transaction, character: Character, offer: Offer) -> list[Ability]:
        helpers = [ability_named(tx, character, name, "helpers") for name in self.helpers]
        if helpers and not offer.takes_time:
            raise Refusal(f"{offer.ability.name} takes no time to learn.", field="helpers")
        if len({helper.id for helper in helpers}) < len(helpers):
            raise Refusal("Each ability counts once: pick different helpers.", field="helpers")
        return helpers


class DropOffer(Command, tag="offer.drop"):
    """Turns down an ability on offer."""

    who = Who.SEATED

    offer: OfferId

    def run(self, tx: Transaction) -> None:
        offer = tx.get(Offer, self.offer, "offer")
        character = controlled(tx, offer.character, "offer", in_play=False)
        tx.remove_whole(offer)
        tx.say(f"{character.name} does without {offer.ability.name}.", character.readers)
