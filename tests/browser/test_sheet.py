import json

from playwright.sync_api import expect

from support.pages import PHONE, assert_accessible, button, card, feed, pick, show, tray

NAME = """D'Arc "Hex" <b>& [[1d10]] Zoë 龍 🎲"""
PILOT = f"""{NAME}
PF: 2, MA: 3, IN: 2, IU: 1, PP: 2, MP: 0
HP: 20
Jet Pilot 3 (d), Reaction Time 3, and Dexterity 3.
Read Thoughts (PY) (d)
Unshakeable
"""


def test_a_player_on_a_phone_pastes_a_sheet_and_pins_a_roll(table):
    page = table.seat("Blue").open(width=PHONE, theme="dark")

    button(page, "New character").click()
    page.get_by_label("Sheet text").fill("Ash\nPF: 2\nPF: 3")
    expect(page.get_by_role("alert")).to_contain_text("Line 3")
    page.get_by_label("Sheet text").fill(PILOT)
    review = page.get_by_role("region", name="What was read")
    expect(review).to_contain_text("psychic power of thought")
    button(review, "Make an ability of Unshakeable").click()
    assert_accessible(page)
    button(page, "Send to the GM").click()

    expect(page.get_by_text("Not yet approved")).to_be_visible()
    (character,) = {e.character for e in table.gm.calls("entries").entries if "character" in e}
    table.gm.does("character.approve", character=character)
    expect(page.get_by_role("article")).to_have_accessible_name(NAME)
    expect(button(page, "Use Unshakeable")).to_be_visible()

    pick(page, "Jet Pilot", "Reaction Time", "Dexterity", more=True).get_by_text("− d10").click()
    expect(page.get_by_role("list", name="Odds")).to_have_text("Success 91%¾ success 9%")
    button(page, "Pin").click()
    name = page.get_by_role("dialog").get_by_label("Name")
    expect(name).to_have_value("Jet Pilot + Reaction Time + Dexterity")
    name.fill("Landing")
    button(page, "Pin it").click()
    button(page, "Put away").click()
    button(page, "Roll Landing").click()

    expect(page.get_by_title("Open the feed")).to_contain_text(f"{NAME} rolls Jet Pilot")
    (roll,) = [entry.roll for entry in table.gm.calls("entries").entries if "roll" in entry]
    assert [line.value for line in roll.lines][:4] == [3, 3, 3, 1]
    assert_accessible(page)


def test_a_roll_by_keyboard_keeps_its_draft_and_focus_through_the_gms_push(table):
    blue = table.seat("Blue")
    pilot = table.character(PILOT, blue)
    page = blue.open()

    button(page, "Use Jet Pilot").press("Enter")
    expect(button(page, "Roll")).to_be_focused()
    button(page, "More").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("Land in")
    table.gm.does("modifier.push", characters=[pilot], value=-2, label="Fog", lasts="next_roll")
    expect(tray(page)).to_contain_text("Fog −2")
    page.keyboard.type(" the fog")
    page.keyboard.press("Enter")

    expect(card(page)).to_contain_text("Land in the fog")
    roll = next(entry.roll for entry in table.gm.calls("entries").entries if "roll" in entry)
    assert {"label": "Fog", "value": -2} in roll.lines
    expect(button(page, "Use Jet Pilot")).to_be_focused()


def test_the_gm_fills_in_a_sheet_corrects_it_downloads_it_and_updates_it(table, tmp_path):
    page = table.gm.open("Sheets")
    dialog = page.get_by_role("dialog")

    button(page, "New character").click()
    button(dialog, "Fill in a form").click()
    dialog.get_by_label("Name", exact=True).first.fill("Ferryman")
    button(dialog, "Add an ability").click()
    dialog.get_by_label("Called").fill("Rowing")
    # The ability is not drawn again for this, and its next change must still keep it.
    dialog.get_by_label("PF", exact=True).fill("2")
    dialog.get_by_text("Basis, definition and more").click()
    dialog.get_by_label("PF (Physical Fitness)").check()
    assert_accessible(page)
    button(dialog, "Add character").click()

    button(page, "About Rowing").click()
    button(page, "Change Rowing's level, now 2").click()
    dialog.get_by_label("Level").fill("4")
    button(dialog, "Change").click()
    expect(card(page)).to_contain_text("Rowing level from 2 to 4")

    button(page, "Notes and file").click()
    with page.expect_download() as download:
        button(page, "Download").click()
    sheet = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert [(each["name"], each["level"]) for each in sheet["abilities"]] == [("Rowing", 4)]

    sheet["abilities"][0]["level"] = 5
    saved = tmp_path / "ferryman.json"
    saved.write_text(json.dumps(sheet, indent=1), encoding="utf-8-sig", newline="\r\n")
    legacy = {"name": "old.txt", "mimeType": "text/plain", "buffer": "Zoë".encode("cp1252")}
    button(page, "Update from a sheet").click()
    dialog.get_by_label("Or open a file").set_input_files(legacy)
    expect(dialog.get_by_label("Sheet text")).to_have_value("Zoë")
    dialog.get_by_label("Or open a file").set_input_files(legacy | {"buffer": b"Zo\xeb" * 70_000})
    expect(dialog.get_by_role("alert")).to_contain_text("must be in UTF-8")
    dialog.get_by_label("Or open a file").set_input_files(saved)
    expect(dialog.get_by_role("status")).to_contain_text("Rowing: level from 4 to 5")
    button(dialog, "Save").click()

    button(page, "Edit").click()
    dialog.get_by_label("Called").fill("Poling")
    button(dialog, "Save").click()
    expect(card(page)).to_contain_text("name from “Rowing” to “Poling”")


def test_the_later_of_two_notes_is_told_of_the_first_and_loses_nothing(table):
    blue = table.seat("Blue")
    pilot = table.character(PILOT, blue)
    page = blue.open("Notes", width=PHONE)

    page.get_by_label("Private notes").fill("Owes a favour.")
    table.gm.does("character.note", character=pilot, text="Is being followed.")
    button(page, "Save notes").click()

    expect(page.get_by_text("They now read: Is being followed.")).to_be_visible()
    expect(page.get_by_label("Private notes")).to_have_value("Owes a favour.")
    button(page, "Save mine instead").click()
    show(page, "Feed")
    expect(feed(page).locator(".entry", has_text="private notes")).to_have_count(2)
