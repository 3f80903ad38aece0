import json

import pytest
from playwright.sync_api import expect

from support.fighting import RAIDER, THAREK
from support.pages import (
    assert_accessible,
    button,
    dialog,
    feed,
    panel,
    pick,
    press,
    roll,
    show,
    tray,
)


@pytest.fixture
def tharek(table):
    ann = table.seat("Ann")
    return table.character(json.dumps(THAREK), ann), ann.open(width=390)


def test_a_long_form_keeps_what_was_typed_until_it_is_sent(tharek):
    _, page = tharek
    name = dialog(page).get_by_label("Name", exact=True).first

    def leave_by(key):
        page.keyboard.press(key)
        expect(page.get_by_role("dialog")).to_have_count(0)

    for opener in ("Build a gift or skill", "Invent", "Add an item"):
        press(page, opener)
        name.fill(opener.upper())
        leave_by("Escape")
        press(page, opener)
        expect(name).to_have_value(opener.upper())
        name.focus()
        leave_by("Enter" if opener == "Add an item" else "Escape")

    press(page, "Add an item")
    expect(name).to_have_value("")


def test_a_reload_keeps_a_draft_until_it_is_sent_but_never_a_password(tharek, windows):
    _, page = tharek
    line = page.get_by_role("textbox", name="Message")
    show(page, "Notes")
    page.get_by_label("Private notes").fill("The key is in my boot")
    show(page, "Feed")
    page.get_by_role("combobox").last.select_option(index=1)
    whispering = page.get_by_role("combobox").last.input_value()
    line.fill("I pocket it")
    press(page, "Menu")
    press(page, "Set a password")
    page.get_by_label("New password").fill("swordfish")

    page.reload()

    assert "swordfish" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    show(page, "Notes")
    expect(page.get_by_label("Private notes")).to_have_value("The key is in my boot")
    show(page, "Feed")
    expect(line).to_have_value("I pocket it")
    expect(page.get_by_role("combobox").last).to_have_value(whispering)
    show(page, "Sheets")
    pick(page, "PF")
    expect(button(tray(page), "Roll")).to_be_visible()
    show(page, "Feed")
    windows.expect_errors("ERR_INTERNET_DISCONNECTED", "WebSocket")
    page.context.set_offline(True)
    expect(page.get_by_role("banner")).to_contain_text("Reconnecting")
    line.press("Enter")
    expect(line).to_have_value("")
    show(page, "Sheets")
    press(tray(page), "Roll")
    # The page is left while the line is still cut, so that only the next one can send them.
    address = page.url
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(address)
    expect(panel(page, "Abilities")).to_be_visible()
    expect(button(tray(page), "Roll")).to_have_count(0)
    show(page, "Feed")
    expect(feed(page).locator(".has-roll")).to_have_count(1)
    expect(feed(page).get_by_text("I pocket it")).to_have_count(1)
    expect(line).to_have_value("")


def test_a_kept_command_runs_only_for_its_seat_and_only_while_it_is_fresh(table, windows):
    ann = table.seat("Ann")
    ash = table.character("Ash\nPF: 1\nSwimming 2 (PF) (d)\nBow 2 (PF) (d)", ann)
    award = table.gm.does("hp.award", characters=[ash], amount=9)
    page = ann.open(width=390)
    banners = panel(page, "For you")
    windows.expect_errors("ERR_INTERNET_DISCONNECTED", "WebSocket")

    def raises_with_the_line_cut(name):
        show(page, "Grow")
        raising = page.get_by_role("button", name=f"{name} 2: Raise")
        raising.wait_for()
        page.context.set_offline(True)
        expect(page.get_by_role("banner")).to_contain_text("Reconnecting")
        raising.click()
        page.goto("about:blank")
        page.context.set_offline(False)

    raises_with_the_line_cut("Swimming")
    # The GM could raise it, so it would run if it were sent from this seat.
    page.goto(table.gm.link)
    page.get_by_role("navigation", name="Views").wait_for()
    page.add_init_script("if (location.search) Date.now = () => +new Date() + 3600_000")
    page.goto(ann.link.replace("#", "?later#"))
    expect(banners).to_contain_text("unanswered for over 10 minutes, so it was not sent again")
    expect(page.get_by_role("button", name="Swimming 2: Raise")).to_be_visible()

    raises_with_the_line_cut("Bow")
    table.gm.does("entry.undo", seq=award.seq)
    page.goto(ann.link)
    expect(banners).to_contain_text("Not done: ")
    expect(page.get_by_role("button", name="Bow 2: Raise")).to_be_visible()


def test_another_seat_in_the_same_tab_gets_none_of_the_drafts(table):
    page = table.gm.open()
    page.get_by_role("textbox", name="Message").fill("The miller did it")

    page.goto(table.seat("Ann").link)

    expect(panel(page, "You have no character yet")).to_be_visible()
    expect(page.get_by_role("textbox", name="Message")).to_have_value("")


def test_the_bar_leads_to_the_party_and_back_to_ones_own_sheet(table, tharek):
    _, page = tharek
    table.character("Wren\nPF: 2\nBow 4", table.seat("Bo"))
    show(page, "Grow")
    expect(panel(page, "History Points")).to_be_visible()
    assert_accessible(page)

    show(page, "Party")
    expect(button(page, "Wren's sheet")).to_be_visible()
    assert_accessible(page)
    press(page, "Wren's sheet")
    expect(page.get_by_role("article", name="Wren")).to_contain_text("Bow")
    page.go_back()
    expect(button(page, "Wren's sheet")).to_be_visible()
    page.go_back()
    expect(panel(page, "History Points")).to_be_visible()

    show(page, "Statistics")
    expect(panel(page, "History Points")).to_be_hidden()
    page.go_back()
    expect(panel(page, "History Points")).to_be_visible()
    show(page, "Sheets")
    expect(button(page, "Use Spear")).to_be_visible()


def test_on_its_turn_the_first_ability_is_near_the_top(table, tharek):
    character, page = tharek
    table.gm.does("fight.join", characters=[character, table.character(json.dumps(RAIDER))])
    expect(panel(page, "Fight")).to_be_visible()

    expect(button(page, "End turn")).to_be_visible()
    assert button(page, "Use Spear").bounding_box()["y"] < 325


def test_more_one_tap_rolls_push_no_ability_down(tharek):
    _, page = tharek
    roll(page, "Spear", "Shield")
    expect(button(page, "Roll Spear + Shield")).to_be_visible()
    before = place_of_the_first_ability(page)

    roll(page, "Shield", "Spear")
    roll(page, "Shield")

    expect(panel(page, "One-tap rolls").get_by_role("button")).to_have_count(3)
    assert place_of_the_first_ability(page) == before
    assert_accessible(page)


def place_of_the_first_ability(page):
    top = page.get_by_role("article").bounding_box()["y"]
    return round(button(page, "Use Spear").bounding_box()["y"] - top)


def test_a_sheet_turns_to_its_abilities_when_the_gm_accepts_it(table):
    ann = table.seat("Ann")
    character = ann.does("character.create", name="Ash").character
    page = ann.open(width=390)
    expect(panel(page, "Making this character")).to_be_visible()

    table.gm.does("character.approve", character=character)

    expect(button(page, "Use PF")).to_be_visible()
