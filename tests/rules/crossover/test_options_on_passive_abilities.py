"""A standing penalty and a special on a derived quantity are passive uses of their abilities."""

import pytest

from support.gifts import hero, option
from support.play import lines_of

AT_NIGHT = option("added_requirements", condition=50, when="night")
BY_THE_MOON = option("added_requirements", condition="moon")
SWIM = {"name": "Swim", "basis": ["PF"], "level": 3}
CARRIES = {
    "text": "Carries more.",
    "mechanic": "derived",
    "quantity": "carrying_capacity",
    "by_level": True,
}


def afflicted(table, *options):
    condition = {"name": "Afflicted", "kind": "condition", "level": 4, "options": list(options)}
    return hero(table, SWIM, condition)


def penalty(character):
    return dict(lines_of(character.rolls("Swim"))).get("Afflicted")


def carried(character):
    quantities = character.asks("derived.read").quantities
    return next(each for each in quantities if each.quantity == "carrying_capacity").get("value")


@pytest.mark.parametrize(("night", "expected"), [(True, -4), (False, None), (None, -4)])
def test_a_nightly_affliction_counts_unless_the_gm_says_that_it_is_day(table, night, expected):
    sufferer = afflicted(table, AT_NIGHT)
    if night is not None:
        table.gm.does("surroundings.set", condition="night", holds=night)

    assert penalty(sufferer) == expected


def test_an_affliction_spends_its_uses(table):
    sufferer = afflicted(table, option("limited_uses", uses=1, within="days"))

    assert [penalty(sufferer), penalty(sufferer)] == [-4, None]


@pytest.mark.parametrize(("moon", "level"), [("full", 4), ("half", 2), ("new", None)])
def test_both_count_at_the_level_that_the_moon_allows(table, moon, level):
    sufferer = afflicted(table, BY_THE_MOON)
    strength = {"name": "Strength", "level": 4, "specials": [CARRIES], "options": [BY_THE_MOON]}
    porter = hero(table, strength, name="Porter")

    table.gm.does("surroundings.moon", moon=moon)

    assert (penalty(sufferer), carried(porter)) == (level and -level, level)


def test_a_slow_powers_special_does_not_wait_for_the_power(table):
    dream = {"name": "Dream", "kind": "power", "basis": ["PY"], "power_type": "dream", "level": 4}

    assert carried(hero(table, dream | {"specials": [CARRIES]})) == 4
