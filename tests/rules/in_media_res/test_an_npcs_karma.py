from support.gifts import gift, option


def test_an_npc_is_given_a_gift_and_levels_whatever_karma_it_has(table):
    wolf = table.npc("Wolf\nKarma: 20")

    assert wolf.asks("gift.price", design=gift("Howl", level=5)).left == 0
    wolf.does("gift.build", design=gift("Howl", level=5))
    wolf.does("ability.raise", ability="Howl")

    assert (wolf.ability("Howl").level, wolf.sheet.karma) == (6, 0)


def test_in_play_an_npc_spends_only_the_karma_that_it_has(table):
    wolf = table.npc("Wolf")
    wolf.does("gift.build", design=gift("Howl", option("karma_fueled", karma=2)))

    assert "karma" in wolf.is_refused("roll", primary="Howl").message
