"""The GM's screen in a fight, and the palette."""

import re

import pytest
from playwright.sync_api import expect

from support.fighting import RAIDER, THAREK
from support.packs import FANTASY
from support.pages import (
    WebTable,
    assert_accessible,
    button,
    card,
    dialog,
    fill_in,
    panel,
    press,
    terms,
    unfold_modifiers,
)


@pytest.fixture
def ambush(table):
    """Tharek against two raiders, who go first and have yet to be seen."""
    table.ann = table.seat("Ann")
    table.tharek = table.character(THAREK, table.ann)
    table.raiders = [table.character(RAIDER | {"name": f"Raider {n}"}) for n in (1, 2)]
    table.gm.does("fight.join", characters=[table.tharek, *table.raiders])
    return table


def tracker(gm):
    return panel(gm, re.compile(" · round "))


def row(gm, name):
    return gm.get_by_role("listitem", name=name, exact=True)


def attack(gm, target):
    panel(gm, "Acting").get_by_role("button", name=f"Attack {target}").click()


def cannot_miss(table, character):
    table.gm.does("modifier.push", characters=[character], value=30, label="Sure")


def test_the_gm_sets_a_defence_shows_foes_attacks_and_answers_for_a_player(ambush):
    ambush.ann.does("defence.set", character=ambush.tharek, automatic=False)
    cannot_miss(ambush, ambush.raiders[0])
    gm = ambush.gm.open(theme="dark")

    press(gm, "Defence of Raider 2: Dodge 6")
    fill_in(gm, "Done", Defends_with="Axe 7")
    expect(row(gm, "Raider 2")).to_contain_text("Axe 7")
    press(gm, "Show all")
    expect(tracker(gm)).not_to_contain_text("not yet seen")
    press(gm, "Pick Raider 1 too")
    press(gm, "Hide the picked")
    expect(gm.get_by_text("not yet seen")).to_have_count(1)

    press(panel(gm, "Acting"), "Dodge 6")
    attack(gm, "Tharek")
    expect(card(gm)).to_contain_text("Raider 1 attacks Tharek")
    expect(tracker(gm)).not_to_contain_text("not yet seen")
    assert_accessible(gm)
    press(gm, "Defend for Tharek")
    expect(gm.get_by_text("Dodge, against Shield")).to_be_visible()

    press(gm, "Raider 2 takes 1 damage")
    expect(row(gm, "Raider 2")).to_contain_text("19 of 20")
    press(gm, "Raider 2 heals 1")
    expect(row(gm, "Raider 2")).to_contain_text("20 of 20")
    press(gm, "More for Raider 2")
    press(dialog(gm), "Is down")
    expect(row(gm, "Raider 2")).to_contain_text("down, skipped")
    press(gm, "Next turn")
    expect(panel(gm, "Acting")).to_contain_text("Tharek is up")


def test_in_the_books_scene_each_foe_declares_and_one_click_resolves_it_all(ambush, windows):
    ambush.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})
    gm = ambush.gm.open()

    for name in ("Raider 1", "Raider 2"):
        expect(panel(gm, "Acting")).to_contain_text(f"{name} declares")
        attack(gm, "Tharek")
        expect(row(gm, name)).to_contain_text("declares Axe")
    ambush.ann.does("roll", character=ambush.tharek, primary="Spear")
    phone = ambush.ann.open(width=390)
    expect(button(phone, "Take back Spear")).to_be_visible()
    windows.expect_errors("ERR_INTERNET_DISCONNECTED", "WebSocket")
    phone.context.set_offline(True)
    expect(phone.get_by_role("banner")).to_contain_text("Reconnecting")
    press(phone, "Take back Spear")
    press(gm, "Resolve the scene")

    expect(gm.get_by_text(re.compile(r"^Raider \d (hits|misses) Tharek$"))).to_have_count(2)
    expect(row(gm, "Tharek")).to_contain_text("rolled Spear")
    phone.context.set_offline(False)
    expect(panel(phone, "For you")).to_contain_text("Not done: That has been resolved already.")
    press(gm, "Next round")
    expect(tracker(gm)).to_contain_text("round 2")

    gm.get_by_label("Hide secrets").check()
    expect(panel(gm, "Acting")).to_contain_text("Secrets are hidden")
    attack(gm, "Tharek")
    expect(panel(gm, "Acting")).to_contain_text("Sent. It is secret")


def test_with_secrets_hidden_the_gm_runs_a_fight_and_asks_for_a_roll(ambush):
    ambush.gm.does("fight.show", character=ambush.raiders[1])
    cannot_miss(ambush, ambush.raiders[1])
    gm = ambush.gm.open()
    gm.get_by_label("Hide secrets").check()

    expect(panel(gm, "Acting")).to_contain_text("Raider 2 is up")
    attack(gm, "Tharek")
    press(gm, "Apply the damage")
    expect(row(gm, "Tharek")).to_contain_text("down, skipped")
    press(gm, "Next turn")
    expect(row(gm, "Raider 2")).to_contain_text("has acted")
    press(gm, "Next round")
    expect(tracker(gm)).to_contain_text("round 2")
    press(gm, "Ask for a roll")
    fill_in(gm, "Ask", Suggested_primary="Shield")

    expect(card(gm)).to_contain_text("The GM asks Tharek to roll Shield")
    press(gm, "Ask for a roll")
    gm.get_by_role("dialog").get_by_label("Who sees").select_option("blind")
    press(gm, "Ask")
    expect(gm.get_by_role("dialog")).to_contain_text("Sent. It is secret")
    expect(gm.locator("body")).not_to_contain_text(re.compile("Raider 1|Axe|Dodge|Sure|of 20"))


def test_a_fight_plays_with_in_media_res_alone(server, windows):
    table = WebTable(server, windows, games=["in_media_res"])
    ward = {"name": "Ward", "kind": "gift", "level": 3, "duration": "minutes"}
    calla = table.character({"name": "Calla", "abilities": [ward]}, table.seat("Ann"))
    table.gm.does("roll", character=calla, primary="Ward", ruling="success")
    cannot_miss(table, table.character("Wolf\nBite 4"))
    gm = table.gm.open()

    press(gm, "Pick Wolf alone")
    press(gm, "Start a fight")
    fill_in(gm, "Start", What_to_call_it="The den")
    expect(row(gm, "Calla")).to_contain_text(re.compile("unhurt.*Ward.* left"))
    press(gm, "Pick Wolf alone")
    expect(panel(gm, "Acting")).to_contain_text("Wolf")
    attack(gm, "Calla")
    gm.get_by_role("button", name=re.compile(r"Apply \d+ damage")).click()

    expect(row(gm, "Calla")).to_contain_text(re.compile(r"\d+ damage"))


def test_a_preset_takes_the_choices_on_screen_and_leaves_none_for_the_next_push(ambush):
    ambush.gm.does("preset.save", value=-2, label="Fog")
    gm = ambush.gm.open()
    modifiers = unfold_modifiers(gm)

    modifiers.get_by_label("Lasts").select_option(label="Until removed")
    modifiers.get_by_label("Hidden").check()
    modifiers.get_by_role("button", name="−2 Fog").click()
    expect(row(gm, "Tharek")).to_contain_text("−2 Fog until removed, hidden")
    press(modifiers, "Push +1")

    expect(button(row(gm, "Tharek"), "+1 Circumstances next roll")).to_be_visible()


def types(page, letters, best):
    page.keyboard.type(letters)
    expect(dialog(page).get_by_role("option", selected=True)).to_contain_text(best)
    page.keyboard.press("Enter")


def test_a_few_letters_and_enter_do_any_gm_action(ambush):
    gm = ambush.gm.open("Settings")

    types(gm, "ne", "Next turn")
    expect(card(gm)).to_contain_text("Raider 1 is done")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    types(gm, "push -3", "Push −3")
    expect(card(gm)).to_contain_text("Tharek: Circumstances −3")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    gm.get_by_label("Message").press("Control+k")
    dialog(gm).get_by_role("combobox").fill("ask")
    assert_accessible(gm)
    gm.keyboard.press("Enter")
    fill_in(gm, "Ask", What_for="The ford")

    expect(card(gm)).to_contain_text("The GM asks Tharek to roll: The ford")


def test_the_palette_answers_the_queue_and_reaches_loot_prep_and_sessions(table):
    ann = table.seat("Ann")
    table.gm.does("library.import", text=FANTASY)
    ann.does("money.change", character=table.character("Ash\nPF: 2", ann), amount=5)
    encounter = table.gm.asks("library.read", sort="encounter")["rows"][0]["name"]
    gm = table.gm.open("Settings")

    types(gm, "accept", "Answer: Ash gets 5 crowns")
    press(dialog(gm), "Accept")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    expect(card(gm)).to_contain_text("5 crowns in the purse")
    for name, holds in [("Loot", "Party stash"), ("Library", "Brawling")]:
        types(gm, name.lower(), name)
        expect(dialog(gm)).to_contain_text(holds)
        gm.keyboard.press("Escape")
        expect(gm.get_by_role("dialog")).to_have_count(0)
    types(gm, "start ses", "Start a session")
    fill_in(gm, "Start")
    types(gm, "launch", f"Launch {encounter}")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    types(gm, "clear", f"Clear away {encounter}")


def test_a_player_types_an_ability_into_the_tray_and_is_offered_nothing_of_the_gms(ambush):
    page = ambush.ann.open("Statistics")

    page.keyboard.type("next")
    expect(dialog(page)).to_contain_text("Nothing has those letters")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    types(page, "spe", "Spear 9")

    expect(terms(page).first).to_contain_text("Spear 9")
    page.keyboard.press("Enter")
    expect(card(page)).to_contain_text("Tharek rolls Spear")
