import json

import pytest

from support.play import lines_of
from support.powers import HOUR, plusses

PILOT = "Pilot\nPF: 2\nJet Pilot 3 (d), Reaction Time 3, Dexterity 3"
LANDING = {"primary": "Jet Pilot", "helpers": ["Reaction Time", "Dexterity"]}


@pytest.fixture
def pilot(table):
    pilot = table.character(PILOT)
    table.gm.does("item.add", character=pilot.id, name="ILS", plus=1)
    return pilot


@pytest.mark.parametrize(
    ("items", "result", "outcome"), [([], 0, "three_quarters"), (["ILS"], 1, "success")]
)
def test_the_landing_without_and_with_the_ils(pilot, items, result, outcome):
    roll = pilot.rolls(**LANDING, items=items, dice=[10, 2])

    assert (roll.result, roll.outcome, roll.unexpected) == (result, outcome, "favorable")


@pytest.mark.parametrize(
    ("grade", "plus", "banked"), [("difficult", 4, 0), ("basic", 6, 1), ("extreme", 2, 0)]
)
def test_a_crafters_result_of_eight_buys_an_items_plus(pilot, grade, plus, banked):
    roll = pilot.rolls(**LANDING, craft={"name": "Gyro", "grade": grade}, dice=[2])

    (gyro,) = pilot.records("item", name="Gyro")
    assert (roll.result, gyro.plus, gyro.banked_pips, gyro.grade) == (8, plus, banked, grade)


def test_a_partial_success_makes_nothing(pilot):
    pilot.rolls("Dexterity", craft={"name": "Gyro"}, dice=[3])

    assert plusses(pilot) == {"ILS": 1}


def test_amending_the_roll_remakes_the_item_and_undoing_it_unmakes_it(table, pilot):
    made = pilot.does("roll", **LANDING, craft={"name": "Gyro"}, faces=[7])

    amended = table.gm.does("roll.amend", seq=made.seq, difficulty=2)
    assert plusses(pilot) == {"ILS": 1, "Gyro": 5}

    table.gm.does("entry.undo", seq=amended.seq)
    table.gm.does("entry.undo", seq=made.seq)
    assert plusses(pilot) == {"ILS": 1}


def test_an_item_from_a_blind_roll_waits_for_the_gm(table, pilot):
    pilot.rolls(**LANDING, craft={"name": "Gyro"}, visibility="blind", dice=[7])
    assert plusses(pilot) == {"ILS": 1}

    table.accept()

    assert plusses(pilot)["Gyro"] == 3


def test_an_item_can_be_the_primary_and_counts_once(table, pilot):
    table.gm.does("item.add", character=pilot.id, name="Autopilot", plus=4, grade="difficult")

    roll = pilot.rolls("autopilot", items=["Autopilot", "ILS", "ils"], dice=[1])

    assert [tuple(line.values()) for line in roll.lines] == [
        ("Autopilot", 4),
        ("ILS", 1),
        ("Difficult ability", 1),
    ]


def test_only_an_item_that_is_held_or_worn_counts(pilot):
    pilot.does("item.carry", item="ILS", carried="stowed")
    assert "stowed" in pilot.is_refused("roll", **LANDING, items=["ILS"]).message
    assert "stowed" in pilot.is_refused("roll", primary="ILS").message

    pilot.does("item.carry", item="ILS", carried="worn")

    assert lines_of(pilot.rolls(**LANDING, items=["ILS"]))["ILS"] == 1


def test_an_item_that_is_handed_over_serves_only_its_new_holder(table, pilot):
    friend = table.character("Friend\nPF: 1", owner=table.seat("Other"))
    (ils,) = pilot.records("item")

    pilot.does("item.give", item="ILS", to=friend.id)

    assert lines_of(friend.rolls("PF", items=[ils.id])) == {"PF": 1, "ILS": 1}
    pilot.is_refused("roll", **LANDING, items=[ils.id])
    taking_it_back = {"character": friend.id, "item": ils.id, "to": pilot.id}
    assert pilot.seat.is_refused("item.give", **taking_it_back).code == "forbidden"


def test_handing_an_item_to_the_gms_character_does_not_name_it(table, pilot):
    thief = table.npc("Thief\nPF: 1")

    table.gm.does("item.give", character=pilot.id, item="ILS", to=thief.id)

    assert not table.player.records("item")
    assert not {"Thief", thief.id} & set(
        json.dumps(table.player.history()).replace('"', " ").split()
    )
    assert plusses(thief) == {"ILS": 1}


def test_a_players_item_waits_for_the_gm_only_if_it_has_a_plus(table, pilot):
    pilot.does("item.add", name="Rope")
    pilot.does("item.add", name="Sword", plus=3)
    assert plusses(pilot) == {"ILS": 1, "Rope": 0}

    table.accept()

    assert plusses(pilot)["Sword"] == 3


def test_two_items_of_one_name_are_told_apart_by_id(table, pilot):
    better = table.gm.does("item.add", character=pilot.id, name="ILS", plus=2).item

    assert "ambiguous" in pilot.is_refused("item.remove", item="ILS").message
    pilot.does("item.remove", item=better)
    assert plusses(pilot) == {"ILS": 1}


def test_a_character_carries_only_so_many(table):
    hoarder = table.character({"name": "Hoarder", "items": [{"name": "Pebble"}] * 200})

    assert hoarder.is_refused("item.add", name="Pebble").code == "too_large"
    assert hoarder.is_refused("roll", primary="PF", craft={"name": "Pebble"}).code == "too_large"


def test_items_read_back_from_a_sheet_with_the_time_that_a_talisman_has_left(table):
    charm = {"name": "Charm", "plus": 6, "grade": "extreme", "carried": "worn", "note": "Warm."}
    charm |= {"damage": 1, "armour": 2, "quantity": 3}
    ode = table.character({"name": "Ode", "items": [charm | {"banked_pips": 1, "lasts": 3 * HOUR}]})
    table.passes(HOUR)

    assert table.character(ode.sheet).sheet["items"] == [
        charm | {"banked_pips": 1, "lasts": 2 * HOUR}
    ]


def test_an_old_file_does_not_bring_back_an_item(table, pilot):
    old = json.dumps(pilot.sheet | {"name": "Captain"})
    pilot.does("item.remove", item="ILS")

    entry = table.gm.does("character.update", character=pilot.id, text=old)

    assert plusses(pilot) == {}
    assert "Captain's items stay as they were in play." in entry.notices


@pytest.mark.parametrize(
    ("purpose", "told"), [("craft", "Pilot makes Charm"), ("hang", "Charm is hung")]
)
def test_a_result_that_is_applied_after_its_time_says_so(table, pilot, purpose, told):
    charm = {purpose: {"name": "Charm", "lasts": HOUR}}
    pilot.rolls(**LANDING, **charm, visibility="blind", dice=[2])
    table.passes(2 * HOUR)

    assert f"{told}, but its time is already up." in table.accept().notices
    assert "Charm" not in str(pilot.records("item") + pilot.records("hung_effect"))


@pytest.mark.parametrize("tied_to", ["Jet Pilot", "Flying"])
def test_renaming_an_items_ability_is_not_taken_for_a_change_to_the_item(table, pilot, tied_to):
    pilot.does("item.use_with", item="ILS", ability="Jet Pilot")
    sheet = json.loads(json.dumps(pilot.sheet).replace("Jet Pilot", "Flying"))
    sheet["items"][0]["used_with"] = tied_to

    entry = table.gm.does("character.update", character=pilot.id, text=json.dumps(sheet))

    assert entry.notices == ["Pilot's sheet is updated."]
    assert pilot.sheet["items"][0]["used_with"] == "Flying"
