from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.play import PlayTable, lines_of

PILOT = "Pilot\nPF: 2, PY: 2\nJet Pilot 3 (d), Reaction Time 3, Dexterity 3\nCommando 2 (e)"
LANDING = {"primary": "Jet Pilot", "helpers": ["Reaction Time", "Dexterity"]}


@pytest.fixture
def pilot(table):
    return table.character(PILOT)


def test_a_landing_on_a_ten_is_a_three_quarter_success(pilot):
    roll = pilot.rolls(**LANDING, dice=[10, 2])

    assert [line.value for line in roll.lines] == [3, 3, 3, 1]
    assert (roll.dice, roll.result, roll.outcome) == ([10, 2], 0, "three_quarters")
    assert roll.unexpected == "favorable"


@pytest.mark.parametrize(
    ("die", "outcome"),
    [(2, "success"), (3, "three_quarters"), (4, "half"), (5, "quarter"), (6, "failure")],
)
def test_zero_and_the_two_below_it_are_partial_successes(pilot, die, outcome):
    assert pilot.rolls("Dexterity", dice=[die]).outcome == outcome


def test_a_miracle_lifts_even_an_impossible_task_and_is_a_line(pilot):
    roll = pilot.rolls("pf", band="impossible", dice=[10, 1])

    assert (roll.result, roll.outcome) == (1, "success")
    assert lines_of(roll) == {"PF": 2, "Impossible task (player's word)": -80, "Miracle": 89}


def test_only_the_primary_brings_its_grade_bonus(pilot):
    roll = pilot.rolls("Commando", helpers=["Jet Pilot"], dice=[1])

    assert lines_of(roll) == {"Commando": 2, "Jet Pilot": 3, "Extreme ability": 5}


def test_the_gms_number_replaces_the_band_and_the_usual_bonus(table, pilot):
    judged = {"band": "hard", "difficulty": -12, "applicability": -3, "grade_bonus": 4}

    roll = table.gm.does("roll", character=pilot.id, primary="Jet Pilot", faces=[1], **judged).roll

    assert roll.result == 3 + 4 - 3 - 12 - 1


@pytest.mark.parametrize(
    ("primary", "bonus"), [("Dexterity", 1), ("Jet Pilot", 5), ("Commando", 4)]
)
def test_a_grade_bonus_outside_the_books_range_is_refused(table, pilot, primary, bonus):
    refusal = table.gm.is_refused("roll", character=pilot.id, primary=primary, grade_bonus=bonus)

    assert "grade_bonus" in refusal.fields


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"primary": "Sailing"}, "primary"),
        ({"primary": "PF", "helpers": ["Dexterity", "dexterity"]}, "helpers"),
        ({"primary": "PF", "helpers": ["Physical Fitness"]}, "helpers"),
        ({"primary": "PF", "helpers": ["MA", "IN", "IU"]}, "helpers"),
        ({"primary": "PF", "guarantee": True}, "guarantee"),
        ({"primary": "PF", "difficulty": 10}, "difficulty"),
        ({"primary": "PF", "ruling": "success"}, "ruling"),
    ],
)
def test_a_refused_roll_names_its_field(pilot, fields, field):
    assert field in pilot.is_refused("roll", **fields).fields


def test_two_abilities_of_one_name_are_told_apart_by_id(table):
    seer = table.character("Seer\nSight 2 (b)\nSight 4 (d)")
    keener = seer.records("ability", level=4)[0]

    assert "ambiguous" in seer.is_refused("roll", primary="sight").message
    assert seer.rolls(keener.id, dice=[1]).lines[0].value == 4


@given(st.integers(-12, 14))
def test_the_odds_match_rolling_every_pair_of_dice(difficulty):
    table = PlayTable()
    roll = {"character": table.character("Anyone").id, "primary": "PF", "difficulty": difficulty}
    outcomes = Counter()
    for first, second in product(range(1, 11), repeat=2):
        if first == 10 or second == 1:
            faces = [first, second] if first == 10 else [first]
            card = table.gm.does("roll", faces=faces, **roll).roll
            assert card.result == sum(line.value for line in card.lines) - first
            outcomes[card.outcome] += 1 if first == 10 else 10

    odds = table.gm.asks("roll", **roll).odds

    assert {outcome: round(p * 100) for outcome, p in odds.items() if p} == outcomes


def test_an_amended_roll_keeps_its_dice_and_works_the_sum_again(table, pilot):
    first = pilot.does("roll", **LANDING, band="simple", faces=[7])

    amended = table.spectator.sees(table.gm.does("roll.amend", seq=first.seq, difficulty=-4).seq)

    assert (first.roll.result, amended.roll.result) == (8, -1)
    assert (amended.amends, amended.roll.dice, amended.roll.outcome) == (first.seq, [7], "half")


def test_amendments_build_on_each_other(table, pilot):
    first = pilot.does("roll", **LANDING, faces=[7])
    second = table.gm.does("roll.amend", seq=first.seq, applicability=-1)

    assert table.gm.does("roll.amend", seq=second.seq, band="simple").roll.result == 3 - 1 + 5


def test_the_gm_can_rule_with_no_die(table, pilot):
    pilot.does("roll", primary="Dexterity", by_word=True)

    roll = table.accept(changes={"ruling": "half"}).roll

    assert (roll.outcome, roll.dice) == ("half", [])
    assert "result" not in roll


def test_a_saved_roll_replaces_one_of_the_same_name(table, pilot):
    for primary in ("PF", "Jet Pilot"):
        roll = {"type": "roll", "character": pilot.id, "primary": primary}
        table.player.does("roll.save", name="Land", roll=roll)

    (saved,) = pilot.records("saved_roll")
    assert saved.roll.primary == pilot.ability("Jet Pilot").id

    table.player.does("roll.forget", saved=saved.id)
    assert pilot.records("saved_roll") == []


def test_a_character_keeps_at_most_fifty_saved_rolls(table, pilot):
    roll = {"character": pilot.id, "primary": "PF"}
    for number in range(50):
        table.player.does("roll.save", name=f"Roll {number}", roll=roll)

    assert table.player.is_refused("roll.save", name="One more", roll=roll).code == "too_large"


def test_a_name_needs_its_brackets_only_to_tell_it_from_another(table):
    wren = table.character(
        "Wren\nPhobia (spiders) 2\nLore (elves) 3\nLore (orcs) 1\nBow 1\nBow (long) 2"
    )
    asked = table.gm.does("request.make", characters=[wren.id], primary="Phobia")

    phobia = wren.does("roll", primary="phobia", helpers=["Bow"])

    assert (phobia.roll.primary, phobia.roll.helpers) == ("Phobia (spiders)", ["Bow"])
    assert wren.records("roll_request", asked=asked.seq)[0].answered == phobia.seq
    assert "Lore (elves) or Lore (orcs)" in wren.is_refused("roll", primary="Lore").message
