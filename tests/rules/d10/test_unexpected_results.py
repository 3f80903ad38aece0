import json

import pytest

from support.play import PlayTable
from support.powers import MINUTE, example, finishes, pips, plusses, rule

PILOT = {
    "name": "Pilot",
    "attributes": {"PF": 2, "IU": 4, "PY": 2},
    "abilities": [
        {"name": "Jet Pilot", "level": 3, "grade": "difficult"},
        {"name": "Reaction Time", "level": 3},
        example("Read Thoughts", 2),
        {"name": "Dreamwalk", "basis": ["PY"], "power_type": "dream"},
    ],
    "items": [{"name": "ILS", "plus": 1}],
}


@pytest.fixture
def pilot(table):
    return table.character(PILOT)


@pytest.mark.parametrize("second", range(1, 11))
def test_every_unexpected_result_reaches_the_gm_alone(table, pilot, second):
    pilot.rolls("Read Thoughts", dice=[10, second])

    (waiting,) = table.gm.records("waiting")
    assert "Pilot's Read Thoughts" in waiting.title
    assert not table.player.records("waiting")
    table.accept()
    assert not table.gm.records("waiting")


def test_extra_effort_that_costs_neither_pips_nor_game_time_needs_no_ruling(table, pilot):
    roll = pilot.rolls("Jet Pilot", dice=[10, 5])

    assert roll.unexpected == "three_times"
    assert not table.gm.records("waiting")


def test_any_other_die_leaves_the_queue_empty(table, pilot):
    pilot.rolls("Jet Pilot", dice=[9])

    assert not table.gm.records("waiting")


@pytest.mark.parametrize("game", ["borigon", "in_media_res"])
def test_a_favorable_landing_raises_reaction_time_in_one_click_for_free(game):
    table = PlayTable(games=[game])
    pilot = table.character(PILOT | {"karma": 50})
    pilot.rolls("Jet Pilot", helpers=["Reaction Time"], dice=[10, 2])

    rule(table, "+1 Reaction Time")

    assert pilot.ability("Reaction Time").level == 4
    assert (pilot.sheet.history_points, pilot.sheet.karma) == (0, 50)


@pytest.mark.parametrize("game", ["borigon", "in_media_res"])
def test_a_favorable_result_can_be_a_new_ability(game):
    table = PlayTable(games=[game])
    pilot = table.character(PILOT | {"karma": 50})
    pilot.rolls("Jet Pilot", dice=[10, 3])

    rule(table, "A new ability, or something else", changes={"gains": "Weather Eye", "basis": "IU"})

    assert (pilot.ability("Weather Eye").level, pilot.sheet.karma) == (4, 50)


@pytest.mark.parametrize(("second", "times"), [(4, 2), (5, 3), (6, 4), (7, 8)])
def test_a_multiplier_applies_to_the_ordinary_detriment_and_can_be_waived(
    table, pilot, second, times
):
    pilot.rolls("Read Thoughts", guarantee=True, dice=[10, second])
    assert pips(pilot) == 2 * times + 8

    rule(table, "Waive it")

    assert pips(pilot) == 2 + 8


def test_multiplied_time_passes_at_the_gms_click(table, pilot):
    finishes(pilot, primary="Dreamwalk", dice=[10, 5])

    rule(table, "Let 20 minutes pass")

    assert table.gm.records("clock")[0].now == 30 * MINUTE
    assert pips(pilot) == 3


def test_a_hidden_modifier_does_not_hold_back_a_multiplier(table, pilot):
    push = {"characters": [pilot.id], "value": -4, "label": "Ward", "lasts": "next_roll"}
    table.gm.does("modifier.push", hidden=True, **push)

    pilot.rolls("Read Thoughts", dice=[10, 4])

    assert pips(pilot) == 4


@pytest.mark.parametrize(("ruling", "cost"), [("Let 7 seconds pass", 16), ("Waive it", 2)])
def test_a_blind_rolls_multiplier_shows_only_if_the_gm_lets_it_stand(table, pilot, ruling, cost):
    pilot.rolls("Read Thoughts", visibility="blind", dice=[10, 7])
    assert pips(pilot) == 2

    rule(table, ruling)

    assert pips(pilot) == cost
    assert ("effort" in json.dumps(table.player.history())) == (cost > 2)


def test_a_mishap_can_hurt_and_a_disaster_break_an_item(table, pilot):
    pilot.rolls("Jet Pilot", dice=[10, 8])
    rule(table, "1 damage")
    pilot.rolls("Jet Pilot", items=["ILS"], dice=[10, 10])
    rule(table, "ILS breaks")

    assert (pilot.sheet.damage, plusses(pilot)) == (1, {})


def test_without_borigon_an_accident_does_damage_all_the_same():
    table = PlayTable(games=["in_media_res"])
    pilot = table.character(PILOT)
    pilot.rolls("Jet Pilot", dice=[10, 9])

    rule(table, "1 damage")

    assert pilot.asks("derived.read").health.damage == 1


@pytest.mark.parametrize("ruled_on", [True, False])
def test_amending_a_roll_neither_loses_its_follow_up_nor_doubles_it(table, pilot, ruled_on):
    entry = pilot.does("roll", primary="Read Thoughts", faces=[10, 4])
    if ruled_on:
        rule(table, "Let it stand")

    table.gm.does("roll.amend", seq=entry.seq, difficulty=3)

    assert len(table.gm.records("waiting")) == (0 if ruled_on else 1)
    assert pips(pilot) == 4


def test_undoing_the_roll_takes_its_follow_up_away(table, pilot):
    entry = pilot.does("roll", primary="Read Thoughts", faces=[10, 7])

    table.gm.does("entry.undo", seq=entry.seq)

    assert (table.gm.records("waiting"), pips(pilot)) == ([], 0)


def test_the_queue_keeps_every_one_until_the_gm_rules(table, pilot):
    for second in [1, *[8] * 5]:
        pilot.rolls("Jet Pilot", dice=[10, second])

    titles = [each.title for each in table.gm.records("waiting")]
    assert titles == ["Miracle: Pilot's Jet Pilot"] + ["Mishap: Pilot's Jet Pilot"] * 5


def test_a_player_hears_that_the_gm_has_waived_the_extra_time(table, pilot):
    finishes(pilot, primary="Dreamwalk", dice=[10, 5])

    entry = rule(table, "Waive it")

    assert "Pilot's extra effort is waived." in table.player.sees(entry.seq).notices
    assert table.gm.records("clock")[0].now == 10 * MINUTE


@pytest.mark.parametrize("visibility", ["public", "blind"])
@pytest.mark.parametrize(("purpose", "tag"), [("hang", "hung_effect"), ("craft", "item")])
def test_what_a_slow_roll_makes_lasts_from_the_end_of_the_extra_time(
    table, purpose, tag, visibility
):
    # With no detriment to recover from in the meantime, the roll can still be amended.
    pilot = table.character(
        PILOT | {"abilities": [*PILOT["abilities"], example("Power Source", 9)]}
    )
    lasting = {purpose: {"name": "Reverie", "lasts": 15 * MINUTE}}
    roll = {"helpers": ["Jet Pilot"], "band": "easy", "visibility": visibility}
    finishes(pilot, primary="Dreamwalk", dice=[10, 5], **roll, **lasting)
    seq = table.gm.history()[-1].seq

    def ends():
        return [each.due for each in table.gm.records(tag) if each.name == "Reverie"]

    rule(table, "Let 20 minutes pass")
    if visibility == "blind":
        rule(table, "Apply")
    assert ends() == [45 * MINUTE]

    table.gm.does("roll.amend", seq=seq, difficulty=12)
    if visibility == "blind":
        rule(table, "Apply")
    assert ends() == [45 * MINUTE]


def test_a_mishaps_damage_is_a_setting(table):
    table.gm.does("settings.change", section="roll_rules", values={"mishap_harm": 3})
    table.character("Ash\nClimbing 3").rolls("Climbing", dice=[10, 8])

    (waiting,) = table.gm.records("waiting")
    assert (waiting.choices[0].label, waiting.choices[0].command.harm) == ("3 damage", 3)


def test_the_gm_can_list_as_many_of_the_latest_rulings_as_they_ask_for(table, pilot):
    for _ in range(3):
        pilot.rolls("Read Thoughts", dice=[10, 1])
    rulings = table.gm.records("waiting")
    table.player.does("character.import", text="Stranger\nListen 2")

    for latest, expected in {0: [], 2: rulings[1:], 5: rulings}.items():
        assert table.gm.asks("queue.rulings", latest=latest) == {"items": expected, "total": 3}


@pytest.mark.parametrize(("face", "words"), [(4, "Twice the effort"), (5, "3 times the effort")])
def test_extra_effort_is_named_as_people_say_it(table, face, words):
    seer = table.character("Seer\nPY 3\nRead Thoughts (PY) (d)")

    entry = seer.does("roll", primary="Read Thoughts", faces=[10, face])

    assert words in json.dumps(entry.card)
    assert f"for {words.lower()}" in " ".join(entry.notices)
