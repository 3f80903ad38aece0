import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollwire_rules.refusal import Refusal
from rollwire_rules.table.plain_dice import read_formula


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
    ],
)
def test_a_formula_adds_up_the_dice_that_it_keeps(table, formula, faces, total):
    entry = table.player.does("dice.roll", formula=formula, faces=faces)

    assert (entry.plain.total, entry.draws.faces) == (total, faces)


@pytest.mark.parametrize(
    "formula",
    [
        *("10000000d10", "60d6+41d6", "0d6", "d1", "d1001", "2d6kh3", "2d6dl2", "2d6k0"),
        *("7", "d", "3d6+", "3d6 2", "3d6*2", "1d6!", " ", "d6+1234567", "٣d6"),
    ],
)
def test_what_cannot_be_rolled_is_refused_before_any_die(table, formula):
    assert list(table.player.is_refused("dice.roll", formula=formula).fields) == ["formula"]


def test_a_hundred_dice_are_allowed(table):
    assert len(table.player.does("dice.roll", formula="60d6+40d6").plain.dice) == 100


@given(st.text("0123456789dDkhl%+- ", max_size=12))
def test_any_text_is_read_or_refused(text):
    try:
        formula = read_formula(text)
    except Refusal:
        return
    assert all(1 <= term.keep <= term.count <= 100 for term in formula.terms)


@pytest.mark.parametrize(("visibility", "roller_sees"), [("gm", True), ("blind", False)])
def test_private_dice_reach_nobody_else(table, visibility, roller_sees):
    entry = table.player.does("dice.roll", formula="d6", visibility=visibility, faces=[4])

    assert ("total" in entry.plain, "dice" in entry.plain) == (roller_sees, roller_sees)
    assert table.gm.sees(entry.seq).plain.total == 4
    assert (table.spectator.sees(entry.seq), "draws" in entry) == (None, False)
