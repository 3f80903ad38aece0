import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.play import PlayTable

ARCHER = "Archer\nBow 6"


def outcomes(luck):
    return {each.outcome: (each.times, pytest.approx(each.expected)) for each in luck.outcomes}


def test_each_seat_has_its_own_faces_and_the_table_has_them_all(table):
    first = table.character(ARCHER)
    second = table.character(ARCHER, owner=table.seat("Second"))
    first.rolls("Bow", dice=[1])
    first.rolls("Bow", dice=[10, 4])
    second.rolls("Bow", dice=[1])

    statistics = table.spectator.asks("statistics")

    assert [(luck.name, luck.faces) for luck in statistics.seats] == [
        ("Player", [1, 0, 0, 0, 0, 0, 0, 0, 0, 1]),
        ("Second", [1, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
    ]
    assert (statistics.everyone.rolls, statistics.everyone.mean) == (3, 4)


def test_a_removed_seat_is_told_from_its_successor(table):
    first = table.seat("Bo")
    table.character(ARCHER, owner=first).rolls("Bow", dice=[1])
    table.gm.does("seat.revoke", seat=first.seat.id)
    table.character(ARCHER, owner=table.seat("Bo")).rolls("Bow", dice=[1])

    assert {luck.name for luck in table.gm.asks("statistics").seats} == {"Bo (removed)", "Bo"}


def test_outcomes_stand_beside_their_odds(table):
    archer = table.character(ARCHER)
    archer.rolls("Bow", dice=[2])
    archer.rolls("Bow", dice=[7])

    # A total of 6 succeeds on 1 to 5 and on a miracle, and is partial on 6, 7 and 8.
    assert outcomes(table.player.asks("statistics").everyone) == {
        "success": (1, 2 * 0.51),
        "three_quarters": (0, 2 * 0.1),
        "half": (1, 2 * 0.1),
        "quarter": (0, 2 * 0.1),
        "failure": (0, 2 * 0.19),
    }


def test_a_private_roll_counts_only_for_those_who_saw_its_die(table):
    archer = table.character(ARCHER)
    archer.rolls("Bow", visibility="gm")
    archer.rolls("Bow", visibility="blind")

    viewers = (table.gm, table.player, table.seat("Other"), table.spectator)

    assert [viewer.asks("statistics").everyone.rolls for viewer in viewers] == [2, 1, 0, 0]


@pytest.mark.parametrize("visibility", ["gm", "blind"])
def test_a_revealed_roll_counts_once_for_everyone_and_for_whoever_rolled_it(table, visibility):
    rolled = table.character(ARCHER).does("roll", primary="Bow", visibility=visibility, faces=[4])
    viewers = (table.gm, table.player, table.seat("Other"), table.spectator)

    table.gm.does("entry.undo", seq=table.gm.does("roll.reveal", seq=rolled.seq).seq)
    assert table.spectator.asks("statistics").everyone.rolls == 0
    amended = table.gm.does("roll.amend", seq=rolled.seq, difficulty=-1)
    table.gm.does("roll.reveal", seq=amended.seq)

    for viewer in viewers:
        (luck,) = viewer.asks("statistics").seats
        assert (luck.seat, luck.rolls, luck.mean) == (table.player.id, 1, 4)


def test_revealing_a_roll_keeps_its_secret_odds_out(table):
    rolled = table.npc(ARCHER).does("roll", primary="Bow", visibility="gm", faces=[4])
    table.gm.does("roll.reveal", seq=rolled.seq)

    everyone = table.spectator.asks("statistics").everyone

    assert (everyone.rolls, sum(each.times for each in everyone.outcomes)) == (1, 0)


def test_odds_that_would_give_away_a_secret_are_left_out(table):
    archer = table.character(ARCHER)
    table.gm.does(
        "modifier.push",
        characters=[archer.id],
        value=-3,
        label="Hex",
        lasts="next_roll",
        hidden=True,
    )
    archer.rolls("Bow", dice=[1])
    table.npc(ARCHER).rolls("Bow", dice=[2])

    everyone = table.player.asks("statistics").everyone

    assert everyone.faces[:2] == [1, 1]
    assert {(each.times, each.expected) for each in everyone.outcomes} == {(0, 0)}


def test_a_die_is_judged_only_after_fifty_rolls(table):
    archer = table.character(ARCHER)
    faces = [1] * 10 + [2] * 10 + [3, 4, 5, 6, 7, 8] * 5
    for face in faces[:-1]:
        archer.rolls("Bow", dice=[face])
    assert "as_uneven" not in table.player.asks("statistics").everyone

    archer.rolls("Bow", dice=[faces[-1]])

    # Chi-squared is 4 * 5² / 5 = 20, whose tail at nine degrees of freedom is 0.0179 in the tables.
    assert table.player.asks("statistics").everyone.as_uneven == pytest.approx(0.0179, abs=1e-4)


@given(st.lists(st.integers(-30, 30), max_size=8))
def test_expected_outcomes_add_up_to_the_rolls_made(difficulties):
    table = PlayTable()
    archer = table.character(ARCHER)
    for difficulty in difficulties:
        table.gm.does("roll", character=archer.id, primary="Bow", difficulty=difficulty)

    everyone = table.spectator.asks("statistics").everyone

    assert sum(each.expected for each in everyone.outcomes) == pytest.approx(len(difficulties))
    assert sum(each.times for each in everyone.outcomes) == len(difficulties)


@pytest.mark.parametrize(("visibility", "seen"), [("public", 1), ("gm", 0)])
def test_a_heros_automatic_defence_counts_among_their_players_faces(table, visibility, seen):
    hero, foe = table.character("Liv\nDodge 4"), table.npc(ARCHER)

    foe.rolls("Bow", targets=[hero.id], visibility=visibility, dice=[1, 10, 4])

    tens = {luck.name: luck.faces[9] for luck in table.gm.asks("statistics").seats}
    assert tens["Player"] == 1
    assert table.spectator.asks("statistics").everyone.faces[9] == seen


@pytest.mark.parametrize("automatic", [True, False])
def test_a_defence_counts_once_for_everyone_while_its_attack_is_revealed(table, automatic):
    hero, foe = table.character("Liv\nDodge 4"), table.npc(ARCHER)
    hero.does("defence.set", ability="Dodge", automatic=automatic)
    faces = [1, 7] if automatic else [1]
    shot = foe.does("roll", primary="Bow", targets=[hero.id], visibility="gm", faces=faces)
    if not automatic:
        (request,) = table.player.records("roll_request")
        hero.does("roll", primary="Dodge", request=request.id, faces=[7])

    revealed = table.gm.does("roll.reveal", seq=shot.seq)

    for viewer in (table.gm, table.player, table.spectator):
        assert viewer.asks("statistics").everyone.faces == [1, 0, 0, 0, 0, 0, 1, 0, 0, 0]
    table.gm.does("entry.undo", seq=revealed.seq)
    assert table.spectator.asks("statistics").everyone.rolls == 0
