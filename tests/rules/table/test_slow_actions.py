import pytest

RITUAL = {"name": "Scry", "kind": "gift", "level": 3, "time": "minutes"}


@pytest.fixture
def seer(table):
    return table.character({"name": "Seer", "abilities": [RITUAL]})


def test_a_slow_roll_is_begun_and_the_same_command_carries_it_out_when_ready(table, seer):
    assert "roll" not in seer.does("roll", primary="Scry")
    table.passes(59)
    assert "1 second more" in seer.is_refused("roll", primary="Scry").message

    assert "Seer is ready: Scry." in table.passes(1).notices

    assert seer.rolls("Scry", dice=[1]).result == 2
    assert seer.records("begun") == []


@pytest.mark.parametrize(("waive", "clock"), [(False, [60]), (True, [])])
def test_the_gm_lets_the_time_pass_or_waives_it(table, seer, waive, clock):
    begun = seer.does("roll", primary="Scry").begun
    assert "needs 1 minute more" in table.player.is_refused("begun.finish", begun=begun).message

    table.gm.does("begun.ready", begun=begun, waive=waive)

    assert [each.now for each in table.gm.records("clock")] == clock
    assert "already" in table.gm.is_refused("begun.ready", begun=begun).message
    assert table.player.does("begun.finish", begun=begun, faces=[1]).roll.result == 2


def test_the_gms_numbers_wait_with_a_begun_roll_and_stay_out_of_sight(table, seer):
    begun = table.gm.does("roll", character=seer.id, primary="Scry", difficulty=-7).begun
    table.passes(60)

    assert "-7" not in str([seer.records("begun"), table.player.asks("begun.finish", begun=begun)])
    assert table.player.does("begun.finish", begun=begun, faces=[1]).roll.result == -5


def test_time_already_taken_is_not_taken_again_after_the_gms_word(table, seer):
    seer.does("roll", primary="Scry", by_word=True)
    table.passes(60)
    seer.does("roll", primary="Scry", by_word=True)

    assert table.accept().roll.outcome == "success"


def test_time_already_taken_stands_when_a_declined_roll_is_sent_again(table, seer):
    seer.does("roll", primary="Scry", by_word=True)
    table.passes(60)
    table.gm.does("queue.decline", item=seer.does("roll", primary="Scry", by_word=True).waiting)

    table.player.does("queue.resend", item=seer.records("returned")[0].id)

    assert table.accept().roll.outcome == "success"


@pytest.mark.parametrize(
    ("changes", "then"),
    [({"attempt": "The tower", "helpers": ["IN"]}, "waiting"), ({"haste": "careful"}, "begun")],
)
def test_a_fixed_roll_keeps_its_time_unless_it_needs_more(table, seer, changes, then):
    seer.does("roll", primary="Scry", by_word=True)
    table.passes(60)
    table.gm.does("queue.decline", item=seer.does("roll", primary="Scry", by_word=True).waiting)

    sent = table.player.does("queue.resend", item=seer.records("returned")[0].id, changes=changes)

    assert sent.keys() & {"waiting", "begun"} == {then}


def test_something_begun_can_be_given_up(table, seer):
    table.player.does("begun.abandon", begun=seer.does("roll", primary="Scry").begun)

    assert seer.records("begun") == []


def test_a_character_begins_at_most_twenty_things(seer):
    for number in range(20):
        seer.does("roll", primary="Scry", attempt=f"Look at door {number}")

    assert seer.is_refused("roll", primary="Scry").code == "too_large"


def test_the_clock_has_an_end(table):
    for _ in range(100):
        table.passes(10**12)

    assert "seconds" in table.gm.is_refused("clock.advance", seconds=1).fields
