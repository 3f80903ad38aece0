from playwright.sync_api import expect

from support.pages import card, feed, press

SCOUT = "Scout\nClimbing 4\nRopework 2"


def let_time_pass(table, times):
    socket = table.gm.connect()
    for _ in range(times):
        socket.does("clock.advance", seconds=1)
    socket.close()


def test_search_finds_a_helper_and_a_number_however_old(table):
    ann = table.seat("Ann")
    scout = table.character(SCOUT, ann)
    helped = ann.does("roll", character=scout, primary="Climbing", helpers=["Ropework"])
    alone = ann.does("roll", character=scout, primary="Climbing")
    let_time_pass(table, 60)
    table.gm.does("entry.undo", seq=alone.seq)
    let_time_pass(table, 100)
    page = ann.open()
    search, cards = page.get_by_label("Search the feed"), feed(page).locator(".entry")

    search.fill("ropework climb")
    expect(card(page, helped.seq)).to_be_visible()
    expect(card(page, alone.seq)).to_have_count(0)

    page.get_by_label("Show", exact=True).select_option("Events")
    search.fill(f"#{alone.seq}")
    expect(card(page, alone.seq)).to_contain_text("Undone by GM")
    expect(cards).to_have_count(1)

    search.fill("#9999")
    expect(feed(page)).to_contain_text("Nothing matches")


def test_a_reader_of_old_history_keeps_their_place_when_a_character_is_accepted(table):
    ann, bo = table.seat("Ann"), table.seat("Bo")
    scout = table.character(SCOUT, ann)
    rolled = ann.does("roll", character=scout, primary="Climbing")
    let_time_pass(table, 70)
    wren = bo.does("character.create", name="Wren").character
    sent = bo.does("character.submit", character=wren)
    page = ann.open()
    press(page, "Show older")
    read = card(page, rolled.seq)
    read.locator("summary").click()
    before = read.bounding_box()["y"]

    with page.expect_response(lambda answer: "api/entries" in answer.url):
        accepted = table.gm.does("queue.accept", item=sent.waiting)
    expect(card(page, accepted.seq)).to_contain_text("Wren")
    expect(feed(page).locator("[aria-busy=true]")).to_have_count(0)
    later = ann.does("roll", character=scout, primary="Ropework")

    expect(card(page, later.seq)).to_be_attached()
    assert abs(read.bounding_box()["y"] - before) < 3
    expect(read.locator("details")).to_have_attribute("open", "")
