from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from support.pages import (
    PHONE,
    assert_accessible,
    button,
    card,
    dialog,
    feed,
    fill_in,
    panel,
    press,
    show,
)

PHOBIA = {"name": "Phobia", "kind": "condition", "level": 2}
ASH = {"name": "Ash", "history_points": 30, "abilities": [{"name": "Bow", "level": 3}, PHOBIA]}


def test_an_evening_is_started_starred_ended_and_pasted(table):
    ann = table.seat("Ann")
    ash = table.character(ASH, owner=ann)
    gm, phone = table.gm.open("Sessions", theme="dark"), ann.open("Sessions", width=PHONE)

    title = dialog(gm).get_by_label("Title")
    press(gm, "Start a session")
    title.fill("The mill")
    gm.reload()
    press(gm, "Start a session")
    expect(title).to_have_value("The mill")
    press(dialog(gm), "Close")
    gm.reload()
    press(gm, "Start a session")
    expect(title).to_have_value("")
    expect(panel(dialog(gm), "History Points to spend")).to_contain_text("Ash 30")
    expect(panel(dialog(gm), "Conditions to poll")).to_contain_text("Phobia 2")
    fill_in(gm, "Start", Title="The ford")
    bought = [ann.does("ability.raise", character=ash, ability="Bow").seq for _ in range(3)]
    expect(card(gm)).to_contain_text("Ash now has Bow 6. 3 purchases")
    expect(card(gm, bought[0])).to_be_hidden()
    card(gm).locator("summary").click()
    expect(button(gm, f"Undo entry {bought[-1]}")).to_be_visible()
    shot = ann.does("roll", character=ash, primary="Bow", attempt="<b>Cut</b> the rope").seq
    ann.does("roll", character=ash, primary="Bow", attempt="On the sly", visibility="gm")
    press(gm, f"Star entry {shot}")
    for part, words in (("note", "The bridge fell."), ("paragraph", "It rained all day.")):
        press(gm, f"Add a {part}")
        box = dialog(gm).get_by_role("textbox", name=part)
        box.fill(words)
        gm.reload()
        press(gm, f"Add a {part}")
        expect(box).to_have_value(words)
        fill_in(gm, "Save")
    press(gm, "End the session")
    press(dialog(gm), "+3 History Points")
    expect(dialog(gm)).to_contain_text("3 History Points to Ash")
    expect(dialog(gm)).to_contain_text("Already awarded in this session")
    award = table.gm.history()[-1].seq
    fill_in(gm, "End the session")

    for words in ("The ford", "It rained", "<b>Cut</b> the rope", "bridge fell", "Bow 3 → 6"):
        expect(phone.get_by_role("article")).to_contain_text(words)
    expect(panel(phone, "Awards")).to_contain_text("3 History Points")
    for page in (gm, phone):
        assert_accessible(page)
    press(gm, "Copy for Discord")
    piece = dialog(gm).get_by_role("textbox", name="Message 1 of 1")
    assert piece.input_value().startswith("# Session 1: The ford")
    assert "On the sly" not in piece.input_value()
    gm.keyboard.press("Escape")
    expect(gm.get_by_role("article")).to_contain_text("On the sly")
    show(gm, "Table")
    gm.get_by_label("Hide secrets").check()
    show(gm, "Sessions")
    expect(gm.get_by_role("article")).to_contain_text("It rained")
    expect(gm.get_by_role("article")).not_to_contain_text("On the sly")
    a_revision_reaches_a_spectators_recap_at_once(table, award)


def a_revision_reaches_a_spectators_recap_at_once(table, award):
    page = table.spectator.open("Sessions")
    expect(panel(page, "Awards")).to_contain_text("3 History Points")
    # Without its long timers, the page cannot catch up as it does with ordinary play.
    page.evaluate("const set = setTimeout; setTimeout = (f, ms) => set(f, ms > 5000 ? 1e9 : ms); 0")

    table.gm.does("recap.write", session=1, title="The ford", paragraph="Then it snowed.")
    expect(page.get_by_role("article")).to_contain_text("Then it snowed.")
    table.gm.does("entry.undo", seq=award)
    expect(panel(page, "Awards")).to_have_count(0)


def test_the_feed_and_the_statistics_narrow_to_a_session_and_a_gap_prompts_the_next(table):
    ann = table.seat("Ann")
    roll = {"character": table.character(ASH, owner=ann), "primary": "Bow"}
    table.gm.does("session.start")
    inside = ann.does("roll", **roll).seq
    table.gm.does("session.end")
    later = [ann.does("roll", **roll).seq for _ in range(60)]
    gm = table.gm.open("Statistics")

    for place in (feed(gm), panel(gm, "Luck")):
        place.get_by_label("Session", exact=True).select_option(label="Session 1")

    expect(card(gm, inside)).to_be_visible()
    expect(card(gm, later[-1])).to_have_count(0)
    expect(button(gm, "The whole table: 1 roll")).to_be_visible()
    show(gm, "Table")
    expect(panel(gm, "A new session")).to_have_count(0)

    gm.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=7))
    gm.reload()
    press(panel(gm, "A new session"), "Start a session")
    expect(dialog(gm).get_by_role("article", name="Recap of session 1")).to_be_visible()
    press(dialog(gm), "Start")
    expect(feed(gm)).to_contain_text("Session 2 begins.")
