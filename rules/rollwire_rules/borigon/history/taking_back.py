"""Taking a purchase back, along with all that came of it."""

from dataclasses import replace

from rollwire_rules.borigon.history.gaining import enter_levels, pips_held
from rollwire_rules.borigon.history.prices import pip_price
from rollwire_rules.borigon.history.training import (
    Training,
    first_level,
    own_hp_ability,
    pay_for,
    refund_all,
    training_of,
    watch_knock_on_costs,
)
from rollwire_rules.borigon.pips import level_of, pips_in, pips_to_enter
from rollwire_rules.borigon.powers.kinds import method_of
from rollwire_rules.borigon.skill_parts import (
    SkillTraits,
    Special,
    banked_pips_of,
    find_special,
    specials_of,
)
from rollwire_rules.borigon.skills.inventing import Offer
from rollwire_rules.d10.abilities import (
    Ability,
    AbilityName,
    Kind,
    abilities_called,
    attributes_of,
)
from rollwire_rules.engine.commands import Command, Who
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.characters import Character, CharacterId, gm_only_in_play, whose
from rollwire_rules.words import signed


class TakeBack(Command, tag="ability.take_back"):
    """Refunds the last purchase for an ability: banked pips, a special, a level, or the ability itself.

    A player can do so until the character is approved.
    """

    who = Who.SEATED

    character: CharacterId
    ability: AbilityName

    def run(self, tx: Transaction) -> None:
        character, ability = own_hp_ability(tx, self.character, self.ability)
        gm_only_in_play(tx, character, "take a purchase back")
        if pips := banked_pips_of(ability):
            _refund(tx, ability, pips, f"the banked pips of {ability.name}")
            tx.put(ability.changing(SkillTraits, banked_pips=None))
        elif special := _last_bought_special(tx, ability):
            _refund(tx, ability, 1, f"a special of {ability.name} ({special.text})")
            _remove_specials(tx, ability, [special])
        elif ability.level > _start_level(tx, ability):
            _refund(tx, ability, pips_to_enter(ability.level), f"{ability.name} {ability.level}")
            _lower(tx, ability, ability.level - 1)
            if ability.kind is Kind.ATTRIBUTE:
                restart(tx, character, resting_on(tx, ability))
        elif ability.kind is Kind.ATTRIBUTE:
            raise Refusal(f"{ability.name} is 0 already.", field="ability")
        elif givers := _givers_of(tx, ability):
            message = f"{ability.name} came free with {givers[0].name}: take that back instead."
            raise Refusal(message, field="ability")
        else:
            _take_off_the_sheet(tx, character, ability)


def _refund(tx: Transaction, ability: Ability, pips: int, what: str) -> None:
    _tell(tx, whose(tx, ability), what, -pay_for(tx, ability, -pips, f"Taking back {what}"))


def _tell(tx: Transaction, character: Character, what: str, refund: int) -> None:
    tx.say(f"{character.name} takes back {what}: {signed(refund)} HP.", character.readers)


def _start_level(tx: Transaction, ability: Ability) -> int:
    if ability.kind is Kind.ATTRIBUTE:
        return 0
    training = training_of(tx, ability)
    if training.start_level is not None:
        return training.start_level
    # It came on a sheet, and its attributes may have risen since. Its HP tell where it began.
    price = pip_price(tx, ability)
    pips_bought = max(0, training.hp // price - 1) if price else 0
    today = first_level(ability, attributes_of(tx, whose(tx, ability)))
    return min(today, level_of(max(0, pips_in(ability.level) - pips_bought)))


def _last_bought_special(tx: Transaction, ability: Ability) -> Special | None:
    """None if a level has been bought since."""
    paid_for = reversed(training_of(tx, ability).specials_paid_for)
    latest = (each for each in paid_for if each.with_hp and each.level >= ability.level)
    return next(filter(None, (find_special(ability, each.special) for each in latest)), None)


def _remove_specials(tx: Transaction, ability: Ability, specials: list[Special]) -> Ability:
    training, gone = training_of(tx, ability), {special.id for special in specials}
    paid_for = tuple(each for each in training.specials_paid_for if each.special not in gone)
    tx.put(replace(training, specials_paid_for=paid_for))
    kept = tuple(special for special in specials_of(ability) if special.id not in gone)
    return tx.put(ability.changing(SkillTraits, specials=kept))


def _lower(tx: Transaction, ability: Ability, level: int) -> Ability:
    """The specials of the levels that it leaves are kept as written ahead, so no writing is lost."""
    paid_for = training_of(tx, ability).specials_paid_for
    with_a_level = (each for each in paid_for if not each.with_hp and each.level > level)
    lost = list(filter(None, (find_special(ability, each.special) for each in with_a_level)))
    lowered = _remove_specials(tx, replace(ability, level=level), lost)
    training = training_of(tx, lowered)
    training = training.with_ahead([*(replace(each, id=None) for each in lost), *training.ahead])
    tx.put(replace(training, open_levels=tuple(n for n in training.open_levels if n <= level)))
    for special in lost:
        news = f"{ability.name} loses a special, which waits for its next level: {special.text}"
        tx.say(news, whose(tx, ability).readers)
    return lowered


def resting_on(tx: Transaction, attribute: Ability) -> set[str]:
    abilities = tx.all(Ability, attribute.character)
    return {each.id for each in abilities if attribute.basis[0] in each.basis}


def restart(tx: Transaction, character: Character, ability_ids: set[str]) -> None:
    """What started higher thanks to a lost level starts lower, with the pips that were bought."""
    for ability in tx.all(Ability, character.id):
        training = Training.of(tx, ability)
        if not (training and training.start_level and ability.id in ability_ids):
            continue
        was = min(training.start_level, ability.level)
        start = first_level(ability, attributes_of(tx, character))
        if start >= was:
            continue
        pips = pips_held(ability) - pips_in(was) + pips_in(start)
        level = level_of(pips)
        tx.say(f"{ability.name} starts lower, and is now {level}.", character.readers)
        tx.put(replace(training, start_level=start))
        rebanked = ability.changing(SkillTraits, banked_pips=pips - pips_in(level) or None)
        enter_levels(tx, _lower(tx, rebanked, level), range(start + 1, min(was, level) + 1))


def _free_skills_of(tx: Transaction, power: Ability) -> list[Ability]:
    """Not one that the character had before the power, or that came on a sheet."""
    skill = method_of(power).grants
    called = abilities_called(tx, whose(tx, power), skill.name) if skill else []
    return [each for each in called if training_of(tx, each).came_free]


def _givers_of(tx: Transaction, skill: Ability) -> list[Ability]:
    return [each for each in tx.all(Ability, skill.character) if skill in _free_skills_of(tx, each)]


def _take_off_the_sheet(tx: Transaction, character: Character, ability: Ability) -> None:
    training, free_skills = training_of(tx, ability), _free_skills_of(tx, ability)
    charge_knock_on = watch_knock_on_costs(tx, character)
    _tell(tx, character, ability.name, refund_all(tx, ability, f"Taking back {ability.name}"))
    tx.remove_whole(ability)
    if paid := charge_knock_on(ability):
        tx.say(f"{character.name} reprices what shared its options{paid}.", character.readers)
    if training.offered:
        offer = Offer(character=character.id, ability=training.offered, award=training.award)
        tx.put(replace(offer, takes_time=training.took_time))
        tx.say(f"{offer.ability.name} is on offer again.", character.readers)
    for skill in free_skills:
        if not _givers_of(tx, skill):
            _take_off_the_sheet(tx, character, skill)
