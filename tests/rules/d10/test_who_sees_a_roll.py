import pytest


@pytest.fixture
def scout(table):
    return table.character("Scout\nBow 3 (d)")


def test_a_roll_for_the_gm_reaches_the_roller_and_the_gm_alone(table, scout):
    entry = scout.does("roll", primary="Bow", visibility="gm", faces=[2])

    assert entry.roll.result == table.gm.sees(entry.seq).roll.result == 2
    assert "draws" not in entry
    assert table.seat("Other").sees(entry.seq) is table.spectator.sees(entry.seq) is None


def test_a_blind_roll_tells_the_roller_nothing_of_how_it_went(table, scout):
    entry = scout.does("roll", primary="Bow", visibility="blind", faces=[10, 1])

    assert not {"dice", "result", "outcome", "unexpected"} & set(entry.roll)
    assert [line.label for line in entry.roll.lines] == ["Bow", "Difficult ability"]
    assert table.gm.sees(entry.seq).roll.dice == [10, 1]
    assert table.spectator.sees(entry.seq) is None


def test_a_secret_characters_roll_shows_its_name_die_and_outcome(table):
    entry = table.npc("Guard\nSpear 5").does("roll", primary="Spear", attempt="Stab", faces=[2])

    assert table.player.sees(entry.seq).roll == {
        "character": entry.roll.character,
        "name": "Guard",
        "visibility": "public",
        "dice": [2],
        "outcome": "success",
    }


def test_the_gms_private_roll_for_a_players_character_is_not_the_players(table, scout):
    entry = table.gm.does("roll", character=scout.id, primary="Bow", visibility="gm")

    assert table.player.sees(entry.seq) is None


def test_amending_a_private_roll_keeps_it_private(table, scout):
    first = scout.does("roll", primary="Bow", visibility="gm", faces=[2])

    amended = table.gm.does("roll.amend", seq=first.seq, difficulty=-2)

    assert table.player.sees(amended.seq).roll.result == 0
    assert table.spectator.sees(amended.seq) is None


def test_the_workings_never_leave_the_server(table, scout):
    assert "workings" not in table.gm.sees(scout.does("roll", primary="Bow").seq)


def test_the_gm_is_told_which_parts_of_an_entry_nobody_else_gets(table, scout):
    guard = table.npc("Guard\nSpear 5")
    both = {"characters": [scout.id, guard.id], "value": 1, "label": "Cover"}

    pushed = table.gm.does("modifier.push", **both)

    assert [notice in pushed.gm_only for notice in pushed.notices] == [False, True]
    assert "gm_only" not in table.player.sees(pushed.seq)
    assert "roll" in guard.does("roll", primary="Spear", visibility="gm").gm_only
    assert "gm_only" not in guard.does("roll", primary="Spear", faces=[2])
