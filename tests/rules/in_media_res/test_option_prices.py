"""Every cell of the chapter's tables, and its worked examples."""

import pytest

from rollwire_rules.in_media_res.quote import quote
from rollwire_rules.refusal import Refusal
from support.gifts import REVOLVER, option

TIMES = ["none", "actions", "rounds", "minutes", "hours", "days", "months", "years"]
DURATIONS = [
    *("total_commitment", "committed", "constant", "second_nature"),
    *("instant", "semipermanent", "permanent"),
]
DEFINITIONS = ["time", "range", "duration", "area"]


def priced(*options, **ability):
    return quote({"name": "Gift", "options": list(options), **ability})


def value(name, on=None, /, **fields):
    return priced(option(name, **fields), **(on or {})).total


def column(name, field, keys, on=None, /, **fields):
    return [value(name, on, **fields, **{field: key}) for key in keys]


def values(*options, **ability):
    return [each.value for each in priced(*options, **ability).options]


def test_a_level_costs_ten_karma_plus_the_option_total():
    assert priced(level=7).karma == 70
    assert priced(option("range", levels=2), level=7).karma == 112
    assert priced(option("all_or_nothing"), level=7).karma == 49


def test_a_level_never_costs_less_than_one_and_a_warning_says_so():
    at_the_floor = priced(option("karma_fueled", karma=9), level=4)
    below_it = priced(option("unconscious"), level=4)

    assert (at_the_floor.karma, at_the_floor.warnings) == (4, ())
    assert (below_it.total, below_it.karma, len(below_it.warnings)) == (-10, 4, 1)


def test_the_jet_pack_is_minus_eight():
    pack = [option("acceleration", rate="passive"), option("deceleration", rate="half")]
    assert values(*pack, level=20, duration="second_nature") == [-5, -3]


def test_the_revolver_is_minus_thirteen_and_its_lines_say_why():
    (revolver,) = priced(REVOLVER).options
    assert ([line.value for line in revolver.lines], revolver.value) == ([-5, -3, -5], -13)


def test_wraiths_possession_is_minus_three():
    assert value("linked", to=["Phasing"]) == -3


def test_the_three_variable_options():
    three = ["duration", "range", "area"]
    assert value("variable_options", kind="enhancements", points=3, locked=three) == 11
    assert value("variable_options", kind="limitations", points=6, locked=three[1:]) == -4
    assert value("variable_options", kind="balanced", points=10, locked=DEFINITIONS) == 6


def test_variable_options_round_once_and_away_from_zero():
    assert value("variable_options", kind="enhancements", points=2) == 10
    assert value("variable_options", kind="limitations", points=5, locked=["time"]) == -3
    assert value("variable_options", kind="limitations", points=4, locked=DEFINITIONS) == -4
    assert value("variable_options", kind="balanced", points=10, locked=["time", "time"]) == 9


def test_abort():
    assert column("abort", "within", TIMES) == [0, 1, 2, 3, 4, 5, 6, 7]


def test_acceleration_doubles_if_it_restarts_at_instant_or_longer():
    rates, constant = ["half", "passive", "one"], {"duration": "constant"}
    assert column("acceleration", "rate", rates) == [-3, -5, -10]
    assert column("acceleration", "rate", rates, restarts=True) == [-6, -10, -20]
    assert column("acceleration", "rate", rates, constant, restarts=True) == [-3, -5, -10]
    assert column("deceleration", "rate", rates, restarts=True) == [-3, -5, -10]


def test_added_requirements():
    name, constant = "added_requirements", {"duration": "constant"}
    assert value(name, gestures=True) == -1
    assert column(name, "speech", ["any", "understood"]) == [-1, -2]
    assert column(name, "condition", [75, 50, 25, "moon"]) == [-3, -5, -10, -5]
    assert value(name, constant, gestures=True, speech="understood", sustained=True) == -6
    assert value(name, constant, gestures=True, sustained=True, condition=50) == -7
    assert value(name, gestures=True, sustained=True) == -1
    assert value(name, gestures=True, value=-4) == -4


def test_range_area_and_their_minimums():
    assert (
        column("area", "levels", [-2, 1, 3]) == column("range", "levels", [-2, 1, 3]) == [-6, 3, 9]
    )
    assert column("minimum_range", "levels", [1, 2, 3]) == [-2, -4, -6]
    assert column("minimum_area", "levels", [1, 2, 3]) == [-2, -4, -6]
    assert column("minimum_area", "levels", [0, 1, 2, 3], harmful=True) == [0, 1, -1, -3]
    assert column("remote", "sensed", [True, False]) == [15, 20]


def test_limited_area():
    assert column("limited_area", "common", [False, True], mode="not_against") == [-3, -5]
    assert column("limited_area", "common", [True, False], mode="only_against") == [-10, -15]
    assert column("limited_area", "mode", ["not_against", "only_against"], range_levels=2) == [
        -9,
        -9,
    ]


def test_contagious():
    assert column("contagious", "fresh_duration", [False, True]) == [3, 5]
    assert value("contagious", range_levels=2) == 9
    assert column("contagious", "carriers", [1, 2, 3]) == [3, 6, 8]


@pytest.mark.parametrize("durations", [DURATIONS[:6], TIMES[1:7]])
def test_the_continuous_table(durations):
    for time, for_time in zip(reversed(TIMES[1:]), range(2, 9), strict=True):
        for duration, for_duration in zip(durations, range(2, 8), strict=True):
            assert (
                value("continuous", {"time": time, "duration": duration}) == for_time + for_duration
            )
    assert value("continuous", {"time": "rounds", "duration": "minutes"}, suppressible=True) == 14


def test_the_cooperative_table():
    assert column("cooperative", "people", [2, 3, 4, 5, 6, "unlimited"]) == [3, 5, 6, 6, 7, 7]
    assert column("cooperative", "peers", ["any", "cooperative"]) == [3, 1]
    assert value("cooperative", {"cooperates": True}, removed=True) == -5
    assert value("cooperative", peers="any", extra_types=2) == 5


def test_the_costly_table_reads_the_next_column_up():
    row = [-1, -2, -3, -5, -10, -15, -20]
    assert column("costly", "cost", [1, 3, 10, 30, 100, 300, 1000]) == row
    assert column("costly", "cost", [0.25, 1.01, 4, 11, 31, 101, 301]) == row
    assert value("costly", cost=50_000) == -20


def test_delay():
    assert value("delay", kind="fixed") == 0
    assert value("delay", kind="random", dice=3) == -3
    assert value("delay", kind="presets", presets=[6, 60]) == 2
    assert column("delay", "maximum", TIMES[1:4], kind="chosen") == [3, 6, 9]
    assert value("delay", kind="chosen", maximum="hours", minimum="rounds") == 10
    assert value("delay", kind="fixed", early=True, range_levels=2) == 5


def test_time_and_duration():
    assert column("duration", "to", DURATIONS) == [-12, -9, -6, -3, 0, 3, 6]
    assert column("duration", "to", TIMES[1:]) == [-12, -9, -6, -3, 0, 3, 6]
    assert column("time", "to", TIMES, {"time": "rounds"}) == [6, 3, 0, -3, -6, -9, -12, -15]
    assert column("time", "pace", ["double", "triple", "half", "third"]) == [-1, -2, 1, 2]
    assert value("time", to="rounds", no_rush=True, no_slow=True) == -5
    assert value("duration", to="hours", count=3) == value("duration", to="hours")
    minimums = column("minimum_duration", "duration", DURATIONS[:4], {"duration": "second_nature"})
    assert minimums == [0, -2, -4, -6]


def test_options_read_the_time_and_duration_that_other_options_leave():
    slower, shorter = option("time", to="rounds"), option("duration", to="constant")
    assert values(option("continuous"), slower, shorter) == [11, -3, -6]
    assert values(option("minimum_duration", duration="committed"), shorter) == [-2, -6]
    assert values(REVOLVER, slower) == [-10, -3]


def test_immolate_and_karma_fueled():
    assert column("immolate", "failure", [None, "fatigue"], success="fatigue") == [-5, -10]
    harms = [None, "fatigue", "injury"]
    assert column("immolate", "failure", harms, success="injury") == [-10, -15, -20]
    assert column("karma_fueled", "karma", [1, 4]) == [-1, -4]


def test_the_limited_uses_tables():
    name, slow = "limited_uses", {"time": "minutes"}
    uses = [1, 2, 3, 4, 6, 7, 10, 11, 15, 16, 30, 31, 500]
    row = [-10, -8, -8, -5, -5, -3, -3, 0, 0, 3, 3, 5, 5]
    assert column(name, "uses", uses, within="minutes") == row
    assert column(name, "uses", uses, reload="actions") == row
    assert column(name, "within", TIMES, uses=11) == [5, 5, 3, 0, -3, -5, -8, -10]
    assert value(name, {"time": "none"}, uses=11, within="years") == -10
    assert column(name, "reload", TIMES, slow, uses=11) == [5, 5, 3, 0, -3, -5, -10, -10]
    assert column(name, "reload_duration", DURATIONS[:4], uses=11, reload="actions") == [
        -5,
        -3,
        0,
        3,
    ]
    assert value(name, uses=11, within="minutes", conservable=True) == 3


def test_limited_uses_warn_of_a_positive_sum_and_of_too_short_a_limit():
    positive = priced(option("limited_uses", uses=20, within="minutes"))
    assert positive.total == 3
    assert "positive" in positive.warnings[0]
    assert priced(option("limited_uses", uses=4, within="rounds")).warnings == ()
    assert (
        "half as long again" in priced(option("limited_uses", uses=5, within="rounds")).warnings[0]
    )


def test_the_linked_table_counts_the_ability_itself():
    names = [list("ABCDEF"[:count]) for count in range(1, 7)]
    assert column("linked", "to", names) == [-3, -5, -8, -8, -10, -10]
    group = option("skill_group", skills=9)
    in_a_group = [values(group, option("linked", to=to, reversed=True))[1] for to in names]
    assert in_a_group == [3, 5, 8, 8, 10, 10]


def test_skill_groups_and_links_inside_them():
    assert column("skill_group", "skills", range(2, 11)) == [3, 5, 6, 7, 7, 8, 8, 9, 9]
    three = option("skill_group", skills=3)
    assert values(three, option("linked", to=["A"])) == [3, 0]
    assert values(three, option("linked", to=["A", "B"])) == [0, 0]
    assert values(three, option("linked", to=["A"], reversed=True)) == [5, 3]


def test_the_modular_tables():
    reserves = [-3, -5, -6, -7, -7, -8, -8, -9, -9, -10, -10]
    assert column("modular", "reserve", range(2, 13), active=1) == reserves
    assert column("modular", "reserve", range(20, 130, 10), active=10, by="karma") == reserves
    actives = [each + 10 for each in column("modular", "active", range(1, 13), reserve=20)]
    assert actives == [0, 3, 5, 6, 7, 7, 8, 8, 9, 9, 9, 9]
    assert value("modular", reserve=21, active=11, by="karma") == -2
    assert value("modular", reserve=8, active=2, by="levels") == -5
    assert column("modular", "switch_time", TIMES[:5], reserve=2) == [2, 0, -3, -5, -7]
    assert column("modular", "switch_duration", DURATIONS[:5], reserve=2) == [-9, -7, -5, -3, -3]
    assert priced(option("modular", reserve=2), option("modular", reserve=3)).total == -8


def test_modular_options_are_the_average_less_the_difficulty_of_switching():
    far, wide = option("range", levels=1), option("area", levels=3)
    assert value("modular_options", sets=[[far], [wide]], switch_time="actions") == 4
    assert value("modular_options", sets=[[far], []], switch_time="rounds") == -2
    assert value("modular_options", sets=[[wide], []], switch_time="actions") == 3


@pytest.mark.parametrize("name", ["phased", "resistant"])
def test_phased_and_resistant(name):
    assert column(name, "scope", ["element", "category", "type"], levels=2) == [2, 6, 10]
    assert column(name, "uncovered", [2, 9], scope="category", levels=2) == [4, 1]


def test_the_prop_table():
    assert column("prop", "abilities", range(1, 8)) == [-3, -6, -8, -10, -10, -12, -12]
    assert value("prop", abilities=1, throwable=True) == -2
    assert value("prop", abilities=1, user_selection={}) == 7
    slow = {"prime_time": "minutes", "prime_duration": "committed"}
    far = {"range_levels": 4, "revoke_time": "actions", "revoke_duration": "constant"}
    assert column("prop", "user_selection", [slow, far], abilities=1) == [2, 9]


def test_trigger():
    assert column("trigger", "common", [False, True]) == [-3, -5]
    assert column("trigger", "common", [False, True], only=True) == [-8, -10]
    assert value("trigger", event="being hurt", value=4) == 4


def test_unreliable():
    assert column("unreliable", "downtime", [None, *TIMES[:4]]) == [-3, -3, -3, -5, -7]
    assert column("unreliable", "wild", ["2d10", "3d10", "three_level"]) == [-5, -3, -10]
    assert column("unreliable", "burnout_levels", [None, 1, 5], burnout=True) == [0, -2, 2]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([option("minimum_duration", duration="committed")], "less than instant"),
        ([option("time", no_rush=True)], "cannot be rushed"),
        ([option("time", no_slow=True)], "limited uses"),
        ([option("time", to="rounds"), option("time", to="hours")], "both"),
        ([option("modular", reserve=2, active=3)], "More cannot be active"),
        ([option("immolate", failure="injury")], "A success must"),
        ([option("immolate", success="fatigue", failure="injury")], "A success must"),
        ([option("limited_uses", uses=2)], "either"),
        ([option("limited_uses", uses=2, within="days", reload="days")], "not both"),
        ([option("cooperative", people=2, removed=True)], "one of"),
        ([option("delay", kind="chosen")], "needs a maximum"),
        ([option("delay", kind="chosen", maximum="rounds", minimum="days")], "longer than"),
        ([option("delay", kind="random")], "one die"),
        ([option("delay", kind="random", dice=1, unit="years")], "actions to months"),
        ([option("delay", kind="presets")], "one preset"),
        ([option("costly", cost=0)], "a cent"),
        ([option("added_requirements")], "Name gestures"),
        ([option("unconscious")] * 2, "only once"),
        ([option("modular_options", sets=[[option("prop")]])], "part of a set"),
        ([option("flying")], "options.0.option"),
        ([option("range", levels=1.5)], "options.0.levels"),
    ],
)
def test_what_the_book_forbids_is_refused_in_words(options, words):
    with pytest.raises(Refusal, match=words):
        priced(*options)
