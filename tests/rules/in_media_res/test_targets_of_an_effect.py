"""A gift in effect names its targets, to those who know of them."""

import pytest

from support.gifts import gift, hero, option

FEVER = gift("Fever", duration="minutes")


def titles(seat, character):
    on_the_sheet = seat.asks("gift.readiness", character=character.id).going_on
    listed = seat.asks("lasting.list", character=character.id).effects
    assert [row.title for row in on_the_sheet] == [row.name for row in listed]
    return [row.name for row in listed]


def test_two_uses_are_told_apart_and_so_are_their_ends(table):
    ann, bo, raider = hero(table, FEVER), hero(table, name="Bo"), table.npc("Raider\nAxe 3")
    table.gm.does("fight.show", character=raider.id)
    ann.rolls("Fever", targets=[bo.id], dice=[1])
    held_back = ann.does("roll", primary="Fever", targets=[raider.id], faces=[1])
    table.gm.does("roll.apply", seq=held_back.seq)

    assert titles(table.player, ann) == ["Fever 5 on Bo", "Fever 5 on Raider"]
    assert "Hero's Fever on Bo ends." in table.passes(60).notices


def test_a_target_that_is_hidden_again_is_named_only_to_the_gm(table):
    ann, raider = hero(table, FEVER), table.npc("Raider\nAxe 3")
    table.gm.does("fight.show", character=raider.id)
    held_back = ann.does("roll", primary="Fever", targets=[raider.id], faces=[1])
    table.gm.does("roll.apply", seq=held_back.seq)
    table.gm.does("fight.show", character=raider.id, shown=False)

    assert titles(table.gm, ann) == ["Fever 5 on Raider"]
    assert titles(table.player, ann) == titles(table.gm.discreet, ann) == ["Fever 5"]
    assert raider.id not in str(ann.records("in_effect"))
    assert "Raider" not in str(table.player.sees(table.passes(60).seq))


@pytest.mark.parametrize(
    ("then", "expected"),
    [
        (["hide", "show"], ["Fever 5 on Raider", "Raider has caught Fever"]),
        (["disguise", "hide", "show"], ["Fever 5 on Beggar", "Beggar has caught Fever"]),
        (["hide", "disguise", "show"], ["Fever 5", "Raider has caught Fever"]),
    ],
)
def test_an_effect_does_not_see_through_a_disguise_put_on_unseen(table, then, expected):
    ann = hero(table, gift("Fever", option("contagious"), duration="minutes"))
    raider = table.npc("Raider\nAxe 3")
    steps = {
        "show": lambda: raider.does("fight.show"),
        "hide": lambda: raider.does("fight.show", shown=False),
        "disguise": lambda: raider.does("character.disguise", name="Beggar"),
    }
    steps["show"]()
    held_back = ann.does("roll", primary="Fever", targets=[raider.id], faces=[1])
    table.gm.does("roll.apply", seq=held_back.seq)
    table.gm.does("contagion.spread", source=ann.records("in_effect")[0].id, to="Raider")

    for step in then:
        steps[step]()

    going_on = table.player.asks("gift.readiness", character=ann.id).going_on
    assert [row.title for row in going_on] == expected


def test_a_private_rolls_target_is_kept_from_the_other_players(table):
    other = table.seat("Other")
    ann, bo = hero(table, FEVER), hero(table, name="Bo", owner=other)
    seq = ann.does("roll", primary="Fever", targets=[bo.id], visibility="gm", faces=[1]).seq
    table.gm.does("roll.apply", seq=seq)

    assert titles(table.player, ann) == ["Fever 5 on Bo"]
    assert titles(other, ann) == ["Fever 5"]
    assert other.sees(table.passes(60).seq).notices[-1] == "Hero's Fever ends."


def test_one_that_is_kept_up_names_whom_it_was_begun_on(table):
    ann = hero(table, gift("Ward", duration="constant"))
    for name in ("Bo", "Cy"):
        ann.rolls("Ward", targets=[hero(table, name=name).id], harmless=True, dice=[1])

    assert titles(table.player, ann) == ["Ward 5, begun on Bo"]
    (effect,) = ann.records("in_effect")
    assert ann.seat.does("gift.end", effect=effect.id).notices == ["Hero's Ward ends."]


@pytest.mark.parametrize("visibility", ["public", "gm"])
def test_those_under_a_foes_effect_are_told_when_it_goes(table, visibility):
    other = table.seat("Other")
    ann, _ = hero(table, name="Ann"), hero(table, name="Bo", owner=other)
    pox = gift("Pox", option("contagious"), duration="minutes")
    hag = table.npc({"name": "Hag", "abilities": [pox]})
    hag.does("fight.show")
    hag.does("roll", primary="Pox", targets=[ann.id], visibility=visibility, faces=[1])
    table.gm.does("contagion.spread", source=hag.records("in_effect")[0].id, to="bo")

    entry = hag.does("character.remove")

    assert {"Hag's Pox on Ann ends.", "Bo is rid of Pox."} <= set(entry.notices)
    told = table.player.sees(entry.seq).get("notices", [])
    assert told == (["Whatever Hag put on Ann has ended."] if visibility == "public" else [])
    # Only the GM was told that Bo caught it.
    assert "Bo" not in str(other.sees(entry.seq).get("notices", []))


def test_clearing_an_encounter_away_tells_of_its_effects_too(table):
    ann, hag = hero(table, name="Ann"), {"name": "Hag", "abilities": [FEVER]}
    table.gm.does("library.save", material={"sort": "creature", "sheet": hag})
    lair = {"sort": "encounter", "name": "Lair", "foes": [{"creature": "Hag"}]}
    saved = table.gm.does("library.save", material=lair).library_entry
    table.gm.does("encounter.launch", encounter=saved)
    (launched,) = table.gm.records("launched_encounter")
    (foe,) = launched.characters
    table.gm.does("roll", character=foe, primary="Fever", targets=[ann.id], faces=[1])

    entry = table.gm.does("encounter.clear", encounter=launched.id)

    assert "Whatever Hag put on Ann has ended." in table.player.sees(entry.seq).notices


def test_a_pools_card_names_the_targets_that_its_readers_know_of(table):
    ann, bo, lurker = hero(table, FEVER), hero(table, name="Bo"), table.npc("Lurker\nAxe 3")

    entry = table.gm.does(
        "roll", character=ann.id, primary="Fever", pool="2d10", targets=[bo.id, lurker.id]
    )

    assert entry.card.action.attempt == "Fever on Bo and Lurker"
    assert table.spectator.sees(entry.seq).card.action.attempt == "Fever on Bo"
