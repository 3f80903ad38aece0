"""A roll's preview says what it will take, and the roll then takes just that."""

import pytest

from support.gifts import REVOLVER, gift, hero, option
from support.powers import example, finishes, pips


@pytest.mark.parametrize(
    ("cost", "quoted", "charged"),
    [
        (option("costly", cost=10), "$10", "Zap costs $10 ($5 left)."),
        (option("karma_fueled", karma=2), "2 karma", "Zap takes 2 karma (7 left)."),
        (REVOLVER, "1 use (leaving 5)", "Zap has 5 of 6 uses left."),
        (
            option("immolate", success="injury", failure="fatigue"),
            "a level of injury on a success and fatigue on a failure",
            "Hero suffers a level of injury.",
        ),
    ],
)
def test_an_options_cost_is_quoted_as_primary_and_as_helper(table, cost, quoted, charged):
    ann = hero(table, gift("Zap", cost), gift("Aim"), money=15, karma=9)

    assert ann.asks("roll", primary="Aim").costs == []
    assert ann.asks("roll", primary="Aim", helpers=["Zap"]).costs == [f"{quoted} for Zap"]
    assert ann.asks("roll", primary="Zap").costs == [quoted]
    assert charged in ann.does("roll", primary="Zap", faces=[1]).notices


def test_a_roll_that_is_only_begun_is_quoted_too(table):
    ann = hero(table, gift("Brew", option("costly", cost=10), time="hours"), money=15, karma=9)

    preview = ann.asks("roll", primary="Brew", karma=3)

    assert "begun" in preview
    assert sorted(preview.costs) == ["$10", "3 karma for the bonus"]


def test_ammunition_is_quoted_once(table):
    ann = hero(table, gift("Shoot"), items=[{"name": "Arrows", "quantity": 12}])
    roll = {"primary": "Shoot", "items": ["Arrows"]}

    preview = ann.asks("roll", **roll)

    assert (preview.costs, preview.remarks) == (["1 of 12 Arrows"], [])
    assert ann.rolls(**roll).remarks == ["Arrows: 11 left after this."]


def test_detriment_is_quoted_with_what_a_guarantee_may_add(table):
    ann = hero(table, example("Gestures of Power", 5))
    roll = {"primary": "Gestures of Power"}

    ordinary, guarantee = ann.asks("roll", guarantee=True, **roll).costs
    finishes(ann, dice=[1], **roll)

    assert ordinary.startswith(f"{pips(ann, 'supernatural')} pip")
    assert ordinary.endswith("of supernatural detriment")
    assert guarantee == "up to a pip for each point that the guarantee adds"
