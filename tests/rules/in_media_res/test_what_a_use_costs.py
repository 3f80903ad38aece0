import pytest

from support.gifts import REVOLVER, gift, hero, in_full, option, press, readiness
from support.play import lines_of

HIT, MISS, FUMBLE = [1], [9], [10, 8]
HOUR = 3600


def test_a_revolver_fires_six_times_hit_or_miss_and_is_reloaded(table):
    ann = hero(table, gift("Revolver", REVOLVER))
    ann.is_refused("gift.reload", ability="Revolver")

    for dice in [HIT, MISS] * 3:
        ann.rolls("Revolver", dice=dice)
    table.passes(HOUR)
    assert "must be reloaded" in ann.is_refused("roll", primary="Revolver").message

    ann.does("gift.reload", ability="Revolver")
    assert readiness(ann, "Revolver").facts == ["6 of 6 uses"]


def test_a_slow_reload_finishes_by_the_clock(table):
    ann = hero(table, gift("Musket", option("limited_uses", uses=1, reload="minutes")))
    ann.rolls("Musket")

    press(table.player, ann, "Reload")
    table.passes(59)
    ann.is_refused("roll", primary="Musket")
    table.passes(1)
    ann.rolls("Musket")


def test_a_use_returns_exactly_one_window_after_it_was_spent(table):
    ann = hero(table, gift("Heal", option("limited_uses", uses=2, within="hours", count=3)))
    ann.rolls("Heal")
    table.passes(HOUR)
    ann.rolls("Heal")

    table.passes(2 * HOUR - 1)
    waiting = readiness(ann, "Heal")
    assert (waiting.why_not, waiting.until) == (
        "it has no uses left for 1 second more",
        3 * HOUR,
    )
    table.passes(1)
    ann.rolls("Heal")
    assert readiness(ann, "Heal").until == 4 * HOUR


def test_two_limits_both_bind(table):
    limits = [option("limited_uses", uses=n, within=t) for n, t in ((1, "minutes"), (2, "days"))]
    ann = hero(table, gift("Heal", *limits))

    for _ in range(2):
        ann.rolls("Heal")
        ann.is_refused("roll", primary="Heal")
        table.passes(60)
    ann.is_refused("roll", primary="Heal")


def test_a_conservable_ability_spends_levels_down_to_the_last(table):
    ann = hero(
        table, gift("Flame", option("limited_uses", uses=2, within="days", conservable=True))
    )

    levels = [lines_of(ann.rolls("Flame", **choice))["Flame"] for choice in ({"level": 2}, {}, {})]

    assert levels == [2, 5, 3]
    ann.is_refused("roll", primary="Flame", level=1)


def test_each_point_of_initiative_spends_another_use(table):
    ann = hero(table, gift("Revolver", REVOLVER))

    assert ann.rolls("Revolver", initiative=3, dice=[8]).result == 0
    assert readiness(ann, "Revolver").facts == ["2 of 6 uses"]
    ann.is_refused("roll", primary="Revolver", initiative=2)


@pytest.mark.parametrize(
    ("pace", "bonus"), [("double", 3), ("triple", 2), ("half", 12), ("third", 18)]
)
def test_pace_scales_an_initiative_bonus(table, pace, bonus):
    ann = hero(table, gift("Jab", option("time", pace=pace)))
    assert ann.rolls("Jab", initiative=6, dice=[5]).result == bonus


def test_costly_takes_money_until_there_is_too_little(table):
    ann = hero(table, gift("Flare", option("costly", cost=0.1)), money=0.3)

    for _ in range(3):
        ann.rolls("Flare")
    assert "it costs $0.10, and Hero has $0" in ann.is_refused("roll", primary="Flare").message

    table.gm.does("counters.change", character=ann.id, money=5)
    ann.rolls("Flare")
    assert ann.sheet.money == 4.9
    table.gm.is_refused("counters.change", character=ann.id, money=-5)


def test_fuel_adds_nothing_to_the_roll_and_a_bonus_is_paid_on_top(table):
    ann = hero(table, gift("Wish", option("karma_fueled", karma=3)), karma=8)

    assert ann.rolls("Wish", dice=[5]).result == 0
    ann.is_refused("roll", primary="Wish", karma=3)
    assert ann.rolls("Wish", karma=2, dice=[5]).result == 2
    assert ann.sheet.karma == 0


def test_immolate_follows_the_outcome_even_when_the_gm_amends_it(table):
    ann = hero(table, gift("Burn", option("immolate", success="injury", failure="fatigue")))

    entry = ann.does("roll", primary="Burn", faces=[4])
    assert (ann.sheet.injury, ann.sheet.fatigue) == (1, 0)

    table.gm.does("roll.amend", seq=entry.seq, difficulty=-1)
    assert (ann.sheet.injury, ann.sheet.fatigue) == (0, 1)


def test_harm_hampers_rolls_only_if_the_table_says_so(table):
    ann = hero(table, gift("Run"), fatigue=2, injury=1)
    assert lines_of(ann.rolls("Run", dice=HIT)) == {"Run": 5}

    table.gm.does("settings.change", section="option_rules", values={"fatigue_penalty": 1})
    assert lines_of(ann.rolls("Run", dice=HIT)) == {"Run": 5, "Fatigue": -2}


def test_a_blind_roll_leaves_nothing_on_the_sheet_that_tells_how_it_went(table):
    ann = hero(table, gift("Burn", option("immolate", success="injury"), duration="constant"))

    ann.does("roll", primary="Burn", visibility="blind", faces=HIT)
    assert (ann.sheet.injury, ann.records("in_effect")) == (0, [])

    table.accept()
    assert (ann.sheet.injury, len(ann.records("in_effect"))) == (1, 1)


def test_all_or_nothing_forbids_the_lower_level_that_others_may_choose(table):
    ann = hero(table, gift("Punch"), gift("Blast", option("all_or_nothing")))

    assert lines_of(ann.rolls("Punch", level=2, dice=HIT)) == {"Punch": 2}
    ann.is_refused("roll", primary="Punch", level=6)
    assert "all or nothing" in ann.is_refused("roll", primary="Blast", level=2).message


def test_a_fumble_leaves_an_unreliable_ability_without_effect_and_out_of_action(table):
    unreliable = option("unreliable", downtime="hours")
    ann = hero(table, gift("Field", unreliable, level=20, duration="constant"))

    entry = ann.does("roll", primary="Field", faces=FUMBLE)

    assert "Field fumbles and has no effect." in entry.notices
    assert ann.records("in_effect") == []
    table.passes(HOUR - 1)
    ann.is_refused("roll", primary="Field")
    assert "Hero's Field works again." in table.passes(1).notices


def test_a_fumble_that_waits_for_the_gm_says_how_long_the_downtime_is(table):
    ann = hero(table, gift("Field", option("unreliable", downtime="hours")))

    ann.does("roll", primary="Field", visibility="blind", faces=FUMBLE)

    details = " ".join(item.detail for item in table.gm.records("waiting"))
    assert "Field fumbles and has no effect. Its downtime is 1 hour." in details


def test_with_burnout_the_first_use_in_the_hour_is_sure(table):
    ann = hero(table, gift("Zap", option("unreliable", burnout=True, downtime="rounds")))

    ann.rolls("Zap", dice=FUMBLE)
    ann.rolls("Zap", dice=FUMBLE)
    assert readiness(ann, "Zap").until == 6

    table.passes(HOUR)
    ann.rolls("Zap", dice=FUMBLE)
    assert "why_not" not in readiness(ann, "Zap")


def test_wild_downtime_is_rolled_and_the_gm_reads_it(table):
    ann = hero(table, gift("Luck", option("unreliable", wild="2d10")))

    roll = ann.rolls("Luck", dice=[7, 3, 2])

    assert roll.dice == [2]
    assert "7 and 3" in table.gm.records("waiting")[0].detail
    assert "yet to read" in ann.is_refused("roll", primary="Luck").message
    table.accept(choice=5)
    assert readiness(ann, "Luck").until == 24 * HOUR
    press(table.gm, ann, "Restore")
    ann.rolls("Luck")


def test_a_blind_rolls_wild_dice_are_the_gms_alone(table):
    ann = hero(table, gift("Luck", option("unreliable", wild="2d10")))

    entry = ann.does("roll", primary="Luck", visibility="blind", faces=[7, 3, 2])

    assert "7 and 3" in table.gm.sees(entry.seq).notices[0]
    assert "7 and 3" not in str(entry)


@pytest.mark.parametrize(("effort", "result"), [("committed", 3), ("second_nature", 4)])
def test_a_long_reload_hampers_other_rolls_unless_it_is_second_nature(table, effort, result):
    musket = option("limited_uses", uses=1, reload="minutes", reload_duration=effort)
    ann = hero(table, gift("Musket", musket), gift("Kick"))
    ann.rolls("Musket", dice=HIT)

    ann.does("gift.reload", ability="Musket")
    assert ann.rolls("Kick", dice=HIT).result == result
    table.passes(60)
    assert ann.rolls("Kick", dice=HIT).result == 4


def test_a_dice_pool_pays_at_once_and_the_gm_gives_outcome_and_fumbles(table):
    options = [
        REVOLVER,
        option("unreliable", downtime="minutes"),
        option("immolate", success="fatigue"),
    ]
    ann = hero(table, gift("Gun", *options))

    entry = ann.does("roll", primary="Gun", pool="3d10", faces=[10, 10, 4])
    assert [die.face for die in entry.plain.dice] == [10, 10, 4]
    assert "roll" not in entry
    assert (readiness(ann, "Gun").facts, ann.sheet.fatigue) == (["5 of 6 uses"], 0)

    assert table.accept(changes={"fumbles": 2}).roll.outcome == "failure"
    assert (readiness(ann, "Gun").until, ann.sheet.fatigue) == (120, 0)

    table.gm.does("pool.read", seq=entry.seq, outcome="success")
    assert ("until" in readiness(ann, "Gun"), ann.sheet.fatigue) == (False, 1)


@pytest.mark.parametrize(("answer", "fatigue"), [("roll.apply", 1), ("roll.dismiss", 0)])
def test_a_private_pool_is_read_again_after_its_cost_was_ruled_on(table, answer, fatigue):
    ann = hero(table, gift("Burn", option("immolate", success="fatigue")))
    pool = ann.does("roll", primary="Burn", pool="3d6", visibility="gm").seq
    table.gm.does("pool.read", seq=pool, outcome="success")
    table.gm.does(answer, seq=pool)
    assert ann.sheet.fatigue == fatigue

    table.gm.does("pool.read", seq=pool, outcome="failure")

    assert (ann.sheet.fatigue, table.gm.records("waiting")) == (0, [])


def test_an_entry_in_the_way_that_says_nothing_is_named_by_its_number_alone(table):
    ann = hero(table, gift("Burn", option("immolate", success="fatigue")))
    roll = ann.does("roll", primary="Burn", visibility="gm", faces=[1]).seq
    dismissal = table.gm.does("roll.dismiss", seq=roll).seq

    refusal = table.gm.is_refused("entry.undo", seq=roll)

    assert refusal.message == f"Entry {dismissal} stands in the way. Undo that one first."


def test_a_bad_pool_is_refused_before_anything_is_begun(table):
    ann = hero(table, gift("Rite", time="hours"))
    assert "pool" in ann.is_refused("roll", primary="Rite", pool="10000000d10").fields


def test_players_see_a_secret_characters_pool_and_not_its_ability(table):
    villain = table.npc({"name": "Villain", "abilities": [gift("Deathray", REVOLVER)]})

    entry = villain.does("roll", primary="Deathray", pool="2d10")
    table.accept()

    assert len(table.player.sees(entry.seq).plain.dice) == 2
    assert "Deathray" not in str(table.player.history())


def test_the_gms_word_pays_only_once_it_is_given(table):
    ann = hero(table, gift("Revolver", REVOLVER))

    ann.does("roll", primary="Revolver", by_word=True)
    assert readiness(ann, "Revolver").facts == ["6 of 6 uses"]
    table.accept()
    assert readiness(ann, "Revolver").facts == ["5 of 6 uses"]


def test_a_reload_under_way_replaces_its_button_and_cannot_be_begun_twice(table):
    ann = hero(table, gift("Musket", option("limited_uses", uses=1, reload="minutes")))
    ann.rolls("Musket")
    (reload,) = readiness(ann, "Musket").offers
    press(table.gm, ann, "Reload")
    table.passes(20)

    musket = readiness(ann, "Musket")
    assert musket.facts == ["0 of 1 use", "Reloading Musket: 40 seconds to go"]
    assert not musket.offers
    again = ann.is_refused("gift.reload", ability=reload.command.ability, which=0)
    assert "needs 40 seconds more" in again.message


def test_the_level_of_a_conservable_ability_is_asked_for_at_once(table):
    uses = option("limited_uses", uses=2, within="days", conservable=True)
    flame = in_full(hero(table, gift("Flame", uses)), "Flame")

    assert "level" in flame.choices
    assert "level" not in flame.extras
