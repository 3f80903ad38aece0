"""All the prices on one sheet, so that each is on screen before it is paid."""

from contextlib import suppress

from rollwire_rules.borigon.history.gaining import pips_to_next_level, put_on_sheet
from rollwire_rules.borigon.history.making import BuildAccount, account_of, awaits_approval
from rollwire_rules.borigon.history.prices import pip_price
from rollwire_rules.borigon.history.training import first_level, price_of, price_to_acquire
from rollwire_rules.borigon.pips import pips_to_enter
from rollwire_rules.borigon.skills.inventing import Offer, described
from rollwire_rules.borigon.skills.learning import Learning, halved
from rollwire_rules.d10.abilities import Ability, Identity, attributes_of, namesake_warning
from rollwire_rules.d10.trade import Acquisition
from rollwire_rules.engine.commands import Question
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Shape
from rollwire_rules.table.characters import Character, CharacterId


class Prices(Shape):
    next_level: int
    # Of a pip, a special, or buying it again while it is being learned.
    pip: int
    pips_in_next_level: int
    # While it is being learned: the time that buying it again would leave, if that is any less.
    halved: int | None = None


class Growth(Shape):
    abilities: dict[str, Prices]
    offers: dict[str, Acquisition]
    awaits_approval: bool
    # Until the character is approved.
    account: BuildAccount | None = None


def acquisition_of(tx: Transaction, character: Character, ability: Identity) -> Acquisition:
    return Acquisition(
        description=described(ability),
        level=first_level(ability, attributes_of(tx, character)),
        price=_listed_price(tx, character, ability),
        warning=namesake_warning(tx, character, ability),
    )


def _listed_price(tx: Transaction, character: Character, ability: Identity) -> int:
    """Never refuses, or one ability would take the whole library or list of offers with it."""
    with suppress(Refusal):
        return price_to_acquire(tx, ability)
    # Some options, such as a place in a framework, have a value only beside the other abilities.
    with suppress(Refusal), tx.trial() as trial:
        return price_to_acquire(trial, put_on_sheet(trial, character, ability))
    return pip_price(tx, ability)


def _prices(tx: Transaction, ability: Ability) -> Prices:
    learning = Learning.of(tx, ability)
    left = learning.left(tx) if learning else 0
    return Prices(
        next_level=price_of(tx, ability, pips_to_next_level(ability)),
        pip=price_of(tx, ability, 1),
        pips_in_next_level=pips_to_enter(ability.level + 1),
        halved=halved(left) if halved(left) < left else None,
    )


class ReadGrowth(Question, tag="growth.read"):
    """The prices in HP of a character's next levels and pips, and of the abilities on offer."""

    character: CharacterId

    def answer(self, tx: Transaction) -> Growth:
        character = tx.get(Character, self.character, "character")
        abilities = (each for each in tx.all(Ability, character.id) if not each.uses_karma)
        offers = tx.all(Offer, character.id)
        return Growth(
            abilities={ability.id: _prices(tx, ability) for ability in abilities},
            offers={offer.id: acquisition_of(tx, character, offer.ability) for offer in offers},
            awaits_approval=awaits_approval(tx, character),
            account=None if character.approved else account_of(tx, character),
        )
