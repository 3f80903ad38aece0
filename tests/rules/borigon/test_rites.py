from pathlib import Path

import pytest

from support.play import lines_of
from support.powers import DAY, HOUR, MINUTE, example, finishes, pips, plusses, rule

TOOLS = {"Brazier": 1, "Crystal": 2, "Gong": 3, "Dagger": 4, "Wand": 5}
RITUAL, HERBS, CEREMONY = "Planetary Ritual", "Herbal Powers", "Personal Religious Ceremony"


@pytest.fixture
def ode(table):
    powers = [example(name, 10) for name in (RITUAL, HERBS, CEREMONY, "Smith Magic")]
    return table.character(
        {
            "name": "Ode",
            "attributes": {"PF": 1, "MP": 2},
            "abilities": [*powers, {"name": "Endurance", "level": 3}],
            "items": [{"name": name, "plus": plus} for name, plus in TOOLS.items()],
        }
    )


def next_step(hero, power):
    power_id = hero.ability(power).id
    powers = hero.asks("powers.read").powers
    return next(each.next_step.step.name for each in powers if each.ability == power_id)


def steps(hero, power, count):
    return [finishes(hero, primary=power, dice=[5]) for _ in range(count)]


def test_the_planetary_ritual_step_by_step(table, ode):
    timing, *ritual = steps(ode, RITUAL, 6)
    consecration, gathering, calling, compelling, dismissal = map(lines_of, ritual)
    always = {RITUAL: 10, "Difficult ability": 1}
    weary = "Supernatural detriment"

    assert lines_of(timing) == always
    assert consecration == always | {"Brazier": 1}
    assert gathering == always | {
        "Result of Consecration": 7,
        "Brazier": 1,
        "Crystal": 2,
        weary: -2,
    }
    assert calling == always | {
        "Result of Gathering": 14,
        "Brazier": 1,
        "Gong": 3,
        "Calling": -5,
        weary: -4,
    }
    assert compelling == always | {
        "Result of Calling": 15,
        "Brazier": 1,
        "Crystal": 2,
        "Dagger": 4,
        "Compelling": -5,
        weary: -5,
    }
    assert dismissal == always | {"Brazier": 1, "Crystal": 2, "Wand": 5, "Dismissal": -5, weary: -6}
    assert [roll.get("effect") for roll in ritual] == [None, None, None, 18 + 60, None]
    assert pips(ode, "supernatural") == 10
    assert table.gm.records("clock")[0].now == 55 * MINUTE
    assert not ode.records("rite")


def test_a_step_short_of_full_success_ends_the_rite(ode):
    steps(ode, RITUAL, 1)

    roll = finishes(ode, primary=RITUAL, band="challenging", dice=[7])

    assert roll.outcome == "three_quarters"
    assert next_step(ode, RITUAL) == "Timing"


def test_the_carried_result_takes_a_helpers_place(ode):
    steps(ode, RITUAL, 2)

    assert "helpers" in ode.is_refused("roll", primary=RITUAL, helpers=["MP", HERBS]).fields
    assert lines_of(finishes(ode, primary=RITUAL, helpers=["MP"]))["MP"] == 2


def test_steps_cannot_be_run_side_by_side_or_out_of_turn(ode):
    steps(ode, RITUAL, 1)
    assert "step" in ode.is_refused("roll", primary=RITUAL, step=1).fields

    ode.does("roll", primary=RITUAL, step=2)

    assert "begun already" in ode.is_refused("roll", primary=RITUAL).message


def test_a_rite_can_be_broken_off_and_its_power_rolled_outside_it(ode):
    steps(ode, RITUAL, 2)
    assert "effect" not in ode.rolls(RITUAL, outside_rite=True, dice=[1])
    ode.rolls(RITUAL, craft={"name": "Bell"}, dice=[1])
    assert "Bell" in plusses(ode)
    assert next_step(ode, RITUAL) == "Gathering"

    ode.does("rite.abandon", ability=RITUAL)

    assert next_step(ode, RITUAL) == "Timing"


def test_a_tool_that_is_stowed_adds_nothing_and_is_missed(ode):
    steps(ode, RITUAL, 1)
    ode.does("item.carry", item="Brazier", carried="stowed")

    (roll,) = steps(ode, RITUAL, 1)

    assert "Brazier" not in lines_of(roll)
    assert "Not at hand: Brazier." in roll.remarks


def test_attuning_takes_the_best_of_its_required_helpers_with_no_penalty(ode):
    steps(ode, HERBS, 1)

    assert lines_of(ode.asks("roll", primary=HERBS, helpers=["PF"])).keys() >= {HERBS, "PF"}
    assert lines_of(steps(ode, HERBS, 1)[0]) == {HERBS: 10, "Endurance": 3}


def test_the_herb_is_wasted_after_a_week(table, ode):
    steps(ode, HERBS, 2)
    table.passes(7 * DAY - 1)
    assert next_step(ode, HERBS) == "Find its power"

    assert "Ode's Herbal Powers has waited too long, and ends." in table.passes(1).notices
    assert next_step(ode, HERBS) == "Harvest the herb"


@pytest.mark.parametrize("goes_on", [True, False])
def test_only_a_step_begun_in_time_outlasts_the_deadline(table, ode, goes_on):
    steps(ode, HERBS, 2)
    begun = ode.does("roll", primary=HERBS).begun
    table.passes(30 * DAY)

    if goes_on:
        assert ode.seat.does("begun.finish", begun=begun, faces=[5]).roll.effect == 10 + 5 - 5 + 60
    else:
        ode.seat.does("begun.abandon", begun=begun)

    assert next_step(ode, HERBS) == "Harvest the herb"


def test_a_rite_can_end_in_a_talisman_that_crumbles(table, ode):
    steps(ode, HERBS, 2)

    finishes(ode, primary=HERBS, craft={"name": "Posy", "lasts": DAY}, dice=[7])

    assert plusses(ode)["Posy"] == 6  # 10 + 5 for the herb - 1 for the day - 7 is 7 pips
    assert "Ode's Posy crumbles to dust." in table.passes(DAY).notices
    assert "Posy" not in plusses(ode)


def test_a_ceremony_hangs_sanctity_which_helps_magic_freely(table, ode):
    table.gm.does("item.add", character=ode.id, name="Holy Symbol")
    sanctity = {"name": "Sanctity", "boosts": "condition", "lasts": 12 * HOUR}

    finishes(ode, primary=CEREMONY, hang=sanctity, dice=[7])

    lines = lines_of(ode.asks("roll", primary=CEREMONY, helpers=["Sanctity"]))
    assert lines == {
        CEREMONY: 10,
        "Sanctity": 3,
        # One of the two pips wears off in the ceremony's hour.
        "Supernatural detriment": -1,
        "Difficult ability": 1,
    }


def test_only_the_step_that_casts_can_hang_an_effect(ode):
    assert (
        "hang" in ode.is_refused("roll", primary=HERBS, hang={"name": "Hale", "lasts": 60}).fields
    )


def test_smith_magic_builds_its_workshop_in_five_weeks(table, ode):
    steps(ode, "Smith Magic", 5)

    made = [name.split()[0] for name in plusses(ode) if name.endswith("of the Art")]
    assert made == ["Quench", "Tongs", "Hammer", "Anvil", "Forge"]
    assert table.gm.records("clock")[0].now == 35 * DAY


def test_a_blind_step_moves_the_rite_only_when_the_gm_says(table, ode):
    ode.rolls(RITUAL, visibility="blind", dice=[5])
    assert next_step(ode, RITUAL) == "Timing"

    table.accept()

    assert next_step(ode, RITUAL) == "Consecration"


def test_amending_a_step_into_a_failure_ends_the_rite(table, ode):
    entry = ode.does("roll", primary=RITUAL, faces=[5])

    table.gm.does("roll.amend", seq=entry.seq, band="hard")

    assert not ode.records("rite")


def test_the_manuals_sheet_works_as_written(table):
    manual = (Path(__file__).parents[3] / "docs/rules/borigon-powers.md").read_text(
        encoding="utf-8"
    )
    ode = table.character(manual.split("```json")[1].split("```")[0])

    tie, pull = (finishes(ode, primary="Knots", dice=[1]) for _ in range(2))

    assert (tie.result, pull.result, pull.effect) == (3 + 2 - 2 - 1, 3 + 2 - 2 - 1 - 1, 1 + 40)


@pytest.fixture
def held_back(table, ode):
    """Consecration is rolled under a hidden modifier, so its result waits for the GM."""
    steps(ode, RITUAL, 1)
    push = {"characters": [ode.id], "value": -1, "label": "Ward", "lasts": "next_roll"}
    table.gm.does("modifier.push", hidden=True, **push)
    steps(ode, RITUAL, 1)


def test_a_step_whose_result_is_held_back_is_neither_rolled_again_nor_dropped(
    table, ode, held_back
):
    assert "The GM has yet" in ode.is_refused("roll", primary=RITUAL).message
    ode.is_refused("rite.abandon", ability=RITUAL)

    table.accept()

    assert lines_of(finishes(ode, primary=RITUAL, dice=[5]))["Result of Consecration"] == 6


def test_a_step_whose_result_the_gm_dismisses_is_rolled_again(table, ode, held_back):
    table.gm.does("queue.decline", item=table.gm.records("waiting")[0].id)

    assert "Consecration" in ode.asks("roll", primary=RITUAL).remarks[0]


def test_a_step_that_takes_twice_as_long_leaves_the_whole_week_for_the_next(table, ode):
    steps(ode, HERBS, 1)
    finishes(ode, primary=HERBS, dice=[10, 4])
    rule(table, "Let 7 days pass")

    table.passes(7 * DAY - 1)
    assert next_step(ode, HERBS) == "Find its power"
    table.passes(1)
    assert next_step(ode, HERBS) == "Harvest the herb"


def test_a_slow_steps_odds_leave_out_the_detriment_that_will_be_gone(ode):
    finishes(ode, primary=HERBS, dice=[5])
    assert pips(ode, "supernatural") == 1

    forecast = ode.asks("roll", primary=HERBS, band="challenging")

    assert forecast.total == 10 + 3 - 5
    assert "Leaves out what will have worn off in 7 days." in forecast.remarks
    assert pips(ode, "supernatural") == 1
    assert lines_of(finishes(ode, primary=HERBS, band="challenging", dice=[5])) == lines_of(
        forecast
    )


def test_the_sheets_chance_of_a_slow_step_is_also_that_of_when_it_is_ready(table):
    abilities = [example(HERBS, 4), {"name": "Endurance", "level": 1}]
    ode = table.character({"name": "Ode", "attributes": {"PF": 1}, "abilities": abilities})
    finishes(ode, primary=HERBS, dice=[1])

    # 4 + 1 succeeds on 1 to 4, or by a miracle.
    assert ode.asks("roll.chances", abilities=[HERBS]).chances[HERBS] == pytest.approx(0.41)


def test_a_one_tap_button_is_ready_when_its_begun_step_is(table, ode):
    finishes(ode, primary=HERBS, dice=[5])
    roll = {"type": "roll", "character": ode.id, "primary": HERBS}
    ode.does("roll", primary=HERBS)
    assert ode.asks("roll.costs", rolls=[roll]).refused == [True]

    table.passes(7 * DAY)

    price = ode.asks("roll.costs", rolls=[roll])
    assert (price.refused, price.begins) == ([False], [False])
    assert len(table.gm.records("begun")) == 1
