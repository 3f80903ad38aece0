import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.play import PlayTable, lines_of
from support.powers import DAY, HOUR, MINUTE, example, finishes, pips


def psychic(*extra, name="Mira", **fields):
    abilities = [
        example("Bodily Control", 2),
        example("Clairvoyance", 2),
        example("Read Thoughts", 2),
        example("ESP", 2),
        {"name": "Dreamwalk", "basis": ["PY"], "power_type": "dream"},
        {"name": "Empathy", "basis": ["PY"], "power_type": "emotion"},
        {"name": "Listen", "basis": ["IU"]},
        *extra,
    ]
    return {"name": name, "attributes": {"PY": 2, "IU": 3}, "abilities": abilities, **fields}


def weary(psychic_pips, supernatural_pips=0):
    pools = {"psychic": {"pips": psychic_pips}, "supernatural": {"pips": supernatural_pips}}
    return psychic(detriments=pools)


@pytest.fixture
def mira(table):
    return table.character(psychic())


def test_a_power_with_nothing_stated_is_of_thought_or_low_magic(table):
    mind, hex_ = table.character("Ode\nPY: 1, MP: 1\nMind (PY)\nHex (MP)").sheet.abilities

    assert (mind.power_type, mind.get("style")) == ("thought", None)
    assert (hex_.get("power_type"), hex_.style) == (None, "low")


@pytest.mark.parametrize(("basis", "power_type"), [("MP", "dream"), ("PY", "ritual")])
def test_a_powers_type_has_to_fit_its_basis(table, basis, power_type):
    power = {"name": "Hex", "basis": [basis], "power_type": power_type}
    text = json.dumps({"name": "Ode", "abilities": [power]})

    assert f"Hex: {power_type}" in table.gm.is_refused("character.import", text=text).message


@pytest.mark.parametrize("die", [1, 9])
@pytest.mark.parametrize(
    ("power", "cost"),
    [("Bodily Control", 0), ("Clairvoyance", 1), ("Read Thoughts", 2), ("ESP", 3)],
)
def test_each_use_costs_pips_by_grade_pass_or_fail(mira, power, cost, die):
    roll = mira.rolls(power, dice=[die])

    assert pips(mira) == cost
    assert "Psychic detriment" not in lines_of(roll)


def test_the_penalty_is_the_level_of_the_pips_on_psychic_primaries_only(table):
    mira = table.character(weary(9))

    assert mira.sheet.detriments.psychic == {"pips": 9, "level": 7}
    assert lines_of(mira.rolls("Bodily Control", dice=[1]))["Psychic detriment"] == -7
    assert lines_of(mira.rolls("Listen", helpers=["ESP"], dice=[1])) == {"Listen": 3, "ESP": 2}
    assert lines_of(mira.rolls("PY", dice=[1])) == {"PY": 2}
    assert pips(mira) == 9


def test_a_sheet_may_give_a_detriment_by_its_level(table):
    assert pips(table.character(psychic(detriments={"psychic": {"level": 7}}))) == 9


def test_updating_a_sheet_leaves_the_detriment_alone(table, mira):
    mira.rolls("ESP", dice=[1])

    table.gm.does("character.update", character=mira.id, text=json.dumps(psychic(name="Mirabel")))

    assert pips(mira) == 3


def test_a_typed_update_changes_the_traits_that_it_states_and_keeps_the_rest(table):
    knots = {"name": "Knots", "kind": "power", "basis": ["MP"], "power_type": "ritual"}
    abilities = [
        {"name": "Listen", "kind": "power", "basis": ["PY"], "power_type": "thought"},
        {"name": "Walk", "kind": "power", "basis": ["PY"], "power_type": "dream"},
        knots | {"style": "low"},
        knots | {"name": "Prayer", "style": "religious"},
    ]
    ode = table.character({"name": "Ode", "abilities": abilities})
    text = "Ode\nListen (PY), power of emotion\nWalk (PY)\nKnots (MP), spirit magic\nPrayer (MP)"

    table.gm.does("character.update", character=ode.id, text=text)

    powers = [ode.ability(each["name"]) for each in abilities]
    assert [(each.power_type, each.get("style")) for each in powers] == [
        ("emotion", None),
        ("dream", None),
        ("ritual", "spirit"),
        ("ritual", "religious"),
    ]


def test_a_preview_says_the_cost_and_charges_nothing(mira):
    (notice,) = mira.asks("roll", primary="ESP").notices

    assert "3 pips of psychic detriment" in notice
    assert pips(mira) == 0


@pytest.mark.parametrize(
    ("power", "seconds"),
    [("Read Thoughts", 1), ("Clairvoyance", 5), ("Empathy", 5), ("Dreamwalk", 10 * MINUTE)],
)
def test_each_type_takes_its_time_and_only_a_dream_has_to_be_begun(mira, power, seconds):
    assert mira.asks("roll", primary=power).seconds == seconds
    assert ("begun" in mira.does("roll", primary=power)) == (power == "Dreamwalk")


@pytest.mark.parametrize(
    ("power", "seconds"), [("Clairvoyance", 3 * MINUTE + 5), ("Dreamwalk", 3 * HOUR + 10 * MINUTE)]
)
def test_concentration_earns_its_plus_on_the_game_clock(table, mira, power, seconds):
    begun = mira.does("roll", primary=power, concentration=3).begun
    table.passes(seconds - 1)
    mira.seat.is_refused("begun.finish", begun=begun)
    assert pips(mira) == 0

    table.passes(1)

    assert mira.seat.does("begun.finish", begun=begun, faces=[4]).roll.result == 2 + 3 - 4
    assert "no longer under way" in mira.seat.is_refused("begun.finish", begun=begun).message
    assert pips(mira) == 1


@pytest.mark.parametrize("primary", ["Bodily Control", "Listen"])
def test_concentration_does_nothing_for_other_abilities(mira, primary):
    assert "concentration" in mira.is_refused("roll", primary=primary, concentration=1).fields


def test_a_pip_recovers_each_hour_two_at_rest_and_parts_carry_over(table):
    mira = table.character(weary(9))

    table.passes(90 * MINUTE)
    assert pips(mira) == 8
    table.passes(15 * MINUTE, resting=[mira])
    assert pips(mira) == 7
    table.passes(2 * HOUR, resting=[mira])
    assert pips(mira) == 3
    (standing, _) = mira.asks("detriments.read").pools
    assert (standing.gone_in, standing.gone_at_rest_in) == (3 * HOUR, 90 * MINUTE)


def test_time_spent_fresh_is_not_saved_up(table):
    mira = table.character(weary(1))
    table.passes(HOUR + 59 * MINUTE)
    mira.rolls("Clairvoyance", dice=[1])

    table.passes(59 * MINUTE)

    assert pips(mira) == 1


@pytest.mark.parametrize(
    ("power", "die", "cost"),
    [
        ("Read Thoughts", 9, 2 + 7),
        ("Read Thoughts", 3, 2 + 1),
        ("Read Thoughts", 2, 2),
        ("Bodily Control", 9, 8),
    ],
)
def test_a_guarantee_costs_the_shortfall_on_top(mira, power, die, cost):
    roll = mira.rolls(power, guarantee=True, dice=[die])

    assert (roll.result, roll.outcome, pips(mira)) == (1, "success", cost)


def test_a_miracle_needs_no_guarantee(mira):
    mira.rolls("Read Thoughts", guarantee=True, dice=[10, 1])

    assert pips(mira) == 2


def test_a_guarantees_pips_wait_when_they_would_give_away_a_hidden_modifier(table, mira):
    push = {"characters": [mira.id], "value": -4, "label": "Ward", "lasts": "next_roll"}
    table.gm.does("modifier.push", hidden=True, **push)

    mira.rolls("Read Thoughts", guarantee=True, dice=[5])
    assert pips(mira) == 2

    table.accept()
    assert pips(mira) == 2 + 7


def test_amending_a_roll_works_its_guarantee_out_again(table, mira):
    entry = mira.does("roll", primary="Read Thoughts", guarantee=True, faces=[9])

    table.gm.does("roll.amend", seq=entry.seq, difficulty=5)

    assert pips(mira) == 2 + 2


@pytest.mark.parametrize(
    ("power", "roll", "cost"),
    [
        ("Clairvoyance", {"dice": [1]}, 0),
        ("ESP", {"dice": [1]}, 1),
        ("Clairvoyance", {"dice": [10, 6]}, 4 - 2),
        ("Clairvoyance", {"dice": [5], "guarantee": True}, 1 + 4 - 2),
        ("Clairvoyance", {"dice": [10, 4], "guarantee": True}, 2 + 9 - 2),
    ],
)
def test_power_source_comes_off_each_use_once_after_multipliers(table, power, roll, cost):
    mira = table.character(psychic(example("Power Source", 2, name="Wellspring")))

    mira.rolls(power, **roll)

    assert pips(mira) == cost


def test_relief_that_is_left_for_the_guarantee_is_told(table):
    mira = table.character(psychic(example("Power Source", 2, name="Wellspring")))

    entry = mira.does("roll", primary="Clairvoyance", guarantee=True, faces=[5])

    # Of the 2 pips of relief, the power's own cost uses 1.
    assert "for the guarantee, after Power Source spares 1" in " ".join(entry.notices)


def test_only_a_power_has_a_type(table):
    calm = {"name": "Calm", "kind": "skill", "basis": ["PY"], "level": 3, "power_type": "thought"}
    mira = table.character({"name": "Mira", "abilities": [calm]})

    (stored,) = (each for each in table.gm.records("ability") if each.name == "Calm")

    assert (stored.character, stored.get("power_type")) == (mira.id, None)


def test_a_typed_power_source_works_by_its_name(table):
    ode = table.character("Ode\nMP: 2\nHex (MP) (e)\nPower Source 2 (Condition) (e)")

    ode.rolls("Hex", dice=[1])

    assert pips(ode, "supernatural") == 1


class TestPsychicLeader:
    @pytest.fixture
    def leader(self, table):
        return table.character(psychic(example("Psychic Leader", 1)))

    @pytest.fixture
    def follower(self, table):
        return table.character(psychic(name="Tam"), owner=table.seat("Other"))

    def test_a_follower_adds_their_level_and_pays_their_own_detriment(self, leader, follower):
        follower.does("power.lend", ability="ESP", leader=leader.id)

        roll = leader.rolls("ESP", joined_by=[follower.id], dice=[1])

        assert lines_of(roll)["Tam's ESP"] == 2
        assert (pips(leader), pips(follower)) == (3, 3)

    def test_another_players_consent_is_needed_for_each_act_and_that_power(self, leader, follower):
        joined = {"primary": "ESP", "joined_by": [follower.id]}
        assert "lend" in leader.is_refused("roll", **joined).message
        follower.does("power.lend", ability="Empathy", leader=leader.id)
        leader.is_refused("roll", **joined)
        follower.does("power.lend", ability="ESP", leader=leader.id)
        follower.does("power.lend", ability="ESP")
        leader.is_refused("roll", **joined)

        follower.does("power.lend", ability="ESP", leader=leader.id)
        finishes(leader, **joined)

        leader.is_refused("roll", **joined)

    def test_the_conditions_level_limits_how_many_join(self, table, leader, mira):
        third = table.character(psychic(name="Ode"))

        too_many = leader.is_refused("roll", primary="ESP", joined_by=[mira.id, third.id])
        no_leader = mira.is_refused("roll", primary="ESP", joined_by=[third.id])

        assert "can lead 1 other" in too_many.message
        assert "is no Psychic Leader" in no_leader.message

    def test_a_follower_needs_the_same_power(self, table, leader):
        ode = table.character("Ode\nPY: 4\nMind (PY)")

        refusal = leader.is_refused("roll", primary="ESP", joined_by=[ode.id])

        assert refusal.message == "Ode does not have ESP."

    def test_the_gms_secret_follower_stays_secret(self, table, leader):
        spy = table.npc(psychic(name="Spy"))

        table.gm.does("roll", character=leader.id, primary="ESP", joined_by=[spy.id], faces=[1])

        assert pips(spy) == 3
        assert "Spy" not in json.dumps([table.player.history(), leader.asks("powers.read")])


def lasting_things(table):
    """Both detriments, a hung effect, a talisman and a rite with a deadline."""
    sheet = weary(30, 17)
    sheet["abilities"].append(example("Herbal Powers", 30))
    sheet["items"] = [{"name": "Charm", "plus": 1, "lasts": 7 * HOUR}]
    mira = table.character(sheet)
    finishes(mira, primary="Herbal Powers", dice=[1])
    begun = mira.does("roll", primary="Herbal Powers").begun
    table.gm.does("begun.ready", begun=begun, waive=True)
    mira.seat.does("begun.finish", begun=begun, faces=[1])
    mira.rolls("Listen", helpers=["IU"], hang={"name": "Alert", "lasts": 6 * HOUR}, dice=[1])
    return mira


@settings(max_examples=20)
@given(
    st.lists(st.integers(1, 5 * HOUR) | st.integers(1, 4 * DAY), min_size=1, max_size=6),
    st.booleans(),
)
def test_advancing_the_clock_in_one_step_equals_advancing_it_in_parts(parts, rests):
    at_once, in_parts = PlayTable(), PlayTable()
    for table, steps in ((at_once, [sum(parts)]), (in_parts, parts)):
        mira = lasting_things(table)
        for seconds in steps:
            table.passes(seconds, resting=[mira] if rests else [])

    assert at_once.gm.records(character=mira.id) == in_parts.gm.records(character=mira.id)


def test_a_century_takes_no_more_steps_than_an_hour():
    def writes_for(seconds):
        table = PlayTable()
        table.character(weary(1_000_000, 1_000_000))
        records, writes = table.memory.table, []
        write = records.write
        records.write = lambda *change: (writes.append(change), write(*change))
        table.passes(seconds)
        return len(writes)

    assert writes_for(100 * 365 * DAY) == writes_for(HOUR) > 0


@pytest.mark.parametrize(
    ("line", "power_type"),
    [
        ("Visit 4 (PY), power of dream", "dream"),
        ("Visit 4, difficult psychic power of emotion", "emotion"),
        ("Visit (Power of Perception) 4", "perception"),
        ("Visit 4 (internal psychic power)", "internal"),
    ],
)
def test_a_typed_sheet_gives_a_psychic_type(table, line, power_type):
    seer = table.character(f"Seer\nPY 2\n{line}\nBow (MA), Perception (IU)")

    visit, *others = seer.sheet["abilities"]
    assert (visit["name"], visit["basis"], visit["power_type"]) == ("Visit", ["PY"], power_type)
    assert [each["name"] for each in others] == ["Bow", "Perception"]


def guarantees_in_private(hero):
    """Read Thoughts 2 is difficult: 2 pips at once, and 3 - 7 is 5 short of a success."""
    hero.rolls("Read Thoughts", guarantee=True, visibility="gm", dice=[7])


@pytest.mark.parametrize(("hours", "left"), [(0, 7), (1, 6), (4, 3), (7, 0), (30, 0)])
def test_pips_that_are_applied_late_have_been_wearing_off_meanwhile(table, mira, hours, left):
    guarantees_in_private(mira)
    for _ in range(hours * 2):
        table.gm.does("clock.advance", seconds=30 * MINUTE)

    table.accept()

    assert mira.sheet.detriments["psychic"]["pips"] == left


def test_pips_that_are_applied_after_a_nights_rest_are_gone(table, mira):
    guarantees_in_private(mira)
    rest = table.gm.does("party.rest")

    applied = table.accept()

    assert applied.notices[0].endswith("less 5 recovered since the roll: none is left.")
    assert "lull" not in str(table.player.sees(rest.seq))


def test_two_late_rolls_share_the_recovery_and_none_from_before_them(table, mira):
    guarantees_in_private(mira)
    table.gm.does("clock.advance", seconds=3 * HOUR)
    guarantees_in_private(mira)
    table.gm.does("clock.advance", seconds=4 * HOUR)
    first, second = table.gm.records("waiting")

    table.gm.does("queue.accept", item=second.id)
    assert mira.sheet.detriments["psychic"]["pips"] == 2 + 5 - 4
    table.gm.does("queue.accept", item=first.id)
    assert mira.sheet.detriments["psychic"]["pips"] == 2 * (2 + 5) - 7
