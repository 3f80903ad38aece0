"""Each ability's chance, and rolls that answer a request without naming it."""

import pytest

from rollwire_rules.refusal import Refusal
from support.gifts import gift, hero, option
from support.play import lines_of
from support.powers import example

SCOUT = "Scout\nListen 6, Sneak 3"


@pytest.fixture
def scout(table):
    return table.character(SCOUT)


def asks_for(table, hero, primary, **terms):
    return table.gm.does("request.make", characters=[hero.id], primary=primary, **terms).requests[0]


def open_requests(hero):
    return [each.id for each in hero.records("roll_request") if "answered" not in each]


def chances(hero, *abilities):
    return hero.asks("roll.chances", abilities=abilities).chances


def test_a_chance_counts_open_modifiers_and_no_hidden_one(table, scout):
    # Faces 1 to 5 leave 1 or more, and one fumble in ten is a miracle.
    assert chances(scout, "Listen", "Sneak") == {"Listen": 0.51, "Sneak": 0.21}

    table.gm.does("modifier.push", characters=[scout.id], value=-2, label="Fog")
    table.gm.does("modifier.push", characters=[scout.id], value=-3, label="Curse", hidden=True)

    assert chances(scout, "Listen") == {"Listen": 0.31}


def test_what_cannot_be_rolled_has_no_chance(table, scout):
    table.gm.does("item.add", character=scout.id, name="Smoke", quantity=0, used_with="Sneak")

    assert list(chances(scout, "Sneak", "Flying", "Listen")) == ["Listen"]


def test_a_helper_adds_what_it_has_now_and_one_that_is_switched_out_is_left_out(table):
    belt = [gift(name, option("modular", name="Belt")) for name in ("Fire", "Ice")]
    tide = gift("Tide", option("added_requirements", condition="moon"), level=6)
    ann = hero(table, gift("Flight"), tide, *belt)
    table.gm.does("surroundings.moon", moon="half")

    def adds(primary, *abilities):
        return ann.asks("roll.helpers", primary=primary, abilities=abilities).adds

    assert adds("Flight", "Flight", "Fire", "Ice", "Tide") == {"Fire": 5, "Tide": 3}
    assert adds("Ice", "Flight") == {"Flight": 5}


def test_several_rolls_are_priced_at_once_and_nothing_is_paid(table):
    surge = gift("Surge", option("costly", cost=30))
    ann = hero(table, surge, gift("Flight"), money=50, karma=5)
    choices = [
        {"primary": "Surge"},
        {"primary": "Flight", "karma": 2},
        {"primary": "Flight"},
        {"primary": "Flight", "karma": 9},
    ]
    rolls = [{"type": "roll", "character": ann.id, **each} for each in choices]

    assert ann.asks("roll.costs", rolls=rolls).costs == [
        ["$30"],
        ["2 karma for the bonus"],
        [],
        [],
    ]
    assert ann.asks("roll.costs", rolls=rolls).refused == [False, False, False, True]
    assert (ann.sheet["money"], ann.sheet["karma"]) == (50, 5)
    with pytest.raises(Refusal, match="this character's"):
        hero(table, name="Bo").asks("roll.costs", rolls=rolls)


def test_a_chance_counts_the_open_difficulty_of_a_request_and_no_hidden_one(table, scout):
    asks_for(table, scout, "Listen", difficulty=-2)
    asks_for(table, scout, "Sneak", difficulty=-2, hide_difficulty=True)

    assert chances(scout, "Listen", "Sneak") == {"Listen": 0.31, "Sneak": 0.21}


def test_rolling_the_requested_ability_answers_the_request_and_only_once(table, scout):
    asks_for(table, scout, "Listen", difficulty=-4, visibility="gm")

    answer, own = scout.rolls("listen", dice=[1]), scout.rolls("Listen", dice=[1])

    assert (answer.visibility, answer.result) == ("gm", 1)
    assert (own.visibility, own.result) == ("public", 5)
    assert open_requests(scout) == []


def test_requests_for_one_ability_are_answered_oldest_first(table, scout):
    _, later = (asks_for(table, scout, "Listen") for _ in range(2))

    scout.rolls("Listen")

    assert open_requests(scout) == [later]


def test_another_ability_an_attack_and_an_unasked_roll_answer_nothing(table, scout):
    rival = table.character("Rival\nRun 2")
    request = asks_for(table, scout, "Listen", band="hard")

    scout.rolls("Sneak", helpers=["Listen"])
    scout.does("roll", primary="Listen", targets=[rival.id])
    unasked = scout.rolls("Listen", unasked=True)

    assert open_requests(scout) == [request]
    assert lines_of(unasked) == {"Listen": 6}


def test_a_blind_opposed_roll_is_not_made_in_public_by_rolling_too_early(table, scout):
    rival = table.character("Rival\nRun 2")
    sides = {"actor": scout.id, "defender": rival.id}
    table.gm.does("request.oppose", primary="Listen", visibility="blind", **sides)

    assert scout.is_refused("roll", primary="Listen").message == "The other side rolls first."
    assert scout.rolls("Listen", unasked=True).visibility == "public"

    asks_for(table, scout, "Listen", visibility="gm")
    assert scout.rolls("Listen").visibility == "gm"


def test_a_roll_that_waited_for_the_gm_does_not_answer_a_later_request(table, scout):
    scout.does("roll", primary="Listen", by_word=True)
    request = asks_for(table, scout, "Listen")

    table.accept()

    assert open_requests(scout) == [request]


@pytest.mark.parametrize("is_asked_first", [True, False])
def test_a_slow_roll_sent_again_answers_only_a_request_that_it_was_begun_for(table, is_asked_first):
    psychic = table.character({"name": "Ode", "abilities": [example("Read Thoughts", 2)]})
    slow = {"primary": "Read Thoughts", "concentration": 2}
    if is_asked_first:
        asks_for(table, psychic, "Read Thoughts")
    assert "begun" in psychic.does("roll", **slow)
    later = asks_for(table, psychic, "Read Thoughts")
    table.passes(600)

    assert "roll" in psychic.does("roll", **slow)
    assert open_requests(psychic) == [later]


def test_a_pinned_roll_does_not_keep_its_request(table, scout):
    request = asks_for(table, scout, "Listen")
    roll = {"type": "roll", "character": scout.id, "primary": "Listen", "request": request}

    table.player.does("roll.save", name="Ears", roll=roll)

    assert "request" not in scout.records("saved_roll")[0].roll


def test_a_preview_says_how_to_be_rid_of_a_helpers_penalty_in_magic(table):
    abilities = [example("Gestures of Power", 4), {"name": "Running", "level": 3}]
    mage = table.character({"name": "Ode", "abilities": abilities})

    forecast = mage.asks("roll", primary="Gestures of Power", helpers=["Running"])

    assert -80 in [line.value for line in forecast.lines]
    assert any(remark.startswith("Leave Running out, or") for remark in forecast.remarks)
