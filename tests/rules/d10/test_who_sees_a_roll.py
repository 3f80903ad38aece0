import pytest

from support.gifts import gift, hero, option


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


COSTLY_BOLT = gift("Bolt", option("karma_fueled", karma=2), option("immolate", success="fatigue"))


@pytest.mark.parametrize("how", [{"faces": [1]}, {"pool": "2d6"}], ids=["d10", "pool"])
def test_a_revealed_roll_tells_of_the_costs_that_a_public_one_does(table, how):
    mage = hero(table, COSTLY_BOLT, karma=10)
    public = mage.does("roll", primary="Bolt", **how)
    told = [each for each in table.spectator.sees(public.seq).notices if "will read" not in each]
    table.gm.does("entry.undo", seq=public.seq)
    blind = mage.does("roll", primary="Bolt", visibility="blind", **how)
    if "faces" in how:
        table.accept()

    revealed = table.gm.does("roll.reveal", seq=blind.seq)

    assert "2 karma" in told[0]
    assert table.spectator.sees(revealed.seq).notices[:-1] == told


def test_an_amendment_takes_back_in_public_what_a_reveal_told(table):
    mage = hero(table, COSTLY_BOLT, karma=10)
    blind = mage.does("roll", primary="Bolt", visibility="blind", faces=[1])
    table.accept()
    table.gm.does("roll.reveal", seq=blind.seq)

    amended = table.gm.does("roll.amend", seq=blind.seq, difficulty=-20)

    assert table.spectator.sees(amended.seq).notices == [
        "Taken back: Hero suffers a level of fatigue."
    ]


def test_a_revealed_foes_costs_stay_secret(table):
    foe = table.npc({"name": "Foe", "karma": 10, "abilities": [COSTLY_BOLT]})
    private = foe.does("roll", primary="Bolt", visibility="gm", faces=[1])

    revealed = table.gm.does("roll.reveal", seq=private.seq)

    assert table.player.sees(revealed.seq).notices == [
        f"Revealed: this was rolled in private, as entry {private.seq}."
    ]
