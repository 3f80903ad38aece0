"""What a player has filled in for a game that the GM then turns off."""

import json

from playwright.sync_api import expect

from support.pages import button, card, dialog, fill_in, panel, pick, press, unfold_modifiers

SCOUT = "Scout\nPF: 2, IN: 3\nKarma: 9\nListen 6"
RECORD_SENT = """() => {
    const send = WebSocket.prototype.send;
    window.sent = [];
    WebSocket.prototype.send = function (frame) { sent.push(frame); send.call(this, frame); };
}"""


def play_only(table, game):
    table.gm.does("table.change", name="Night Flight", games=[game])


def test_an_unsent_roll_loses_that_games_choices_and_keeps_the_rest(table):
    ann = table.seat("Ann")
    table.character(SCOUT, ann)
    page = ann.open()
    builder = pick(page, "Listen", more=True)
    builder.get_by_label("What are you trying?").fill("Hear the sentry")
    builder.get_by_label("Karma to spend").fill("3")
    expect(builder).to_contain_text("9 − d10")

    play_only(table, "borigon")

    expect(builder.get_by_label("Karma to spend")).to_have_count(0)
    expect(builder).to_contain_text("6 − d10")
    press(builder, "Roll")
    expect(card(page)).to_contain_text("Hear the sentry")


def test_a_saved_roll_that_needs_that_game_is_not_offered_but_can_be_removed(table):
    ann = table.seat("Ann")
    scout = table.character(SCOUT, ann)
    roll = {"type": "roll", "character": scout, "primary": "Listen"}
    ann.does("roll.save", name="Plainly", roll=roll)
    ann.does("roll.save", name="Hard", roll=roll | {"karma": 2})
    page = ann.open()
    expect(button(page, "Roll Hard")).to_be_visible()

    play_only(table, "borigon")
    expect(button(page, "Roll Hard")).to_have_count(0)
    expect(button(page, "Roll Plainly")).to_be_visible()
    press(page, "Unpin…")
    expect(button(page, "Unpin Hard")).to_be_visible()
    press(page, "Done")

    play_only(table, "in_media_res")
    expect(button(page, "Roll Hard")).to_be_visible()
    expect(button(page, "Roll Plainly")).to_be_visible()
    expect(button(panel(page, "Items"), "Add an item")).to_be_visible()
    expect(button(page, "Craft an item")).to_have_count(0)


def test_a_new_sheet_is_sent_without_that_games_fields(table):
    page = table.seat("Ann").open()
    press(page, "New character")
    form = dialog(page)
    press(form, "Fill in a form")
    form.get_by_label("Name", exact=True).fill("Calla")
    form.get_by_label("History Points").fill("20")
    form.get_by_label("PF", exact=True).fill("3")
    form.get_by_label("Karma", exact=True).fill("30")

    play_only(table, "in_media_res")
    expect(form.get_by_label("History Points")).to_have_count(0)
    page.evaluate(RECORD_SENT)
    press(form, "Send to the GM")

    expect(page.get_by_role("article", name="Calla")).to_be_visible()
    sent = next(each for each in page.evaluate("sent") if "character.import" in each)
    _, command = json.loads(sent[sent.index("[") :])
    assert json.loads(command["text"]) == {"name": "Calla", "karma": 30}


def test_no_list_offers_the_attributes_or_kinds_of_a_game_that_is_off(table):
    ann = table.seat("Ann")
    table.character(SCOUT, ann)
    gm = table.gm.open("Table")
    modifiers = unfold_modifiers(gm)
    expect(modifiers.get_by_label("Only for attribute")).to_be_visible()

    play_only(table, "in_media_res")

    expect(modifiers.get_by_label("Only for attribute")).to_have_count(0)
    kinds = modifiers.get_by_label("Only for this kind").locator("option")
    expect(kinds).to_have_text(["Any", "Skill", "Gift"])
    press(panel(gm, "Tools"), "Ask for a roll")
    dialog(gm).get_by_label("Scout").check()
    primaries = dialog(gm).get_by_label("Suggested primary").locator("option")
    expect(primaries).to_have_text(["Their choice", "Listen"])
    gm.keyboard.press("Escape")
    gm.keyboard.press("Control+k")
    dialog(gm).get_by_label("An ability or an action").fill("scout 2")
    expect(dialog(gm).get_by_role("option")).to_have_count(0)
    dialog(gm).get_by_label("An ability or an action").fill("scout 6")
    expect(dialog(gm).get_by_role("option")).to_have_count(1)
    page = ann.open()
    press(page, "Add an item")
    expect(dialog(page).get_by_label("Used with").locator("option")).to_have_text(
        ["None", "Listen"]
    )
    expect(dialog(page).get_by_label("Grade")).to_have_count(0)
    fill_in(page, "Add", Name="Rope")
    panel(page, "Items").get_by_text("Rope", exact=True).click()
    expect(panel(page, "Items")).to_contain_text("Quantity")
    expect(panel(page, "Items")).not_to_contain_text("Grade")
