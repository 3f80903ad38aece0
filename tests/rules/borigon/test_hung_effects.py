import pytest

from support.play import lines_of
from support.powers import DAY, HOUR, example, pips, plusses

YEAR = 365 * DAY
WATCH = {"primary": "Reaction Time", "helpers": ["Endurance", "PF"]}


@pytest.fixture
def scout(table):
    skills = [{"name": "Reaction Time", "level": 3}, {"name": "Endurance", "level": 3}]
    powers = [example("Gestures of Power", 6), example("Read Thoughts", 2)]
    abilities = [*skills, *powers, {"name": "Luck", "kind": "condition"}]
    return table.character({"name": "Scout", "attributes": {"PF": 2}, "abilities": abilities})


def effect(lasts=HOUR, **fields):
    return {"name": "Alert", "lasts": lasts, **fields}


def speed_factor(hero):
    return hero.asks("derived.read").quantities[0].value


def test_a_speed_factor_of_2_is_3_for_six_hours(table, scout):
    hang = effect(6 * HOUR, boosts="speed_factor", kept_up_by="Endurance")

    roll = table.gm.does(
        "roll", character=scout.id, **WATCH, hang=hang, difficulty=-2, faces=[4]
    ).roll

    assert ([line.value for line in roll.lines], roll.result) == ([3, 3, 2, -1, -2], 1)
    table.passes(6 * HOUR - 1)
    assert speed_factor(scout) == 3
    table.passes(1)
    assert speed_factor(scout) == 2


def test_a_plus_on_rolls_counts_when_chosen_and_its_end_is_announced_once(table, scout):
    scout.rolls(**WATCH, hang=effect(grade="difficult"), dice=[2])
    assert lines_of(scout.rolls("PF", effects=["alert"])) == {"PF": 2, "Alert (hung)": 2}
    assert lines_of(scout.rolls("PF")) == {"PF": 2}

    notices = table.passes(HOUR).notices + table.passes(HOUR).notices

    assert notices.count("Scout's Alert wears off.") == 1
    assert "effects" in scout.is_refused("roll", primary="PF", effects=["Alert"]).fields


def test_a_hung_condition_raises_the_one_on_the_sheet(scout):
    scout.rolls(**WATCH, hang=effect(name="Luck", boosts="condition"), dice=[5])

    assert lines_of(scout.rolls("PF", helpers=["Luck"])) == {"PF": 2, "Luck": 1, "Luck (hung)": 2}


@pytest.mark.parametrize(
    ("lasts", "modifier", "task"),
    [
        (HOUR - 1, 0, 0),
        (HOUR, -1, 0),
        (DAY, -1, 0),
        (DAY + 1, -2, -5),
        (7 * DAY, -2, -5),
        (30 * DAY, -3, -5),
        (31 * DAY, -4, -10),
        (YEAR, -4, -20),
        (YEAR + 1, -5, -20),
        (10 * YEAR, -5, -40),
    ],
)
def test_lasting_longer_is_a_modifier_and_with_no_story_a_harder_task(scout, lasts, modifier, task):
    assert scout.asks("roll", **WATCH, hang=effect(lasts)).total == 8 + modifier + task


def test_naming_an_easy_task_does_not_get_around_the_story(scout):
    assert scout.asks("roll", **WATCH, hang=effect(2 * DAY), band="easy").total == 8 - 2 - 5


def test_a_story_waits_for_the_gm_and_then_spares_the_harder_task(table, scout):
    entry = scout.does("roll", **WATCH, hang=effect(2 * DAY), story="Drills every dawn.")
    assert "roll" not in entry

    assert table.accept(faces=[3]).roll.result == 3
    assert plusses(scout, "hung_effect") == {"Alert": 3}


@pytest.mark.parametrize(("helpers", "marked"), [([], None), (["PF"], "Endurance")])
def test_a_helper_has_to_keep_it_up(scout, helpers, marked):
    roll = {"primary": "Reaction Time", "helpers": helpers, "hang": effect(kept_up_by=marked)}

    assert "helpers" in scout.is_refused("roll", **roll).fields


@pytest.mark.parametrize(("die", "grade"), [(7, "basic"), (6, "difficult")])
def test_too_few_hp_hang_nothing(scout, die, grade):
    entry = scout.does("roll", **WATCH, hang=effect(grade=grade), faces=[die])

    assert entry.notices == ["Alert does not take hold."]
    assert not scout.records("hung_effect")


def test_the_hp_wanted_come_off_before_the_guarantee(scout):
    wish = {"primary": "Read Thoughts", "helpers": ["Endurance"], "hang": effect(), "hp_wanted": 4}
    assert "hp_wanted" in scout.is_refused("roll", **wish).fields

    roll = scout.rolls(**wish, guarantee=True, dice=[6])

    assert (lines_of(roll)["Guaranteed"], roll.result) == (6, 1)
    assert plusses(scout, "hung_effect") == {"Alert": 4}
    assert pips(scout) == 2 + 6


def test_a_lasting_spell_is_bought_with_the_result_until_the_gm_grants_its_whole_effect(
    table, scout
):
    scout.rolls("Gestures of Power", helpers=["MP"], hang=effect(60), dice=[1])
    (ward,) = scout.records("hung_effect")
    assert ward.plus == 2

    table.gm.does("effect.whole", effect=ward.id)

    assert plusses(scout, "hung_effect") == {"Alert": 22}  # 62 pips
    table.gm.is_refused("effect.whole", effect=ward.id)


def test_an_effect_can_be_hung_on_a_friend_who_alone_can_end_it(table, scout):
    friend = table.character("Friend\nPF: 1", owner=table.seat("Other"))
    scout.rolls(**WATCH, hang=effect(boosts="speed_factor", on=friend.id), dice=[5])
    (hung,) = friend.records("hung_effect")
    assert (speed_factor(scout), speed_factor(friend)) == (2, 3)

    assert scout.seat.is_refused("effect.end", effect=hung.id).code == "forbidden"
    friend.seat.does("effect.end", effect=hung.id)

    assert speed_factor(friend) == 1


def test_an_effect_that_the_gm_held_back_still_counts_from_its_roll(table, scout):
    scout.rolls(**WATCH, hang=effect(2 * HOUR), visibility="gm", dice=[1])
    table.passes(HOUR)
    table.accept()
    assert scout.records("hung_effect")

    table.passes(HOUR)

    assert not scout.records("hung_effect")


def test_one_result_buys_one_thing(scout):
    assert (
        "craft" in scout.is_refused("roll", **WATCH, hang=effect(), craft={"name": "Horn"}).fields
    )


def test_a_slow_rolls_story_does_not_make_it_take_its_time_twice(table, scout):
    slow = {"primary": "Read Thoughts", "helpers": ["Endurance"], "concentration": 1}
    begun = scout.does("roll", **slow, hang=effect(2 * DAY), story="Listens daily.").begun
    table.passes(61)
    scout.seat.does("begun.finish", begun=begun)

    assert table.accept(faces=[1]).roll.result == 2 + 3 + 1 + 1 - 2 - 1
