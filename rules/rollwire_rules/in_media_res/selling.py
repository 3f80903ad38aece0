"""The library's skills, gifts and packages, for karma."""

from collections.abc import Sequence
from dataclasses import replace

from rollwire_rules.d10.abilities import (
    HIGHEST_LEVEL,
    Ability,
    Identity,
    abilities_called,
    check_abilities,
    namesake_warning,
)
from rollwire_rules.d10.library.materials import Lesson
from rollwire_rules.d10.trade import Acquisition, Course, Receipt, Trade, put_new_ability
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.in_media_res.builder import Build, design_of
from rollwire_rules.in_media_res.groups import groups_of
from rollwire_rules.in_media_res.house import OptionRules
from rollwire_rules.in_media_res.karma import afford, afford_to_buy
from rollwire_rules.in_media_res.repricing import buy_level_with_karma, level_price_in_karma
from rollwire_rules.table.characters import Character

UNIT = "karma"
FIRST_LEVEL = 1


def _starting_budget(tx: Transaction) -> int:
    return tx.one(OptionRules).starting_karma


def _karma_in_abilities(tx: Transaction, character: Character) -> int:
    groups = groups_of(tx, character.id)
    return sum(groups.karma(each.id) for each in groups.abilities)


def _worth(tx: Transaction, ability: Ability) -> int:
    return groups_of(tx, ability.character).karma(ability.id)


def _terms(tx: Transaction, character: Character, ability: Identity) -> Acquisition:
    before = _karma_in_abilities(tx, character)
    with tx.trial() as trial:
        put_new_ability(trial, character, ability, FIRST_LEVEL)
        price = _karma_in_abilities(trial, character) - before
    warning = namesake_warning(tx, character, ability)
    return Acquisition(
        description=f"a {ability.kind}", level=FIRST_LEVEL, price=price, warning=warning
    )


def _sell(tx: Transaction, character: Character, ability: Identity, pick: Command) -> None:
    Build(character=character.id, design=design_of(ability, FIRST_LEVEL)).run(tx)


def _put_lessons(
    tx: Transaction, character: Character, lessons: Sequence[Lesson]
) -> tuple[list[Ability], int]:
    """Karma always adds up to the levels on the sheet, so a package costs what its levels do."""
    before, learned = _karma_in_abilities(tx, character), []
    for lesson in lessons:
        level = max(FIRST_LEVEL + lesson.plus, lesson.level or 0)
        owned = (each for each in abilities_called(tx, character, lesson.name) if each.uses_karma)
        if old := next(owned, None):
            level = min(HIGHEST_LEVEL, max(old.level + 1, level))
            learned.append(tx.put(replace(old, level=level)))
        else:
            learned.append(put_new_ability(tx, character, lesson, level))
    return learned, _karma_in_abilities(tx, character) - before


def _quote(tx: Transaction, character: Character, lessons: Sequence[Lesson]) -> int:
    return _put_lessons(tx, character, lessons)[1]


def _teach(tx: Transaction, character: Character, course: Course) -> Receipt:
    learned, price = _put_lessons(tx, character, course.lessons)
    check_abilities(tx, character, learned)
    tx.put(afford_to_buy(tx, character, price, course.package.name, None))
    return Receipt(unit=UNIT, paid=price, worth=price)


def _credit(tx: Transaction, character: Character, amount: int, reason: str) -> None:
    tx.put(afford(tx, character, -amount, reason, None))


FOR_KARMA = Trade(
    is_karma=True,
    unit=UNIT,
    starting_budget=_starting_budget,
    buy_level=buy_level_with_karma,
    level_price=level_price_in_karma,
    worth=_worth,
    terms=_terms,
    sell=_sell,
    teach=_teach,
    credit=_credit,
    refund=_credit,
    quote=_quote,
)
