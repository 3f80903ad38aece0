import pytest

WOLF = {
    "sort": "creature",
    "folder": "Woods",
    "note": "Fears fire.",
    "colour": "slate",
    "emblem": "paw",
    "sheet": {
        "name": "Wolf",
        "attributes": {"PF": 2},
        "abilities": [{"name": "Bite", "level": 5}, {"name": "Dodge", "level": 3}],
        "items": [{"name": "Fangs", "damage": 1, "used_with": "Bite"}],
        "defence": "Dodge",
    },
}
AMBUSH = {
    "sort": "encounter",
    "name": "The ford",
    "note": "The miller set them on.",
    "foes": [{"creature": "wolf", "count": 2}, {"creature": "Wolf", "hidden": True}],
    "modifiers": [{"label": "Fog", "value": -2}],
    "loot": [{"name": "Silver collar"}],
    "money": 12,
}


@pytest.fixture
def wolf(table):
    return table.gm.does("library.save", material=WOLF).library_entry


@pytest.fixture
def ambush(table, wolf):
    return table.gm.does("library.save", material=AMBUSH).library_entry


def names(seat, tag):
    return [each.name for each in seat.records(tag)]


def clear(table, **fields):
    launched = table.gm.records("launched_encounter")[0]
    return table.gm.does("encounter.clear", encounter=launched.id, **fields)


def test_what_is_prepared_is_no_character_and_in_no_snapshot(table):
    before = table.gm.records()
    table.gm.does("library.save", material=WOLF)
    table.gm.does("library.save", material=AMBUSH)

    assert table.gm.records() == before
    (row,) = table.gm.asks("library.read", sort="creature").rows
    assert (row.name, row.folder, row.note) == ("Wolf", "Woods", "Fears fire.")


def test_nobody_else_learns_of_it(table, wolf, ambush):
    for seat in (table.player, table.spectator, table.gm.discreet):
        for sort, entry in (("creature", wolf), ("encounter", ambush)):
            assert seat.asks("library.read", sort=sort).found == 0
            with pytest.raises(Exception, match="no such entry"):
                seat.asks("library.entry", entry=entry)
    hero = table.character("Ash")
    assert hero.is_refused("library.pick", entry="Wolf").code == "not_found"
    assert "Wolf" not in str(table.player.history()) + str(table.spectator.history())


def test_a_creature_makes_numbered_secret_characters_that_can_fight(table, wolf):
    hero = table.character("Ash\nPF: 2")

    made = table.gm.does("npc.spawn", creature=wolf, count=2).characters
    table.gm.does("npc.spawn", creature="WOLF")

    assert names(table.gm, "character") == ["Ash", "Wolf 1", "Wolf 2", "Wolf 3"]
    assert names(table.player, "character") == ["Ash"]
    assert table.gm.records("character", id=made[1])[0].emblem == "paw"
    bite = table.gm.does("roll", character=made[0], primary="Bite", targets=[hero.id], faces=[2])
    assert bite.contests[0].damage == 5 - 2 + 1


def test_launching_brings_foes_modifiers_and_the_party_into_a_fight(table, ambush):
    hero = table.character("Ash\nPF: 3")
    table.character({"name": "The Guild", "nature": "society"})

    table.gm.does("encounter.launch", encounter=ambush)

    assert table.player.records("fight")[0].title == "The ford"
    assert len(table.gm.records("fighter")) == 4
    assert [each.get("shown_as") for each in table.player.records("fighter")] == [
        None,
        "Wolf 1",
        "Wolf 2",
    ]
    assert hero.rolls("PF", dice=[1]).result == 3 - 2 - 1
    seen = str(table.player.records()) + str(table.player.history())
    assert not any(secret in seen for secret in ("Wolf 3", "miller", "collar", "Fears"))


def test_clearing_leaves_the_table_as_it_was_but_for_the_loot(table, ambush):
    table.character("Ash\nPF: 3")
    before = table.gm.records()
    table.gm.does("encounter.launch", encounter=ambush)

    clear(table)

    stash, loot = table.player.records("stash") + table.player.records("loot")
    assert (stash.money, loot.name) == (12, "Silver collar")
    assert [each for each in table.gm.records() if each.id not in (stash.id, loot.id)] == before


def test_a_party_that_fled_gets_no_loot(table, ambush):
    table.gm.does("encounter.launch", encounter=ambush)

    clear(table, won=False)

    assert table.gm.records("loot") == []
    assert "collar" not in str(table.player.history())


def test_clearing_one_wave_leaves_the_other_fighting_and_a_tamed_wolf_stays(table, ambush):
    tamed, gone, _ = table.gm.does("encounter.launch", encounter=ambush).characters
    table.gm.does("encounter.launch", encounter=ambush)
    table.gm.does("character.assign", character=tamed, owner=table.player.id)
    table.gm.does("character.remove", character=gone)

    clear(table)
    assert names(table.gm, "character") == ["Wolf 1", "Wolf 4", "Wolf 5", "Wolf 6"]
    assert (len(table.gm.records("fight")), len(table.gm.records("modifier"))) == (1, 1)

    clear(table)
    assert (names(table.gm, "character"), table.gm.records("fight")) == (["Wolf 1"], [])


def test_a_launch_is_undone_in_one_step(table, ambush):
    before = table.gm.records()
    launch = table.gm.does("encounter.launch", encounter=ambush)

    table.gm.does("entry.undo", seq=launch.seq)

    assert [each for each in table.gm.records() if each.record != "footnote"] == before


def test_an_encounter_follows_a_renamed_creature_and_keeps_it_in_the_library(table, wolf, ambush):
    renamed = WOLF | {"sheet": WOLF["sheet"] | {"name": "Warg"}}
    table.gm.does("library.save", material=renamed, replaces=wolf)

    refusal = table.gm.is_refused("library.remove", entry=wolf)
    table.gm.does("encounter.launch", encounter=ambush, fight=False)

    assert refusal.message == "Take Warg out of The ford first."
    assert names(table.gm, "character") == ["Warg 1", "Warg 2", "Warg 3"]
    assert table.gm.records("fight") == []


@pytest.mark.parametrize(
    ("material", "reason"),
    [
        (WOLF, "one called Wolf already"),
        (WOLF | {"sheet": {"name": "Cub", "defence": "Dodge"}}, "no ability called Dodge"),
        (AMBUSH | {"foes": [{"creature": "Bear"}]}, "no creature called Bear"),
        (AMBUSH | {"modifiers": [{"label": "Fog", "value": 1, "lasts": "next_roll"}]}, "one roll"),
    ],
)
def test_what_would_fail_in_play_is_refused_when_it_is_saved(table, wolf, material, reason):
    assert reason in table.gm.is_refused("library.save", material=material).message
