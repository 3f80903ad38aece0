import pytest


@pytest.fixture
def scout(table):
    return table.character("Scout\nBow 3")


def correct(table, scout, was, value):
    bow = {"character": scout.id, "record": scout.ability("Bow").id, "field": "level"}
    return table.gm.does("sheet.correct", was=was, value=value, **bow).seq


def test_an_undone_roll_stays_in_the_feed_with_who_undid_it(table, scout):
    roll = scout.does("roll", primary="Bow")

    undo = table.gm.does("entry.undo", seq=roll.seq)

    assert table.spectator.sees(undo.seq).undoes == roll.seq
    assert table.spectator.records("footnote", seq=roll.seq)[0].undone_by == "GM"
    assert "already" in table.gm.is_refused("entry.undo", seq=roll.seq).message


def test_undoing_a_roll_does_not_bring_its_die_back(table, scout):
    first = scout.does("roll", primary="Bow")
    table.gm.does("entry.undo", seq=first.seq)

    assert scout.does("roll", primary="Bow").draws.roll == first.draws.roll + 1


def test_undoing_the_newest_frees_the_one_before(table, scout):
    first, second = correct(table, scout, 3, 4), correct(table, scout, 4, 5)

    assert f"Entry {second} stands" in table.gm.is_refused("entry.undo", seq=first).message

    for seq in (second, first):
        table.gm.does("entry.undo", seq=seq)
    assert scout.ability("Bow").level == 3


def test_an_undo_can_itself_be_undone(table, scout):
    undo = table.gm.does("entry.undo", seq=correct(table, scout, 3, 4))

    table.gm.does("entry.undo", seq=undo.seq)

    assert scout.ability("Bow").level == 4


def test_an_amended_roll_in_the_way_is_named_by_its_amendment(table, scout):
    aim = table.gm.does(
        "modifier.push", characters=[scout.id], value=1, label="Aim", lasts="next_roll"
    )
    roll = scout.does("roll", primary="Bow", faces=[4])
    amendment = table.gm.does("roll.amend", seq=roll.seq, difficulty=-5)

    assert f"Entry {amendment.seq} stands" in table.gm.is_refused("entry.undo", seq=aim.seq).message


def test_nothing_is_left_dangling(table, scout):
    made = table.memory.table.seq
    note = scout.does("character.note", text="Mine.")

    assert f"Entry {note.seq} stands" in table.gm.is_refused("entry.undo", seq=made).message


def test_nothing_comes_back_to_a_character_that_is_gone(table, scout):
    lost = table.gm.does("ability.remove", character=scout.id, ability="Bow")
    gone = table.gm.does("character.remove", character=scout.id)

    assert f"Entry {gone.seq} stands" in table.gm.is_refused("entry.undo", seq=lost.seq).message


def test_an_amendment_is_undone_before_its_roll(table, scout):
    roll = scout.does("roll", primary="Bow", faces=[1])
    amended = table.gm.does("roll.amend", seq=roll.seq, difficulty=1)

    assert "Scout rolls Bow" in table.gm.is_refused("entry.undo", seq=roll.seq).message

    table.gm.does("entry.undo", seq=amended.seq)
    assert table.gm.does("entry.undo", seq=roll.seq).undoes == roll.seq


def test_undoing_a_secret_is_secret(table, scout):
    roll = scout.does("roll", primary="Bow", visibility="gm")

    undo = table.gm.does("entry.undo", seq=roll.seq)

    assert table.player.sees(undo.seq).undoes == roll.seq
    assert table.spectator.sees(undo.seq) is None


@pytest.mark.parametrize(("seq", "message"), [(2, "never undone"), (99, "no entry 99")])
def test_seats_and_entries_to_come_are_not_undone(table, seq, message):
    assert message in table.gm.is_refused("entry.undo", seq=seq).message


def test_only_a_d10_roll_is_amended_and_only_with_something(table, scout):
    ruled = table.gm.does("roll", character=scout.id, primary="Bow", ruling="success").seq

    assert "not a roll" in table.gm.is_refused("roll.amend", seq=1, difficulty=1).message
    assert "No d10" in table.gm.is_refused("roll.amend", seq=ruled, difficulty=1).message
    assert "Give a" in table.gm.is_refused("roll.amend", seq=ruled).message


def push_for_a_minute(table, scout):
    return table.gm.does("modifier.push", characters=[scout.id], value=-3, label="Fog", lasts=60)


def test_what_an_undo_brings_back_too_late_has_already_run_out(table, scout):
    push_for_a_minute(table, scout)
    withdrawn = table.gm.does("modifier.withdraw", modifier=scout.records("modifier")[0].id)
    table.passes(3600)

    table.gm.does("entry.undo", seq=withdrawn.seq)

    assert scout.rolls("Bow", dice=[1]).result == 2


def test_the_clock_is_not_turned_back_from_under_something_timed_since(table, scout):
    day = table.passes(86400)
    table.gm.does("modifier.push", characters=[scout.id], value=1, label="Aim", lasts="next_roll")
    fog = push_for_a_minute(table, scout)

    assert f"Entry {fog.seq} stands" in table.gm.is_refused("entry.undo", seq=day.seq).message

    for entry in (fog, day):
        table.gm.does("entry.undo", seq=entry.seq)
    assert table.gm.records("clock") == []
