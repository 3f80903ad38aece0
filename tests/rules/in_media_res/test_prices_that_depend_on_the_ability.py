import pytest

from rollwire_rules.in_media_res.pricing import PriceBasis
from rollwire_rules.in_media_res.quote import quote
from rollwire_rules.refusal import Refusal
from support.gifts import gift, hero, in_full, option, press, readiness
from support.play import lines_of

HOUR = 3600
THROWN = option("prop", abilities=1, throwable=True)


def total(*options, **ability):
    return quote({"options": list(options), **ability}).total


def test_sustaining_doubles_the_gms_value_too():
    somersaults = option("added_requirements", gestures=True, value=-3, sustained=True)

    assert total(somersaults, duration="constant") == -6
    assert total(somersaults) == -3


@pytest.mark.parametrize(
    ("delay", "value"),
    [
        ({"kind": "fixed", "seconds": HOUR, "minimum": "hours"}, 0),
        ({"kind": "fixed", "seconds": HOUR, "minimum": "hours", "early": True}, 3),
        ({"kind": "fixed", "seconds": HOUR, "minimum": "minutes", "early": True}, 3 - 3),
        ({"kind": "random", "dice": 2, "unit": "hours", "minimum": "hours"}, -2),
        ({"kind": "random", "dice": 2, "unit": "rounds", "minimum": "minutes"}, -2 - 3),
    ],
)
def test_a_delays_minimum_counts_only_where_it_takes_something_away(delay, value):
    assert total(option("delay", **delay)) == value


def test_burnout_is_worth_its_levels_even_if_they_are_none():
    assert total(option("unreliable", burnout=True, burnout_levels=0)) == -3


@pytest.mark.parametrize(
    ("chosen", "ability", "why"),
    [
        (option("cooperative", removed=True), {}, "normally cooperative"),
        (option("linked", to=["Axe"], reversed=True), {}, "in a skill group"),
        (option("added_requirements", gestures=True, when="night"), {}, "how much of the time"),
        (THROWN, {"area": "Self"}, "affects only the prop"),
    ],
)
def test_what_the_book_does_not_allow_is_refused_in_a_file_and_in_the_builder(
    table, chosen, ability, why
):
    with pytest.raises(Refusal, match=why):
        total(chosen, **ability)
    design = {"name": "Gift", "options": [chosen], **ability}
    assert why in hero(table, karma=50).is_refused("gift.build", design=design).message


def test_such_an_ability_that_is_on_a_sheet_already_keeps_its_price_and_works(table, monkeypatch):
    with monkeypatch.context() as before_it_was_forbidden:
        before_it_was_forbidden.setattr(PriceBasis, "forbid", lambda basis, text: None)
        ann = hero(table, gift("Cook", option("cooperative", removed=True)))
    table.gm.does("settings.change", section="option_rules", values={"least_karma": 2})

    price = in_full(ann, "Cook").price
    assert (price.total, len(price.warnings)) == (-5, 1)
    assert ann.rolls("Cook", dice=[1]).result == 4


def test_what_the_gms_value_is_for_stands_in_the_price():
    broom = option("added_requirements", gestures=True, value=-4, when="a broom")

    assert quote({"options": [broom]}).options[0].words == "needs gestures and needs a broom"


def test_a_self_area_prop_can_be_thrown_once_its_area_is_raised():
    assert total(THROWN, option("area", levels=1), area="self") == -3 + 1 + 3


def test_the_gm_gives_a_lost_prop_to_its_finder(table):
    ann = hero(table, gift("Axe", THROWN))
    bob = hero(table, name="Bob", owner=table.seat("Other"))
    ann.rolls("Axe", thrown=True, dice=[1])
    assert [each.label for each in readiness(ann, "Axe").offers] == ["Get it back"]

    press(table.gm, ann, "Give to", to=bob.id)

    assert bob.rolls("Axe", dice=[1]).result == 4


@pytest.mark.parametrize(
    ("setting", "chosen", "usual", "changed"),
    [
        ({"people_over_5": 8}, option("cooperative", people=6), 7, 8),
        ({"active_over_10": 10}, option("modular", reserve=20, active=11), -1, 0),
        ({"cost_over_1000": 25}, option("costly", cost=1001), -20, -25),
        ({"cost_over_1000": 25}, option("costly", cost=1000), -20, -20),
        ({"least_piercing": 0}, option("phased", scope="category", uncovered=5), 1, 0),
    ],
)
def test_the_house_prices_are_settings(table, setting, chosen, usual, changed):
    ann = hero(table, gift("Gift", chosen))
    assert readiness(ann, "Gift").option_total == usual

    table.gm.does("settings.change", section="option_rules", values=setting)

    assert readiness(ann, "Gift").option_total == changed


def test_what_a_point_of_options_costs_is_a_setting(table):
    ann = hero(table, gift("Gift", option("range", levels=1)))

    table.gm.does("settings.change", section="option_rules", values={"karma_a_point": 2})

    assert readiness(ann, "Gift").karma_a_level == 10 + 2 * 3


def test_the_moons_fractions_are_settings(table):
    ann = hero(table, gift("Howl", option("added_requirements", condition="moon"), level=12))
    table.gm.does("surroundings.moon", moon="crescent")
    assert lines_of(ann.asks("roll", primary="Howl")) == {"Howl": 4}

    table.gm.does("settings.change", section="option_rules", values={"crescent_moon": 3})

    assert lines_of(ann.asks("roll", primary="Howl")) == {"Howl": 3}


def test_only_the_links_inside_its_group_add_value_to_a_weapon(table):
    group, links = option("skill_group", name="Arms"), {"to": ["Axe", "Rage"], "reversed": True}
    ann = hero(
        table, gift("Club", group, option("linked", **links)), gift("Axe", group), gift("Rage")
    )

    assert [each.value for each in in_full(ann, "Club").price.options] == [3, 3 - 3]


def test_a_preset_delay_is_paid_for_once():
    assert total(option("delay", kind="presets", presets=[0, 60, 60])) == 1
