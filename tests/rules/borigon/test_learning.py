import pytest

from support.growing import DAY, days_left, hp_of, offered
from support.play import lines_of

SKILL, POWER, CONDITION = {"basis": ["PF"]}, {"basis": ["PY"]}, {"kind": "condition"}


def learner(table, sheet="Ash\nHP: 100", buying=None, **ability):
    hero = table.character(sheet)
    offer = offered(table, hero, takes_time=True, **(ability or SKILL))
    table.gm.does("offer.buy", offer=offer, **(buying or {}))
    return hero


@pytest.mark.parametrize(
    ("kinds", "grade", "hp_and_days"),
    [
        ((SKILL, CONDITION), "basic", [(1, 30), (2, 15), (3, 8), (4, 4)]),
        ((POWER,), "basic", [(2, 30), (4, 15), (6, 8), (8, 4)]),
        ((SKILL, CONDITION), "difficult", [(2, 180), (4, 90), (6, 45), (8, 23), (10, 12)]),
        ((POWER,), "difficult", [(4, 180), (8, 90), (12, 45), (16, 23), (20, 12)]),
        ((SKILL, CONDITION), "extreme", [(3, 365), (6, 183), (9, 92), (12, 46), (15, 23)]),
        ((POWER,), "extreme", [(6, 365), (12, 183), (18, 92), (24, 46), (30, 23)]),
    ],
    ids=[f"example {number}" for number in range(1, 7)],
)
def test_buying_again_halves_the_time(table, kinds, grade, hp_and_days):
    for kind in kinds:
        hero = learner(table, grade=grade, **kind)
        seen = [(100 - hp_of(hero), days_left(hero, "learning"))]
        for _ in hp_and_days[1:]:
            hero.does("learning.repurchase", ability="Craft")
            seen.append((100 - hp_of(hero), days_left(hero, "learning")))

        assert seen == hp_and_days


@pytest.mark.parametrize(("attribute", "days"), [(3, 27), (7, 21), (30, 1)])
def test_each_pip_of_the_attribute_saves_a_day(table, attribute, days):
    assert days_left(learner(table, f"Ash\nPF: {attribute}\nHP: 5"), "learning") == days


@pytest.mark.parametrize(("pace", "days"), [("half_days", 90), ("whole_days", 60)])
def test_half_days_halve_the_time_and_whole_days_make_six_months_two(table, pace, days):
    hero = learner(table, buying={"pace": pace}, grade="difficult", **SKILL)

    assert days_left(hero, "learning") == days


def test_helpers_wait_for_the_gm_and_come_off_before_the_pace(table):
    hero = table.character("Ash\nPF: 3\nHP: 5\nRowing 6\nDiving 1")
    offer = offered(table, hero, takes_time=True, **SKILL)
    buying = {"offer": offer, "helpers": ["Rowing", "Diving"], "pace": "whole_days"}
    hero.seat.is_refused("offer.buy", offer=offer, helpers=["Rowing", "rowing"])
    assert "Learning it takes 7 days." in hero.seat.asks("offer.buy", **buying).notices

    hero.seat.does("offer.buy", **buying)
    assert (hp_of(hero), hero.records("learning")) == (5, [])
    assert "due in 7 days; pace set to all day" in table.prospect().differences[-1]
    table.accept()

    assert days_left(hero, "learning") == 7  # (30 - 3 - 7 - 1) / 3, rounded up


def test_a_later_purchase_halves_what_is_left_but_never_the_last_day(table):
    hero = learner(table)
    table.passes(21 * DAY)

    hero.does("learning.repurchase", ability="Craft")
    assert days_left(hero, "learning") == 5
    table.passes(4 * DAY)

    hero.is_refused("learning.repurchase", ability="Craft")


def test_a_change_of_pace_keeps_the_work_done(table):
    hero = learner(table)
    table.passes(12 * DAY)

    hero.does("learning.pace", ability="Craft", pace="whole_days")
    assert days_left(hero, "learning") == 6
    hero.does("learning.pace", ability="Craft", pace="half_days")

    assert days_left(hero, "learning") == 9


def test_a_day_has_only_two_halves(table):
    hero = learner(table, buying={"pace": "whole_days"})
    offer = offered(table, hero, name="Other", takes_time=True, **SKILL)

    assert "pace" in hero.seat.is_refused("offer.buy", offer=offer, pace="half_days").fields
    assert "no time for anything else" in hero.rolls("PF").remarks[0]


def test_a_defence_takes_no_time_from_study(table):
    hero = learner(table, buying={"pace": "whole_days"})
    hero.does("defence.set", ability="PF")

    blow = table.npc("Wolf\nBite 3").does("roll", primary="Bite", targets=[hero.id], faces=[1, 1])

    assert blow.card.action.against[0].remarks == []


def test_the_gm_marks_days_as_lost_or_waives_the_rest(table):
    hero = learner(table)
    study = hero.records("learning")[0].id
    hero.seat.is_refused("study.set_time", study=study)

    table.gm.does("learning.lose_days", character=hero.id, ability="Craft", days=3)
    assert days_left(hero, "learning") == 33
    table.gm.does("study.set_time", study=study, seconds=2 * DAY)
    assert days_left(hero, "learning") == 2
    table.gm.does("study.set_time", study=study)

    assert hero.records("learning") == []


def test_until_it_is_learned_it_has_no_grade_bonus_and_cannot_be_raised(table):
    hero = learner(table, "Ash\nPF: 2\nHP: 9", grade="extreme", **SKILL)
    table.passes(363 * DAY - 1)
    assert lines_of(hero.rolls("Craft", dice=[1])) == {"Craft": 2}
    assert "1 second to go" in hero.is_refused("ability.raise", ability="Craft").message

    done = table.passes(1)

    assert "Ash has learned Craft." in table.player.sees(done.seq).notices
    assert lines_of(hero.rolls("Craft", dice=[1])) == {"Craft": 2, "Extreme ability": 5}
    assert table.passes(DAY).notices == ["Time passes: 1 day."]


def test_a_skill_that_comes_with_a_power_arrives_once_it_is_learned(table):
    hero = learner(table, basis=["MP"], method={"grants": {"name": "Lore"}})
    assert hero.records("ability", name="Lore") == []

    table.passes(30 * DAY)

    assert hero.ability("Lore").kind == "skill"


def test_changing_pace_leaves_whole_days(table):
    hero = learner(table)
    table.passes(DAY)

    hero.does("learning.pace", ability="Craft", pace="half_days")
    assert days_left(hero, "learning") == 15
    table.passes(DAY)
    hero.does("learning.pace", ability="Craft", pace="whole_days")
    assert days_left(hero, "learning") == 10
