"""Getting a new ability: the player defines it, and the GM grades it."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.history.gaining import grant_ability, put_on_sheet
from rollwire_rules.borigon.history.training import price_to_acquire
from rollwire_rules.borigon.power_parts import PowerTraits
from rollwire_rules.borigon.skill_parts import Condition, SkillTraits, is_disadvantage
from rollwire_rules.d10.abilities import (
    PROWESSES,
    Attribute,
    Identity,
    Kind,
    check_abilities,
    namesake_warning,
)
from rollwire_rules.engine.commands import Command, Who, gm_only
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Field
from rollwire_rules.table.characters import Character, CharacterId, CharacterRecord, controlled
from rollwire_rules.table.queue import ask_gm

OFFER = FactKey("offer", str)

MOST_OFFERS = 30

Compensation = Annotated[int, Field(min=0, max=10_000, label="HP awarded for taking it")]


class Offer(CharacterRecord, tag="offer"):
    """An ability that the GM has graded, and that the character can now buy."""

    when_gone = None
    noun = "ability to buy"

    ability: Annotated[Identity, Field(reads="{}")]
    takes_time: Annotated[bool, Field(label="It takes time to learn")] = False
    award: Annotated[int, Field(label="HP awarded for taking it")] = 0


def with_its_kind(ability: Identity) -> Identity:
    """The basis decides between a skill and a power, and a condition has none."""
    if ability.uses_karma or ability.kind is Kind.ATTRIBUTE:
        message = "Only a skill, a power or a condition is bought with HP."
        raise Refusal(message, Code.INVALID, field="ability.kind")
    if ability.kind is Kind.CONDITION:
        condition = SkillTraits.of(ability).condition or Condition()
        return replace(ability, basis=(), either=False).changing(SkillTraits, condition=condition)
    basis = tuple(dict.fromkeys(ability.basis))
    kind = Kind.POWER if PROWESSES.intersection(basis) else Kind.SKILL
    either = ability.either and len(basis) > 1
    is_psychic = PROWESSES.intersection(basis) == {Attribute.PY}
    if is_psychic:
        ability = ability.changing(PowerTraits, style=None)
    ability = ability.changing(SkillTraits, condition=None)
    return replace(ability, kind=kind, basis=basis, either=either)


def well_defined(ability: Identity, *, needs_a_basis: bool = True) -> Identity:
    """A new ability, which never comes with a special."""
    ability = with_its_kind(ability)
    if needs_a_basis and ability.kind is not Kind.CONDITION and not ability.basis:
        message = f"Pick the attributes that {ability.name} is based on, or make it a condition."
        raise Refusal(message, Code.INVALID, field="ability.basis")
    return ability.changing(SkillTraits, specials=(), banked_pips=None)


def described(ability: Identity) -> str:
    """Such as "a difficult skill (PF + MA)"."""
    noun = ability.kind.value
    if ability.kind is Kind.CONDITION:
        noun = "disadvantage" if is_disadvantage(ability) else "advantage"
    basis = ability.basis_in_words
    article = "an" if ability.grade[0] in "aeiou" else "a"
    return f"{article} {ability.grade} {noun}" + (f" ({basis})" if basis else "")


def _try_on(tx: Transaction, character: Character, identity: Identity) -> int:
    """The level that it would start at. It refuses an ability that could not go on the sheet."""
    with tx.trial() as trial:
        ability = put_on_sheet(trial, character, identity)
        check_abilities(trial, character, [ability])
    return ability.level


class Invent(Command, tag="ability.invent"):
    """Defines a new ability. A player's waits for the GM's grade. It then becomes an offer."""

    who = Who.SEATED

    character: CharacterId
    ability: Identity
    takes_time: Annotated[bool | None, Field(label="It takes time to learn")] = None
    award: Compensation | None = None

    def run(self, tx: Transaction) -> None:
        gm_only(tx, self, "takes_time", "award")
        character = controlled(tx, self.character, in_play=False)
        ability = well_defined(self.ability)
        title = f"{character.name} wants {ability.name}"
        if ask_gm(tx, replace(self, ability=ability), title, character):
            return
        level, price = _try_on(tx, character, ability), price_to_acquire(tx, ability)
        terms = f"it starts at level {level} and costs {price} HP"
        if len(tx.all(Offer, character.id)) >= MOST_OFFERS:
            raise Refusal(f"{character.name} has {MOST_OFFERS} offers open.", Code.TOO_LARGE)
        if warning := namesake_warning(tx, character, ability):
            tx.say(warning, character.controllers)
        award = (self.award or 0) if is_disadvantage(ability) else 0
        offer = Offer(
            character=character.id, ability=ability, takes_time=bool(self.takes_time), award=award
        )
        tx.show(OFFER, tx.put(offer).id, character.readers)
        news = f"{character.name} can buy {ability.name}, {described(ability)}: {terms}."
        tx.say(news, character.readers)


class GrantAbility(Command, tag="ability.grant"):
    """Gives a character a new ability for nothing, with no time to learn it."""

    character: CharacterId
    ability: Identity

    def run(self, tx: Transaction) -> None:
        character = controlled(tx, self.character, in_play=False)
        # A pasted list can put a skill with no basis in the library.
        ability = well_defined(self.ability, needs_a_basis=False)
        _try_on(tx, character, ability)
        if warning := namesake_warning(tx, character, ability):
            tx.say(warning, character.controllers)
        grant_ability(tx, character, ability)
