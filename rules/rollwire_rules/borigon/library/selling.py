"""The library's abilities and packages, for History Points."""

from collections.abc import Sequence
from dataclasses import replace

from rollwire_rules.borigon.history.gaining import acquire, add_pips, pips_up_to, put_on_sheet
from rollwire_rules.borigon.history.growth import acquisition_of
from rollwire_rules.borigon.history.points import gain_hp, refund_hp, spend_hp
from rollwire_rules.borigon.history.prices import HistoryRules
from rollwire_rules.borigon.history.raising import buy_level_with_hp, level_price_in_hp
from rollwire_rules.borigon.history.taking_back import restart, resting_on
from rollwire_rules.borigon.history.training import (
    Training,
    hp_spent_on,
    price_of,
    price_to_acquire,
    training_of,
    worth_of,
)
from rollwire_rules.borigon.skill_parts import is_disadvantage
from rollwire_rules.borigon.skills.inventing import Invent, well_defined
from rollwire_rules.borigon.skills.learning import refuse_while_learning
from rollwire_rules.borigon.skills.offers import buy
from rollwire_rules.d10.abilities import (
    Ability,
    Attribute,
    Identity,
    Kind,
    abilities_called,
    check_abilities,
)
from rollwire_rules.d10.library.materials import Lesson
from rollwire_rules.d10.library.packages import Gain
from rollwire_rules.d10.trade import Course, Receipt, Trade
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.characters import Character
from rollwire_rules.table.queue import ask_gm

UNIT = "HP"


def _starting_budget(tx: Transaction) -> int:
    return tx.one(HistoryRules).starting_budget


def _sell(tx: Transaction, character: Character, ability: Identity, pick: Command) -> None:
    if character.approved and not tx.authority.approved:
        # As an invention, the GM can grade it and give it a time to learn. That needs a basis.
        if ability.basis or ability.kind is Kind.CONDITION:
            Invent(character=character.id, ability=ability).run(tx)
        else:
            ask_gm(tx, pick, f"{character.name} wants {ability.name}", character)
    else:
        acquire(tx, character, buy(tx, character, ability, None))


def _teach(tx: Transaction, character: Character, course: Course) -> Receipt:
    """The HP are paid for the package, and count as spent on none of its abilities."""
    worth = 0
    for attribute, level in course.package.attributes.items():
        worth += _raise_attribute(tx, character, attribute, level)
    for lesson in course.lessons:
        worth += _learn(tx, character, lesson)
    stated = course.package.cost_of(course.term)
    paid = worth if stated is None else stated
    spend_hp(tx, character, paid, course.package.name)
    return Receipt(unit=UNIT, paid=paid, worth=worth)


def _raise_attribute(tx: Transaction, character: Character, code: Attribute, level: int) -> int:
    owned = (each for each in tx.all(Ability, character.id) if each.kind is Kind.ATTRIBUTE)
    attribute = next((each for each in owned if each.basis == (code,)), None)
    return _add(tx, attribute, pips_up_to(attribute, level)) if attribute else 0


def _learn(tx: Transaction, character: Character, lesson: Lesson) -> int:
    """One that the character has already gains a pip, so that no name is on the sheet twice."""
    owned = [each for each in abilities_called(tx, character, lesson.name) if not each.uses_karma]
    if owned:
        ability = next((each for each in owned if each.grade == lesson.grade), owned[0])
        if is_disadvantage(ability):
            return 0
        refuse_while_learning(tx, ability)
        return _add(tx, ability, max(1, pips_up_to(ability, lesson.level or 0)))
    ability = put_on_sheet(tx, character, lesson)
    check_abilities(tx, character, [ability])
    acquire(tx, character, ability)
    level = max(ability.level + lesson.plus, lesson.level or 0)
    return price_to_acquire(tx, ability) + _add(tx, ability, pips_up_to(ability, level))


def _add(tx: Transaction, ability: Ability, pips: int) -> int:
    """Returns what the pips are worth."""
    worth = price_of(tx, ability, pips)
    if pips:
        add_pips(tx, ability, pips)
    return worth


def _started_at(tx: Transaction, ability: Ability) -> int | None:
    return training_of(tx, ability).start_level


def _tidy(tx: Transaction, character: Character, gains: Sequence[Gain]) -> None:
    """An ability is back as it was before the package, and its attributes may be lower than then."""
    in_doubt: set[str] = set()
    for gain in gains:
        if not (ability := tx.find(Ability, gain.ability)):
            continue
        if ability.kind is Kind.ATTRIBUTE:
            in_doubt |= resting_on(tx, ability)
        elif gain.started_at not in (None, _started_at(tx, ability)):
            tx.put(replace(training_of(tx, ability), start_level=gain.started_at))
            in_doubt.add(ability.id)
    restart(tx, character, in_doubt)
    _close_lost_levels(tx, character)


def _close_lost_levels(tx: Transaction, character: Character) -> None:
    for training in tx.all(Training, character.id):
        level = training.subject(tx).level
        still_open = tuple(each for each in training.open_levels if each <= level)
        tx.put(replace(training, open_levels=still_open))


FOR_HISTORY_POINTS = Trade(
    is_karma=False,
    unit=UNIT,
    starting_budget=_starting_budget,
    buy_level=buy_level_with_hp,
    level_price=level_price_in_hp,
    worth=worth_of,
    terms=acquisition_of,
    sell=_sell,
    teach=_teach,
    credit=gain_hp,
    refund=refund_hp,
    tidy=_tidy,
    started_at=_started_at,
    spent_on=hp_spent_on,
    check=well_defined,
)
