import pytest

from rollwire_rules.engine.catalogue import catalogue
from rollwire_rules.rulebook import RULEBOOK
from support.growing import hp_of, picks
from support.play import as_sent

GRADED_IN_THE_BOOK = {
    "basic": "Swimming, Strength, Drive Auto, Computer Use, Danger Sense, Fame, Bodily Control, "
    "Clairvoyance, Herbal Powers, Magical Senses",
    "difficult": "Higher Mathematics, Jet Pilot, Night Vision, Psychic Leader, Psychic Allergy, "
    "Clairvoyance, Read Thoughts, Planetary Ritual, Personal Religious Ceremony",
    "extreme": "Commando, Power Source, Cursed, Clairvoyance, ESP, Gestures of Power, Smith Magic",
}


@pytest.fixture
def library(table):
    return as_sent(catalogue(RULEBOOK)["library"])


def test_it_holds_the_chapters_examples_at_their_grades(library):
    held = {(entry.ability.name, entry.ability.grade) for entry in library}

    assert held >= {(n, g) for g, names in GRADED_IN_THE_BOOK.items() for n in names.split(", ")}


def test_every_entry_can_be_bought_at_the_price_shown_and_take_its_specials(table, library):
    for entry in library:
        hero = table.character("Ash\nPF: 2, MA: 3, IN: 2, IU: 1, PY: 2, MP: 1\nHP: 9")
        terms = hero.asks("library.terms").entries[entry.id]
        picks(table, hero, entry.id)
        bought = hero.ability(entry.ability.name)
        assert (bought.level, 9 - hp_of(hero), bought.specials) == (terms.level, terms.price, [])

        for suggestion in entry.suggestions:
            table.gm.does("special.add", character=hero.id, ability=bought.id, **suggestion)


def test_each_example_skill_and_power_has_a_special_of_all_three_kinds(library):
    graded = ", ".join(GRADED_IN_THE_BOOK.values()).split(", ")
    for entry in library:
        if entry.ability.name in graded and entry.ability.kind != "condition":
            kinds = {(each.way, each.special.exceptional) for each in entry.suggestions}
            assert kinds == {("level", False), ("research", False), ("level", True)}, entry.id


def test_in_play_a_players_pick_goes_to_the_gm(table):
    hero = table.character("Ash\nHP: 5")

    hero.does("library.pick", entry="Swimming (basic)")
    assert (hero.sheet.abilities, hp_of(hero)) == ([], 5)

    assert table.accept(changes={"takes_time": True}).offer == hero.records("offer")[0].id


def test_the_gm_keeps_the_tables_own_entries(table):
    hero = table.character("Ash\nMA: 2\nHP: 5")
    sailing = {"name": "Sailing", "basis": ["MA"], "specials": [{"text": "Rides out storms."}]}
    table.player.is_refused("library.add", ability=sailing)
    entry = table.gm.does("library.add", ability=sailing).library_entry

    harder = {"name": "Sailing", "basis": ["MA"], "grade": "difficult"}
    table.gm.does("library.add", ability=harder, replaces=entry)
    (kept,) = table.player.records("library_entry")
    assert kept.suggestions[0].special.text == "Rides out storms."
    picks(table, hero, entry)
    table.gm.does("library.remove", entry=entry)

    assert (hero.ability("Sailing").level, hp_of(hero)) == (2, 3)
    assert table.player.records("library_entry") == []
