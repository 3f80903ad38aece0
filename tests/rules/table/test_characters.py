import json

import pytest

from support.play import Hero

SCOUT = "Scout\nPF: 2, MA: 1\nHP: 7\nBow 3 (d): Shoots.\nClimbing (PF)\nLeft-handed"


@pytest.fixture
def scout(table):
    return table.character(SCOUT)


def without_ids(sheet):
    abilities = [{**ability, "id": None} for ability in sheet["abilities"]]
    return {**sheet, "id": None, "abilities": abilities}


def test_a_players_new_sheet_is_theirs_alone_until_the_gm_accepts_it(table):
    scout = Hero(table.player, table.player.does("character.import", text=SCOUT).character)

    assert "approval" in scout.is_refused("roll", primary="Bow").message
    assert table.spectator.records("ability") == []

    accepted = table.accept()

    assert table.memory.entry(accepted.seq).changes_sight
    assert scout.rolls("Bow", dice=[1]).result == 3
    assert len(table.spectator.records("ability")) == 6 + 2


@pytest.mark.parametrize(("automatic", "how"), [(True, "rolled"), (False, "not rolled")])
def test_a_new_sheet_is_described_with_its_defence(table, automatic, how):
    sent = table.player.does("character.import", text="Scout\nDodge 3")
    table.player.does("defence.set", character=sent.character, automatic=automatic)

    described = table.gm.asks("queue.accept", item=sent.waiting).differences

    assert f"Scout's defence for Dodge: {how} without asking." in described


def test_approving_directly_clears_the_queue(table):
    scout = table.player.does("character.import", text=SCOUT).character

    table.gm.does("character.approve", character=scout)

    assert table.gm.records("waiting") == []
    assert "already" in table.gm.is_refused("character.approve", character=scout).message


def test_a_withdrawn_sheet_leaves_nothing_behind(table):
    before = table.gm.records()
    item = table.player.does("character.import", text=SCOUT).waiting

    table.player.does("queue.decline", item=item)

    assert table.gm.records() == before


def test_answering_what_was_withdrawn_says_so(table):
    item = table.player.does("character.import", text=SCOUT).waiting
    table.player.does("queue.decline", item=item)

    for answer in ("queue.accept", "queue.decline"):
        assert "no longer waiting" in table.gm.is_refused(answer, item=item).message


def test_a_player_cannot_make_a_sheet_for_someone_else(table):
    refusal = table.player.is_refused("character.import", text=SCOUT, owner=table.gm.id)

    assert refusal.code == "forbidden"


def test_an_exported_sheet_reads_back_the_same(table, scout):
    assert without_ids(table.npc(scout.sheet).sheet) == without_ids(scout.sheet)


def test_a_group_has_only_the_attributes_that_it_is_given(table):
    town = table.character({"name": "Millford", "nature": "habitation", "attributes": {"MA": 2}})

    assert town.sheet.attributes == {"MA": 2}


def test_an_update_changes_the_build_and_keeps_ids_and_the_state_of_play(table, scout):
    bow = scout.ability("Bow")

    text = "PF: 3\nHP: 99\nbow 4 (d)\nRiding 2"
    entry = table.gm.does("character.update", character=scout.id, text=text)

    sheet = scout.sheet
    assert [(each.name, each.level) for each in sheet.abilities] == [("bow", 4), ("Riding", 2)]
    assert (sheet.abilities[0].id, sheet.abilities[0].definition) == (bow.id, "Shoots.")
    assert (sheet.name, sheet.attributes.PF, sheet.attributes.MA) == ("Scout", 3, 1)
    assert sheet.history_points == 7
    assert "Scout's skill Climbing is removed." in entry.differences


def test_an_update_says_that_a_defence_loses_its_ability(table, scout):
    scout.does("defence.set", ability="Bow")

    entry = table.gm.does("character.update", character=scout.id, text="Riding 2")

    assert "Scout's defence: no longer uses Bow." in entry.differences


def test_updating_from_its_own_export_changes_nothing(table, scout):
    refusal = scout.is_refused("character.update", text=json.dumps(scout.sheet))

    assert "changes nothing" in refusal.message


def test_a_bad_update_leaves_the_character_untouched(scout):
    assert "Line 2" in scout.is_refused("character.update", text="Bow 9\nPF: 1.5").message


def test_a_players_update_waits_and_says_what_would_change(table, scout):
    scout.does("character.update", text=SCOUT.replace("Bow 3", "Bow 5"))

    assert scout.ability("Bow").level == 3
    assert table.prospect().differences == ["Scout's skill Bow: level from 3 to 5."]

    table.accept()
    assert scout.ability("Bow").level == 5


def test_an_update_made_from_an_older_build_is_a_conflict(table, scout):
    version = scout.asks("character.edit").version
    climbing = {"record": scout.ability("Climbing").id, "field": "level", "was": 2}
    table.gm.does("sheet.correct", character=scout.id, value=4, **climbing)

    assert scout.is_refused("character.update", text=SCOUT, version=version).code == "conflict"


def test_a_players_changed_number_waits_but_changed_words_do_not(table, scout):
    bow = scout.ability("Bow").id
    scout.does("sheet.correct", record=bow, field="level", was=3, value=4)
    renamed = scout.does("sheet.correct", record=bow, field="name", was="Bow", value="Longbow")

    assert renamed.notices[0].endswith(" renames Scout's Bow to Longbow.")
    assert scout.ability("Longbow").level == 3

    told = table.spectator.sees(table.accept().seq)
    assert told.notices == [
        "Nothing is paid for Longbow 4, which would cost 2 HP.",
        "GM corrects Scout: Longbow level from 3 to 4.",
    ]


def test_the_later_of_two_edits_of_one_field_is_a_conflict(table, scout):
    rename = {"character": scout.id, "record": scout.id, "field": "name", "was": "Scout"}
    table.gm.does("sheet.correct", value="Guide", **rename)

    assert table.player.is_refused("sheet.correct", value="Spy", **rename).code == "conflict"


def test_only_a_correctable_field_on_that_sheet_can_be_corrected(table, scout):
    other = table.character("Other\nBow 1")
    attempts = [
        {"record": scout.id, "field": "owner", "was": table.player.id, "value": "someone"},
        {"record": scout.ability("PF").id, "field": "name", "was": "PF", "value": "Might"},
        {"record": scout.ability("Bow").id, "field": "level", "was": 3, "value": -1},
        {"record": other.ability("Bow").id, "field": "level", "was": 1, "value": 2},
        {"record": "private_note", "field": "text", "was": "", "value": "x"},
        {"record": "clock", "field": "now", "was": 0, "value": 5},
    ]
    for attempt in attempts:
        assert table.gm.is_refused("sheet.correct", character=scout.id, **attempt).fields


def test_private_notes_are_for_the_owner_and_the_gm(table, scout):
    entry = scout.does("character.note", text="A spy.")

    assert table.gm.records("private_note")[0].text == "A spy."
    assert table.seat("Other").records("private_note") == []
    assert table.spectator.sees(entry.seq) is None
    assert scout.is_refused("character.note", text="No spy.", was="").code == "conflict"


def test_a_change_that_does_not_say_what_it_saw_is_no_conflict(table, scout):
    for text in ("A spy.", "No spy."):
        scout.does("character.note", text=text)
    scout.does("sheet.correct", record=scout.id, field="name", value="Guide")

    assert (scout.records("private_note")[0].text, scout.sheet.name) == ("No spy.", "Guide")


def test_a_blank_that_has_been_filled_in_since_is_a_conflict(table, scout):
    speed = {"character": scout.id, "record": "vitals", "field": "speed_factor", "was": ""}
    table.gm.does("sheet.correct", value=4, **speed)

    assert table.gm.is_refused("sheet.correct", value=5, **speed).code == "conflict"


def test_assigning_an_owner_opens_the_sheet_and_taking_it_back_closes_it(table):
    guard = table.npc("Guard\nSpear 2")
    assert table.player.is_refused("roll", character=guard.id, primary="Spear").code == "not_found"

    guard.does("character.assign", owner=table.player.id)
    assert table.player.asks("character.sheet", character=guard.id).name == "Guard"

    guard.does("character.assign")
    assert table.player.records("ability") == []


def test_only_the_owner_and_the_gm_act_for_a_character(table, scout):
    refusal = table.seat("Other").is_refused("roll", character=scout.id, primary="Bow")

    assert refusal.code == "forbidden"


def test_the_gm_removes_abilities_and_characters(table, scout):
    assert scout.is_refused("character.remove").code == "forbidden"
    assert table.gm.is_refused("ability.remove", character=scout.id, ability="PF").fields

    table.gm.does("ability.remove", character=scout.id, ability="bow")
    assert [ability.name for ability in scout.sheet.abilities] == ["Climbing"]

    table.gm.does("character.remove", character=scout.id)
    assert table.gm.records(character=scout.id) == []


def test_a_player_can_keep_only_so_much_waiting(table, scout):
    correction = {"record": scout.ability("Bow").id, "field": "level", "was": 3}
    for level in range(4, 104):
        scout.does("sheet.correct", value=level, **correction)

    assert scout.is_refused("sheet.correct", value=2, **correction).code == "too_large"


def test_a_player_has_at_most_five_unapproved_sheets(table):
    for _ in range(5):
        table.player.does("character.import", text=SCOUT)

    assert table.player.is_refused("character.import", text=SCOUT).code == "too_large"


def test_a_hero_cannot_be_renamed_after_another_hero_but_can_after_a_secret(table):
    ash, _ = table.character("Ash"), table.character("Yarrow Fen")
    table.npc("Lurker")
    table.seat("Bo").does("character.import", text="Newcomer")
    renaming = {"record": ash.id, "field": "name"}

    refusal = ash.is_refused("sheet.correct", value="yarrow  fen", **renaming)

    assert refusal.message.startswith("Another hero is called")
    for name in ("ASH", "Lurker", "Newcomer"):
        ash.does("sheet.correct", value=name, **renaming)
        assert ash.sheet.name == name


def test_one_who_joins_the_party_under_a_taken_name_gets_a_number(table):
    table.character("Ash")
    removed = table.gm.does("character.remove", character=table.character("Ash").id)
    table.player.does("character.import", text="Ash")

    accepted = table.accept()
    table.npc("Ash").does("character.assign", owner=table.player.id)
    table.gm.does("entry.undo", seq=removed.seq)

    assert "Another hero is called Ash, so this one is Ash 2." in accepted.notices
    names = sorted(each.name for each in table.spectator.records("character"))
    assert names == ["Ash", "Ash 2", "Ash 3", "Ash 4"]
