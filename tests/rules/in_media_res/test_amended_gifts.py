"""An amendment says what no longer follows from a gift's roll, to those who were told of it."""

import pytest

from support.gifts import gift, going_on, hero, option

PAID, TIRED, KEPT = (
    "Field costs $10 ($40 left).",
    "Hero suffers a level of fatigue.",
    "Field is kept up.",
)


@pytest.fixture
def ann(table):
    options = option("costly", cost=10), option("immolate", success="fatigue")
    return hero(table, gift("Field", *options, duration="constant"), money=50)


def struck_out(sitter, seq):
    sent = (c for e in sitter.history() for c in (e.get("card"), *e.get("redrawn", ())) if c)
    return {card.seq: card for card in sent}[seq].get("taken_back")


def test_a_success_amended_to_a_failure_takes_back_all_but_its_cost(table, ann):
    rolled = ann.does("roll", primary="Field", faces=[1])
    assert rolled.notices == [PAID, TIRED, KEPT]

    amended = table.gm.does("roll.amend", seq=rolled.seq, difficulty=-20)

    assert amended.notices == [f"Taken back: {TIRED}", f"Taken back: {KEPT}"]
    assert struck_out(table.spectator, rolled.seq) == [TIRED, KEPT]

    table.gm.does("entry.undo", seq=amended.seq)
    assert going_on(ann)
    assert struck_out(table.spectator, rolled.seq) is None


def test_what_still_follows_is_not_taken_back(table, ann):
    rolled = ann.does("roll", primary="Field", faces=[1])

    amended = table.gm.does("roll.amend", seq=rolled.seq, difficulty=-1)

    assert amended.notices == [TIRED, KEPT]
    assert struck_out(table.spectator, rolled.seq) is None


@pytest.mark.parametrize("difficulty", [-1, -20])
def test_taking_back_tells_nothing_of_how_a_blind_roll_now_stands(table, ann, difficulty):
    rolled = ann.does("roll", primary="Field", visibility="blind", faces=[1])
    table.accept()

    amended = table.gm.does("roll.amend", seq=rolled.seq, difficulty=difficulty)

    assert ann.seat.sees(amended.seq).notices == [f"Taken back: {TIRED}", f"Taken back: {KEPT}"]
    assert "notices" not in table.spectator.sees(amended.seq)
