import pytest

from support.growing import gives_special, hp_of, offered
from support.play import PlayTable


@pytest.mark.parametrize(
    ("line", "price"),
    [
        ("Art 2 (PF)", 1),
        ("Art 2 (PF) (d)", 2),
        ("Art 2 (PF) (e)", 3),
        ("Art 2 (PY)", 2),
        ("Art 2 (PY) (d)", 4),
        ("Art 2 (MP) (e)", 6),
        ("Art 2 (Condition)", 1),
        ("Art 2 (Condition) (e)", 3),
        ("Art 2 (PY) (Condition) (d)", 2),
        ("Art 4 (PF)", 1),
        ("Art 5 (PF)", 2),
        ("Art 10 (PY) (d)", 12),
    ],
)
def test_a_level_costs_its_pips_at_the_price_for_its_grade(table, line, price):
    hero = table.character(f"Ash\nHP: 20\n{line}")
    before = hero.ability("Art")

    shown = hero.asks("growth.read").abilities[before.id].next_level
    preview = hero.asks("ability.raise", ability="art")
    hero.does("ability.raise", ability="art")

    assert shown == price
    assert f"for {price} HP" in preview.notices[0]
    assert (hero.ability("Art").level, hp_of(hero)) == (before.level + 1, 20 - price)


def test_level_seven_is_nine_pips(table):
    hero = table.character("Ash\nHP: 9\nSwimming 0 (PF)")

    for _ in range(7):
        hero.does("ability.raise", ability="Swimming")

    assert (hero.ability("Swimming").level, hp_of(hero)) == (7, 0)


def test_an_attribute_costs_ten_or_twenty_and_leaves_its_skills_alone(table):
    hero = table.character("Ash\nPF: 2, PY: 0\nHP: 30\nSwimming (PF)")

    hero.does("ability.raise", ability="PF")
    assert hp_of(hero) == 20
    hero.does("ability.raise", ability="PY")

    assert (hp_of(hero), hero.sheet.attributes.PF, hero.sheet.attributes.PY) == (0, 3, 1)
    assert hero.ability("Swimming").level == 2


def test_too_few_hp_is_a_refusal_that_says_how_many_are_missing(table):
    hero = table.character("Ash\nHP: 1\nJet Pilot 5 (d)")

    refusal = hero.is_refused("ability.raise", ability="Jet Pilot")

    assert refusal.message == "Jet Pilot 6 costs 4 HP. Ash has 1: 3 short."


def test_banked_pips_count_towards_the_level_and_travel_with_the_sheet(table):
    hero = table.character("Ash\nHP: 5\nSwimming 10")
    hero.does("ability.buy_pips", ability="Swimming", pips=2)
    assert (hero.ability("Swimming").level, hero.ability("Swimming").banked_pips) == (10, 2)

    copy = table.character(hero.sheet)
    copy.does("ability.raise", ability="Swimming")

    assert (copy.ability("Swimming").level, hp_of(copy)) == (11, 2)
    assert "banked_pips" not in copy.ability("Swimming")


def test_the_highest_level_cannot_be_passed(table):
    hero = table.character("Ash\nHP: 5000\nSwimming 1000")

    assert "higher than 1000" in hero.is_refused("ability.raise", ability="Swimming").message


def test_only_the_owner_and_the_gm_can_spend(table):
    hero = table.character("Ash\nHP: 5\nSwimming 1")

    refusal = table.seat("Other").is_refused(
        "ability.buy_pips", character=hero.id, ability="Swimming"
    )

    assert refusal.code == "forbidden"


def test_undoing_a_purchase_restores_everything(table):
    hero = table.character("Ash\nHP: 5\nSwimming 4")
    before = table.gm.records(character=hero.id)

    table.gm.does("entry.undo", seq=hero.does("ability.raise", ability="Swimming").seq)

    assert table.gm.records(character=hero.id) == before


def test_updating_a_sheet_does_not_refill_hp_or_heal(table):
    hero = table.character("Ash\nHP: 5\nSwimming 4")
    hero.does("ability.raise", ability="Swimming")
    hero.does("damage.take")
    gives_special(table, hero, "Swimming")

    table.gm.does("character.update", character=hero.id, text="Ash\nHP: 5\nSwimming 5\nBow 1")

    assert (hp_of(hero), hero.sheet.damage, len(hero.ability("Swimming").specials)) == (4, 1, 1)


def test_options_multiply_all_the_hp_ever_spent(table):
    hero = table.character("Ash\nHP: 20")
    limited = offered(
        table, hero, basis=["PF"], grade="extreme", options=[{"option": "unconscious"}]
    )
    hero.seat.does("offer.buy", offer=limited)
    left = [hp_of(hero)]

    for _ in range(3):
        hero.does("ability.raise", ability="Craft")
        left.append(hp_of(hero))

    # -10 stops at half: 3, 6, 9 and 12 HP come to 2, 3, 5 and 6.
    assert left == [18, 17, 15, 14]


def test_changing_options_charges_the_difference_on_an_imported_ability(table):
    hero = table.character("Ash\nPF: 1\nHP: 0\nBow 4 (d) (PF)")
    bow = {"name": "Bow", "grade": "difficult", "basis": ["PF"]}
    limited = bow | {"options": [{"option": "unconscious"}]}

    assert "gives back 4 HP" in hero.asks("ability.redefine", ability="Bow", to=limited).notices[0]
    table.gm.does("ability.redefine", character=hero.id, ability="Bow", to=limited)
    assert hp_of(hero) == 4  # half of the 8 HP that acquiring it and three levels cost
    table.gm.does("ability.redefine", character=hero.id, ability="Bow", to=bow)

    assert hp_of(hero) == 0


def test_a_table_without_borigon_has_no_history_points():
    table = PlayTable(games=["in_media_res"])
    hero = table.character("Ash\nHP: 50\nBow 1")

    hero.is_refused("ability.raise", ability="PF")
    assert "does not play" in table.gm.is_refused("hp.award", amount=1).message


def test_a_disadvantage_is_free_and_only_gets_worse_with_the_gms_word(table):
    phobia = {"name": "Phobia", "kind": "condition", "condition": {"disadvantage": True}}
    hero = table.character({"name": "Ash", "abilities": [phobia]})

    hero.does("ability.raise", ability="Phobia")
    assert hero.ability("Phobia").level == 1
    table.accept()

    assert (hero.ability("Phobia").level, hp_of(hero)) == (2, 0)
