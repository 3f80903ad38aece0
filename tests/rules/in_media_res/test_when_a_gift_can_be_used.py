"""Gifts that must be switched in, and those that only the GM can set off."""

import json

import pytest

from support.gifts import REVOLVER, gift, going_on, hero, option, press, readiness, ready
from support.play import lines_of

HIT = [1]


def test_the_gms_list_also_has_the_unconscious_abilities(table):
    hero(table, gift("Visions", option("unconscious")))

    assert [row.facts for row in table.gm.asks("gift.triggers").rows] == [["whenever you like"]]


def test_a_helper_counts_only_for_the_level_that_its_options_leave_it(table):
    moonlit = gift("Glow", option("added_requirements", condition="moon"), level=9)
    slotted = gift("Ward", option("modular", name="Cell", by="levels", active=2))
    ann = hero(table, gift("Jab"), moonlit, slotted)
    table.gm.does("surroundings.moon", moon="crescent")

    roll = ann.rolls("Jab", helpers=["Glow", "Ward"], dice=HIT)

    assert lines_of(roll) == {"Jab": 5, "Glow": 3, "Ward": 2}


def test_the_gm_has_a_list_of_what_is_theirs_to_set_off(table):
    wolf = gift("Wolf", option("trigger", event="a full moon"), duration="constant")
    ann = hero(table, wolf, gift("Jab"))

    (row,) = table.gm.asks("gift.triggers").rows
    command = dict(row.offers[0].command)
    table.gm.does(command.pop("type"), **command)

    assert (row.title, row.facts) == ("Hero's Wolf", ["trigger: a full moon"])
    assert "only the GM can end it" in going_on(ann)["Wolf 5"]


@pytest.mark.parametrize("membership", [{"name": "Belt"}, {"reserve": 3}, {}])
def test_switching_a_slot_takes_its_time_and_puts_out_the_oldest(table, membership):
    belt = option("modular", active=2, switch_time="minutes", **membership)
    ann = hero(table, gift("A", belt, duration="constant"), gift("B", belt), gift("C", belt))
    ann.rolls("A", dice=HIT)
    ann.is_refused("roll", primary="C")
    ann.is_refused("roll", primary="A", helpers=["C"])

    ann.does("gift.switch", ability="C")
    table.passes(59)
    assert ready(ann) == ["A", "B"]
    table.passes(1)

    assert (ready(ann), going_on(ann)) == (["B", "C"], {})


@pytest.mark.parametrize("measure", [{"by": "levels", "active": 6}, {"by": "karma", "active": 60}])
def test_a_pool_is_shared_out_in_levels_and_two_switch_in_a_round(table, measure):
    pool = option("modular", name="Pool", **measure)
    ann = hero(table, gift("A", pool), gift("B", pool))

    def levels():
        return [lines_of(ann.rolls(name, dice=HIT))[name] for name in "AB"]

    assert levels() == [5, 1]
    assert "It takes 12 seconds" in ann.does("gift.switch", ability="B", level=4).notices[0]
    table.passes(12)
    assert levels() == [2, 4]


def test_each_modular_set_has_its_own_options_and_ammunition(table):
    sets = [[REVOLVER], [REVOLVER, option("costly", cost=3)]]
    ann = hero(
        table, gift("Gun", option("modular_options", sets=sets, names=["lead", "silver"])), money=3
    )
    ann.rolls("Gun")

    press(table.player, ann, "Switch to silver")
    assert readiness(ann, "Gun").facts == ["silver", "6 of 6 uses"]
    ann.rolls("Gun")
    ann.is_refused("roll", primary="Gun")

    press(table.player, ann, "Switch to lead")
    assert readiness(ann, "Gun").facts == ["lead", "5 of 6 uses"]


@pytest.mark.parametrize(
    ("sets", "names", "facts"),
    [
        ([[REVOLVER]], ["silver"], ["silver", "5 of 6 uses"]),
        ([[REVOLVER], [REVOLVER]], ["silver", "gold"], ["silver", "5 of 6 uses"]),
        ([[], [], [REVOLVER]], ["blank", "salt", "silver"], ["silver", "5 of 6 uses"]),
        ([[], [REVOLVER]], ["blank", "argent"], ["argent", "5 of 6 uses"]),
        ([[REVOLVER]], [], ["set 1", "5 of 6 uses"]),
        ([[]], ["blank"], ["blank"]),
    ],
)
def test_a_set_keeps_its_ammunition_when_others_come_and_go(table, sets, names, facts):
    def gun(sets, names):
        return gift("Gun", option("modular_options", sets=sets, names=names))

    ann = hero(table, gun([[], [REVOLVER]], ["blank", "silver"]), karma=500)
    press(table.player, ann, "Switch to silver")
    ann.rolls("Gun")

    ann.does("gift.build", ability="Gun", design=gun(sets, names))
    accepted = table.accept()
    assert readiness(ann, "Gun").facts == facts
    assert all(each.startswith(("Hero's gift Gun", "Hero: karma")) for each in accepted.differences)
    is_told = "Hero's Gun loses the set in use, and is on blank." in accepted.notices
    assert is_told == (names == ["blank"])

    table.gm.does("entry.undo", seq=accepted.seq)
    assert readiness(ann, "Gun").facts == ["silver", "5 of 6 uses"]


def test_a_gm_who_hides_secrets_still_has_the_gms_buttons(table):
    ann = hero(table, gift("Howl", option("trigger", event="thunder"), duration="minutes"))

    (trigger,) = table.gm.discreet.asks("gift.triggers").rows
    press_set_off = dict(trigger.offers[0].command)
    table.gm.discreet.does(press_set_off.pop("type"), **press_set_off)

    (howl,) = table.gm.discreet.asks("gift.in_effect").rows
    assert [button.label for button in howl.offers] == ["End"]
    assert not ann.asks("gift.readiness").going_on[0].offers


@pytest.mark.parametrize(
    "limit", [option("unconscious"), option("trigger", event="rage", only=True)]
)
def test_only_the_gm_fires_and_ends_what_the_hero_cannot_control(table, limit):
    ann = hero(table, gift("Wolf", limit, duration="constant"), gift("Jab"))
    ann.is_refused("roll", primary="Wolf")
    ann.is_refused("roll", primary="Wolf", triggered=True)
    assert readiness(ann, "Wolf").offers == []

    press(table.gm, ann, "Set off")

    assert lines_of(ann.rolls("Jab", dice=HIT))["Keeping up Wolf"] == -1
    table.player.is_refused("gift.end", effect=ann.records("in_effect")[0].id)
    press(table.gm, ann, "End")


def test_a_triggered_ability_that_can_be_used_at_will_can_then_be_dropped(table):
    ann = hero(table, gift("Wolf", option("trigger", event="rage"), duration="constant"))

    ann.rolls("Wolf", dice=HIT)
    press(table.player, ann, "End")
    press(table.gm, ann, "Set off")

    assert "only the GM can end it" in going_on(ann)["Wolf 5"]


@pytest.mark.parametrize("limit", [option("unconscious"), option("trigger", event="rage")])
def test_what_is_set_off_and_kept_up_is_paid_for_once(table, limit):
    cost = option("costly", cost=10)
    ann = hero(table, gift("Wolf", limit, cost, duration="constant"), money=30)
    set_off = {"character": ann.id, "primary": "Wolf", "by_word": True, "triggered": True}

    assert "$20 left" in json.dumps(table.gm.does("roll", **set_off))
    assert "costs" not in json.dumps(table.gm.does("roll", **set_off))

    (row,) = table.gm.asks("gift.triggers").rows
    assert (row.facts[-1], row.offers) == ("in effect", [])
    press(table.gm, ann, "End")
    assert "$10 left" in json.dumps(press(table.gm, ann, "Set off"))


def test_the_card_tells_a_use_that_was_set_off_from_one_at_will(table):
    ann = hero(table, gift("Sneeze", option("trigger", event="dust")))

    set_off = press(table.gm, ann, "Set off")

    assert set_off.card.text == "Hero's Sneeze is set off, Success."
    assert "Set off by the GM" in json.dumps(set_off)
    assert "Set off by the GM" not in json.dumps(ann.rolls("Sneeze", dice=HIT))


def test_a_gifts_line_follows_its_chosen_set(table):
    sets = option("modular_options", sets=[[], [option("area", levels=1)]], switch_time="none")
    ann = hero(table, gift("Zap", sets, area="individual"))
    assert "area individual" in readiness(ann, "Zap").line

    ann.does("gift.switch_set", ability="Zap", set=1)
    assert "area individual" not in readiness(ann, "Zap").line

    ann.does("gift.switch_set", ability="Zap", set=0)
    assert "area individual" in readiness(ann, "Zap").line


def test_a_dice_pool_goes_with_no_other_way_of_resolving(table):
    ann = hero(table, gift("Jab"))

    assert "pool" in ann.is_refused("roll", primary="Jab", pool="5d10", by_word=True).fields


def test_a_minimum_duration_must_itself_be_less_than_instant(table):
    shield = gift("Shield", option("minimum_duration", duration="instant"), duration="constant")
    text = json.dumps({"name": "Ann", "abilities": [shield]})

    assert "less than instant" in table.gm.is_refused("character.import", text=text).message


@pytest.mark.parametrize("limit", [option("unconscious"), option("trigger")])
def test_only_the_gm_changes_the_speed_of_what_was_set_off(table, limit):
    ann = hero(table, gift("Wolf", limit, option("deceleration", rate="one"), duration="constant"))
    press(table.gm, ann, "Set off")

    assert "only the GM" in ann.is_refused("gift.speed", ability="Wolf", level=0).message
    stop = table.gm.does("gift.speed", character=ann.id, ability="Wolf", level=0)
    assert "heading for 0" in stop.notices[0]
