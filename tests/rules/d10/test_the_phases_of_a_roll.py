import pytest

from rollwire_rules.d10.abilities import Kind
from rollwire_rules.d10.rolling.phases import LINES, PREPARATION
from rollwire_rules.d10.rolling.steps import OnlyWith
from rollwire_rules.engine.records import GM
from rollwire_rules.engine.rule_sets import Rulebook, RuleSet
from rollwire_rules.in_media_res.parts import OptionChoices, OptionTraits
from rollwire_rules.rulebook import RULEBOOK
from support.gifts import gift, hero, option
from support.play import PlayTable


@pytest.mark.parametrize("visibility", ["gm", "blind"])
def test_no_cost_of_an_answer_to_a_private_request_is_told_to_the_table(table, visibility):
    costs = option("costly", cost=10), option("limited_uses", uses=3, within="days")
    ann = hero(table, gift("Pry", *costs) | {"kind": "power"}, money=50, karma=5)
    asked = table.gm.does("request.make", characters=[ann.id], visibility=visibility)

    entry = ann.does("roll", primary="Pry", karma=1, request=asked.requests[0], faces=[3])

    assert len(table.gm.sees(entry.seq).notices) == 4  # money, uses, detriment and karma
    assert set(table.spectator.sees(entry.seq)) == {"seq", "type", "at", "mark", "changes"}


@pytest.mark.parametrize("phase", PREPARATION)
def test_no_step_after_the_scope_can_change_who_sees_the_roll(phase):
    def narrow(tx, attempt):
        attempt.audience = GM

    late = RuleSet(name="late", title="Late", hooks=(phase.runs(narrow),))
    ash = PlayTable(rulebook=Rulebook(*RULEBOOK.rule_sets, late)).character("Ash\nBow 3")

    with pytest.raises(AttributeError, match="audience"):
        ash.rolls("Bow")


@pytest.mark.parametrize(
    ("need", "choices", "runs"),
    [
        (Kind.POWER, {"primary": "Bow"}, False),
        (Kind.POWER, {"primary": "Pry"}, True),
        (Kind.POWER, {"primary": "Bow", "helpers": ["Pry"]}, True),
        (OptionTraits, {"primary": "Bow", "karma": 1}, False),
        (OptionTraits, {"primary": "Bow", "helpers": ["Pry"]}, True),
        (OptionChoices, {"primary": "Pry"}, False),
        (OptionChoices, {"primary": "Bow", "karma": 1}, True),
    ],
)
def test_a_marked_step_runs_only_for_a_roll_that_involves_what_it_needs(need, choices, runs):
    step = OnlyWith(need)(lambda tx, attempt: attempt.remarks.append("Marked"))
    marked = RuleSet(name="marked", title="Marked", hooks=(LINES.runs(step),))
    table = PlayTable(rulebook=Rulebook(*RULEBOOK.rule_sets, marked))
    pry = gift("Pry", option("limited_uses", uses=3, within="days")) | {"kind": "power"}
    ann = hero(table, pry, {"name": "Bow", "level": 3}, karma=5)

    assert ("Marked" in ann.asks("roll", **choices).remarks) is runs


# The book's ranges, from the easiest figure of each band to the hardest.
BANDS = {
    "Easy": (1000, 10),
    "Simple": (9, 5),
    "Normal": (4, -4),
    "Challenging": (-5, -9),
    "Hard": (-10, -19),
    "Master-level": (-20, -39),
    "Legendary": (-40, -79),
    "Impossible": (-80, -1000),
}


@pytest.mark.parametrize(("band", "difficulty"), [(b, n) for b in BANDS for n in BANDS[b]])
def test_each_end_of_a_band_is_named_as_that_band(table, band, difficulty):
    raider = table.npc("Raider\nAxe 3")

    preview = raider.asks("roll", primary="Axe", difficulty=difficulty)

    assert preview.lines[-1] == {"label": f"{band} task", "value": difficulty}
