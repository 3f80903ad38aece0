"""What waits in the GM's queue runs from the end of its roll, not from the GM's click."""

import pytest

from support.gifts import gift, going_on, hero, option, readiness


def applied_after(table, seconds, *options, dice=(1,), duration="minutes", **fields):
    ann = hero(table, gift("Fever", *options, duration=duration, **fields), gift("Will"))
    seq = ann.does("roll", primary="Fever", helpers=["Will"], visibility="gm", faces=dice).seq
    table.passes(seconds)
    return ann, table.gm.does("roll.apply", seq=seq).notices


def test_the_queue_gives_its_delay(table):
    ann = hero(table, gift("Fever", option("delay", seconds=30)))
    ann.does("roll", primary="Fever", visibility="gm", faces=[1])

    (waiting,) = table.gm.records("waiting")
    assert "Fever takes effect 30 seconds after its use." in waiting.detail


def test_it_has_only_the_rest_of_its_time(table):
    ann, notices = applied_after(table, 20)

    assert "Fever lasts 1 minute, counted from 20 seconds ago." in notices
    assert going_on(ann) == {"Fever 5": ["40 seconds left"]}


@pytest.mark.parametrize("seconds", [60, 600])
def test_it_is_over_if_its_time_is_up(table, seconds):
    ann, notices = applied_after(table, seconds)

    assert "Hero's Fever ends." in notices
    assert going_on(ann) == {}


@pytest.mark.parametrize(
    ("seconds", "rows"),
    [
        (20, {"Fever 5": ["takes effect in 10 seconds"]}),
        (40, {"Fever 5": ["50 seconds left"]}),
        (90, {}),
    ],
)
def test_its_delay_has_been_running_too(table, seconds, rows):
    ann, _ = applied_after(table, seconds, option("delay", seconds=30))

    assert going_on(ann) == rows


def test_a_continuous_one_has_acted_meanwhile(table):
    ann, _ = applied_after(table, 20, option("continuous"))

    facts = ["40 seconds left", "has acted 21 times", "again every second"]
    assert going_on(ann) == {"Fever 5": facts}


def test_a_continuous_one_that_is_over_has_acted_for_its_whole_time(table):
    _, notices = applied_after(table, 600, option("continuous"))

    assert "Hero's Fever acts 59 more times, 60 in all." in notices


def test_one_that_accelerates_has_gathered_speed(table):
    _, notices = applied_after(table, 12, option("acceleration", rate="one"), level=9)

    assert "Fever is at 3 of 9." in notices


@pytest.mark.parametrize(("seconds", "is_out"), [(1, True), (3600, False)])
def test_a_fumbles_downtime_has_been_running(table, seconds, is_out):
    ann, _ = applied_after(table, seconds, option("unreliable", downtime="minutes"), dice=(10, 5))

    assert ("out of action" in str(readiness(ann, "Fever"))) is is_out


def test_a_failure_that_is_amended_to_a_success_counts_from_the_roll(table):
    ann = hero(table, gift("Fever", duration="minutes"))
    seq = table.gm.does("roll", character=ann.id, primary="Fever", difficulty=-9, faces=[1]).seq
    table.passes(20)

    table.gm.does("roll.amend", seq=seq, difficulty=0)

    assert going_on(ann) == {"Fever 5": ["40 seconds left"]}


def held_back(table, *options):
    ann = hero(table, gift("Fever", *options, duration="constant"))
    return ann, ann.does("roll", primary="Fever", band="easy", visibility="gm", faces=[1]).seq


def rename_fever(ann):
    fever = ann.ability("Fever").id
    ann.does("sheet.correct", record=fever, field="name", value="Ague", was="Fever")


@pytest.mark.parametrize("from_the_queue", [False, True])
def test_it_has_the_name_that_its_ability_has_by_then(table, from_the_queue):
    ann, seq = held_back(table)
    rename_fever(ann)

    applied = table.accept() if from_the_queue else table.gm.does("roll.apply", seq=seq)
    assert applied.notices == [
        "Ague is kept up.",
        f"What follows from Hero's Ague roll (#{seq}) is applied.",
    ]
    assert list(going_on(ann)) == ["Ague 5"]


def test_its_speed_and_those_who_caught_it_follow_a_rename(table):
    ann, seq = held_back(table, option("acceleration", rate="one"), option("contagious"))
    table.gm.does("roll.apply", seq=seq)
    table.gm.does("contagion.spread", source=ann.records("in_effect")[0].id, to="Rex")

    rename_fever(ann)

    assert set(going_on(ann)) == {"Ague 5", "Ague: speed", "Rex has caught Ague"}


def test_it_is_not_said_to_be_applied_once_its_ability_is_gone(table):
    ann, seq = held_back(table, option("limited_uses", uses=3, within="days"))
    ann.does("gift.give_up", ability="Fever")
    proposal = next(each for each in table.gm.records("waiting") if "asker" in each)
    removal = table.gm.does("queue.accept", item=proposal.id)

    notices = table.gm.does("roll.apply", seq=seq).notices

    assert notices == [
        "No longer applies: Fever takes effect.",
        f"What follows from Hero's Fever roll (#{seq}) no longer applies.",
    ]
    assert [each for each in removal.differences if "for Fever" in each] == []


def test_the_gm_who_judges_a_roll_is_told_the_delay_that_was_chosen(table):
    ann = hero(table, gift("Mine", option("delay", kind="presets", presets=[60])))

    assert "Delayed 1 minute" in ann.asks("roll", primary="Mine", delay=60).remarks
    assert ann.asks("roll", primary="Mine").remarks == []


def test_a_delayed_attack_whose_gift_goes_while_it_waits_is_said_never_to_come(table):
    ann, bob = hero(table, gift("Dart", option("delay", seconds=60))), hero(table, name="Bob")
    seq = ann.does("roll", primary="Dart", targets=[bob.id], visibility="gm", faces=[1]).seq
    assert table.gm.asks("queue.read").reworded == {}

    table.gm.does("gift.give_up", character=ann.id, ability="Dart")

    lapsed = "No longer applies: Dart takes effect 1 minute after its use."
    (wording,) = table.gm.asks("queue.read").reworded.values()
    assert wording.detail.startswith(lapsed)
    assert table.accept().notices[:2] == [lapsed, f"The damage of entry {seq} never comes."]
    assert table.gm.is_refused("damage.apply", seq=seq, target=bob.id).code == "conflict"
