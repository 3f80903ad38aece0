import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollwire_rules.refusal import Refusal
from rollwire_rules.table.dice_formulas import read_formula


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [
        ("3d10+2", [1, 5, 10], 18),
        (" 3D10 + 2 ", [1, 5, 10], 18),
        ("d20", [7], 7),
        ("d%", [73], 73),
        ("4d6kh3", [3, 1, 6, 3], 12),
        ("4d6k3", [3, 1, 6, 3], 12),
        ("4d6dl1", [3, 3, 6, 3], 12),
        ("4d6d1", [3, 1, 6, 3], 12),
        ("4d6dh2", [3, 1, 6, 3], 4),
        ("2d20kl", [15, 4], 4),
        ("5-d10-1", [9], -5),
        ("2d6+1d4", [6, 6, 4], 16),
        ("1d4 − 1", [3], 2),
        ("1d4–1", [3], 2),
        ("1d6 + -1", [3], 2),
        ("/r 1d20", [7], 7),
        ("/roll d20", [7], 7),
        ("2d6!", [6, 6, 1, 4], 17),
        ("d10x>=9", [9, 10, 8], 27),
        ("2d6!kh1", [6, 2, 5], 6),
        ("2d6!dl1", [6, 2, 5], 11),
        ("2d6r1", [1, 1, 4], 5),
        ("d6rr<3", [1, 2, 3], 3),
        ("d6r1!", [1, 6, 1, 2], 8),
        ("5d10>=7", [7, 6, 10, 1, 8], 3),
        ("3d10 ≥ 7 + 1", [7, 6, 10], 3),
        ("3d6cs<3", [1, 2, 3], 2),
        ("2d10!>=7", [10, 7, 3], 2),
    ],
)
def test_a_formula_adds_up_the_dice_that_it_keeps(table, formula, faces, total):
    entry = table.player.does("dice.roll", formula=formula, faces=faces)

    assert (entry.plain.total, entry.draws.faces) == (total, faces)


@pytest.mark.parametrize(
    "formula",
    [
        *("10000000d10", "60d6+41d6", "0d6", "d1", "d1001", "2d6kh3", "2d6dl2", "2d6k0"),
        *("7", "d", "3d6+", "3d6 2", "3d6*2", " ", "d6+1234567", "٣d6"),
        *("d6x>=1", "d6rr<7", "d6>6", "d6!!", "2d6>=4+d6", "d20+5>=15", "/r", "4d6 kh3"),
        *("3d6 x 2", "2d6 fire + 1d4 cold", "d20 plus d4", "d20 dex +2"),
    ],
)
def test_what_cannot_be_rolled_is_refused_before_any_die(table, formula):
    assert list(table.player.is_refused("dice.roll", formula=formula).fields) == ["formula"]


@pytest.mark.parametrize(
    ("typed", "formula", "label"),
    [
        ("1d20+6 dex save", "1d20+6", "dex save"),
        ("/r d20 + -1 rope – climb", "d20-1", "rope – climb"),
        ("d20 ≥ 5 # 2 doors, ≥ half", "d20>=5", "2 doors, ≥ half"),
        ("d20 damage", "d20", "damage"),
    ],
)
def test_the_words_after_the_dice_are_their_label(table, typed, formula, label):
    plain = table.player.does("dice.roll", formula=typed).plain

    assert (plain.formula, plain.label) == (formula, label)


def test_the_card_counts_successes_and_marks_each_die(table):
    action = table.player.does("dice.roll", formula="2d10r1!>=7", faces=[1, 10, 3, 7]).card.action

    marks = [(die.face, *(k for k, v in die.items() if v is True)) for die in action.dice]
    assert marks == [(1, "rerolled"), (10, "exploded", "success"), (3,), (7, "success")]
    assert action.verdict == "2 successes"


def test_dice_that_keep_exploding_stop_and_say_so_and_are_not_refused(table):
    entry = table.player.does("dice.roll", formula="2d6!", faces=[6] * 202)

    assert (entry.plain.total, len(entry.draws.faces)) == (6 * 202, 202)
    assert entry.card.action.remarks == ["It stopped at 200 extra dice."]


def test_a_hundred_dice_are_allowed(table):
    assert len(table.player.does("dice.roll", formula="60d6+40d6").plain.dice) == 100


@given(st.text("0123456789dDkhl%+- !rx<>=", max_size=12))
def test_any_text_is_read_or_refused(text):
    try:
        formula = read_formula(text)
    except Refusal:
        return
    assert all(max(term.keep, term.drop + 1) <= term.count <= 100 for term in formula.terms)


@pytest.mark.parametrize(("visibility", "roller_sees"), [("gm", True), ("blind", False)])
def test_private_dice_reach_nobody_else(table, visibility, roller_sees):
    entry = table.player.does("dice.roll", formula="d6", visibility=visibility, faces=[4])

    assert ("total" in entry.plain, "dice" in entry.plain) == (roller_sees, roller_sees)
    assert table.gm.sees(entry.seq).plain.total == 4
    assert (table.spectator.sees(entry.seq), "draws" in entry) == (None, False)
