import pytest

from rollwire_rules.borigon.library.example_specials import EXAMPLE_SPECIALS
from rollwire_rules.shapes import plain
from support.play import lines_of
from support.powers import DAY, HOUR, MINUTE, RITUAL_TOOLS, example, finishes, plusses

HERBS, RITUAL, SMITH = "Herbal Powers", "Planetary Ritual", "Smith Magic"
WORKSHOP = [f"{tool} of the Art" for tool in ("Quench", "Tongs", "Hammer", "Anvil", "Forge")]
REWORKING = plain(EXAMPLE_SPECIALS[SMITH][-1].special)


def mage(table, power, *abilities, items=(), **changes):
    return table.character(
        {
            "name": "Ode",
            "attributes": {"PF": 1},
            "abilities": [example(power, 10, **changes), *abilities],
            "items": [{"name": name} for name in items],
        }
    )


def now(table):
    return table.gm.records("clock")[0].now


def test_smith_magic_forges_only_in_its_workshop_at_a_day_a_kilogram(table):
    ode, sword = mage(table, SMITH, items=WORKSHOP[:4]), {"craft": {"name": "Sword"}}
    assert "no Forge of the Art" in ode.is_refused("roll", primary=SMITH, **sword).message

    assert "Rite: Build the forge." in finishes(ode, primary=SMITH, dice=[5]).remarks
    finishes(ode, primary=SMITH, kilograms=3, dice=[5], **sword)

    assert ("Sword" in plusses(ode), now(table)) == (True, (7 + 3) * DAY)


def test_adding_pips_is_smith_magics_special(table):
    novice = mage(table, SMITH, items=[*WORKSHOP, "Dagger"])
    assert "needs a special" in novice.is_refused("roll", primary=SMITH, improve="Dagger").message
    ode = mage(table, SMITH, items=[*WORKSHOP, "Dagger"], specials=[REWORKING])

    roll = finishes(ode, primary=SMITH, improve="Dagger", kilograms=3, dice=[7])

    (dagger,) = ode.records("item", name="Dagger")
    assert (roll.result, dagger.plus, dagger.banked_pips, now(table)) == (8, 6, 1, 3 * DAY)


def test_a_power_that_was_written_to_add_pips_needs_no_special(table):
    ode = mage(table, SMITH, items=["Dagger"], method={"forges": True})

    finishes(ode, primary=SMITH, improve="Dagger", dice=[7])

    assert plusses(ode) == {"Dagger": 6}


@pytest.fixture
def herbalist(table):
    skills = [{"name": "Fasting", "basis": ["PF"], "level": 4}, {"name": "Lore", "basis": ["IN"]}]
    ode = mage(table, HERBS, *skills)
    ode.rolls(HERBS, dice=[7])
    return ode


@pytest.mark.parametrize(
    ("purpose", "left"),
    [
        ({"hang": {"name": "Hale", "lasts": 60}}, []),
        ({"craft": {"name": "Herb", "lasts": 60}}, [4]),
    ],
)
def test_the_harvested_herb_adds_its_score_and_goes_into_the_spell(herbalist, purpose, left):
    assert plusses(herbalist) == {"Herb": 3}
    finishes(herbalist, primary=HERBS, dice=[1])

    roll = finishes(herbalist, primary=HERBS, dice=[9], **purpose)

    assert (lines_of(roll)["Herb"], roll.result) == (3, 4)
    assert [item.plus for item in herbalist.records("item")] == left


@pytest.mark.parametrize("ending", ["failure", "deadline", "broken off"])
def test_the_herb_is_wasted_however_the_rite_ends(table, herbalist, ending):
    finishes(herbalist, primary=HERBS, band="hard" if ending == "failure" else None, dice=[5])
    if ending == "deadline":
        table.passes(7 * DAY)
    elif ending == "broken off":
        herbalist.does("rite.abandon", ability=HERBS)

    assert plusses(herbalist) == {}


def test_a_ruined_harvest_leaves_no_herb_and_takes_none(table):
    ode = mage(table, HERBS, items=["Herb"])

    ode.rolls(HERBS, band="hard", dice=[5])

    assert plusses(ode) == {"Herb": 0}


def test_the_rite_cannot_go_on_without_its_herb(table, herbalist):
    herbalist.does("item.give", item="Herb", to=table.character("Ash\nLore 1").id)

    assert "without its Herb" in herbalist.is_refused("roll", primary=HERBS).message


def test_a_herb_whose_spell_waits_for_the_gm_stays_to_be_used_up(table, herbalist):
    ash = table.character("Ash\nLore 1")
    finishes(herbalist, primary=HERBS, dice=[1])
    finishes(herbalist, primary=HERBS, visibility="gm", dice=[1])

    assert "needs its Herb" in herbalist.is_refused("item.give", item="Herb", to=ash.id).message
    assert "needs its Herb" in herbalist.is_refused("item.stash", item="Herb").message


def test_a_similar_skill_offsets_the_fasting_with_no_penalty(herbalist):
    def sum_with(helper):
        return herbalist.asks("roll", primary=HERBS, helpers=[helper]).total

    assert sum_with("Fasting") == 10 + 4
    assert sum_with("Lore") < -60


def test_the_planetary_ritual_waits_for_its_hour(table):
    ode = mage(table, RITUAL, items=RITUAL_TOOLS)
    table.gm.does("calendar.set", hour=21, minute=30)
    ode.rolls(RITUAL, dice=[5])
    assert "in 2 hours" in ode.is_refused("roll", primary=RITUAL).message

    table.passes(3 * HOUR + 29 * MINUTE)
    assert "Rite: Consecration." in finishes(ode, primary=RITUAL, dice=[5]).remarks

    assert "has waited too long" in " ".join(table.passes(HOUR).notices)


@pytest.mark.parametrize(
    ("power", "items"),
    [
        (RITUAL, RITUAL_TOOLS),
        ("Personal Religious Ceremony", ["Holy Symbol"]),
    ],
)
def test_a_rite_is_not_begun_without_the_items_that_the_book_requires(table, power, items):
    ode = mage(table, power, items=items[:-1])
    assert f"needs {items[-1]} among" in ode.is_refused("roll", primary=power).message

    table.gm.does("item.add", character=ode.id, name=items[-1])

    assert finishes(ode, primary=power, dice=[1]).outcome == "success"


def test_the_rituals_tools_can_be_made_by_one_who_has_none(table):
    ode = mage(table, RITUAL)

    finishes(ode, primary=RITUAL, craft={"name": "Gong"}, dice=[5])

    assert list(plusses(ode)) == ["Gong"]


def test_magical_senses_special_lets_it_help_higher_magic(table):
    special = plain(EXAMPLE_SPECIALS["Magical Senses"][1].special)
    senses = example("Magical Senses", 2, specials=[special])
    ode = mage(table, "Gestures of Power", senses, style="spirit")
    roll = {"primary": "Gestures of Power", "helpers": ["Magical Senses"]}

    without = ode.asks("roll", **roll)
    with_it = ode.asks("roll", specials=[{"ability": "Magical Senses", "special": 0}], **roll)

    assert with_it.total - without.total == 80 + 1
