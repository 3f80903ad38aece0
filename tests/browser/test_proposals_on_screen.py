import re
from itertools import product

from playwright.sync_api import expect

from support.gifts import REVOLVER, gift
from support.pages import (
    PHONE,
    WebTable,
    assert_accessible,
    button,
    card,
    dialog,
    fill_in,
    panel,
    press,
)

BOW = {"name": "Bow", "level": 2, "basis": ["PF"]}


def test_a_declined_design_is_fixed_on_a_phone_and_accepted(table):
    ann = table.seat("Ann")
    calla = table.character({"name": "Calla", "karma": 100}, ann)
    design = gift("Glare", REVOLVER, level=9, definition="Kills anyone.")
    ann.does("gift.build", character=calla, design=design)
    phone, gm = ann.open("Sheets", width=PHONE), table.gm.open("Table")
    queue = panel(gm, "Waiting for you")

    expect(queue).to_contain_text("“Kills anyone.”")
    queue.get_by_role("button", name="Decline").press("Enter")
    dialog(gm).get_by_label("Reason").fill("Too strong.")
    gm.reload()
    queue.get_by_role("button", name="Decline").press("Enter")
    expect(dialog(gm).get_by_label("Reason")).to_have_value("Too strong.")
    dialog(gm).get_by_label("Reason").focus()
    gm.keyboard.press("Enter")
    expect(queue).to_contain_text("Nothing.")
    assert gm.evaluate("document.activeElement !== document.body")

    expect(phone.get_by_role("list", name="Under way")).to_contain_text(
        "The GM declined “Calla buys Glare”, saying “Too strong.”"
    )
    assert_accessible(phone)
    press(phone, "Fix and resend")
    dialog(phone).get_by_label("Level", exact=True).fill("2")
    phone.reload()
    press(phone, "Fix and resend")
    press(phone, "Send to the GM")

    expect(queue).to_contain_text("level 2")
    press(queue, "Accept")
    expect(card(gm)).to_contain_text("Calla: karma from 100 to")
    expect(button(phone, "Fix and resend")).to_have_count(0)


def test_an_edit_is_described_declined_and_sent_again_without_undoing_the_gm(table):
    ann = table.seat("Ann")
    calla = table.character({"name": "Calla", "abilities": [BOW]}, ann)
    page, gm = ann.open("Sheets"), table.gm.open("Table")
    queue = panel(gm, "Waiting for you")

    page.get_by_text("Notes and file").click()
    press(page, "Edit")
    dialog(page).get_by_label("Notes, one to a line").fill("Queen of all.")
    table.gm.does("sheet.correct", character=calla, record=calla, field="name", value="Cal")
    expect(dialog(page).get_by_role("list", name="Changes")).to_have_text(
        "Cal: adds “Queen of all.” to notes."
    )
    press(dialog(page), "Send to the GM")
    press(queue, "Decline")
    fill_in(gm, "Decline", Reason="Aim lower.")

    press(page, "Fix and resend")
    dialog(page).get_by_label("Notes, one to a line").fill("A baroness.")
    expect(dialog(page)).to_contain_text("adds “A baroness.” to notes")
    press(dialog(page), "Send to the GM")
    expect(queue).to_contain_text("A baroness.")
    press(queue, "Accept")

    expect(card(gm).get_by_role("list", name="Changes")).to_have_text(
        "Cal: adds “A baroness.” to notes."
    )


def test_a_declined_number_and_a_declined_sheet_are_sent_again(table):
    ann = table.seat("Ann")
    sent = ann.does("character.import", text="Calla\nBow 9")
    table.gm.does("queue.decline", item=sent["waiting"], reason="Where is she from?")
    phone, gm = ann.open("Sheets", width=PHONE), table.gm.open("Table")
    queue = panel(gm, "Waiting for you")

    press(phone, "Send again")
    press(queue, "Accept")
    expect(card(gm)).to_contain_text("Calla comes to the table.")
    speed = {"record": "vitals", "field": "speed_factor", "value": 50}
    asked = ann.does("sheet.correct", character=sent["character"], **speed)
    table.gm.does("queue.decline", item=asked["waiting"])
    press(phone, "Fix and resend")
    fill_in(phone, "Send to the GM", Speed_Factor="5")

    expect(queue).to_contain_text("Speed Factor set to 5.")

    table.character("Dov\nSling 3", table.seat("Bo"))
    riding = {"name": "Riding", "basis": ["PF"]}
    table.gm.does("ability.invent", character=sent["character"], ability=riding, takes_time=True)
    table.gm.does("hp.award", characters=[sent["character"]], amount=5)
    phone.get_by_text("Buy for 1 HP").click()
    fill_in(phone, "Buy", First_helper="Bow 9")
    expect(queue).to_contain_text("with the help of Bow")
    button(queue, "Decline").last.click()
    fill_in(gm, "Decline", Reason="No help.")
    press(phone, "Fix and resend")
    helper = dialog(phone).get_by_label("First helper")
    expect(helper.locator(":checked")).to_have_text("Bow 9")
    expect(helper).not_to_contain_text("Sling")
    expect(dialog(phone).get_by_label("Starts from")).to_have_count(0)
    helper.select_option(label="None")
    press(dialog(phone), "Do it now")
    expect(card(gm)).to_contain_text("Riding")
    expect(queue).not_to_contain_text("Riding")


def test_the_queue_shows_a_new_sheet_follows_a_rename_and_takes_a_changed_design(server, windows):
    table = WebTable(server, windows, games=["in_media_res"])
    ann = table.seat("Ann")
    calla = ann.does("character.import", text="Calla\nKarma: 900\nBow 9")["character"]
    gm = table.gm.open("Table")
    queue = panel(gm, "Waiting for you")

    expect(queue.get_by_role("list", name="Changes")).to_contain_text("Skill Bow: ")
    assert_accessible(gm)
    press(queue, "Accept")
    expect(card(gm)).to_contain_text("Calla comes to the table.")

    ann.does("gift.build", character=calla, design=gift("Glare", level=9))
    ann.does("sheet.correct", character=calla, record=calla, field="name", value="Cal")
    expect(queue.locator("strong")).to_have_text("Cal buys Glare")
    press(queue, "Review and change")
    dialog(gm).get_by_label("Level", exact=True).fill("2")
    expect(dialog(gm)).to_contain_text("Cal: karma from 900 to 880.")
    press(dialog(gm), "Accept")

    changed = card(gm).get_by_text("Cal gets a new gift, Glare: level 2.")
    expect(card(gm)).to_contain_text("Cal buys Glare 2")
    expect(changed).to_be_hidden()
    card(gm).get_by_text("What it changed").click()
    expect(changed).to_be_visible()

    limited = gift("Glare", {"option": "all_or_nothing"}, level=2)
    ann.does("gift.build", character=calla, ability="Glare", design=limited)
    press(queue, "Review and change")
    expect(dialog(gm)).to_contain_text("This gives back 6 in all. Leaves 886.")
    ann.does("ability.raise", character=calla, ability="Glare")
    expect(dialog(gm)).to_contain_text("This gives back 9 in all. Leaves 879.")
    expect(dialog(gm).get_by_label("Level", exact=True)).to_have_value("3")


def test_an_ability_with_options_is_redefined_at_a_table_without_them(server, windows):
    table = WebTable(server, windows, games=["borigon"])
    ann = table.seat("Ann")
    bow = BOW | {"options": [REVOLVER]}
    table.character({"name": "Calla", "abilities": [bow]}, ann)
    page, gm = ann.open("Sheets"), table.gm.open("Table")

    press(page, "About Bow")
    press(page, "Change how it works")
    fill_in(page, "Ask the GM", What_it_lets_the_character_do="Shoots.")

    expect(panel(gm, "Waiting for you").get_by_role("list", name="Changes")).to_have_text(
        "Calla's skill Bow: definition set to “Shoots.”"
    )


def test_several_specials_to_come_are_on_the_sheet(table):
    ann = table.seat("Ann")
    calla = table.character({"name": "Calla", "abilities": [BOW]}, ann)
    for way, text in product(("level", "research"), ("One", "Two")):
        special = {"text": f"{text} by {way}."}
        table.gm.does("special.add", character=calla, ability="Bow", way=way, special=special)
    page = ann.open("Sheets")

    press(page, "About Bow")
    specials = page.get_by_role("list", name="Specials of Bow")
    button(specials, "Drop").first.click()
    press(dialog(page), "Drop")

    expect(specials.get_by_role("listitem")).to_have_text([re.compile("Two by level")])
    press(page, "Grow")
    expect(panel(page, "Learning and research")).to_contain_text("After that: Two by research.")
