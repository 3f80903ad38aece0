import pytest

from support.gifts import REVOLVER, gift, going_on, hero, in_full, option, press
from support.play import lines_of

HIT, MISS = [1], [9]
ROUND, MINUTE, HOUR = 6, 60, 3600
CENTURY = 100 * 365 * 24 * HOUR


def effect_of(character):
    (effect,) = character.records("in_effect")
    return effect.id


@pytest.mark.parametrize(
    ("options", "choices", "seconds", "bonus"),
    [
        ([], {}, 60, 0),
        ([], {"difficulty_points": 3}, 180, 0),
        ([], {"haste": "rushed"}, 30, -2),
        ([], {"haste": "careful"}, 120, 2),
        ([option("time", pace="double")], {"difficulty_points": 2}, 240, 0),
        ([option("time", pace="third")], {}, 20, 0),
        ([option("time", to="hours", count=3)], {}, 3 * HOUR, 0),
    ],
)
def test_a_slow_use_is_begun_and_rolled_when_its_time_has_passed(
    table, options, choices, seconds, bonus
):
    ann = hero(table, gift("Mend", *options, time="minutes"))

    begun = ann.does("roll", primary="Mend", **choices).begun
    table.passes(seconds - 1)
    table.player.is_refused("begun.finish", begun=begun)
    table.passes(1)

    assert table.player.does("begun.finish", begun=begun, faces=[5]).roll.result == bonus


def test_rushing_and_care_can_be_ruled_out(table):
    steady = option("time", no_rush=True, no_slow=True)
    ann = hero(table, gift("Mend", steady, time="rounds"), gift("Jab"))

    for name in ("Mend", "Jab"):
        assert in_full(ann, name).choices == []
        for haste in ("rushed", "careful"):
            assert "haste" in ann.is_refused("roll", primary=name, haste=haste).fields


def test_a_timed_effect_ends_at_its_exact_time_and_is_announced_once(table):
    ann = hero(table, gift("Light", option("duration", to="minutes", count=2)))
    ann.rolls("Light", dice=MISS)
    assert going_on(ann) == {}

    ann.rolls("Light", dice=HIT)
    table.player.is_refused("gift.end", effect=effect_of(ann))
    table.passes(119)
    assert going_on(ann) == {"Light 5": ["1 second left"]}
    assert table.passes(1).notices[1:] == ["Hero's Light ends."]
    assert table.passes(1).notices[1:] == []


def test_each_ability_kept_up_with_effort_hampers_other_rolls_once(table):
    durations = {"Fly": "constant", "Glow": "committed", "Hum": "second_nature"}
    ann = hero(table, gift("Jab"), *(gift(name, duration=d) for name, d in durations.items()))
    for name in (*durations, "Fly"):
        ann.rolls(name, dice=HIT)

    penalties = {"Keeping up Fly": -1, "Keeping up Glow": -1}
    assert lines_of(ann.rolls("Jab", dice=HIT)) == {"Jab": 5} | penalties
    assert lines_of(ann.rolls("Fly", dice=HIT)) == {"Fly": 5, "Keeping up Glow": -1}


def test_a_minimum_duration_binds_the_player_and_not_the_gm(table):
    least = option("minimum_duration", duration="constant")
    ann = hero(table, gift("Stone", least, duration="constant"))
    ann.rolls("Stone", dice=HIT)

    table.passes(59)
    assert "1 second more" in table.player.is_refused("gift.end", effect=effect_of(ann)).message
    assert table.gm.asks("gift.end", effect=effect_of(ann)).notices == ["Hero's Stone ends."]
    table.passes(1)
    press(table.player, ann, "End")
    assert going_on(ann) == {}


def test_a_bomb_can_be_aborted_only_within_its_time_while_the_delay_runs_on(table):
    ann = hero(
        table, gift("Bomb", option("delay", seconds=HOUR), option("abort", within="minutes"))
    )

    ann.rolls("Bomb", dice=HIT)
    press(table.player, ann, "Abort")
    assert table.passes(HOUR).notices[1:] == []

    ann.rolls("Bomb", dice=HIT)
    table.passes(MINUTE)
    assert "too late" in table.player.is_refused("gift.end", effect=effect_of(ann)).message
    table.player.is_refused("gift.set_off", effect=effect_of(ann))
    assert table.passes(HOUR).notices[1:] == ["Hero's Bomb takes effect."]
    assert going_on(ann) == {}


def test_a_random_delay_is_rolled_in_its_unit(table):
    ann = hero(table, gift("Rot", option("delay", kind="random", dice=2, unit="minutes")))
    ann.rolls("Rot", dice=[3, 4, *HIT])
    assert going_on(ann) == {"Rot 5": ["takes effect in 7 minutes"]}


def test_a_preset_delay_is_one_of_its_presets_or_none(table):
    ann = hero(table, gift("Mine", option("delay", kind="presets", presets=[30])), gift("Jab"))

    ann.rolls("Mine", dice=HIT)
    assert going_on(ann) == {}
    ann.is_refused("roll", primary="Mine", delay=20)
    ann.is_refused("roll", primary="Jab", delay=30)
    ann.rolls("Mine", delay=30, dice=HIT)
    assert going_on(ann) == {"Mine 5": ["takes effect in 30 seconds"]}


def test_a_chosen_delay_can_be_cut_short_once_its_minimum_has_passed(table):
    delay = option("delay", kind="chosen", maximum="hours", minimum="rounds", early=True)
    ann = hero(table, gift("Trap", delay, duration="minutes"))
    for outside in (ROUND - 1, HOUR + 1):
        ann.is_refused("roll", primary="Trap", delay=outside)

    ann.rolls("Trap", delay=HOUR, dice=HIT)
    table.player.is_refused("gift.set_off", effect=effect_of(ann))
    table.passes(ROUND)
    press(table.player, ann, "Set off now")

    assert going_on(ann) == {"Trap 5": ["1 minute left"]}


def test_a_continuous_effect_acts_each_unit_of_time_unless_suppressed(table):
    acid = gift("Acid", option("continuous", suppressible=True), time="rounds", duration="minutes")
    ann = hero(table, acid)
    ann.rolls("Acid", dice=HIT)

    assert table.passes(2 * ROUND + 3).notices[1:] == ["Hero's Acid acts 2 more times, 3 in all."]
    press(table.player, ann, "Suppress")
    assert table.passes(3 * ROUND).notices[1:] == []
    press(table.player, ann, "Resume")

    ending = ["Hero's Acid acts 4 more times, 7 in all.", "Hero's Acid ends."]
    assert table.passes(HOUR).notices[1:] == ending
    assert ann.records("ticking") == []


def test_a_century_over_an_effect_that_acts_each_second_is_one_sentence(table):
    ann = hero(table, gift("Rust", option("continuous"), duration="permanent"))
    ann.rolls("Rust", dice=HIT)

    (summary,) = table.passes(CENTURY).notices[1:]

    assert summary == f"Hero's Rust acts {CENTURY} more times, {CENTURY + 1} in all."
    table.player.is_refused("gift.suppress", effect=effect_of(ann))


def test_the_jet_pack_flies_at_6_12_18_20_and_lands_in_two_rounds(table):
    options = [option("acceleration", rate="passive"), option("deceleration", rate="half")]
    ann = hero(table, gift("Pack", *options, level=20, time="rounds", duration="second_nature"))

    def speeds(rounds):
        for _ in range(rounds):
            yield going_on(ann).get("Pack: speed", [None])[0]
            table.passes(ROUND)

    ann.is_refused("gift.speed", ability="Pack", level=3)
    ann.rolls("Pack", dice=HIT)
    assert list(speeds(5)) == [f"at level {level}" for level in (6, 12, 18, 20, 20)]
    press(table.player, ann, "End")
    assert list(speeds(3)) == ["at level 20", "at level 10", None]


def test_a_gift_that_is_kept_up_can_start_again_after_it_has_stopped(table):
    ann = hero(table, gift("Pack", option("deceleration", rate="half"), duration="constant"))
    ann.rolls("Pack", dice=HIT)
    ann.does("gift.speed", ability="Pack", level=0)
    table.passes(3 * ROUND)
    assert going_on(ann)["Pack: speed"] == ["at level 0"]

    press(table.player, ann, "Change speed", level=4)

    assert going_on(ann)["Pack: speed"] == ["at level 4"]


@pytest.mark.parametrize(("restarts", "levels"), [(False, [1, 3, 5, 5]), (True, [1, 3, 3, 3])])
def test_a_weapon_is_used_at_the_level_that_it_has_built_up(table, restarts, levels):
    ann = hero(table, gift("Cannon", option("acceleration", rate="one", restarts=restarts)))

    for level in levels:
        assert lines_of(ann.rolls("Cannon", dice=HIT)) == {"Cannon": level}
        table.passes(2 * ROUND)


def test_an_instant_ability_dies_down_after_its_use(table):
    ann = hero(table, gift("Saw", option("deceleration", rate="one")))
    ann.rolls("Saw", dice=HIT)
    assert table.passes(2 * ROUND).notices[1:] == ["Hero's Saw is at 3."]


def test_contagion_wears_off_for_everyone_at_once(table):
    ann = hero(table, gift("Itch", option("contagious"), duration="minutes"))
    ann.rolls("Itch", dice=HIT)
    table.passes(40)

    table.gm.is_refused("contagion.spread", source=effect_of(ann), to="Rat", carrier=True)
    table.player.is_refused("contagion.spread", source=effect_of(ann), to="Guard")
    press(table.gm, ann, "Spread", to="Guard")

    assert going_on(ann)["Guard has caught Itch"] == ["20 seconds left"]
    assert table.passes(20).notices.count("Guard is rid of Itch.") == 1
    assert going_on(ann) == {}


def test_fresh_contagion_outlives_its_source_and_passes_through_a_carrier(table):
    plague = option("contagious", fresh_duration=True, carriers=1)
    ann = hero(table, gift("Plague", plague, duration="minutes"))
    ann.rolls("Plague", dice=HIT)

    table.passes(40)
    press(table.gm, ann, "Spread", to="Rat", carrier=True)
    table.passes(40)
    assert going_on(ann) == {"Rat carries Plague": ["20 seconds left"]}

    press(table.gm, ann, "Spread", to="Cook")
    table.passes(40)
    assert going_on(ann) == {"Cook has caught Plague": ["20 seconds left"]}
    press(table.gm, ann, "Cure")
    assert going_on(ann) == {}


def test_removing_an_ability_takes_all_its_state_with_it(table):
    options = [REVOLVER, option("continuous"), option("acceleration", rate="one")]
    ann = hero(table, gift("Storm", *options, duration="minutes"))
    ann.rolls("Storm", dice=HIT)

    table.gm.does("ability.remove", character=ann.id, ability="Storm")

    assert table.passes(HOUR).notices[1:] == []
    assert going_on(ann) == {}


def test_the_gm_sees_what_is_in_effect_on_every_sheet(table):
    for name in ("Ann", "Bo"):
        hero(table, gift("Ward", duration="minutes"), name=name).rolls("Ward", dice=HIT)

    first, second = table.gm.asks("gift.in_effect").rows
    table.gm.does("gift.end", effect=first.id)

    assert [each.label for each in first.offers] == ["End"]
    assert (first.title, second.title) == ("Ann · Ward 5", "Bo · Ward 5")
    assert table.gm.asks("gift.in_effect").rows == [second]


def test_an_unseen_npc_catches_a_contagion_in_secret(table):
    ann = hero(table, gift("Itch", option("contagious"), duration="minutes"))
    table.gm.does("npc.make", name="Lurker", abilities="Knife 4")
    ann.rolls("Itch", dice=HIT)

    caught = table.gm.does("contagion.spread", source=effect_of(ann), to="lurker")

    assert table.gm.sees(caught.seq).gm_only == ["Lurker catches Itch for 1 minute."]
    assert list(going_on(ann)) == ["Itch 5"]
    assert "Lurker is rid of Itch." in table.gm.sees(table.passes(MINUTE).seq).gm_only


def test_a_contagion_leaves_the_table_with_whoever_caught_it(table):
    ann = hero(table, gift("Itch", option("contagious"), duration="minutes"))
    lurker = table.npc("Lurker\nKnife 4")
    ann.rolls("Itch", dice=HIT)
    table.gm.does("contagion.spread", source=effect_of(ann), to="Lurker")

    table.gm.does("character.remove", character=lurker.id)

    assert [row.title for row in table.gm.asks("gift.in_effect").rows] == ["Hero · Itch 5"]


def test_a_hero_sees_what_they_have_caught_under_any_name(table):
    ann = hero(table, gift("Itch", option("contagious"), duration="minutes"))
    bo = hero(table, name="Bo")
    ann.rolls("Itch", dice=HIT)
    table.gm.does("contagion.spread", source=effect_of(ann), to="Bo")

    bo.does("sheet.correct", record=bo.id, field="name", value="Bob")
    table.gm.does("contagion.spread", source=effect_of(ann), to="Bob")

    assert going_on(bo) == {"Bob has caught Itch": ["1 minute left"]}
    assert len(table.gm.asks("gift.in_effect").rows) == 2


@pytest.mark.parametrize(
    ("fields", "visibility", "shown"),
    [
        ({"duration": "minutes"}, "public", {"Hero's Ward 5": ["1 minute left"]}),
        ({"duration": "constant"}, "public", {"Hero's Ward 5": ["kept up"]}),
        ({"duration": "minutes"}, "gm", {}),
    ],
)
def test_a_target_sees_a_gift_that_it_knows_to_be_on_it(table, fields, visibility, shown):
    ann = hero(table, gift("Ward", **fields))
    bo = hero(table, name="Bo", owner=table.seat("Bo"))
    cy = hero(table, name="Cy")

    ann.rolls("Ward", dice=HIT, targets=[bo.id], harmless=True, visibility=visibility)
    if visibility != "public":
        (held_back,) = table.gm.records("waiting")
        table.gm.does("queue.accept", item=held_back.id)

    assert going_on(bo) == shown
    assert going_on(cy) == {}
    (row,) = table.gm.asks("gift.in_effect").rows
    assert row.title.startswith("Hero · Ward 5")


def test_the_gms_list_has_a_contagion_under_its_source(table):
    ann = hero(table, gift("Itch", option("contagious"), duration="minutes"))
    hero(table, name="Bo")
    ann.rolls("Itch", dice=HIT)

    table.gm.does("contagion.spread", source=effect_of(ann), to="Bo")

    titles = [row.title for row in table.gm.asks("gift.in_effect").rows]
    assert titles == ["Hero · Itch 5", "Hero · Bo has caught Itch"]


def test_the_time_to_abort_is_not_given_as_a_duration(table):
    ann = hero(table, gift("Bomb", option("abort", within="minutes")))

    ann.rolls("Bomb", dice=HIT)

    (effect,) = table.gm.asks("lasting.list").effects
    assert effect.until == "can be aborted for 1 minute"


def test_giving_up_a_continuous_gift_tells_nothing_of_its_count(table):
    ann = hero(table, gift("Toxin", option("continuous"), duration="minutes"))
    ann.rolls("Toxin", dice=HIT)
    ann.does("gift.give_up", ability="Toxin")
    (proposal,) = table.gm.records("waiting")

    removals = table.gm.does("queue.accept", item=proposal.id).differences

    assert {each for each in removals if "karma" not in each} == {
        "Hero's gift Toxin is removed.",
        "Hero's lasting effect for Toxin ends.",
    }
