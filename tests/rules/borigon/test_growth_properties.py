from contextlib import suppress
from random import Random

import pytest

from rollwire_rules.refusal import Refusal
from support.growing import DAY, gives_special, hp_of, offered
from support.play import PlayTable

GRADES = {"basic": 1, "difficult": 2, "extreme": 3}
SHEET = "Ash\nPF: 2, PY: 1\nHP: 40"


def pips_up_to(level):
    return sum((entered + 4) // 5 for entered in range(1, level + 1))


def worth(ability, repurchases):
    """From the sheet alone, by the book's two tables."""
    start = {"skill": 2, "power": 1, "condition": 1}[ability.kind]
    pips = pips_up_to(ability.level) - pips_up_to(start) + ability.get("banked_pips", 0)
    purchases = 1 + pips + len(ability.specials) + repurchases
    hp = purchases * GRADES[ability.grade] * (2 if ability.kind == "power" else 1)
    return max(1, (hp + 1) // 2) if ability.options else hp


def invention(chance, name):
    kind = chance.choice([{"basis": ["PF"]}, {"basis": ["PY"]}, {"kind": "condition"}])
    options = [{"option": "unconscious"}] * (chance.random() < 0.3)
    return {"name": name, "grade": chance.choice(list(GRADES)), "options": options} | kind


@pytest.mark.parametrize("seed", range(12))
def test_every_hp_given_is_either_unspent_or_in_an_ability(seed):
    chance, table = Random(seed), PlayTable()
    if seed % 2:
        table.gm.does("settings.change", section="history_rules", values={"fame": True})
    hero = table.character(SHEET)
    given, repurchases = 40, {}
    for step in range(60):
        name = chance.choice([each.name for each in hero.sheet.abilities] or ["none"])
        with suppress(Refusal):
            match chance.randrange(8):
                case 0:
                    amount = chance.randint(1, 25)
                    table.gm.does("hp.award", amount=amount)
                    given += amount
                case 1:
                    ability = invention(chance, f"Craft {step}")
                    offer = offered(table, hero, takes_time=chance.random() < 0.4, **ability)
                    hero.seat.does("offer.buy", offer=offer)
                case 2:
                    hero.does("ability.raise", ability=name)
                case 3:
                    hero.does("ability.buy_pips", ability=name, pips=chance.randint(1, 4))
                case 4:
                    gives_special(table, hero, name, way="bought")
                case 5:
                    hero.does("learning.repurchase", ability=name)
                    repurchases[name] = repurchases.get(name, 0) + 1
                case 6:
                    table.gm.does("entry.undo", seq=hero.does("ability.raise", ability=name).seq)
                case 7:
                    table.passes(chance.randint(1, 60) * DAY)

        in_abilities = sum(worth(a, repurchases.get(a.name, 0)) for a in hero.sheet.abilities)
        ledger = hero.asks("hp.ledger")
        assert hp_of(hero) + in_abilities == given
        assert (ledger.gained, ledger.spent) == (given, in_abilities)


def studious_table(seed):
    chance, table = Random(seed), PlayTable()
    hero = table.character(f"{SHEET}\nLore 4\nMaps 12 (d)\nSums 25")
    for number in range(4):
        offer = offered(table, hero, takes_time=True, **invention(chance, f"Craft {number}"))
        hero.seat.does("offer.buy", offer=offer, pace="half_days" if number < 2 else "spare_hours")
    for name in ("Lore", "Maps", "Sums"):
        gives_special(table, hero, name, way="research")
        hero.rolls(name, research=True, dice=[chance.randint(1, 9)])
    return table


def news_of(entries):
    return [notice for entry in entries for notice in entry.notices if "Time passes" not in notice]


@pytest.mark.parametrize("seed", range(12))
def test_the_clock_in_one_step_equals_the_clock_in_parts(seed):
    chance = Random(seed)
    parts = [chance.randint(1, 40 * DAY) for _ in range(chance.randint(4, 20))]
    at_once, in_parts = studious_table(seed), studious_table(seed)

    one = news_of([at_once.passes(sum(parts))])
    many = news_of([in_parts.passes(part) for part in parts])

    assert one == many != []
    assert at_once.gm.records() == in_parts.gm.records()


def test_a_century_writes_no_more_than_the_year_in_which_everything_ends():
    year, century = studious_table(0).passes(366 * DAY), studious_table(0).passes(36500 * DAY)

    assert year.changes.keys() == century.changes.keys()
    assert news_of([year]) == news_of([century])
