"""Who a recap says was there, and what it calls whatever was renamed."""

from functools import partial

import pytest

from support.gifts import gift, hero, option
from support.recaps import lines_on, markdown_for, recap_for


@pytest.fixture
def ash(table):
    hero = table.character("Ash\nHP: 60\nKarma: 5\nBow 3, Swim 8")
    table.gm.does("session.start")
    return hero


def test_loot_follows_an_item_through_a_new_name(table, ash):
    def takes_and_renames(name):
        ash.does("loot.take", loot=table.player.records("loot")[0].id)
        (item,) = (each for each in table.player.records("item") if each.name == "Herb")
        ash.does("sheet.correct", record=item.id, field="name", value=name)
        return item

    table.gm.does("stash.add", items=[{"name": "Herb"}, {"name": "Herb"}])
    moonwort = takes_and_renames("Moonwort")
    assert lines_on("loot", table.spectator) == [
        ("Herb", "To the party stash"),
        ("Moonwort", "To Ash"),
    ]
    ash.does("item.remove", item=moonwort.id)
    assert lines_on("loot", table.spectator) == [("Herb", "To the party stash")]

    table.gm.does("session.end")
    table.gm.does("session.start")
    takes_and_renames("Sunwort")
    assert not lines_on("loot", table.spectator)


def test_the_heading_has_the_name_that_a_hero_ended_the_session_with(table, ash):
    ash.rolls("Bow", dice=[2])
    ash.does("sheet.correct", record=ash.id, field="name", value="Ash Hale")

    names = [name for each in recap_for(table.player).present for name in each.characters.values()]

    assert names == ["Ash Hale"]


@pytest.mark.parametrize(("visibility", "heroes"), [("public", ["Ash"]), ("gm", [])])
def test_a_player_took_part_though_the_gm_made_all_their_rolls(table, ash, visibility, heroes):
    table.gm.does("settings.change", section="procedure_rules", values={"gm_first": True})
    ash.does("roll", primary="Bow", visibility=visibility)
    table.accept(faces=[2])

    present = recap_for(table.spectator).present

    assert [name for each in present for name in each.characters.values()] == heroes


def test_every_line_has_the_name_that_a_hero_ended_the_session_with(table, ash):
    def rename(character, name):
        table.gm.does(
            "sheet.correct", character=character.id, record=character.id, field="name", value=name
        )

    wolf = table.npc("Bow\nBite 12")
    table.gm.does("hp.award", characters=[ash.id], amount=2)
    table.gm.does("karma.award", characters=[ash.id], karma=3)
    table.gm.does("message.send", text="Ash falls", aloud=True)
    ash.rolls("Bow", attempt="The wall", dice=[1])
    wolf.rolls("Bite", targets=[ash.id], dice=[10, 9])
    rename(ash, "Ash Hale")
    rename(wolf, "Wolf")
    ash.rolls("Bow", attempt="The roof", dice=[1])
    table.gm.does("session.end")
    rename(ash, "Lord Hale")

    parts = recap_for(table.gm).parts

    assert {part.topic: [line.text for line in part.lines] for part in parts} == {
        "aloud": ["Ash falls"],
        "rolls": ["Ash Hale rolls Bow", "Ash Hale rolls Bow"],
        "unexpected": ["Wolf hits Ash Hale"],
        "awards": ["2 History Points to Ash Hale", "3 karma to Ash Hale"],
    }


def renames(table, character, name):
    return table.gm.does(
        "sheet.correct", character=character.id, record=character.id, field="name", value=name
    )


@pytest.mark.parametrize("is_undone_later", [False, True])
def test_an_undone_name_is_nowhere_in_the_recap(table, ash, is_undone_later):
    wolf = table.npc("Wolf\nBite 12")
    table.gm.does("fight.join", characters=[ash.id, wolf.id])
    table.gm.does("fight.show", character=wolf.id)
    slips = [renames(table, ash, "Slip"), renames(table, wolf, "Slipper")]
    ash.rolls("Bow", attempt="The wall", dice=[1], targets=[wolf.id])
    if is_undone_later:
        table.gm.does("session.end")
        table.gm.does("session.start")
    for slip in reversed(slips):
        table.gm.does("entry.undo", seq=slip.seq)

    for reader in (table.gm, table.spectator):
        assert lines_on("rolls", reader, 1)[0][0] == "Ash hits Wolf"
        assert "Slip" not in markdown_for(reader, 1)


def test_neither_an_undone_undo_nor_a_revealed_roll_brings_back_an_old_name(table, ash):
    private = ash.does("roll", primary="Bow", faces=[1], attempt="The wall", visibility="gm")
    undo = table.gm.does("entry.undo", seq=renames(table, ash, "Birch").seq)
    table.gm.does("entry.undo", seq=undo.seq)
    table.gm.does("roll.reveal", seq=private.seq)

    for reader in (table.gm, table.spectator):
        assert [line[0] for line in lines_on("rolls", reader)] == ["Birch rolls Bow"]
        assert "Ash" not in markdown_for(reader)


def test_a_player_has_the_name_that_they_ended_the_session_with(table, ash):
    ash.rolls("Bow", dice=[2])
    table.player.does("seat.rename", seat=table.player.seat.id, name="Annie")
    table.gm.does("session.end")
    table.player.does("seat.rename", seat=table.player.seat.id, name="Anne")

    for reader in (table.gm, table.spectator):
        assert [each.name for each in recap_for(reader).present if not each.is_gm] == ["Annie"]


def test_an_ability_has_the_name_that_it_ended_the_session_with(table, ash):
    def rename(ability, name):
        return table.gm.does(
            "sheet.correct", character=ash.id, record=ability, field="name", value=name
        )

    bow, swim = ash.ability("Bow").id, ash.ability("Swim").id
    birch = table.character("Birch\nBow 3")
    private = ash.does("roll", primary="Swim", faces=[1], attempt="Ford", visibility="gm")
    ash.rolls("Bow", attempt="Bow first", dice=[1], targets=[birch.id])
    birch.rolls("Bow", attempt="Reply", dice=[1])
    ash.does("ability.raise", ability="Bow")
    rename(bow, "Longbow")
    rename(swim, "Bow")
    table.gm.does("roll.reveal", seq=private.seq)
    ash.rolls("Bow", attempt="Dive", dice=[1])
    table.gm.does("entry.undo", seq=rename(bow, "Slip").seq)
    table.gm.does("session.end")
    rename(bow, "Warbow")

    lines = [
        (each[0], each[-1].rpartition(" · ")[0]) for each in lines_on("rolls", table.spectator)
    ]

    assert lines == [
        ("Ash hits Birch", "“Bow first” · Longbow"),
        ("Birch rolls Bow", "“Reply”"),
        ("Ash rolls Bow", "“Ford”"),
        ("Ash rolls Bow", "“Dive”"),
    ]
    assert lines_on("growth", table.spectator) == [("Ash", "Longbow 3 → 4")]


def test_a_roll_is_not_credited_to_an_ability_that_had_its_name_at_another_time(table, ash):
    bow = ash.ability("Bow").id
    ash.rolls("Swim", attempt="Before", dice=[1])
    for name in ("Swim", "Longbow"):
        table.gm.does("sheet.correct", character=ash.id, record=bow, field="name", value=name)
    ash.rolls("Swim", attempt="After", dice=[1])

    assert [line[0] for line in lines_on("rolls", table.spectator)] == ["Ash rolls Swim"] * 2


@pytest.mark.parametrize("then", ["renamed", "undone", "renamed once the other has gone"])
def test_a_roll_keeps_a_name_that_two_abilities_shared(table, ash, then):
    bow, swim = ash.ability("Bow").id, ash.ability("Swim").id

    def rename(name):
        return table.gm.does(
            "sheet.correct", character=ash.id, record=bow, field="name", value=name
        )

    shared = rename("Swim")
    ash.rolls(swim, attempt="Ford", dice=[1])
    if then.endswith("gone"):
        table.gm.does("ability.remove", character=ash.id, ability=swim)
    if then == "undone":
        table.gm.does("entry.undo", seq=shared.seq)
    else:
        rename("Longbow")

    for reader in (table.gm, table.spectator):
        assert [line[0] for line in lines_on("rolls", reader)] == ["Ash rolls Swim"]


def test_of_two_namesakes_a_recap_follows_the_one_that_was_rolled(table, ash):
    bow, swim = ash.ability("Bow").id, ash.ability("Swim").id
    rename = partial(table.gm.does, "sheet.correct", character=ash.id, record=bow, field="name")
    rename(value="Swim")
    ash.rolls(bow, helpers=[swim], attempt="Shoot", dice=[1])
    rename(value="Longbow")

    assert [line[0] for line in lines_on("rolls", table.spectator)] == [
        "Ash rolls Longbow with Swim"
    ]


def test_a_player_whose_seat_was_removed_and_taken_again_is_listed_once(table):
    table.gm.does("session.start")
    for name in ("Odile", "Wren"):
        bo = table.seat("Bo")
        table.character(f"{name}\nBow 3", owner=bo).rolls("Bow", dice=[1])
        table.gm.does("seat.revoke", seat=bo.seat.id)

    players = [each for each in recap_for(table.spectator).present if not each.is_gm]

    assert [(each.name, [*each.characters.values()]) for each in players] == [
        ("Bo", ["Odile", "Wren"])
    ]


def test_a_gift_that_was_set_off_has_its_last_name(table):
    ann = hero(table, gift("Hero", option("trigger")))
    table.gm.does("session.start")
    set_off = table.gm.does("roll", character=ann.id, primary="Hero", triggered=True)
    table.gm.does("recap.star", seq=set_off.seq)
    record = ann.ability("Hero").id
    table.gm.does("sheet.correct", character=ann.id, record=record, field="name", value="Rage")

    assert lines_on("highlights", table.spectator)[0][0] == "Hero's Rage is set off"


def test_the_heading_has_a_newcomer_who_has_yet_to_act_in_public(table, ash):
    mara = table.character("Mara\nBow 3", owner=table.seat("Di"))

    present = recap_for(table.spectator).present
    assert {mara.id: "Mara"} in [each.characters for each in present]


def test_the_heading_has_a_players_heroes_who_joined_or_were_awarded_without_a_roll(table):
    ash = table.character("Ash\nBow 3")
    elm = table.character("Elm\nHP: 60\nBow 3")
    table.character("Idle\nBow 3")
    table.gm.does("session.start")
    ash.rolls("Bow", dice=[2])
    table.gm.does("karma.award", characters=[ash.id, elm.id], karma=3)
    table.character("Tam\nBow 3")

    present = recap_for(table.spectator).present

    assert [name for each in present for name in each.characters.values()] == ["Ash", "Elm", "Tam"]
