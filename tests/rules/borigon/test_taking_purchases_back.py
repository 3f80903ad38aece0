"""Take back leaves a sheet in the making as if the purchase had never been made."""

import random

import pytest

from support.growing import gives_special, hp_of, offered
from support.play import Hero

SMITH, LORE = "Smith Magic", "Knowledge (Smith Magic)"


@pytest.fixture
def draft(table):
    table.gm.does("settings.change", section="history_rules", values={"starting_budget": 5000})
    return Hero(table.player, table.player.does("character.create", name="Ash").character)


def raises(hero, *abilities):
    for ability in abilities:
        hero.does("ability.raise", ability=ability)


def takes_back(hero, *abilities):
    for ability in abilities:
        hero.does("ability.take_back", ability=ability)


def levels(hero):
    return {each.name: each.level for each in hero.sheet.abilities}


def test_an_attribute_goes_back_without_touching_a_skill_that_was_bought_before_it(draft):
    raises(draft, "PF")
    draft.does("library.pick", entry="Swimming (basic)")
    before = draft.sheet
    raises(draft, "PF")

    takes_back(draft, "PF")

    assert draft.sheet == before


def test_a_skill_that_started_from_the_lost_level_starts_lower_and_keeps_its_pips(table, draft):
    raises(draft, "PF", "PF", "PF")
    draft.does("library.pick", entry="Swimming (basic)")
    raises(draft, "Swimming", "Swimming")
    gives_special(table, draft, "Swimming", way="level")
    gives_special(table, draft, "Swimming", way="level", text="Dives.")

    takes_back(draft, "PF")

    assert (levels(draft), hp_of(draft)) == ({"Swimming": 4}, 5000 - 20 - 3)
    assert len(draft.ability("Swimming").specials) == 2
    assert draft.asks("growth.read").account.over == 0


@pytest.mark.parametrize("pasted", [False, True])
def test_a_level_goes_back_and_not_the_skill_after_its_attribute_has_risen(table, draft, pasted):
    if pasted:
        text = "Birch\nHP: 100\nPF: 1\nSwimming 2 (PF)"
        draft = Hero(table.player, table.player.does("character.import", text=text).character)
    else:
        raises(draft, "PF")
        draft.does("library.pick", entry="Swimming (basic)")
        raises(draft, "Swimming")
    raises(draft, "PF", "PF")

    takes_back(draft, "Swimming")

    assert levels(draft) == {"Swimming": 1}


def test_a_levels_special_goes_with_it_and_returns_with_it(table, draft):
    draft.does("library.pick", entry="Swimming (basic)")
    raises(draft, "Swimming")
    gives_special(table, draft, "Swimming", way="level", text="Dives.")

    takes_back(draft, "Swimming")
    assert draft.ability("Swimming").specials == []

    raises(draft, "Swimming")
    assert [special.text for special in draft.ability("Swimming").specials] == ["Dives."]


def test_a_free_skill_goes_with_its_power_and_its_levels_are_refunded(draft):
    draft.does("library.pick", entry=f"{SMITH} (extreme)")
    assert SMITH in draft.is_refused("ability.take_back", ability=LORE).message
    raises(draft, LORE)

    takes_back(draft, SMITH)

    assert (levels(draft), hp_of(draft)) == ({}, 5000)


def test_a_skill_that_was_paid_for_stays_when_a_power_that_grants_it_goes(table, draft):
    draft.seat.does("offer.buy", offer=offered(table, draft, name=LORE, basis=["IN"]))
    draft.does("library.pick", entry=f"{SMITH} (extreme)")

    takes_back(draft, SMITH)

    assert list(levels(draft)) == [LORE]


def test_an_invention_that_is_taken_back_is_on_offer_again(table, draft):
    offered(table, draft, basis=["PF", "MA"], either=True, definition="Mine.", takes_time=True)
    (offer,) = draft.records("offer")
    draft.seat.does("offer.buy", offer=offer.id)

    takes_back(draft, "Craft")

    (again,) = draft.records("offer")
    assert again | {"id": offer.id} == offer


@pytest.mark.parametrize("seed", range(8))
def test_any_purchases_taken_back_in_reverse_pass_through_the_same_sheets(table, draft, seed):
    chance, bought = random.Random(seed), []
    library = {"Swimming": "basic", "Jet Pilot": "difficult", SMITH: "extreme"}
    for number in range(25):
        before, name = draft.sheet, chance.choice([*library, "PF", "MA", "MP"])
        if name in library and name not in levels(draft):
            draft.does("library.pick", entry=f"{name} ({library[name]})")
        elif name in library and chance.random() < 0.3:
            gives_special(table, draft, name, way="bought", text=f"Trick {number}.")
        else:
            raises(draft, name)
        bought.append((name, before))

    for name, before in reversed(bought):
        takes_back(draft, name)
        assert draft.sheet == before
