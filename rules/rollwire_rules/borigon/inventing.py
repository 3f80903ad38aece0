"""Getting a new ability: the player defines it, the GM grades it, and the player buys it."""

from dataclasses import replace
from typing import Annotated

from rollwire_rules.borigon.gaining import acquire, grant_ability, put_on_sheet
from rollwire_rules.borigon.history_points import gain_hp
from rollwire_rules.borigon.learning import Pace, start_learning
from rollwire_rules.borigon.skill_parts import Condition
from rollwire_rules.borigon.training import (
    charge_for_options,
    own_hp_ability,
    pay_for,
    price_to_acquire,
    training_of,
)
from rollwire_rules.engine.commands import Command, Who, gm_only
from rollwire_rules.engine.records import Game
from rollwire_rules.engine.turn import Turn
from rollwire_rules.in_media_res.kin import option_total
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import About
from rollwire_rules.shapes.form import label_of
from rollwire_rules.table.abilities import (
    Ability,
    AbilityName,
    Attribute,
    Identity,
    Kind,
    ability_named,
    attributes_of,
    check_abilities,
    identity_of,
)
from rollwire_rules.table.characters import Belonging, Character, CharacterId, controlled
from rollwire_rules.table.queue import ask_gm
from rollwire_rules.words import listed

MOST_OFFERS = 30
DESCRIBED_FIELDS = {"kind", "grade", "basis", "either", "definition"}
PROWESSES = {Attribute.PY, Attribute.MP}

OfferId = Annotated[str, About(high=100, refers="offer")]
Compensation = Annotated[int, About(low=0, high=10_000, label="HP awarded for taking it")]


class Offer(Belonging, tag="offer"):
    """An ability that the GM has graded, and that the character can now buy."""

    ability: Identity
    takes_time: bool = False
    award: int = 0


def with_its_kind(ability: Identity) -> Identity:
    """The basis decides between a skill and a power, and a condition has none."""
    if ability.uses_karma or ability.kind is Kind.ATTRIBUTE:
        message = "Only a skill, a power or a condition is bought with HP."
        raise Refusal(message, Code.INVALID, field="ability.kind")
    if ability.kind is Kind.CONDITION:
        return replace(ability, basis=(), either=False, condition=ability.condition or Condition())
    basis = tuple(dict.fromkeys(ability.basis))
    kind = Kind.POWER if PROWESSES.intersection(basis) else Kind.SKILL
    either = ability.either and len(basis) > 1
    return replace(ability, kind=kind, basis=basis, either=either, condition=None)


def well_defined(ability: Identity) -> Identity:
    """A new ability, which never comes with a special."""
    ability = with_its_kind(ability)
    if ability.kind is not Kind.CONDITION and not ability.basis:
        message = f"Pick the attributes that {ability.name} is based on, or make it a condition."
        raise Refusal(message, Code.INVALID, field="ability.basis")
    return replace(ability, specials=(), banked_pips=None)


def described(ability: Identity) -> str:
    """Such as "a difficult skill (PF + MA)"."""
    noun = ability.kind.value
    if ability.kind is Kind.CONDITION:
        noun = "disadvantage" if ability.is_disadvantage else "advantage"
    basis = (" or " if ability.either else " + ").join(ability.basis)
    article = "an" if ability.grade[0] in "aeiou" else "a"
    return f"{article} {ability.grade} {noun}" + (f" ({basis})" if basis else "")


def _in_full(ability: Identity) -> str:
    """Its definition, and whatever else in it changes play, so that the GM overlooks nothing."""
    usual = identity_of(Identity(name=ability.name)) | {
        "condition": ability.condition and Condition()
    }
    extras = [
        label_of(name).lower()
        for name, value in identity_of(ability).items()
        if name not in DESCRIBED_FIELDS and value and value != usual[name]
    ]
    also = f" (Also sets: {listed(extras)}.)" if extras else ""
    return (ability.definition + also).strip()


def _try_on(turn: Turn, character: Character, identity: Identity) -> int:
    """The level that it would start at. It refuses an ability that could not go on the sheet."""
    written = len(turn.writes)
    ability = put_on_sheet(turn, character, identity)
    check_abilities(turn, character, [ability])
    turn.roll_back(written)
    return ability.level


class Invent(Command, tag="ability.invent"):
    """Defines a new ability. A player's waits for the GM's grade. It then becomes an offer."""

    who = Who.SEATED
    game = Game.BORIGON

    character: CharacterId
    ability: Identity
    takes_time: Annotated[bool | None, About(label="It takes time to learn")] = None
    award: Compensation | None = None

    def run(self, turn: Turn) -> None:
        gm_only(turn, self, "takes_time", "award")
        character = controlled(turn, self.character, in_play=False)
        ability = well_defined(self.ability)
        level, price = _try_on(turn, character, ability), price_to_acquire(turn, ability)
        terms = f"it starts at level {level} and costs {price} HP"
        if not turn.as_gm:
            if turn.previewing:
                turn.say(f"As {described(ability)}, {terms}.", turn.actor.id)
            title = f"{character.name} wants {ability.name}"
            ask_gm(turn, replace(self, ability=ability), title, character, detail=_in_full(ability))
            return
        if len(turn.all(Offer, character.id)) >= MOST_OFFERS:
            raise Refusal(f"{character.name} has {MOST_OFFERS} offers open.", Code.TOO_LARGE)
        award = (self.award or 0) if ability.is_disadvantage else 0
        offer = Offer(
            character=character.id, ability=ability, takes_time=bool(self.takes_time), award=award
        )
        turn.show("offer", turn.put(offer).id, character.readers)
        news = f"{character.name} can buy {ability.name}, {described(ability)}: {terms}."
        turn.say(news, character.readers)


def buy(
    turn: Turn, character: Character, identity: Identity, starts_from: Attribute | None
) -> Ability:
    """Puts it on the sheet and pays for it. The caller sees to its being learned."""
    if starts_from and not (identity.either and starts_from in identity.basis):
        raise Refusal(f"{identity.name} gives no choice of {starts_from}.", field="starts_from")
    if identity.either:
        attributes = attributes_of(turn, character)
        highest = max(identity.basis, key=lambda attribute: attributes.get(attribute, 0))
        identity = replace(identity, basis=(starts_from or highest,), either=False)
    ability = put_on_sheet(turn, character, identity)
    check_abilities(turn, character, [ability])
    price = pay_for(turn, ability, 1, ability.name)
    cost = f"for {price} HP" if price else "at no cost"
    turn.say(f"{character.name} takes {ability.name} {ability.level} {cost}.", character.readers)
    return ability


class BuyOffer(Command, tag="offer.buy"):
    """Buys an ability on offer. A player's choice of helpers for the learning waits for the GM."""

    who = Who.SEATED
    game = Game.BORIGON

    offer: OfferId
    starts_from: Annotated[Attribute | None, About(hint="The higher, unless you pick one")] = None
    pace: Pace = Pace.SPARE_HOURS
    helpers: Annotated[tuple[AbilityName, ...], About(high=2)] = ()

    def run(self, turn: Turn) -> None:
        offer = turn.get(Offer, self.offer, "offer")
        character = controlled(turn, offer.character, "offer", in_play=False)
        helpers = self._helpers(turn, character, offer)
        written, told = len(turn.writes), len(turn.facts)
        turn.remove_whole(offer)
        ability = buy(turn, character, offer.ability, self.starts_from)
        if offer.award:
            gain_hp(turn, character, offer.award, f"For taking {ability.name}")
            turn.say(f"{character.name} gains {offer.award} HP for it.", character.readers)
        if offer.takes_time:
            start_learning(turn, ability, helpers, self.pace)
        else:
            acquire(turn, character, ability)
        if helpers and not turn.as_gm:
            turn.roll_back(written)
            if not turn.previewing:
                del turn.facts[told:]
            names = listed(helper.name for helper in helpers)
            title = f"{character.name} learns {ability.name} with the help of {names}"
            ask_gm(turn, self, title, character, about=(offer.id,))

    def _helpers(self, turn: Turn, character: Character, offer: Offer) -> list[Ability]:
        helpers = [ability_named(turn, character, name, "helpers") for name in self.helpers]
        if helpers and not offer.takes_time:
            raise Refusal(f"{offer.ability.name} takes no time to learn.", field="helpers")
        if len({helper.id for helper in helpers}) < len(helpers):
            raise Refusal("Each ability counts once: pick different helpers.", field="helpers")
        return helpers


class DropOffer(Command, tag="offer.drop"):
    """Turns down an ability on offer."""

    who = Who.SEATED
    game = Game.BORIGON

    offer: OfferId

    def run(self, turn: Turn) -> None:
        offer = turn.get(Offer, self.offer, "offer")
        character = controlled(turn, offer.character, "offer", in_play=False)
        turn.remove_whole(offer)
        turn.say(f"{character.name} does without {offer.ability.name}.", character.readers)


class GrantAbility(Command, tag="ability.grant"):
    """Gives a character a new ability for nothing, with no time to learn it."""

    game = Game.BORIGON

    character: CharacterId
    ability: Identity

    def run(self, turn: Turn) -> None:
        character = controlled(turn, self.character, in_play=False)
        ability = well_defined(self.ability)
        _try_on(turn, character, ability)
        grant_ability(turn, character, ability)


class Redefine(Command, tag="ability.redefine"):
    """Changes what an ability is. Its level, pips and specials stay. A player's waits for the GM."""

    who = Who.SEATED
    game = Game.BORIGON

    character: CharacterId
    ability: AbilityName
    to: Identity

    def run(self, turn: Turn) -> None:
        character, old = own_hp_ability(turn, self.character, self.ability)
        if old.kind is Kind.ATTRIBUTE:
            raise Refusal("An attribute cannot be redefined.", field="ability")
        to = replace(with_its_kind(self.to), specials=old.specials, banked_pips=old.banked_pips)
        before, after = identity_of(old), identity_of(to)
        changed = [name.replace("_", " ") for name in after if before[name] != after[name]]
        if not changed:
            raise Refusal("Nothing has changed.")
        summary = f"{character.name}'s {old.name} changes its {listed(changed)}"
        if character.approved and not turn.as_gm:
            ask_gm(turn, self, summary, character, detail=_in_full(to), about=(old.id,))
            return
        turn.put(training_of(turn, old))
        old_total = option_total(turn, old)
        new = turn.put(replace(old, **after))
        check_abilities(turn, character, [new])
        turn.say(f"{summary}.", character.readers)
        charge_for_options(turn, new, old_total, option_total(turn, new))
