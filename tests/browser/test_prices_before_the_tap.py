"""What a tap will cost, give back or add is on screen before it is made."""

import re

from playwright.sync_api import expect

from support.gifts import gift, option
from support.pages import (
    PHONE,
    assert_accessible,
    button,
    card,
    dialog,
    panel,
    pick,
    press,
    show,
    tray,
)


def test_one_tap_rolls_show_their_cost(table):
    ann = table.seat("Ann")
    gifts = [
        gift("Surge", option("costly", cost=30), option("immolate", success="fatigue")),
        gift("Glow", option("karma_fueled", karma=1)),
    ]
    liv = table.character({"name": "Liv", "abilities": gifts, "money": 90, "karma": 9}, ann)
    roll = {"type": "roll", "character": liv, "primary": "Surge", "karma": 2}
    ann.does("roll.save", name="Big", roll=roll)
    page = ann.open("Sheets", width=PHONE)

    press(page, "Use Glow")
    press(tray(page), "Roll")
    quick = panel(page, "One-tap rolls")
    expect(quick).to_contain_text(re.compile(r"Big\s*Costs \$30.*2 karma.*Glow\s*Costs 1 karma"))

    table.gm.does("request.make", characters=[liv], primary="Surge")
    expect(panel(page, "The GM asks for a roll")).to_contain_text("Costs $30")
    assert_accessible(page)

    pick(page, "Glow", more=True)
    tray(page).get_by_label("Karma to spend").fill("50")
    expect(tray(page)).to_contain_text("Liv has 8")
    expect(tray(page).get_by_role("list", name="Sum")).to_contain_text("50 karma")


def test_a_framework_says_what_can_help_and_what_leaving_it_costs(table):
    ann = table.seat("Ann")
    belt = option("modular", name="Belt")
    gifts = [gift("Fire", belt, level=9), gift("Ice", belt, level=1), gift("Flight")]
    table.character({"name": "Liv", "abilities": gifts, "karma": 30}, ann)
    page = ann.open("Sheets", width=PHONE)

    press(page, "Use Flight")
    expect(button(page, "Helper: Fire")).to_have_accessible_description("9 +9")
    expect(button(page, "Helper: Ice")).to_have_accessible_description("1")
    press(page, "Use Flight")

    show(page, "Grow")
    press(page, "Give up Flight")
    expect(dialog(page)).to_contain_text("gets 50 karma back (80 left)")
    press(dialog(page), "Close")
    # Ice cost 7, and Fire's nine levels each lose a discount of 3.
    press(page, "Give up Ice")
    expect(dialog(page)).to_contain_text("for 20 karma (10 left; Fire now costs 27 more)")
    press(dialog(page), "Give up")
    expect(page.get_by_role("list", name="Under way")).to_contain_text("Liv gives up Ice")


def test_a_purchase_in_hp_says_what_it_does_to_a_framework(table):
    ann = table.seat("Ann")
    belt = option("modular", name="Belt")
    table.character({"name": "Liv", "abilities": [gift("Fire", belt)], "history_points": 50}, ann)
    ice = {"name": "Ice", "grade": "difficult", "basis": ["PF"], "options": [belt]}
    table.gm.does("library.add", ability=ice)
    gm = table.gm.open("Sheets")
    press(gm, "Grow")
    press(gm, "Library")
    dialog(gm).get_by_role("textbox").first.fill("Ice")
    gm.get_by_role("button", name="Ice: Buy for").click()
    expect(gm.get_by_role("dialog", name="Ice")).to_contain_text("Fire now costs 15 less")
    press(gm.get_by_role("dialog", name="Ice"), "Buy")
    expect(card(gm)).to_contain_text("Liv takes Ice")


def test_forms_say_what_they_will_do_as_the_table_changes(table):
    ann = table.seat("Ann")
    ash = table.character("Ash\nHP: 9\nPF: 1\nSword 2 (PF) (d)", ann)
    for name, plus in (("Old blade", 0), ("Barrow blade", 1)):
        blade = {"name": name, "plus": plus, "damage": 2, "used_with": "Sword", "carried": "held"}
        table.gm.does("item.add", character=ash, **blade)
    page = ann.open("Sheets")
    press(page, "Use Sword")
    expect(tray(page)).to_contain_text(re.compile("Damage on a hit: .*Old blade [+]2"))

    gm = table.gm.open("Table")
    table.gm.does("modifier.push", characters=[ash], value=-2, label="Fog", lasts=50)
    fog = gm.locator(".badge.modifier").first
    fog.get_by_role("button").first.click()
    dialog(gm).get_by_label("Label").fill("Mist")
    table.gm.does("clock.advance", seconds=30)
    expect(fog).to_contain_text("20 s")
    press(dialog(gm), "Change")
    expect(fog).to_contain_text(re.compile("Mist.*20 s"))
    expect(gm.get_by_role("dialog")).to_have_count(0)

    gm.keyboard.press("Control+k")
    gm.get_by_role("combobox", name="An ability or an action").fill("award")
    gm.keyboard.press("Enter")
    expect(dialog(gm)).to_contain_text("for the party")
    table.character("Wren\nBow 4", table.seat("Bo"))
    expect(card(gm)).to_contain_text("Wren comes to the table")
    press(dialog(gm), "+1 History Point")
    expect(card(gm)).to_contain_text(re.compile("Wren.*HP"))


def test_the_builder_drops_a_refusal_once_the_karma_is_there(table):
    ann = table.seat("Ann")
    liv = table.character({"name": "Liv", "abilities": [gift("Flight")]}, ann)
    page = ann.open("Sheets", width=PHONE)
    press(page, "Build a gift or skill")
    dialog(page).get_by_label("Name", exact=True).fill("Glow")
    press(dialog(page), "Send to the GM")
    expect(dialog(page)).to_contain_text("Liv has 0")

    table.gm.does("karma.award", characters=[liv], karma=15)

    expect(dialog(page)).to_contain_text("Leaves 5")
    expect(dialog(page)).not_to_contain_text("Liv has 0")
