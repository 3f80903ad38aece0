"""What a player has filled in for a game that the GM then turns off."""

import json

from playwright.sync_api import expect

from support.pages import button, card, dialog, panel, pick, press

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
