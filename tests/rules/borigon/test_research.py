import pytest

from support.growing import DAY, days_left, gives_special, hp_of
from support.play import lines_of
from support.powers import rule


def researcher(table, line="Art 3", **special):
    hero = table.character(f"Ash\nHP: 5\n{line}")
    gives_special(table, hero, "Art", way="research", **special)
    return hero


@pytest.mark.parametrize(
    ("line", "special", "modifier"),
    [
        ("Art 3", {}, 0),
        ("Art 3 (d)", {}, -1),
        ("Art 3 (e)", {}, -2),
        ("Art 3 (PY)", {}, -5),
        ("Art 3 (MP) (e)", {}, -7),
        ("Art 3", {"exceptional": True}, -5),
        ("Art 3 (d)", {"needs_level": 10}, -11),
    ],
)
def test_the_research_roll_has_its_modifiers_and_no_grade_bonus(table, line, special, modifier):
    hero = researcher(table, line, **special)

    roll = hero.rolls("Art", research=True, dice=[1])

    assert sum(lines_of(roll).values()) == 3 + modifier
    assert hp_of(hero) == 5


@pytest.mark.parametrize(
    ("results", "days"),
    [
        ((1, 4), 365),
        ((5, 9), 180),
        ((10, 14), 90),
        ((15, 19), 30),
        ((20, 24), 7),
        ((25, 29), 1),
        ((30, 34), 6 / 24),
        ((35, 39), 1 / 24),
    ],
)
def test_the_result_says_how_long_it_takes(table, results, days):
    for result in results:
        hero = researcher(table, f"Art {result + 1}")
        hero.rolls("Art", research=True, dice=[1])

        table.passes(round(days * DAY) - 1)
        assert hero.ability("Art").specials == []
        table.passes(1)
        assert (len(hero.ability("Art").specials), hero.records("research")) == (1, [])


def test_from_forty_it_is_immediate(table):
    hero = researcher(table, "Art 41")

    hero.rolls("Art", research=True, dice=[1])

    assert (len(hero.ability("Art").specials), hero.records("research")) == (1, [])


@pytest.mark.parametrize(("line", "days"), [("Art 3", 30), ("Art 4 (d)", 90), ("Art 5 (e)", 365)])
def test_a_partial_success_fails_and_the_next_try_must_wait(table, line, days):
    hero = researcher(table, line)
    assert hero.rolls("Art", research=True, dice=[3]).result == 0

    hero.is_refused("roll", primary="Art", research=True)
    hero.is_refused("research.abandon", ability="Art")
    gives_special(table, hero, "Art", way="research", text="Another idea.")
    assert days_left(hero, "research") == days
    table.passes(days * DAY)

    assert hero.ability("Art").specials == []
    assert hero.rolls("Art", research=True, dice=[1]).outcome == "success"


def test_it_needs_the_gms_approval_and_is_rolled_once(table):
    hero = table.character("Ash\nArt 9")
    hero.does("special.add", ability="Art", way="research", special={"text": "More."})
    hero.is_refused("roll", primary="Art", research=True)
    table.accept()

    hero.rolls("Art", research=True, dice=[1])

    hero.is_refused("roll", primary="Art", research=True)


def test_researching_a_power_is_not_using_it(table):
    hero = researcher(table, "Art 9 (PY) (d)")
    hero.is_refused("roll", primary="Art", research=True, guarantee=True)

    hero.rolls("Art", research=True, dice=[1])

    assert hero.sheet.detriments.psychic.pips == 0


def test_research_does_not_answer_a_request_to_use_the_ability(table):
    hero = researcher(table, "Art 9")
    table.gm.does("request.make", characters=[hero.id], primary="Art", difficulty=5)

    assert hero.rolls("Art", research=True, dice=[1]).result == 9 - 1
    assert hero.rolls("Art", dice=[1]).result == 9 + 5 - 1


def test_an_unexpected_result_multiplies_the_time(table):
    hero = researcher(table, "Art 30")

    hero.rolls("Art", research=True, dice=[10, 5])

    assert days_left(hero, "research") == 21


def test_amending_the_roll_works_the_time_out_again(table):
    hero = researcher(table)
    seq = hero.does("roll", primary="Art", research=True, faces=[9]).seq

    table.gm.does("roll.amend", seq=seq, difficulty=16)

    assert (hero.records("research")[0].stage, days_left(hero, "research")) == ("under_way", 90)


def test_a_blind_roll_tells_nothing_until_the_gm_applies_it(table):
    hero = researcher(table)

    hero.rolls("Art", research=True, visibility="blind", dice=[1])
    assert "due" not in hero.records("research")[0]
    hero.is_refused("roll", primary="Art", research=True)
    table.accept()

    assert days_left(hero, "research") == 365


def test_the_gm_can_waive_the_time(table):
    hero = researcher(table)
    study = hero.records("research")[0].id
    table.gm.is_refused("study.set_time", study=study)
    hero.rolls("Art", research=True, dice=[1])

    table.gm.does("study.set_time", study=study)

    assert len(hero.ability("Art").specials) == 1


def test_amending_the_roll_later_does_not_start_the_work_again(table):
    hero = researcher(table)
    entry = hero.does("roll", primary="Art", research=True, faces=[1])
    table.passes(100 * DAY)

    table.gm.does("roll.amend", seq=entry.seq, difficulty=3)

    assert hero.records("research")[0].due == 180 * DAY


@pytest.mark.parametrize(("second_die", "times"), [(4, 2), (5, 3), (6, 4), (7, 8)])
@pytest.mark.parametrize("waived", [False, True])
def test_multiplied_research_goes_to_the_gm_who_can_waive_it(table, second_die, times, waived):
    hero = researcher(table, "Art 12")
    hero.rolls("Art", research=True, dice=[10, second_die])
    table.passes(5 * DAY)

    rule(table, "Waive it" if waived else "Let it stand")

    assert days_left(hero, "research") == 365 * (1 if waived else times) - 5


def test_multiplied_research_that_is_amended_into_a_success_can_be_waived(table):
    hero = researcher(table, "Art 5")
    seq = hero.does("roll", primary="Art", research=True, faces=[10, 6]).seq
    assert table.gm.records("waiting") == []

    table.gm.does("roll.amend", seq=seq, band="easy")
    rule(table, "Waive it")

    assert days_left(hero, "research") == 180


def test_amendments_do_not_ask_again_what_the_gm_has_ruled_on(table):
    hero = researcher(table, "Art 12")
    seq = hero.does("roll", primary="Art", research=True, faces=[10, 6]).seq
    rule(table, "Let it stand")

    for difficulty in (1, 2):
        table.gm.does("roll.amend", seq=seq, difficulty=difficulty)
        assert table.gm.records("waiting") == []


def test_waiving_after_the_usual_time_has_passed_brings_the_special(table):
    hero = researcher(table, "Art 12")
    hero.rolls("Art", research=True, dice=[10, 4])
    table.passes(400 * DAY)

    rule(table, "Waive it")

    assert len(hero.ability("Art").specials) == 1


def test_a_secret_research_roll_can_be_waived_before_it_is_applied(table):
    hero = researcher(table, "Art 12")
    hero.rolls("Art", research=True, visibility="blind", dice=[10, 7])

    rule(table, "Waive it")
    rule(table, "Apply")

    assert days_left(hero, "research") == 365


def test_a_favorable_result_offers_the_researched_ability_and_no_disadvantage(table):
    def offered_levels():
        labels = [each.label for each in table.gm.records("waiting")[-1].choices]
        return [label for label in labels if label.startswith("+1")]

    hero = researcher(table, "Art 12\nLore 2\nPhobia 3")

    hero.rolls("Art", helpers=["Lore"], research=True, dice=[10, 2])
    assert offered_levels() == ["+1 Art", "+1 Lore"]

    hero.rolls("Phobia", dice=[10, 2])
    assert offered_levels() == []


def test_a_result_that_is_applied_later_says_whose_roll_it_was(table):
    hero = researcher(table)
    hero.rolls("Art", research=True, visibility="gm", dice=[1])
    seq = table.gm.records("waiting")[0].choices[0].command.seq

    applied = table.accept()

    assert table.player.sees(applied.seq).notices == [
        "The research takes 365 days.",
        f"What follows from Ash's Art roll (#{seq}) is applied.",
    ]
    assert "Art" not in str(table.spectator.sees(applied.seq))
