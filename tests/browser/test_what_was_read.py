from playwright.sync_api import expect

from support.pages import PHONE, assert_accessible, button, card, dialog, press, show

SHEET = """# Old Tom
PF\tMA
3\t2
Speed Factor 4
- **Rowing 4** (PF), moves a flat boat through the reeds.
Florins 35
Range 2: Judges how far a thing is.
"""


def test_a_file_from_windows_is_reviewed_and_corrected_both_ways(table):
    page = table.seat("Blue").open(width=PHONE)
    button(page, "New character").click()
    saved = {"name": "tom.md", "mimeType": "text/plain", "buffer": SHEET.encode("utf-16")}

    page.get_by_label("Or open a file").set_input_files(saved)
    review = page.get_by_role("region", name="What was read")
    expect(review).to_contain_text("PF 3 · MA 2 · Speed Factor 4")
    button(review, "Make a note of Florins 35").click()
    button(review, "Make an ability of Range 2: Judges how far a thing is.").click()
    assert_accessible(page)
    button(page, "Send to the GM").click()

    expect(page.get_by_text("Not yet approved")).to_be_visible()
    (tom,) = {e.character for e in table.gm.calls("entries").entries if "character" in e}
    sheet = table.gm.asks("character.sheet", character=tom)
    assert [(each.name, each.level) for each in sheet.abilities] == [("Rowing", 4), ("Range", 2)]
    assert sheet.notes == ["Florins 35"]


def test_a_quick_npc_is_previewed_as_it_is_typed(table):
    page = table.gm.open()
    press(page, "Quick NPC")
    review = page.get_by_role("region", name="What was read")

    dialog(page).get_by_label("Abilities").fill("PF 4, Bite 3 Claw 2, Howl, hates fire")

    expect(review).to_contain_text("PF 4")
    expect(review.get_by_role("listitem")).to_contain_text(["Bite 3", "Claw 2", "Howl 1"])
    expect(review).to_contain_text("“hates fire”: Kept as a note.")
    assert_accessible(page)
    dialog(page).get_by_label("Abilities").fill("PF 4, PF 5")
    expect(dialog(page).get_by_role("alert")).to_contain_text("PF is given as 4 and as 5")


def test_a_pool_shows_its_explosions_rerolls_and_successes(table):
    page = table.seat("Blue").open(width=PHONE)
    show(page, "Feed")

    plain = table.gm.does("dice.roll", formula="/r 20d4r1!>=3 volley").plain

    expect(card(page)).to_contain_text(f"= {plain.total} success")
    for title, mark in {
        "exploded": "exploded",
        "rerolled": "rerolled",
        "a success": "success",
    }.items():
        expect(card(page).get_by_title(title)).to_have_count(
            sum(bool(d.get(mark)) for d in plain.dice)
        )
