import json
import re
from pathlib import Path

from playwright.sync_api import expect

from support.packs import FANTASY, FERRYMAN, FOWLER, RACE
from support.pages import (
    PHONE,
    WebTable,
    assert_accessible,
    button,
    dialog,
    feed,
    panel,
    press,
    show,
)


def paste(gm, text, brings):
    press(gm, "Import")
    dialog(gm).get_by_label("A list, a table or a pack").fill(text)
    expect(panel(gm, "What it brings")).to_contain_text(brings)
    press(dialog(gm), "Add to the library")
    expect(gm.get_by_role("dialog")).to_have_count(0)


def test_from_an_empty_table_to_a_fight(table):
    gm = table.gm.open("Prep", theme="dark")
    paste(gm, RACE, "2 abilities and 1 package")
    paste(gm, FERRYMAN, "9 HP, then 4 a term")
    paste(gm, FOWLER, "Snares")
    press(gm, "Add Rollwire Fantasy")
    expect(dialog(gm)).to_contain_text("Written for Rollwire")
    assert_accessible(gm)
    press(dialog(gm), "Add to the library")
    expect(panel(gm, "NPCs and creatures")).to_contain_text("Giant Spider")
    assert_accessible(gm)

    player = table.seat("Bo").open(width=PHONE)
    press(player, "New character")
    button(player, "Play Brannoc Hale").wait_for()
    assert_accessible(player)
    press(player, "Play Brannoc Hale")
    expect(player.get_by_role("heading", name="Brannoc Hale").first).to_be_visible()
    player.close()

    player = table.seat("Cy").open(width=PHONE)
    press(player, "New character")
    press(dialog(player), "Packages")
    dialog(player).get_by_label("Name", exact=True).fill("Reed")
    for pick in ("Fen Dweller: Add", "Ferryman: Add", "Fowler: Add"):
        button(dialog(player), pick).press("Enter")  # quick clicks on one spot count as one
    expect(dialog(player)).to_contain_text("Knots 4")
    expect(dialog(player)).to_contain_text("Reed has 77 HP left")
    assert_accessible(player)
    press(dialog(player), "Send to the GM")
    player.get_by_role("button", name=re.compile("^Long pole")).click()
    press(player, "Stowed")
    expect(button(player, "Hand over")).to_have_count(0)
    show(gm, "Table")
    expect(panel(gm, "Waiting for you")).to_contain_text("stowed")
    press(gm, "Accept")
    expect(feed(gm)).to_contain_text("Reed comes to the table")

    press(gm, "Pick Reed alone")
    size = gm.viewport_size
    gm.set_viewport_size(size | {"height": 400})
    gm.locator(".views:visible").evaluate("view => view.scrollTo(0, view.scrollHeight)")
    show(gm, "Prep")
    press(gm, "Launch Wolves at dusk")
    expect(button(gm, "Next turn")).to_be_in_viewport(ratio=1)
    gm.set_viewport_size(size)
    expect(panel(gm, "Modifiers")).to_contain_text("to the party")
    expect(panel(gm, "On the table: Wolves at dusk")).to_contain_text("after the horses")
    show(player, "Feed")
    expect(feed(player)).to_contain_text(re.compile("Into the fight: .*Brannoc Hale.*Wolf"))
    expect(feed(player)).to_contain_text("Failing light")
    expect(player.locator("body")).not_to_contain_text("horses")
    show(player, "Sheets")
    expect(player.locator("main")).to_contain_text("Round 1", ignore_case=True)
    expect(gm.locator(".gm-screen")).to_contain_text("Wolf 3")
    show(player, "Feed")

    press(gm, "Clear away, and show the loot")
    expect(feed(player)).to_contain_text("The fight is over")
    expect(feed(player)).to_contain_text("Healer's bag")


def test_an_npc_and_an_encounter_are_prepared_on_a_phone_and_passed_on(table, server, windows):
    table.gm.does("library.import", text=FANTASY)
    gm = table.gm.open("Prep", width=PHONE)
    press(gm, "New NPC")
    form = dialog(gm)
    form.get_by_label("Typed abilities").fill("PF 3, Sword 6, Dodge 4")
    expect(form.get_by_label("Called")).to_have_count(2)
    form.get_by_label("Name", exact=True).first.fill("The Miller <b>")
    form.get_by_label("Folder").fill("Act one")
    form.get_by_label("Your note").fill("Owes the bandits.")
    form.get_by_label("Defends with").select_option(label="Dodge")
    form.get_by_label("Gear from the library").select_option(label="Longsword")
    expect(form.get_by_label("Plus to damage")).to_have_value("2")
    assert_accessible(gm)
    press(form, "Save")
    expect(panel(gm, "NPCs and creatures")).to_contain_text("Owes the bandits.")

    press(gm, "New encounter")
    form.get_by_label("Name", exact=True).fill("At the mill")
    form.get_by_label("Add a creature").select_option(label="Act one: The Miller <b>")
    form.get_by_label("How many").fill("2")
    press(form, "Add a modifier")
    form.get_by_label("Label").fill("Flour dust")
    form.get_by_label("Money in the loot").fill("7")
    assert_accessible(gm)
    press(form, "Save")
    expect(panel(gm, "Encounters")).to_contain_text(
        "2 × The Miller <b> · Flour dust −1 · Loot: 7 crowns"
    )

    press(gm, "Download")
    expect(dialog(gm)).to_contain_text("4 encounters")
    with gm.expect_download() as download:
        press(dialog(gm), "Download")
    file = Path(download.value.path())
    assert json.loads(file.read_text(encoding="utf-8"))["pack"] == "Night Flight"

    other = WebTable(server, windows).gm.open("Prep")
    press(other, "Import")
    dialog(other).get_by_label("Or open a file").set_input_files(file)
    press(dialog(other), "Add to the library")
    press(other, "Bring in The Miller <b>")
    press(dialog(other), "Put on the table")
    expect(feed(other)).to_contain_text("Made in secret: The Miller <b>")


def test_the_attacks_that_hold_up_clearing_away_are_settled_from_its_panel(table):
    table.gm.does("library.import", text=FANTASY)
    wren = table.character("Wren\nPF: 30\nDodge 40", owner=table.seat("Ann"))
    table.gm.does("defence.set", character=wren, ability="Dodge", automatic=False)
    gm = table.gm.open("Prep", width=PHONE)
    press(gm, "Launch Wolves at dusk")
    launched = panel(gm, "On the table: Wolves at dusk")
    launched.wait_for()
    for wolf in table.gm.history()[-1].characters[:3]:
        table.gm.does("fight.attack", character=wolf, target=wren)
    waiting = launched.get_by_role("group", name="Wren has yet to defend against Wolf")
    press(launched, "Clear away, and show the loot")
    expect(launched).to_contain_text("is still to be rolled")
    launched.get_by_text("Defences to settle first").click()
    expect(waiting).to_have_count(3)
    assert_accessible(gm)

    for left, way in ((2, "Undo the attack"), (1, "Roll the defence"), (0, "Call it off")):
        button(waiting.first, way).press("Enter")
        expect(waiting).to_have_count(left)
    press(launched, "Clear away, and show the loot")

    expect(launched).to_have_count(0)


def test_a_karma_table_has_a_library_too(server, windows):
    table = WebTable(server, windows, games=["in_media_res"])
    ann = table.seat("Ann")
    table.character("Ash\nKarma: 200", owner=ann)
    gm, player = table.gm.open("Prep"), ann.open(width=PHONE)
    player.get_by_role("button", name="Library").first.click()

    press(gm, "Library")
    press(gm, "Add a gift or skill")
    dialog(gm).get_by_label("Name", exact=True).fill("Aardvark Form")
    press(dialog(gm), "Save")
    table.gm.does("library.import", text=FANTASY)
    press(gm, "Packages")
    press(gm, "Edit Thief")
    dialog(gm).get_by_label("Stealth: level").fill("6")
    assert_accessible(gm)
    press(dialog(gm), "Save")

    expect(button(player, "Aardvark Form: Ask the GM (10 karma)")).to_be_visible()
    press(dialog(player), "Packages")
    expect(dialog(player)).to_contain_text("Stealth 6")
    press(dialog(player), "Thief: Take it")
    expect(dialog(player)).to_contain_text("Ash takes Thief for 170 karma")
    assert_accessible(player)
    press(dialog(player), "Ask the GM")
    expect(feed(gm)).to_contain_text("Waiting for the GM: Ash takes Thief")
