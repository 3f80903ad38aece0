import json

import pytest

from support.growing import DAY, days_left, gives_special, offered
from support.play import Hero, PlayTable, lines_of


@pytest.fixture
def ash(table):
    ash = table.character("Ash\nPF: 2\nHP: 50\nArt 9\nBow 3")
    ash.does("character.note", text="A spy.")
    shot = {"primary": ash.ability("Bow").id, "helpers": [ash.ability("PF").id], "attempt": "Aim"}
    table.player.does("roll.save", name="Shot", roll=shot | {"character": ash.id})
    gives_special(table, ash, "Bow", way="level", text="Ahead.")
    for text in ("Found.", "Next."):
        gives_special(table, ash, "Art", way="research", text=text)
    ash.rolls("Art", research=True, dice=[1])
    table.player.does("offer.buy", offer=offered(table, ash, takes_time=True, basis=["PF"]))
    table.passes(3 * DAY)
    return ash


def test_it_takes_notes_saved_rolls_and_studies_to_another_table(ash):
    elsewhere = PlayTable()
    elsewhere.npc("Somebody\nBow 1")
    elsewhere.passes(100 * DAY)

    sent = elsewhere.player.does("character.import", text=json.dumps(ash.sheet))
    elsewhere.accept()

    copy = Hero(elsewhere.player, sent.character)
    assert copy.records("private_note")[0].text == "A spy."
    for study in ("learning", "research"):
        assert days_left(copy, study) == days_left(ash, study) > 0
    saved = dict(copy.records("saved_roll")[0].roll)
    roll = elsewhere.player.does(saved.pop("type"), faces=[1], **saved).roll
    assert (roll.character, lines_of(roll)["Bow"], lines_of(roll)["PF"]) == (copy.id, 3, 2)
    copy.does("ability.raise", ability="Bow")
    elsewhere.passes(365 * DAY)
    assert [copy.ability(name).specials[0].text for name in ("Bow", "Art")] == ["Ahead.", "Found."]
    assert copy.records("research")[0].special.text == "Next."


def test_nobody_elses_copy_holds_what_is_private(table, ash):
    for reader in (table.seat("Other"), table.spectator):
        sheet = reader.asks("character.sheet", character=ash.id)
        assert not {"private_notes", "saved_rolls"} & sheet.keys()


def test_a_players_file_cannot_save_a_roll_with_the_gms_choices(table, ash):
    sheet = ash.sheet
    sheet.saved_rolls[0].roll["ruling"] = "success"

    sent = table.player.does("character.import", text=json.dumps(sheet))

    assert "ruling" not in table.player.records("saved_roll", character=sent.character)[0].roll


def test_a_study_of_an_ability_that_is_not_on_the_sheet_is_named_as_the_fault(table, ash):
    text = json.dumps(ash.sheet | {"abilities": []})

    assert "`studies`" in table.player.is_refused("character.import", text=text).message
