import pytest

from rollwire_rules.refusal import Refusal
from support.growing import gives_special


def values(hero):
    return [quantity.get("value") for quantity in hero.asks("derived.read").quantities]


@pytest.fixture
def hero(table):
    return table.character("Ash\nPF: 2\nHP: 20\nStrength 3 (PF)")


def test_they_follow_pf_until_a_value_is_entered(table, hero):
    assert values(hero) == [2, 4, None]
    entering = {"record": "vitals", "field": "speed_factor", "value": 5}
    table.gm.does("sheet.correct", character=hero.id, **entering)

    hero.does("ability.raise", ability="PF")

    assert values(hero) == [5, 5, None]


def test_strengths_specials_each_add_its_level_to_carrying_capacity(table, hero):
    carrying = {"mechanic": "derived", "quantity": "carrying_capacity", "by_level": True}
    gives_special(table, hero, "Strength", **carrying)
    gives_special(table, hero, "Strength", **carrying)
    assert values(hero) == [2, 4, 6]

    hero.does("ability.raise", ability="Strength")

    assert values(hero) == [2, 4, 8]


def test_damage_is_counted_against_damage_capacity(table, hero):
    assert hero.does("damage.take", amount=3).notices == ["Ash takes 3 damage: health 1 of 4."]
    assert not hero.asks("derived.read").down

    assert "Ash is down." in hero.does("damage.take").notices
    assert hero.asks("derived.read").down


def test_healing_is_the_gms_word_and_stops_at_nothing(table, hero):
    hero.is_refused("damage.heal")
    hero.does("damage.take", amount=3)

    hero.does("damage.heal", amount=10)
    assert hero.sheet.damage == 3

    assert "Ash heals 3: health 4 of 4." in table.accept().notices


def test_entered_values_and_damage_travel_with_the_sheet(table):
    hero = table.character({"name": "Ash", "derived": {"carrying_capacity": 40}, "damage": 1})

    copy = table.character(hero.sheet)

    assert (values(copy), copy.sheet.damage) == ([0, 2, 40], 1)


@pytest.mark.parametrize("question", ["derived.read", "hp.ledger", "growth.read", "library.terms"])
def test_a_secret_characters_numbers_cannot_be_asked_for(table, question):
    spy = table.npc("Spy\nPF: 2")

    with pytest.raises(Refusal, match="no such character"):
        table.player.asks(question, character=spy.id)
