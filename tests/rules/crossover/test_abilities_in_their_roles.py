import pytest

from support.gifts import REVOLVER, gift, hero, in_full, option, readiness
from support.play import lines_of
from support.powers import DAY, HOUR, MINUTE, example, finishes, pips, plusses
from support.roles import CLIMB, ESP, LEADER

ONCE_A_DAY = option("limited_uses", uses=1, within="days")
AT_NIGHT = option("added_requirements", condition=50, when="night")
PEERS = option("cooperative", peers="any")
PHOBIA = {"name": "Phobia", "kind": "condition", "level": 9}
DREAM = {"name": "Dream", "kind": "power", "basis": ["PY"], "power_type": "dream", "level": 9}


def linked(*names):
    return option("linked", to=list(names))


def power_source(*options):
    return {"name": "Power Source", "kind": "condition", "level": 2, "options": list(options)}


def test_a_helper_that_is_kept_up_pays_nothing_more(table):
    ann = hero(table, CLIMB, gift("Grip", ONCE_A_DAY, duration="second_nature"))
    ann.rolls("Grip", dice=[1])

    rolls = [ann.rolls("Climb", helpers=["Grip"], dice=[1]), ann.rolls("Grip", dice=[1])]

    assert [lines_of(each)["Grip"] for each in rolls] == [5, 5]


def test_a_helper_is_not_left_kept_up(table):
    ann = hero(table, CLIMB, gift("Grip", duration="constant"))

    ann.rolls("Climb", helpers=["Grip"], dice=[1])

    assert ann.records("in_effect") == []


def test_two_that_are_linked_to_each_other_are_paid_for_once_and_each_has_its_roll(table):
    dear = gift("B", linked("A"), option("costly", cost=100), ONCE_A_DAY, level=4)
    ann = hero(table, gift("A", linked("B")), dear, money=500)

    ann.rolls("A", dice=[1])
    assert "B is not ready" in ann.is_refused("roll", primary="A").message
    ann.rolls("B", dice=[1])

    assert ann.sheet.money == 400
    assert "no uses left" in ann.is_refused("roll", primary="B").message


def test_an_ability_that_both_helps_and_is_linked_pays_once(table):
    ann = hero(table, gift("A", linked("B")), gift("B", option("costly", cost=10)), money=10)

    ann.rolls("A", helpers=["B"], dice=[1])

    assert ann.sheet.money == 0


@pytest.mark.parametrize(
    "others",
    [
        [gift("B", option("costly", cost=30))],
        [gift("B", linked("C")), gift("C", option("unconscious"))],
    ],
)
def test_the_sheet_gives_the_reason_that_the_roll_gives(table, others):
    ann = hero(table, gift("A", linked("B"), option("costly", cost=30)), *others, money=50)

    refusal = ann.is_refused("roll", primary="A")

    assert refusal.message == f"A is not ready: {readiness(ann, 'A').why_not}."


def test_one_that_is_linked_to_an_empty_gun_is_not_ready_until_it_is_reloaded(table):
    ann = hero(table, gift("Flare", linked("Gun")), gift("Gun", REVOLVER | {"uses": 1}))
    ann.rolls("Flare", dice=[1])
    assert "must be reloaded" in readiness(ann, "Flare").why_not

    ann.does("gift.reload", ability="Gun")

    assert "why_not" not in readiness(ann, "Flare")


def test_a_link_to_extreme_esp_takes_its_three_pips(table):
    ann = hero(table, gift("Hunch", linked("ESP")), ESP)

    ann.rolls("Hunch", dice=[1])

    assert pips(ann) == 3


def test_the_variable_options_of_a_link_or_a_helper_are_offered(table):
    varied = gift("Shape", option("variable_options", kind="limitations", points=3))
    ann = hero(table, gift("Bolt", linked("Shape")), varied, CLIMB)

    helped = ann.asks("gift.in_full", ability="Climb", helpers=["Shape"])

    assert "variable" in in_full(ann, "Bolt").choices
    assert (helped.choices, helped.budgets[0][:6]) == (["variable"], "Shape:")
    assert "why_not" not in readiness(ann, "Bolt")


def test_the_options_chosen_for_a_use_are_priced_even_while_they_miss_the_budget(table):
    ann = hero(table, gift("Shape", option("variable_options", kind="balanced", points=5)))
    chosen = [option("all_or_nothing"), option("karma_fueled", karma=1)]

    priced = ann.asks("gift.in_full", ability="Shape", variable=chosen).variable

    assert [(each.title, each.value) for each in priced] == [
        ("All or nothing", -3),
        ("Karma fueled", -1),
    ]


def test_a_borrower_has_only_the_props_abilities_and_their_own_power_source(table):
    rod = option("prop", name="Rod")
    own = gift("Bolt", rod, linked("Aura")), gift("Aura"), ESP | {"options": [rod]}
    ann, bea = hero(table, *own, power_source()), hero(table, name="Bea")
    ann.does("prop.move", ability="Bolt", to=bea.id)

    bea.rolls("ESP", dice=[1])

    assert (pips(ann), pips(bea)) == (0, 3)
    assert "does not come with the prop" in bea.is_refused("roll", primary="Bolt").message


def test_power_source_spares_pips_only_at_night_and_once_a_day(table):
    ann = hero(table, ESP, power_source(AT_NIGHT, ONCE_A_DAY))
    taken = []

    for is_night in (False, True, True):
        table.gm.does("surroundings.set", condition="night", holds=is_night)
        before = pips(ann)
        ann.rolls("ESP", dice=[1])
        taken.append(pips(ann) - before)

    assert taken == [3, 1, 3]


def test_not_even_the_gm_draws_on_a_follower_who_cannot_act(table):
    ann, bea = hero(table, ESP, LEADER), hero(table, ESP, PHOBIA, name="Bea")
    bea.rolls("Phobia", dice=[1])

    refusal = table.gm.is_refused("roll", character=ann.id, primary="ESP", joined_by=[bea.id])

    assert "Bea cannot act while Phobia lasts" in refusal.message
    assert "cannot act" in ann.asks("powers.read").powers[0].followers[0].why_not


def test_what_a_secret_follower_pays_is_told_only_to_the_gm(table):
    costs = [option("immolate", success="fatigue"), ONCE_A_DAY, AT_NIGHT, option("unreliable")]
    ann = hero(table, ESP, LEADER)
    spy = table.npc({"name": "Spy", "abilities": [ESP | {"options": costs}]})

    entry = table.gm.does(
        "roll", character=ann.id, primary="ESP", joined_by=[spy.id], faces=[10, 1]
    )

    assert spy.sheet.fatigue == 1
    assert "Spy" not in str(table.player.sees(entry.seq))
    assert "uses" not in str(table.player.sees(entry.seq))


@pytest.mark.parametrize(
    ("theirs", "why"),
    [
        (gift("Ward", option("range", levels=2), nature="magic"), "lacks the same one"),
        (gift("Ward", option("range", levels=1), nature="psychic"), "magic and psychic"),
    ],
)
def test_a_peer_needs_the_same_range_and_type(table, theirs, why):
    ann = hero(table, gift("Ward", PEERS, option("range", levels=1), nature="Magic"))
    bea = hero(table, theirs, name="Bea")

    assert why in ann.is_refused("roll", primary="Ward", partners=[bea.id]).message


@pytest.mark.parametrize("extra_types", [0, 1])
def test_a_psychic_and_a_mage_cooperate_only_with_an_extra_type(table, extra_types):
    ann = hero(table, ESP | {"options": [PEERS | {"extra_types": extra_types}]})
    bea = hero(table, ESP | {"basis": ["MP"]}, name="Bea")
    roll = {"primary": "ESP", "partners": [bea.id]}

    if extra_types:
        assert lines_of(ann.asks("roll", **roll))["Bea joins in"] == 1
    else:
        assert "magic and psychic" in ann.is_refused("roll", **roll).message


def test_a_player_spends_anothers_karma_only_through_the_gm(table):
    ann = hero(table, gift("Ward", PEERS))
    fueled = gift("Ward", option("karma_fueled", karma=2))
    bea = hero(table, fueled, name="Bea", karma=5, owner=table.seat("Other"))

    assert "waiting" in ann.does("roll", primary="Ward", partners=[bea.id])
    assert bea.sheet.karma == 5

    table.accept(faces=[1])
    assert bea.sheet.karma == 3


@pytest.mark.parametrize(
    ("time", "haste", "seconds"),
    [
        ({"pace": "half"}, None, 5 * MINUTE),
        ({"pace": "triple"}, None, 30 * MINUTE),
        ({"to": "none"}, None, 0),
        ({"to": "hours"}, None, HOUR),
        # This is priced as slower, so it cannot cut the ten minutes to a round.
        ({"to": "rounds"}, None, 10 * MINUTE),
        ({"to": "rounds"}, "careful", 20 * MINUTE),
    ],
)
def test_time_governs_a_dream_powers_ten_minutes(table, time, haste, seconds):
    ann = hero(table, DREAM | {"options": [option("time", **time)]})

    assert ann.asks("roll", primary="Dream", haste=haste).seconds == seconds


@pytest.mark.parametrize("second_die", [1, 2, 8])
def test_a_fumbled_unreliable_use_fails_and_makes_nothing(table, second_die):
    spell = example("Gestures of Power", 40, options=[option("unreliable")])
    ann = hero(table, spell, attributes={"MP": 1})
    purposes = {"hang": {"name": "Ward", "lasts": HOUR}}, {"craft": {"name": "Charm"}}, {}

    for purpose in purposes:
        roll = ann.rolls(
            spell["name"], helpers=["MP"], guarantee=True, dice=[10, second_die], **purpose
        )
        assert (roll.outcome, roll.result, "effect" in roll) == ("failure", -3, False)
        assert sum(lines_of(roll).values()) - 10 == roll.result
        table.passes(1)

    assert (plusses(ann), plusses(ann, "hung_effect")) == ({}, {})


def test_the_odds_count_a_fumble_and_amending_does_not_undo_one(table):
    ann = hero(table, gift("Zap", option("unreliable"), level=30))
    assert ann.asks("roll", primary="Zap").odds.failure == 0.1

    entry = ann.does("roll", primary="Zap", faces=[10, 8])

    assert table.gm.does("roll.amend", seq=entry.seq, band="easy").roll.outcome == "failure"


def test_downtime_is_at_least_its_own_time_even_with_burnout_alone(table):
    ann = hero(table, gift("Zap", option("unreliable", burnout=True), time="minutes", level=30))
    assert finishes(ann, primary="Zap", dice=[10, 8]).outcome == "success"

    assert finishes(ann, primary="Zap", dice=[10, 8]).outcome == "failure"

    assert readiness(ann, "Zap").until == 3 * MINUTE
    table.passes(DAY)
    assert "why_not" not in readiness(ann, "Zap")


def test_whoever_is_down_joins_nobodys_roll(table):
    ann = hero(table, ESP, LEADER, gift("Lift", option("cooperative", people=2)))
    bea = hero(table, ESP, name="Bea", derived={"damage_capacity": 3}, damage=3)

    for roll in (
        {"primary": "ESP", "joined_by": [bea.id]},
        {"primary": "Lift", "partners": [bea.id]},
    ):
        assert "Bea is down" in ann.is_refused("roll", **roll).message


def test_what_power_source_needs_is_asked_with_the_power(table):
    ann = hero(table, ESP, power_source(AT_NIGHT))
    assert in_full(ann, "ESP").choices == ["confirmed"]

    ann.rolls("ESP", confirmed=False, dice=[1])

    assert pips(ann) == 3
