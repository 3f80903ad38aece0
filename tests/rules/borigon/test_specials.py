import pytest

from rollwire_rules.borigon.library.example_specials import EXAMPLE_SPECIALS
from rollwire_rules.shapes import plain
from support.growing import gives_special, hp_of
from support.play import lines_of

RESCUE = {"text": "Rescues others."}
DIVE = {"text": "Dives deep.", "exceptional": True}


def specials_of(hero, name="Swimming"):
    return [special.text for special in hero.ability(name).specials]


def using(*abilities):
    return [{"ability": ability, "special": 0} for ability in abilities]


@pytest.fixture
def hero(table):
    return table.character("Ash\nPF: 2\nHP: 20\nSwimming 3 (PF)\nStrength 4 (PF)")


def test_each_level_gained_offers_one_special_which_the_gm_approves(table, hero):
    raised = hero.does("ability.raise", ability="Swimming")
    assert "Swimming can take a special." in raised.notices

    hero.does("special.add", ability="Swimming", special=RESCUE)
    assert specials_of(hero) == []
    table.accept()
    gives_special(table, hero, "Swimming", way="level", text="A second.")

    assert (specials_of(hero), hp_of(hero)) == (["Rescues others."], 19)


def test_one_written_in_advance_comes_with_the_next_level(table, hero):
    hero.does("special.add", ability="Swimming", special=RESCUE)
    table.accept()
    assert specials_of(hero) == []

    hero.does("ability.raise", ability="Swimming")
    assert hero.records("training")[0].open_levels == []
    hero.does("ability.raise", ability="Swimming")

    assert specials_of(hero) == ["Rescues others."]


def test_an_exceptional_one_waits_for_a_multiple_of_five(table, hero):
    gives_special(table, hero, "Swimming", way="level", **DIVE)

    hero.does("ability.raise", ability="Swimming")
    assert specials_of(hero) == []
    hero.does("ability.raise", ability="Swimming")

    assert specials_of(hero) == ["Dives deep."]


def test_an_ordinary_one_does_not_use_up_an_exceptional_offer(table, hero):
    hero.does("ability.buy_pips", ability="Strength", pips=3)

    gives_special(table, hero, "Strength", way="level", **RESCUE)
    gives_special(table, hero, "Strength", way="level", **DIVE)

    assert specials_of(hero, "Strength") == ["Rescues others.", "Dives deep."]


def test_an_ordinary_level_special_is_no_flat_plus_to_its_own_roll(table, hero):
    plus = {"text": "+1", "mechanic": "plus_as_primary"}

    hero.is_refused("special.add", ability="Swimming", special=plus)

    assert hero.does("special.add", ability="Swimming", special=plus | DIVE).waiting
    assert hero.does("special.add", ability="Swimming", special=plus, way="bought").waiting


def test_a_bought_one_costs_one_pip_whatever_the_level(table):
    hero = table.character("Ash\nHP: 5\nSight 12 (PY) (d)")
    buying = {"ability": "Sight", "special": RESCUE, "way": "bought"}
    assert "pays 4 HP" in hero.asks("special.add", **buying).notices[0]

    hero.does("special.add", **buying)
    assert hp_of(hero) == 5
    table.accept()

    assert (hp_of(hero), hero.ability("Sight").level) == (1, 12)
    assert "3 short" in hero.is_refused("special.add", **buying).message


def test_an_offer_can_be_passed_up_and_a_special_removed_or_rewritten(table, hero):
    hero.does("ability.raise", ability="Swimming")
    hero.does("special.pass", ability="Swimming")
    gives_special(table, hero, "Swimming", way="level")
    assert specials_of(hero) == []

    gives_special(table, hero, "Swimming", **RESCUE)
    gives_special(table, hero, "Swimming", **DIVE)
    first = {"character": hero.id, "ability": "Swimming", "special": 0}
    table.gm.does("special.change", **first)
    assert specials_of(hero) == ["Dives deep."]
    table.gm.does("special.change", to=RESCUE, **first)

    assert specials_of(hero) == ["Rescues others."]


@pytest.mark.parametrize("mechanic", ["derived", "new_spell"])
def test_a_mechanic_needs_its_details(hero, mechanic):
    special = {"text": "X", "mechanic": mechanic}

    assert hero.is_refused("special.add", ability="Swimming", special=special).code == "invalid"


def test_a_special_counts_only_when_chosen_and_in_its_own_role(table, hero):
    gives_special(table, hero, "Swimming", mechanic="plus_as_primary", amount=2)
    gives_special(table, hero, "Strength", mechanic="plus_as_helper", by_level=True)
    both = {"helpers": ["Strength"], "specials": using("Swimming", "strength")}

    assert hero.rolls("Swimming", helpers=["Strength"], dice=[1]).result == 6
    assert lines_of(hero.rolls("Swimming", dice=[1], **both)) == {
        "Swimming": 3,
        "Strength": 4,
        "Swimming special": 2,
        "Strength special": 4,
    }
    hero.is_refused("roll", primary="Strength", specials=using("Strength"))
    hero.is_refused("roll", primary="PF", helpers=["Swimming"], specials=using("Swimming"))
    hero.is_refused("roll", primary="PF", specials=using("Strength"))


def test_only_one_special_of_an_ability_is_used(table, hero):
    gives_special(table, hero, "Swimming")
    gives_special(table, hero, "Swimming")

    two = [{"ability": "Swimming", "special": index} for index in (0, 1)]
    assert "Only one" in hero.is_refused("roll", primary="Swimming", specials=two).message
    hero.is_refused("roll", primary="Swimming", specials=[{"ability": "Swimming", "special": 2}])


def test_a_special_can_need_a_helper(table, hero):
    gives_special(table, hero, "Swimming", mechanic="plus_as_primary", with_helper="PF")

    hero.is_refused("roll", primary="Swimming", specials=using("Swimming"))

    assert (
        hero.asks("roll", primary="Swimming", helpers=["PF"], specials=using("Swimming")).total == 6
    )


def test_a_plus_to_damage_is_in_the_effect_and_not_in_the_roll(table, hero):
    gives_special(table, hero, "Strength", mechanic="plus_to_effect", by_level=True)

    punch = hero.rolls("PF", helpers=["Strength"], specials=using("Strength"), dice=[3])

    assert (punch.result, punch.effect) == (3, 7)


@pytest.mark.parametrize(
    ("band", "value"), [("hard", -5), ("master", -10), (None, 5), ("easy", 10)]
)
def test_one_stage_easier_moves_to_the_next_band(table, hero, band, value):
    gives_special(table, hero, "Swimming", mechanic="stage_easier")

    forecast = hero.asks("roll", primary="Swimming", band=band, specials=using("Swimming"))

    assert forecast.total == 3 + value


@pytest.mark.parametrize(
    ("ability", "special"),
    [("Lore", {"mechanic": "helps_magic"}), ("Charm", {"with_helper": "Lore"})],
)
def test_a_special_gives_leave_to_help_with_magic(table, ability, special):
    mage = table.character("Ash\nCharm 3 (MP)\nLore 2 (IN)")
    gives_special(table, mage, ability, **special)
    casting = {"primary": "Charm", "helpers": ["Lore"]}

    assert mage.asks("roll", **casting).total == 5 - 80
    assert mage.asks("roll", **casting, specials=using(ability)).total == 5


def test_specials_travel_with_the_sheet(table, hero):
    gives_special(table, hero, "Swimming", mechanic="stage_easier", **DIVE)

    copy = table.character(hero.sheet)

    assert copy.ability("Swimming").specials == hero.ability("Swimming").specials != []


@pytest.mark.parametrize("mechanic", ["stage_easier", "easy_task"])
def test_an_ordinary_level_special_cannot_make_its_own_task_easier(table, mechanic):
    ash, special = table.character("Ash\nClimbing 4"), {"text": "Easier.", "mechanic": mechanic}

    refusal = ash.is_refused("special.add", ability="Climbing", special=special)

    assert "must be exceptional" in refusal.message
    ash.does("special.add", ability="Climbing", special=special | {"exceptional": True})


def with_the_books_special(table, name, place):
    special = plain(EXAMPLE_SPECIALS[name][place].special)
    abilities = [{"name": name, "level": 5, "specials": [special]}, {"name": "Punch", "level": 2}]
    return table.character({"name": "Ash", "abilities": abilities})


def test_strengths_punch_special_counts_only_as_a_helper(table):
    ash = with_the_books_special(table, "Strength", 1)
    specials = [{"ability": "Strength", "special": 0}]

    assert "as a helper" in ash.is_refused("roll", primary="Strength", specials=specials).message
    roll = ash.rolls("Punch", helpers=["Strength"], specials=specials, dice=[4])
    assert (roll.result, roll.effect) == (3, 3 + 5)


def test_a_car_chase_counts_as_an_easy_task(table):
    ash = with_the_books_special(table, "Drive Auto", 2)
    specials = [{"ability": "Drive Auto", "special": 0}]

    assert ash.rolls("Drive Auto", band="hard", specials=specials, dice=[4]).result == 5 + 10 - 4


def test_the_queue_calls_a_special_by_its_text(table, hero):
    for _ in range(2):
        hero.does("ability.raise", ability="Swimming")
    hero.does("special.add", ability="Swimming", special=DIVE)

    told = "Ash's skill Swimming: adds “Dives deep.” (exceptional) to specials."
    assert told in table.prospect().differences


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        ({"mechanic": "plus_to_effect"}, "a plus to the effect only; amount 1"),
        ({"mechanic": "plus_as_helper", "amount": 2}, "a plus as a helper; amount 2"),
        (
            {"mechanic": "plus_as_helper", "by_level": True},
            "helper; the amount is the ability's level",
        ),
        ({"mechanic": "helps_magic"}, "helps magic with no penalty"),
    ],
)
def test_the_queue_gives_a_specials_amount_if_it_has_one(table, hero, rule, told):
    hero.does("ability.raise", ability="Swimming")
    hero.does("special.add", ability="Swimming", special=RESCUE | rule)

    assert any(each.endswith(f"{told}) to specials.") for each in table.prospect().differences)
