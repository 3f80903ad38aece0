import pytest

from support.fighting import RAIDER, THAREK


def test_a_spectator_gets_the_partys_figures_and_only_a_word_for_a_shown_foe(table):
    tharek, raider = table.character(THAREK), table.npc(RAIDER)
    lurker, captain = (table.npc(RAIDER | {"name": name}) for name in ("Lurker", "Captain"))
    table.gm.does("fight.join", characters=[tharek.id, raider.id, lurker.id])
    table.gm.does("fight.show", characters=[raider.id, captain.id])
    tharek.does("damage.take", amount=3)
    raider.does("damage.take", amount=1)

    board = table.spectator.asks("scoreboard")

    assert [(each.name, each.health.left) for each in board.party] == [("Tharek", 7)]
    assert {each.name: (each.word, "health" in each) for each in board.order.places} == {
        "Tharek": ("hurt", True),
        "Raider": ("hurt", False),
    }
    assert [(each.name, "health" in each) for each in board.sighted] == [("Captain", False)]


def test_only_open_modifiers_are_on_it(table):
    tharek, raider = table.character(THAREK), table.npc(RAIDER)
    raider.does("fight.show")
    both = {"characters": [tharek.id, raider.id], "lasts": "until_removed"}
    table.gm.does("modifier.push", label="Fog", value=-2, **both)
    table.gm.does("modifier.push", label="Curse", value=-3, hidden=True, **both)

    effects = table.spectator.asks("scoreboard").effects

    assert [(each.character, each.name, each.amount) for each in effects] == [
        (tharek.id, "Fog", -2)
    ]


@pytest.mark.parametrize("ending", ["fight.end", "fight.leave"])
def test_the_fallen_stay_in_sight_after_a_fight_but_face_the_party_no_more(table, ending):
    fallen, fled, unseen = foes = [table.npc(RAIDER | {"name": name}) for name in "ABC"]
    everyone = [each.id for each in foes]
    table.gm.does("fight.join", characters=everyone)
    table.gm.does("fight.show", characters=[fallen.id, fled.id])
    for foe in (fallen, unseen):
        foe.does("damage.down")

    told = []
    for fields in [{}] if ending == "fight.end" else [{"character": each} for each in everyone]:
        told += table.gm.sees(table.gm.does(ending, **fields).seq).get("gm_only", [])

    assert "Out of the players' sight again: B." in told
    figures = table.spectator.asks("fight.figures", characters=everyone).figures
    assert [(each.name, each.down) for each in figures] == [("A", True)]
    assert not table.spectator.asks("scoreboard").sighted
    fallen.does("damage.down", down=False)
    assert [each.name for each in table.spectator.asks("scoreboard").sighted] == ["A"]
