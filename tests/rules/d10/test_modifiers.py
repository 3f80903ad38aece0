import json

import pytest

from rollwire_rules.refusal import Refusal
from support.play import lines_of

SCOUT = "Scout\nPF: 2, IN: 3\nClimbing 4 (PF), Tracking 5 (IN)"


@pytest.fixture
def scout(table):
    return table.character(SCOUT)


@pytest.fixture
def push(table, scout):
    def push(value, label, lasts="next_roll", **fields):
        fields = fields if "covers" in fields else {"characters": [scout.id]} | fields
        return table.gm.does("modifier.push", value=value, label=label, lasts=lasts, **fields)

    return push


def extra(hero, primary="Climbing"):
    return sum(line.value for line in hero.rolls(primary, dice=[1]).lines[1:])


def test_each_modifier_has_a_lifetime_of_its_own(scout, push):
    push(-3, "Wounded", "until_removed")
    push(2, "Rope")

    assert [extra(scout), extra(scout), extra(scout)] == [-1, -3, -3]


def test_a_refused_or_previewed_roll_spends_nothing(scout, push):
    push(2, "Rope")

    assert lines_of(scout.asks("roll", primary="Climbing"))["Rope"] == 2
    scout.is_refused("roll", primary="Climbing", helpers=["Flying"])

    assert extra(scout) == 2


def test_a_ruling_with_no_roll_leaves_the_next_rolls_modifier_waiting(table, scout, push):
    push(2, "Rope")

    table.gm.does("roll", character=scout.id, primary="Climbing", ruling="success")

    assert extra(scout) == 2


def test_the_lines_add_up_to_the_result(scout, push):
    push(-2, "Rain")

    roll = scout.rolls("Climbing", dice=[3])

    assert (lines_of(roll), roll.result) == ({"Climbing": 4, "Rain": -2}, -1)


@pytest.mark.parametrize(
    ("limit", "other", "fitting"),
    [
        ({"attribute": "PF"}, "IN", "PF"),
        ({"attribute": "PF"}, "Tracking", "Climbing"),
        ({"ability": "climbing"}, "PF", "Climbing"),
        ({"ability": "Physical Fitness"}, "Climbing", "PF"),
        ({"kind": "skill"}, "PF", "Tracking"),
    ],
)
def test_a_limited_modifier_is_neither_used_nor_spent_by_another_roll(
    scout, push, limit, other, fitting
):
    push(-2, "Cramp", **limit)

    assert [extra(scout, other), extra(scout, fitting), extra(scout, fitting)] == [0, -2, 0]


def test_a_limit_to_an_ability_that_nobody_has_is_refused(table, scout):
    refusal = table.gm.is_refused(
        "modifier.push", characters=[scout.id], value=1, label="Luck", ability="Climbign"
    )

    assert list(refusal.fields) == ["ability"]


def test_it_runs_out_at_the_exact_end_of_its_time_and_is_announced_once(table, scout, push):
    push(-1, "Dazzled", 60)

    table.passes(59)
    assert extra(scout) == -1
    table.passes(1)
    table.passes(60)

    assert extra(scout) == 0
    assert table.gm.records("modifier") == []
    assert json.dumps(table.player.history()).count("has run out") == 1


def test_each_of_the_party_spends_their_own(table, scout, push):
    guide, wolf = table.character(SCOUT), table.npc(SCOUT)
    push(1, "Blessing", covers="party")

    assert [extra(scout), extra(scout), extra(guide), extra(wolf)] == [1, 0, 1, 0]


def test_a_modifier_on_the_scene_covers_newcomers_until_it_is_withdrawn(table, push):
    (fog,) = push(-2, "Fog", "until_removed", covers="scene").modifiers
    newcomer, wolf = table.character(SCOUT), table.npc(SCOUT)

    assert [extra(newcomer), extra(wolf)] == [-2, -2]
    table.gm.does("modifier.withdraw", modifier=fog)
    assert extra(newcomer) == 0


def test_an_edit_keeps_the_time_left_unless_it_names_another(table, scout, push):
    (cold,) = push(-1, "Cold", 60).modifiers
    table.passes(30)

    entry = table.gm.does("modifier.edit", modifier=cold, value=-4)
    assert entry.notices == ["Scout: now Cold −4, for 30 seconds."]
    table.gm.does("modifier.edit", modifier=cold, lasts="until_removed")
    table.passes(600)

    assert extra(scout) == -4


def test_editing_sets_and_lifts_a_modifiers_limits(table, scout, push):
    (cold,) = push(-1, "Cold", "until_removed").modifiers

    table.gm.does("modifier.edit", modifier=cold, limits={"kind": "power"})
    assert extra(scout) == 0
    table.gm.is_refused("modifier.edit", modifier=cold, limits={"ability": "Clmbing"})
    entry = table.gm.does("modifier.edit", modifier=cold, limits={"ability": "climbing"})

    assert entry.notices == ["Scout: now Cold −1 on Climbing rolls, until removed."]
    assert extra(scout) == -1


def test_renaming_an_ability_does_not_shake_off_its_modifiers(table, scout, push):
    push(-3, "Frayed rope", ability="Climbing", hidden=True)
    table.gm.does(
        "modifier.push", value=-1, label="Rain", ability="Climbing", covers="scene", lasts=60
    )
    (climbing,) = [each for each in table.gm.records("ability") if each.name == "Climbing"]

    scout.does("sheet.correct", record=climbing.id, field="name", was="Climbing", value="Scaling")

    entry = scout.does("roll", primary="Scaling", faces=[1])
    assert table.gm.sees(entry.seq).roll.result == 4 - 3 - 1 - 1


def test_a_hidden_modifier_counts_and_shows_by_no_route(table, scout, push):
    before = scout.asks("roll", primary="Climbing")
    push(-77, "Cursed idol", hidden=True)

    assert scout.asks("roll", primary="Climbing") == before
    entry = scout.does("roll", primary="Climbing", faces=[1])
    table.gm.does("entry.undo", seq=entry.seq)

    assert table.gm.sees(entry.seq).roll.result == 4 - 77 - 1
    assert (entry.roll.dice, entry.roll.outcome) == ([1], "failure")
    assert "result" not in entry.roll
    for seat in (table.player, table.spectator):
        sent = json.dumps([seat.history(), seat.records()])
        assert "Cursed" not in sent
        assert "-77" not in sent


def test_a_push_to_a_mixed_group_does_not_name_the_gms_characters(table, scout, push):
    wolf = table.npc("Lurker\nBite 2")

    entry = push(-1, "Mud", characters=[scout.id, wolf.id])

    assert table.player.sees(entry.seq).notices == ["Scout: Mud −1, for the next roll."]
    assert wolf.id not in json.dumps(table.player.sees(entry.seq))


def test_undoing_a_roll_gives_back_what_it_spent(table, scout, push):
    push(2, "Rope")
    entry = scout.does("roll", primary="Climbing", faces=[1])

    assert [spent.label for spent in table.gm.sees(entry.seq).spent] == ["Rope"]
    table.gm.does("entry.undo", seq=entry.seq)

    assert extra(scout) == 2


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"lasts": "forever"}, "lasts"),
        ({"lasts": 0}, "lasts"),
        ({"lasts": True}, "lasts"),
        ({"value": 1.5}, "value"),
        ({"characters": []}, "characters"),
        ({"characters": ["nobody"]}, "characters"),
        ({"covers": "scene"}, "lasts"),
    ],
)
def test_a_malformed_push_names_its_field(table, scout, wrong, field):
    sound = {"characters": [scout.id], "value": 1, "label": "Luck", "lasts": "next_roll"}

    assert list(table.gm.is_refused("modifier.push", **sound | wrong).fields) == [field]


def test_presets_take_the_first_free_key_and_stay_with_the_gm(table):
    table.gm.does("preset.save", label="Dark", value=-3)
    table.gm.does("preset.save", label="Cover", value=-2)
    table.gm.does("preset.save", label="dark", value=-3, hidden=True)
    table.gm.does("preset.save", label="Aim", value=2, hotkey=2)

    keys = {each.terms.label: each.get("hotkey") for each in table.gm.records("modifier_preset")}
    assert keys == {"dark": 1, "Cover": None, "Aim": 2}
    assert table.player.records("modifier_preset") == []


@pytest.mark.parametrize("where", [{}, {"covers": "scene"}])
def test_the_hundred_and_first_modifier_is_refused_and_none_is_dropped(table, scout, push, where):
    for number in range(100):
        last = push(1, f"Luck {number}", "until_removed", **where)

    with pytest.raises(Refusal, match="has 100 modifiers already"):
        push(1, "One more", "until_removed", **where)

    assert extra(scout) == 100
    table.gm.does("modifier.withdraw", modifier=last.modifiers[0])
    push(1, "One more", "until_removed", **where)


def test_a_forgotten_preset_leaves_the_others(table):
    table.gm.does("preset.save", label="Dark", value=-3)
    table.gm.does("preset.save", label="Cover", value=-2)
    dark, cover = table.gm.records("modifier_preset")

    table.gm.does("preset.forget", preset=dark.id)

    assert table.gm.records("modifier_preset") == [cover]
