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
