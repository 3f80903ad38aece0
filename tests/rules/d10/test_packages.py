import json

import pytest

from support.packs import FANTASY, FERRYMAN, FOWLER, RACE
from support.play import Hero, PlayTable


@pytest.fixture
def table():
    table = PlayTable(("borigon",))
    for text in (RACE, FERRYMAN, FOWLER):
        table.gm.does("library.import", text=text)
    return table


@pytest.fixture
def draft(table):
    return Hero(table.player, table.player.does("character.create", name="Ash").character)


def levels(hero):
    return {each.name: each.level for each in hero.sheet.abilities}


def test_a_race_sets_attributes_first_and_costs_what_it_says(table, draft):
    draft.does("package.take", package="Fen Dweller")

    assert draft.sheet.attributes == {"PF": 2, "MA": 3, "IN": 1, "IU": 2, "PY": 0, "MP": 0}
    assert levels(draft) == {"Wading": 2, "Marsh Lore": 1}
    # Speed Factor 2 is its PF, and goes on following it.
    assert (draft.sheet.history_points, draft.sheet.derived) == (90, {"damage_capacity": 6})
    assert draft.asks("growth.read").account == {"worth": 10, "left": 90, "budget": 100, "over": 0}
    assert "already: Fen Dweller" in draft.is_refused("package.take", package="Fen Dweller").message


def test_another_term_adds_a_pip_to_each_ability_at_the_later_cost_and_no_gear(draft):
    for package in ("Fen Dweller", "Ferryman", "Ferryman"):
        draft.does("package.take", package=package)

    assert levels(draft) == {"Wading": 2, "Marsh Lore": 1, "Poling": 3, "Knots": 4, "Boathook": 4}
    assert [each.name for each in draft.records("item")] == ["Long pole", "Dagger"]
    assert draft.sheet.history_points == 100 - 10 - 9 - 4


def test_an_ability_in_two_professions_is_one_and_with_no_cost_the_pips_are_the_price(draft):
    for package in ("Fen Dweller", "Ferryman", "Fowler"):
        draft.does("package.take", package=package)

    assert levels(draft)["Knots"] == 4
    assert draft.sheet.history_points == 100 - 10 - 9 - (2 + 1 + 1)


def test_what_a_package_gave_cannot_be_sold_back_piece_by_piece(draft):
    draft.does("package.take", package="Fen Dweller")

    for ability in ("MA", "Wading"):
        draft.does("ability.take_back", ability=ability)

    assert draft.sheet.history_points == 90


def test_packages_are_taken_back_last_first(draft):
    sheets = [draft.sheet]
    for package in ("Fen Dweller", "Ferryman", "Fowler", "Ferryman"):
        draft.does("package.take", package=package)
        sheets.append(draft.sheet)
    draft.does("ability.raise", ability="Knots")
    assert "Knots changed" in draft.is_refused("package.take_back").message
    draft.does("ability.take_back", ability="Knots")

    for before in reversed(sheets[:-1]):
        draft.does("package.take_back")
        assert draft.sheet == before
    assert not any(each.open_levels for each in draft.records("training"))


@pytest.mark.parametrize("times", [1, 2], ids=["a level", "the whole ability"])
def test_giving_up_part_of_a_package_does_not_stop_its_refund(draft, times):
    draft.does("package.take", package="Fen Dweller")
    before = draft.sheet
    for package in ("Ferryman", "Ferryman"):
        draft.does("package.take", package=package)
    for _ in range(times):
        draft.does("ability.take_back", ability="Knots")

    draft.does("package.take_back")
    draft.does("package.take_back")

    assert draft.sheet == before


def test_a_level_that_was_bought_again_is_not_lost_with_its_package(draft):
    for package in ("Fen Dweller", "Ferryman", "Ferryman"):
        draft.does("package.take", package=package)
    draft.does("ability.take_back", ability="Knots")
    draft.does("ability.raise", ability="Knots")

    assert "Knots changed" in draft.is_refused("package.take_back").message
    draft.does("ability.take_back", ability="Knots")
    draft.does("package.take_back")

    assert (levels(draft)["Knots"], draft.sheet.history_points) == (3, 100 - 10 - 9)


def test_taking_a_package_back_restores_no_level_that_was_refunded(draft):
    for package in ("Fen Dweller", "Ferryman"):
        draft.does("package.take", package=package)
    draft.does("ability.raise", ability="Knots")
    draft.does("package.take", package="Ferryman")
    draft.does("ability.take_back", ability="Knots")

    assert "refund for Knots" in draft.is_refused("package.take_back").message
    draft.does("ability.raise", ability="Knots")
    draft.does("package.take_back")

    assert (levels(draft)["Knots"], draft.sheet.history_points) == (4, 100 - 10 - 9 - 1)


@pytest.mark.parametrize("attribute", [3, 5], ids=["a level", "a banked pip"])
def test_a_skill_starts_lower_when_its_attribute_and_then_a_package_are_taken_back(
    draft, attribute
):
    for _ in range(attribute):
        draft.does("ability.raise", ability="MA")
    for _ in range(2):
        draft.does("package.take", package="Ferryman")
    draft.does("ability.take_back", ability="MA")

    draft.does("package.take_back")

    assert levels(draft)["Knots"] == attribute - 1
    assert draft.sheet.history_points == 100 - 10 * (attribute - 1) - 9
    draft.does("package.take_back")
    assert levels(draft) == {}


def test_a_skill_starts_lower_without_the_package_that_raised_its_attribute(table, draft):
    drill = {"sort": "package", "name": "Drill", "cost": 5, "attributes": {"PF": 3}}
    table.gm.does("library.import", text=json.dumps({"pack": "Barracks", "entries": [drill]}))
    draft.does("package.take", package="Drill")
    draft.does("library.pick", entry="Poling")
    assert levels(draft) == {"Poling": 3}

    draft.does("package.take_back")

    assert levels(draft) == {"Poling": 0}


def test_a_packages_gear_can_be_sorted_before_approval_but_not_passed_on(draft):
    draft.does("package.take", package="Ferryman")

    draft.is_refused("item.stash", item="Dagger")
    draft.does("item.remove", item="Dagger")
    draft.does("item.carry", item="Long pole", carried="stowed")

    assert [(each.name, each.carried) for each in draft.records("item")] == [
        ("Long pole", "stowed")
    ]


def test_a_spare_is_stowed_after_its_package_is_taken(table, draft):
    table.gm.does("library.import", text=FANTASY)
    draft.does("package.take", package="Priest")

    taken, stowed = draft.does("package.take", package="Soldier").notices

    assert taken.startswith("Ash takes Soldier")
    assert stowed == "Ash stows Round shield, with Round shield in use."


def test_in_play_it_waits_for_the_gm_and_is_priced_when_accepted(table):
    hero = table.character("Ash\nMA: 2\nHP: 12")

    hero.does("package.take", package="Ferryman")
    hero.does("package.take", package="Ferryman")
    assert levels(hero) == {}
    first, second = table.gm.records("waiting")
    table.gm.does("queue.accept", item=first.id)

    assert (levels(hero)["Knots"], hero.sheet.history_points) == (2, 3)
    assert "1 short" in table.gm.is_refused("queue.accept", item=second.id).message
    assert hero.is_refused("package.take_back").code == "forbidden"


def test_a_few_packages_make_a_character_for_the_gm_to_approve(table):
    made = table.player.does("hero.assemble", name="Ash", packages=["Ferryman", "Fen Dweller"])
    hero = Hero(table.player, made.character)
    hero.is_refused("roll", primary="Boathook")

    table.accept()

    assert hero.rolls("Boathook", dice=[1]).result == 3 - 1
    assert hero.sheet.history_points == 81


def test_with_karma_a_package_costs_its_levels():
    table = PlayTable(("in_media_res",))
    table.gm.does("library.import", text=FOWLER)

    made = table.player.does("hero.assemble", name="Ash", packages=["Fowler", "Fowler"])
    hero = Hero(table.player, made.character)

    assert (set(levels(hero).values()), hero.sheet.karma) == ({2}, 300 - 3 * 2 * 10)
    hero.does("package.take_back")
    assert (set(levels(hero).values()), hero.sheet.karma) == ({1}, 270)


def test_with_karma_the_shelf_shows_what_a_package_would_cost():
    table = PlayTable(("in_media_res",))
    table.gm.does("library.import", text=FOWLER)
    hero = table.character("Ash\nKarma: 5")

    for asker in (table.player, hero):
        (row,) = asker.asks("library.read", sort="package").rows
        assert row.gist.startswith("30 karma · ")


def test_a_players_first_ready_hero_is_in_play_at_once_and_a_second_waits(table):
    table.gm.does("library.import", text=FANTASY)

    table.player.does("hero.pick", hero="Sefa Thornwick", name="Wren")
    table.player.does("hero.pick", hero="Brannoc Hale")

    first, second = table.player.records("character")
    assert (first.name, first.approved, first.emblem) == ("Wren", True, "feather")
    assert not second.approved
    assert "does not play" in table.player.is_refused("hero.pick", hero="Kestrel Ash").message
    assert table.player.is_refused("hero.pick", hero="Sefa Thornwick", owner=table.gm.id)


def test_a_weapon_from_the_library_waits_for_the_gm_and_joins_its_ability(table):
    table.gm.does("library.import", text=FANTASY)
    hero = table.character("Ash\nSword 4")

    hero.does("library.pick", entry="Longsword")
    assert hero.records("item") == []
    table.accept()

    assert hero.records("item")[0].used_with == hero.ability("Sword").id


def test_with_both_games_gifts_bring_no_second_budget():
    table = PlayTable()
    table.gm.does("library.import", text=FANTASY)

    made = table.player.does("hero.assemble", name="Ash", packages=["Fire-Blooded", "Soldier"])

    sheet = Hero(table.player, made.character).sheet
    assert (sheet.karma, sheet.history_points) == (0, 100 - 3 - 10)
    assert "Ash has 87 HP left to spend." in made.notices


def test_two_professions_that_each_bring_a_shield_put_one_to_use(table, draft):
    table.gm.does("library.import", text=FANTASY)
    for package in ("Human", "Priest", "Soldier"):
        draft.does("package.take", package=package)

    shields = draft.records("item", name="Round shield")

    assert [each.carried == "stowed" for each in shields] == [False, True]


def test_making_a_character_announces_no_specials_but_keeps_them_on_offer(table, draft):
    table.gm.does("library.import", text=FANTASY)

    taken = draft.does("package.take", package="Soldier")

    assert not [each for each in taken.notices if "special" in each]
    assert any(each.open_levels for each in draft.records("training"))
