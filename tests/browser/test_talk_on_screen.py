from playwright.sync_api import expect

from support.pages import PHONE, assert_accessible, card, downloaded_log, feed, press, show

MARKUP = "=1+1 <img src=x onerror=alert(1)> **bold**"


def line(page):
    return page.get_by_role("textbox", name="Message")


def says(page, text, to=None):
    if to:
        page.get_by_label("Who hears it").select_option(label=to)
    expect(page.get_by_role("button", name="Say it")).to_have_attribute("aria-busy", "false")
    line(page).fill(text)
    line(page).press("Enter")


def test_the_table_talks_and_each_hears_their_share(table):
    ann, bo = table.seat("Ann"), table.seat("Bo")
    gm, phone = table.gm.open(theme="dark"), ann.open(width=PHONE)
    other, watcher = bo.open(), table.spectator.open()
    overlay = table.windows.open(table.server.link("overlay", table.spectator.token))
    expect(overlay.locator(".toast")).to_be_visible()

    says(gm, "The raider thinks of the hound.", to="Ann")
    phone.get_by_role("button", name="GM to you").click()
    says(phone, "I keep it to myself.", to="GM")
    expect(card(gm)).to_contain_text("Ann to you")
    says(phone, "/r 2d6")
    expect(card(gm)).to_contain_text("private")
    says(other, MARKUP)
    expect(card(phone)).to_contain_text(MARKUP)
    says(gm, "Night falls.", to="Aloud")

    for page in (other, watcher):
        expect(card(page)).to_contain_text("Night falls.")
        for secret in ("hound", "myself", "2d6"):
            expect(feed(page)).not_to_contain_text(secret)
    expect(feed(watcher)).not_to_contain_text("bold")
    expect(overlay.locator(".toast")).to_have_text(["GM Night falls."])
    expect(line(watcher)).to_have_count(0)
    assert downloaded_log(other)[-2]["Notes"] == f"Bo says: {MARKUP}"
    for page in (gm, phone):
        expect(line(page)).to_be_in_viewport()
        assert_accessible(page)


def test_slash_commands_roll_and_a_mistyped_one_stays_in_the_line(table):
    ann = table.seat("Ann")
    table.character("Wren\nBow 5, Dexterity 2", owner=ann)
    table.character("Raider\nBow 1")
    gm, phone = table.gm.open(), ann.open("Feed", width=PHONE, theme="dark")

    table.seat("Ann")
    expect(gm.get_by_label("Who hears it")).to_contain_text("Ann (2)")
    says(gm, "/rw ask Dexterity", to="Ann (Wren)")
    expect(card(phone)).to_contain_text("Dexterity")
    assert not any(entry.type == "request.make" for entry in table.spectator.history())
    says(gm, "/rw mod -2 Darkness", to="Table")
    expect(card(phone)).to_contain_text("Darkness −2")
    says(phone, "/rw bow + Dexterity # At the rope")
    expect(card(gm)).to_contain_text("At the rope")
    says(gm, "/rw Bow")
    press(feed(gm), "Raider")
    expect(card(gm)).to_contain_text("Raider")
    expect(line(gm)).to_have_value("")

    says(phone, "/wGM I take the key")
    expect(feed(phone).get_by_role("alert")).to_contain_text("/help")
    show(phone, "Sheets")
    show(phone, "Feed")
    expect(line(phone)).to_have_value("/wGM I take the key")
    says(phone, "/help")
    expect(feed(phone)).to_contain_text("Whispers to the GM")
    assert_accessible(phone)
