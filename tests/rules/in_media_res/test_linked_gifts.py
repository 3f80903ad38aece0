"""Gifts that work only together with others."""

import pytest

from support.gifts import gift, going_on, hero, in_full, option
from support.play import lines_of

HIT = [1]


def test_wraith_possesses_only_while_phasing_and_at_no_penalty(table):
    possession = gift("Possession", option("linked", to=["Phasing"]), time="rounds")
    wraith = hero(table, gift("Phasing", duration="constant"), possession, gift("Jab"))
    assert "Phasing must be in effect" in wraith.is_refused("roll", primary="Possession").message
    wraith.is_refused("roll", primary="Possession", together=True)

    wraith.rolls("Phasing", dice=HIT)

    assert lines_of(wraith.rolls("Possession", dice=HIT)) == {"Possession": 5}
    assert lines_of(wraith.rolls("Jab", dice=HIT)) == {"Jab": 5, "Keeping up Phasing": -1}


def test_linked_abilities_that_qualify_share_one_roll_and_each_pays(table):
    flame = gift("Flame", option("costly", cost=2), duration="constant")
    smoke = gift(
        "Smoke", option("linked", to=["Flame"]), option("costly", cost=3), duration="rounds"
    )
    ann = hero(table, flame, smoke, money=4)
    assert in_full(ann, "Smoke").choices == ["together"]
    ann.is_refused("roll", primary="Smoke", together=True)

    table.gm.does("counters.change", character=ann.id, money=1)
    roll = ann.rolls("Smoke", together=True, dice=HIT)

    assert "One roll with Flame" in roll.remarks
    assert (sorted(going_on(ann)), ann.sheet.money) == (["Flame 5", "Smoke 5"], 0)


def test_an_ability_linked_to_an_instant_one_shares_its_limits(table):
    once = option("limited_uses", uses=1, within="days")
    ann = hero(table, gift("Bite", once), gift("Venom", option("linked", to=["Bite"])))

    ann.rolls("Venom")

    assert "Bite is not ready" in ann.is_refused("roll", primary="Venom").message


@pytest.mark.parametrize("level", [5, 3])
def test_a_link_goes_once_with_a_use_just_made_and_otherwise_pays_for_its_partner(table, level):
    bite = gift("Bite", option("costly", cost=1), level=level)
    ann = hero(table, bite, gift("Venom", option("linked", to=["Bite"])), money=9)

    def money_after(name, **choices):
        ann.rolls(name, dice=HIT, **choices)
        return ann.sheet.money

    assert [money_after(name) for name in ("Bite", "Venom", "Venom", "Bite")] == [8, 8, 7, 6]
    table.passes(7)
    assert money_after("Venom", level=4) == 5


def test_abilities_linked_to_each_other_with_two_rolls_each_pay_once(table):
    dollar = option("costly", cost=1)
    bite = gift("Bite", dollar, option("linked", to=["Venom"]), level=3)
    ann = hero(table, bite, gift("Venom", dollar, option("linked", to=["Bite"])), money=2)

    ann.rolls("Bite", dice=HIT)
    ann.rolls("Venom", dice=HIT)

    assert ann.sheet.money == 0


def test_a_group_all_linked_to_all_is_kept_up_as_one(table):
    group = option("skill_group", name="Storm")
    pairs = (("Wind", "Rain"), ("Rain", "Wind"))
    storm = (gift(a, group, option("linked", to=[b]), duration="constant") for a, b in pairs)
    ann = hero(table, *storm, gift("Jab"))

    ann.rolls("Wind", dice=HIT)

    assert sorted(going_on(ann)) == ["Rain 5", "Wind 5"]
    assert lines_of(ann.rolls("Jab", dice=HIT)) == {"Jab": 5, "Keeping up Storm": -1}


def test_giving_up_a_gift_warns_of_those_that_are_linked_to_it(table):
    ann = hero(table, gift("Bite"), gift("Venom", option("linked", to=["Bite"])), gift("Jab"))

    told = ann.asks("gift.give_up", ability="Bite").notices

    warning = "Venom is linked to Bite, and will not work until that link is changed."
    assert [each for each in told if "linked" in each] == [warning]
