import pytest

from support.play import PlayTable


def health(character):
    return character.asks("derived.read").health


@pytest.mark.parametrize(
    ("damage", "left", "word"),
    [(1, 5, "hurt"), (2, 4, "hurt"), (3, 3, "badly_hurt"), (6, 0, "down"), (9, 0, "down")],
)
def test_half_or_less_is_badly_hurt_and_nothing_is_down(table, damage, left, word):
    ash = table.character("Ash\nPF: 4")
    assert health(ash).word == "unhurt"

    ash.does("damage.take", amount=damage)

    assert (health(ash).left, health(ash).word) == (left, word)


def test_with_in_media_res_alone_harm_counts_against_a_capacity_that_the_gm_sets():
    table = PlayTable(games=["in_media_res"])
    ann = table.character({"name": "Ann", "injury": 1})
    ann.does("damage.take", amount=2)
    assert health(ann) == {"word": "hurt", "damage": 3}

    entering = {"record": "vitals", "field": "damage_capacity", "value": 3}
    table.gm.does("sheet.correct", character=ann.id, **entering)

    assert health(ann).word == "down"


def test_injury_and_damage_are_one_health_and_heal_together(table):
    ash = table.character("Ash\nPF: 2")
    ash.does("damage.take", amount=2)
    assert "Ash is down." in table.gm.does("counters.change", character=ash.id, injury=2).notices

    table.gm.does("damage.heal", character=ash.id, amount=3)

    assert (health(ash).left, ash.sheet.damage, ash.sheet.injury) == (3, 0, 1)


def test_the_gms_word_on_who_is_down_holds_until_they_heal(table):
    ash = table.character("Ash\nPF: 2")
    ash.does("damage.take", amount=4)
    table.gm.does("damage.down", character=ash.id, down=False)
    ash.does("damage.take")
    assert health(ash).word == "badly_hurt"

    table.gm.does("damage.heal", character=ash.id, amount=2)
    ash.does("damage.take")

    assert health(ash).word == "down"


def test_damage_past_nothing_is_told_so_that_healing_shows(table):
    ash = table.character("Ash\nPF: 2")
    ash.does("damage.take", amount=10)

    healed = table.gm.does("damage.heal", character=ash.id, amount=1)

    assert healed.notices == ["Ash heals 1: health 0 of 4, with 5 damage past 0."]
