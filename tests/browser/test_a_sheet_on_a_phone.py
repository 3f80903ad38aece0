import json

import pytest
from playwright.sync_api import expect

from support.fighting import RAIDER, THAREK
from support.pages import button, dialog, panel, press


@pytest.fixture
def tharek(table):
    ann = table.seat("Ann")
    return table.character(json.dumps(THAREK), ann), ann.open(width=390)


@pytest.mark.parametrize("opener", ["Build a gift or skill", "Invent", "Add an item"])
def test_a_long_form_keeps_what_was_typed_when_it_is_closed(tharek, opener):
    _, page = tharek
    name = dialog(page).get_by_label("Name", exact=True).first
    press(page, opener)
    name.fill("Spark")

    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, opener)

    expect(name).to_have_value("Spark")


def test_a_form_that_was_sent_opens_empty(tharek):
    _, page = tharek
    name = dialog(page).get_by_label("Name", exact=True)
    press(page, "Add an item")
    name.fill("Rope")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)

    press(page, "Add an item")

    expect(name).to_have_value("")


def test_on_its_turn_the_first_ability_is_in_the_upper_half(table, tharek):
    character, page = tharek
    table.gm.does("fight.join", characters=[character, table.character(json.dumps(RAIDER))])
    expect(panel(page, "Fight")).to_be_visible()
    press(page, "Grow")
    press(page, "Play")

    expect(button(page, "End turn")).to_be_visible()
    assert button(page, "Use Spear").bounding_box()["y"] < 844 / 2


def test_a_sheet_turns_to_its_abilities_when_the_gm_accepts_it(table):
    ann = table.seat("Ann")
    character = ann.does("character.create", name="Ash").character
    page = ann.open(width=390)
    expect(panel(page, "Making this character")).to_be_visible()

    table.gm.does("character.approve", character=character)

    expect(button(page, "Use PF")).to_be_visible()
