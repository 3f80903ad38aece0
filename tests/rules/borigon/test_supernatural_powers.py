import pytest

from support.play import lines_of
from support.powers import HOUR, example, pips

STYLES = ("low", "spirit", "high", "religious")
MAGE = {
    "name": "Ode",
    "attributes": {"MP": 3, "PY": 1, "IN": 2},
    "items": [{"name": "Staff", "plus": 2}],
    "abilities": [
        *({"name": style, "basis": ["MP"], "style": style, "level": 5} for style in STYLES),
        example("Gestures of Power", 6),
        example("Magical Senses", 3),
        example("ESP", 2),
        {"name": "Dexterity", "level": 3},
        {"name": "Runes", "level": 2, "helps_magic": True},
        {"name": "Blessed", "condition": {"origin": "supernatural"}},
        {"name": "Song", "level": 1, "specials": [{"text": "Chants.", "mechanic": "helps_magic"}]},
        {
            "name": "Knots",
            "basis": ["MP"],
            "method": {
                "helpers": ["dexterity"],
                "spells": [{"name": "Bind", "intention": "Holding", "world": "astral"}],
            },
            "specials": [{"text": "Calms.", "mechanic": "new_spell", "spell": "Still"}],
        },
    ],
}


@pytest.fixture
def ode(table):
    return table.character(MAGE)


def test_gestures_of_power_is_at_minus_8_and_adds_60_to_the_effect(ode):
    roll = ode.rolls("Gestures of Power", dice=[1])

    assert [line.value for line in roll.lines] == [6, -8, 5]
    assert (roll.result, roll.effect) == (2, 62)


def test_the_worlds_bonus_never_rescues_a_roll(ode):
    roll = ode.rolls("Gestures of Power", dice=[3])

    assert roll.outcome == "three_quarters"
    assert "effect" not in roll


@pytest.mark.parametrize(
    ("style", "bonuses"),
    [
        ("low", {"astral": 0, "psychic": 70, "mundane": 60}),
        ("spirit", {"spirit": 0, "astral": 40, "psychic": 110, "mundane": 100}),
        ("high", {"spirit": 40, "astral": 80, "psychic": 110, "mundane": 100}),
        ("religious", {"spirit": 40, "astral": 80, "psychic": 110, "mundane": 100}),
    ],
)
def test_each_style_reaches_each_world_for_the_books_bonus(ode, style, bonuses):
    rolls = {world: ode.rolls(style, world=world, dice=[1]) for world in bonuses}

    assert {world: roll.effect - roll.result for world, roll in rolls.items()} == bonuses


def test_low_magic_cannot_reach_the_spirit_world_nor_a_skill_any(ode):
    assert "world" in ode.is_refused("roll", primary="low", world="spirit").fields
    assert "world" in ode.is_refused("roll", primary="Dexterity", world="astral").fields


def penalty(ode, primary, *helpers, **roll):
    lines = ode.asks("roll", primary=primary, helpers=helpers, **roll).lines
    return sum(line.value for line in lines if "below" in line.label)


@pytest.mark.parametrize(
    ("primary", "helpers", "expected"),
    [
        ("low", ["Dexterity"], -80),
        ("low", ["ESP"], -80),
        ("low", ["PY"], -80),
        ("spirit", ["Dexterity"], -160),
        ("spirit", ["low"], -80),
        ("high", ["Dexterity"], -240),
        ("high", ["low"], -160),
        ("religious", ["spirit"], -80),
        ("high", ["spirit", "Dexterity"], -240),
        ("high", ["religious"], 0),
        ("low", ["high", "Magical Senses"], 0),
        ("high", ["MP", "Staff"], 0),
        ("high", ["Runes", "Blessed"], 0),
        ("Knots", ["Dexterity"], 0),
        ("Dexterity", ["high"], 0),
    ],
)
def test_the_worst_helper_costs_80_a_step_unless_exempt(ode, primary, helpers, expected):
    assert penalty(ode, primary, *helpers) == expected


def test_what_a_helper_would_add_counts_its_penalty(ode):
    levels = {each.name: each.level for each in ode.records("ability")}

    adds = ode.asks("roll.helpers", primary="low", abilities=["Dexterity", "high"]).adds

    assert adds == {"Dexterity": levels["Dexterity"] - 80, "high": levels["high"]}
    second = ode.asks("roll.helpers", primary="low", beside="Song", abilities=["Dexterity"]).adds
    assert second == {"Dexterity": levels["Dexterity"]}


def test_a_special_gives_a_helper_leave(ode):
    assert penalty(ode, "low", "Song") == -80
    assert penalty(ode, "low", "Song", specials=[{"ability": "Song", "special": 0}]) == 0


def test_a_power_casts_its_first_spell_unless_another_is_named(ode):
    first, second = ode.rolls("Knots", dice=[1]), ode.rolls("Knots", spell="still", dice=[1])

    assert (first.remarks, first.effect - first.result) == (["Spell: Bind (Holding)."], 0)
    assert (second.remarks, second.effect - second.result) == (["Spell: Still (Holding)."], 60)
    assert "spell" in ode.is_refused("roll", primary="Knots", spell="Fireball").fields


def test_a_new_spell_does_not_take_the_place_of_a_power_that_had_none(table):
    smoke = {"text": "Hides.", "mechanic": "new_spell", "spell": "Smoke"}
    dart = {"name": "Dart", "basis": ["MP"], "specials": [smoke]}
    mage = table.character({"name": "Odile", "abilities": [dart]})

    (power,) = mage.asks("powers.read").powers

    assert [spell.name for spell in power.spells] == ["Dart", "Smoke"]
    assert mage.asks("roll", primary="Dart").remarks == []
    assert mage.asks("roll", primary="Dart", spell="Smoke").remarks == ["Spell: Smoke."]


def test_magic_has_a_pool_of_its_own_and_internal_magic_pays(table, ode):
    ode.rolls("Gestures of Power", dice=[1])
    ode.rolls("Magical Senses", dice=[1])

    assert (pips(ode, "supernatural"), pips(ode)) == (4, 0)
    assert lines_of(ode.asks("roll", primary="low"))["Supernatural detriment"] == -4
    assert lines_of(ode.asks("roll", primary="ESP")) == {"ESP": 2, "Extreme ability": 5}
    table.passes(HOUR, resting=[ode])
    assert pips(ode, "supernatural") == 2


def test_the_gm_can_change_what_magic_costs(table, ode):
    values = {"basic": 7, "recovery": 3, "internal_is_free": True}
    table.gm.does("settings.change", section="magic_rules", values=values)

    ode.rolls("low", dice=[1])
    ode.rolls("Magical Senses", dice=[1])
    table.passes(HOUR)

    assert pips(ode, "supernatural") == 4


def test_smith_magic_brings_its_skill_which_helps_it_freely(table, ode):
    smith_magic = example("Smith Magic", 0)
    del smith_magic["level"]

    table.gm.does("ability.grant", character=ode.id, ability=smith_magic)

    skill = ode.ability("Knowledge (Smith Magic)")
    assert (skill.level, skill.grade, skill.basis) == (2, "difficult", ["IN"])
    assert penalty(ode, "Smith Magic", skill.name) == 0


def test_a_talisman_holds_a_spell_and_a_tool_does_not(ode):
    assert "effect" in ode.rolls("low", craft={"name": "Charm", "lasts": 60}, dice=[1])
    assert "effect" not in ode.rolls("low", craft={"name": "Gong"}, dice=[1])


def test_a_roll_says_how_long_its_talisman_is_to_last(ode):
    charm = ode.rolls("low", craft={"name": "Charm", "lasts": 1800}, dice=[1])
    gong = ode.rolls("low", craft={"name": "Gong"}, dice=[1])

    assert "Crafting Charm (basic), to last 30 minutes." in charm["remarks"]
    assert "Crafting Gong (basic)." in gong["remarks"]
