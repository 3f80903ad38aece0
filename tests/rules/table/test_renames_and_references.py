"""What points at a thing goes on meaning that thing, whatever it is called or wherever it is listed."""

import json

import pytest

from support.gifts import gift, hero, option, readiness
from support.growing import gives_special, offered
from support.play import lines_of
from support.powers import example

CURLY = "Hunter\N{RIGHT SINGLE QUOTATION MARK}s Eye"


def by_correction(table, character, old, new):
    record = character.ability(old).id
    fields = {"record": record, "field": "name", "was": old, "value": new}
    return table.gm.does("sheet.correct", character=character.id, **fields)


def by_redefining(table, character, old, new):
    to = character.ability(old) | {"name": new}
    to = {key: to[key] for key in to.keys() - {"id", "record", "character", "level"}}
    return table.gm.does("ability.redefine", character=character.id, ability=old, to=to)


def by_the_builder(table, character, old, new):
    design = {"name": new, "level": character.ability(old).level}
    return table.gm.does("gift.build", character=character.id, ability=old, design=design)


def by_a_sheet_update(table, character, old, new):
    sheet = character.sheet
    next(each for each in sheet.abilities if each.name == old)["name"] = new
    return table.gm.does("character.update", character=character.id, text=json.dumps(sheet))


HP_ROUTES = [by_correction, by_redefining, by_a_sheet_update]


def rolls_saved(character, **fields):
    (saved,) = character.records("saved_roll")
    return character.seat.does("roll", **(saved.roll | fields))


def saves(character, **roll):
    roll = {"type": "roll", "character": character.id, **roll}
    return character.seat.does("roll.save", name="Usual", roll=roll)


@pytest.fixture
def archer(table):
    specials = [{"text": f"+{n}", "mechanic": "plus_as_primary", "amount": n} for n in (1, 2, 3)]
    specials[1]["with_helper"] = "Sight"
    bow = {"name": "Bow", "level": 3, "basis": ["PF"], "specials": specials}
    sight = {"name": "Sight", "level": 1, "basis": ["IU"]}
    return hero(table, bow, sight, items=[{"name": "Arrow", "plus": 1}])


def test_a_saved_roll_keeps_its_special_when_an_earlier_one_is_removed(table, archer):
    saves(archer, primary="Bow", helpers=["Sight"], specials=[{"ability": "Bow", "special": 1}])
    changes = {"character": archer.id, "ability": "Bow", "special": 0}

    table.gm.does("special.change", **changes)
    assert lines_of(rolls_saved(archer).roll)["Bow special"] == 2

    table.gm.does(
        "special.change", **changes, to={"text": "+7", "mechanic": "plus_as_primary", "amount": 7}
    )
    assert lines_of(rolls_saved(archer).roll)["Bow special"] == 7

    table.gm.does("special.change", **changes)
    assert "Bow special" not in lines_of(rolls_saved(archer).roll)


def test_two_specials_of_one_text_have_ids_of_their_own(table, archer):
    gives_special(table, archer, "Sight")
    gives_special(table, archer, "Sight")

    assert len({special.id for special in archer.ability("Sight").specials}) == 2


@pytest.mark.parametrize("rename", HP_ROUTES)
def test_a_saved_roll_its_specials_helper_and_a_request_survive_renames(table, archer, rename):
    special = {"ability": "Bow", "special": 1}
    saves(archer, primary="bow", helpers=["Sight"], items=["Arrow"], specials=[special])
    table.gm.does("request.make", characters=[archer.id], primary="Bow")

    rename(table, archer, "Bow", "Longbow")
    rename(table, archer, "Sight", "Aim")

    lines = lines_of(rolls_saved(archer).roll)
    assert lines == {"Longbow": 3, "Aim": 1, "Arrow": 1, "Longbow special": 2}
    assert archer.records("roll_request")[0].suggested == "Longbow"


def test_saving_over_a_saved_roll_is_foretold(archer):
    saves(archer, primary="Bow")
    roll = {"type": "roll", "character": archer.id, "primary": "Sight"}

    assert "replaces" in archer.seat.asks("roll.save", name="usual", roll=roll).notices[0]


def test_what_waits_for_the_gm_survives_renames(table, archer):
    archer.does("roll", primary="Bow", helpers=["Sight"], by_word=True)
    archer.does(
        "special.add", ability="Bow", way="given", special={"text": "Far.", "with_helper": "Sight"}
    )
    by_correction(table, archer, "Bow", "Longbow")
    by_correction(table, archer, "Sight", "Aim")

    roll, _ = (table.gm.does("queue.accept", item=each.id) for each in table.gm.records("waiting"))

    assert roll.roll.primary == "Longbow"
    assert archer.ability("Longbow").specials[-1].with_helper == "Aim"


@pytest.mark.parametrize("rename", HP_ROUTES)
def test_a_rite_goes_on_though_its_power_is_renamed_during_a_step(table, rename):
    herbalist = hero(table, example("Herbal Powers", 10), {"name": "Endurance", "level": 3})
    first = herbalist.does("roll", primary="Herbal Powers", faces=[1])
    assert first.roll.outcome == "success"
    begun = herbalist.does("roll", primary="Herbal Powers").begun

    rename(table, herbalist, "Herbal Powers", "Wortcunning")
    rename(table, herbalist, "Endurance", "Stamina")
    table.gm.does("begun.ready", begun=begun)

    assert herbalist.records("begun")[0].label == "Wortcunning"
    assert "Stamina" in lines_of(herbalist.seat.does("begun.finish", begun=begun, faces=[1]).roll)
    assert herbalist.records("rite")[0].steps_done == 2


@pytest.mark.parametrize("rename", [*HP_ROUTES, by_the_builder])
def test_a_link_follows_a_rename_and_its_undoing(table, rename):
    wings = gift("Wings") if rename is by_the_builder else {"name": "Wings", "basis": ["PF"]}
    flier = hero(table, wings, gift("Gust", option("linked", to=["wings"])), karma=100)

    entry = rename(table, flier, "Wings", "Pinions")
    assert flier.ability("Gust").options[0].to == ["Pinions"]

    table.gm.does("entry.undo", seq=entry.seq)
    assert flier.ability("Gust").options[0].to == ["wings"]


def regroup_in_the_builder(table, character, shared):
    for name in ("Ray", "Beam"):
        design = {"name": name, "level": 5, "options": [shared]}
        table.gm.does("gift.build", character=character.id, ability=name, design=design)


def regroup_on_the_sheet(table, character, shared):
    sheet = character.sheet
    for ability in sheet.abilities:
        ability["options"] = [shared]
    table.gm.does("character.update", character=character.id, text=json.dumps(sheet))


def can_use(character):
    return [name for name in ("Ray", "Beam") if not readiness(character, name).get("why_not")]


@pytest.mark.parametrize("regroup", [regroup_in_the_builder, regroup_on_the_sheet])
def test_a_lost_prop_stays_lost_under_a_new_name(table, regroup):
    wand = option("prop", name="Wand")
    mage = hero(table, gift("Ray", wand), gift("Beam", wand), karma=200)
    mage.does("prop.move", ability="Ray")

    regroup(table, mage, wand | {"name": "Rod"})

    assert can_use(mage) == []
    assert len(mage.records("prop")) == 1


@pytest.mark.parametrize("regroup", [regroup_in_the_builder, regroup_on_the_sheet])
def test_a_framework_keeps_what_is_switched_in_under_a_new_name(table, regroup):
    belt = option("modular", name="Belt")
    mage = hero(table, gift("Ray", belt), gift("Beam", belt), karma=200)
    mage.does("gift.switch", ability="Beam")

    regroup(table, mage, belt | {"name": "Sash"})

    assert can_use(mage) == ["Beam"]


def test_the_players_see_a_shown_npcs_new_name(table):
    stranger = table.npc("Stranger\nPF: 1")
    table.gm.does("fight.join", characters=[stranger.id])
    stranger.does("fight.show")

    stranger.does("sheet.correct", record=stranger.id, field="name", was="Stranger", value="Duke")

    assert [place.name for place in table.player.asks("fight.order").places] == ["Duke"]


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("Hunter's Eye", CURLY),
        (CURLY, "hunter's eye"),
        ("Hunter's Eye", "Hunter\N{ACUTE ACCENT}s Eye"),
        ("Sixth-Sense", "Sixth\N{EN DASH}Sense"),
        ('The "Look"', "The \N{LEFT DOUBLE QUOTATION MARK}Look\N{RIGHT DOUBLE QUOTATION MARK}"),
    ],
)
def test_quotes_and_dashes_fold_as_case_does(table, stored, typed):
    scout = hero(table, {"name": stored, "level": 2, "specials": [{"text": "Sees far."}]})
    table.gm.does("modifier.push", characters=[scout.id], value=2, label="Dawn", ability=typed)

    table.gm.does("character.update", character=scout.id, text=f"Hero\n{typed} 3")

    assert [special.text for special in scout.sheet.abilities[0].specials] == ["Sees far."]
    assert lines_of(scout.rolls(stored))["Dawn"] == 2


def test_a_second_ability_of_one_name_comes_with_a_warning(table):
    scout = hero(table, {"name": "Hunter's Eye", "level": 2}, {"name": "Swimming"}, karma=50)
    offer = offered(table, scout, name=CURLY, basis=["IU"])
    library = scout.asks("library.terms").entries

    assert "already has Hunter's Eye 2" in scout.asks("growth.read").offers[offer].warning
    assert [key for key in library if "warning" in library[key]] == ["Swimming (basic)"]
    assert "already has" in scout.asks("gift.price", design={"name": CURLY}).price.warnings[0]
    assert scout.asks("gift.price", design={"name": "Other"}).price.warnings == []


@pytest.mark.parametrize("rename", [by_correction, by_the_builder])
def test_a_pin_that_is_called_after_its_primary_is_renamed_with_it(table, rename):
    ann = hero(table, gift("Zap"), gift("Flight"), karma=100)
    primaries = {"Zap": "Zap", "Zap 2": "Zap", "Zap 3": "Zap", "Zap them": "Zap"}
    for name, primary in (primaries | {"Arc 3": "Flight", "Zap 4": "Flight"}).items():
        roll = {"type": "roll", "character": ann.id, "primary": primary}
        table.player.does("roll.save", name=name, roll=roll)

    rename(table, ann, "Zap", "Arc")

    names = {each.name for each in ann.records("saved_roll")}
    assert names == {"Arc", "Arc 2", "Zap 3", "Zap them", "Arc 3", "Zap 4"}
