import pytest

from rollwire_rules.d10.rolling.roll import Roll
from rollwire_rules.shapes.spec import fields_of
from support.gifts import gift, hero, option
from support.play import PlayTable, lines_of

EVERY_TABLES = {
    "character", "primary", "helpers", "items", "visibility", "attempt", "band", "by_word",
    "request", "reasons", "difficulty", "applicability", "grade_bonus", "ruling",
    "targets", "harmless", "aim", "called_shot", "unusual_helper", "unasked",
}  # fmt: skip
CHOICES = {
    "borigon": {
        "specials": [{"ability": "Bow", "special": 0}],
        "research": True,
        "guarantee": True,
        "effects": ["Blessing"],
        "concentration": 1,
        "joined_by": ["someone"],
        "spell": "Spark",
        "world": "astral",
        "step": 1,
        "outside_rite": True,
        "craft": {"name": "Sword"},
        "improve": "Sword",
        "kilograms": 2,
        "hang": {"name": "Ward", "lasts": 60},
        "story": "Long ago",
        "hp_wanted": 1,
    },
    "in_media_res": {
        "level": 1,
        "karma": 20,
        "haste": "rushed",
        "difficulty_points": 2,
        "initiative": 1,
        "partners": ["someone"],
        "delay": 60,
        "variable": [option("range", levels=1)],
        "together": True,
        "confirmed": True,
        "triggered": True,
        "thrown": True,
        "pool": "5d10",
    },
}
OTHER = {"borigon": "in_media_res", "in_media_res": "borigon"}
ASH = "Ash\nPF: 2, PY: 2\nHP: 50\nKarma: 50\nBow 3 (PF), Hunch 4 (PY)"


def plays(table, *games):
    return table.gm.does("table.change", name="Test", games=games)


def test_the_sweep_below_covers_every_field_of_a_roll():
    swept = EVERY_TABLES.union(*CHOICES.values())

    assert swept == {field.name for field in fields_of(Roll)}


@pytest.mark.parametrize(
    ("game", "field"), [(game, field) for game in CHOICES for field in CHOICES[game]]
)
def test_a_roll_field_of_the_other_game_is_refused_by_name(game, field):
    table = PlayTable(games=[OTHER[game]])
    ash = table.character(ASH)
    roll = {"character": ash.id, "primary": "Bow", field: CHOICES[game][field]}

    for refusal, path in (
        (table.gm.is_refused("roll", **roll), field),
        (table.player.is_refused("roll.save", name="Shot", roll=roll), f"roll.{field}"),
    ):
        assert list(refusal.fields) == [path]
        assert "which this table does not play" in refusal.message


def test_a_field_of_the_other_game_left_at_its_default_is_no_choice():
    ash = PlayTable(games=["in_media_res"]).character(ASH)

    assert ash.rolls("Bow", guarantee=False, effects=[], dice=[1]).result == 2


def test_options_cannot_cheapen_an_ability_where_nothing_would_enforce_them():
    ash = PlayTable(games=["borigon"]).character(ASH)
    ability = {"name": "Swim", "basis": ["PF"], "options": [option("unconscious")]}

    assert list(ash.is_refused("ability.invent", ability=ability).fields) == ["ability.options"]


@pytest.mark.parametrize("game", OTHER)
def test_gear_belongs_to_every_table(game):
    table = PlayTable(games=[game])
    ash = table.character(ASH)
    table.gm.does("item.add", character=ash.id, name="Sight", plus=2)

    assert lines_of(ash.rolls("Bow", items=["Sight"], dice=[1]))["Sight"] == 2
    table.gm.does("item.remove", character=ash.id, item="Sight")
    assert ash.records("item") == []


def test_a_games_traits_are_kept_while_it_is_off_and_act_again_when_it_is_on(table):
    ann = hero(table, gift("Bolt", option("limited_uses", uses=1, within="days")))
    ann.rolls("Bolt", dice=[1])
    sheet = ann.sheet

    entry = plays(table, "borigon")

    assert "What sheets hold of In Media Res is kept, and does nothing for now." in entry.notices
    assert "Abilities that were bought with karma can be rolled, but not raised." in entry.notices
    assert ann.rolls("Bolt", dice=[1]).result == 4
    assert ann.sheet == sheet
    plays(table, "borigon", "in_media_res")
    assert "no uses left" in ann.is_refused("roll", primary="Bolt").message


def test_a_power_takes_no_detriment_where_borigon_is_off():
    ash = PlayTable(games=["in_media_res"]).character(ASH)

    ash.rolls("Hunch", dice=[1])

    assert ash.records("detriments") == []


def test_abilities_that_came_with_borigon_off_stay_priced_in_karma():
    table = PlayTable(games=["in_media_res"])
    ash = table.character(ASH)

    entry = plays(table, "borigon", "in_media_res")
    ash.does("ability.raise", ability="Bow")

    assert "Abilities that were bought with karma stay priced that way." in entry.notices
    assert (ash.sheet.karma, ash.sheet.history_points) == (40, 50)


def test_updating_a_sheet_with_borigon_off_leaves_its_hp_abilities_priced_in_hp(table):
    ash = table.character(ASH)
    plays(table, "in_media_res")

    table.gm.does("character.update", character=ash.id, text=f"{ASH}, Swim 1")

    assert [each.bought_with_karma for each in ash.sheet.abilities] == [False, False, True]
    assert "cannot price" in ash.is_refused("gift.build", ability="Bow", design={}).message


def test_a_sheet_keeps_what_it_holds_of_a_game_that_is_off_and_says_so():
    table = PlayTable(games=["borigon"])

    entry = table.gm.does("character.import", text=ASH)

    assert any("In Media Res is kept" in notice for notice in entry.notices)
    assert table.gm.asks("character.sheet", character=entry.character).karma == 50


def test_what_was_waiting_or_begun_cannot_bring_a_game_back(table):
    ash = table.character(ASH)
    ash.does("karma.flaw", name="Greedy", karma=10)
    begun = ash.does("roll", primary="Hunch", concentration=1).begun
    table.passes(120)
    (waiting,) = table.gm.records("waiting")

    plays(table, "borigon")
    assert "does not play" in table.gm.is_refused("queue.accept", item=waiting.id).message
    plays(table, "in_media_res")
    assert "does not play" in table.player.is_refused("begun.finish", begun=begun).message


def test_redefining_an_ability_keeps_the_options_of_a_game_that_is_off(table):
    bow = {"name": "Bow", "basis": ["PF"], "level": 3, "options": [option("all_or_nothing")]}
    ann = hero(table, bow)
    plays(table, "borigon")

    table.gm.does(
        "ability.redefine", character=ann.id, ability="Bow", to={"name": "Longbow", "basis": ["PF"]}
    )

    assert [each.option for each in ann.ability("Longbow").options] == ["all_or_nothing"]
