from playwright.sync_api import expect

from support.pages import PHONE, assert_accessible, feed, press, show


def confirm(page, name):
    press(page.get_by_role("dialog"), name)


def expect_seat(page, name):
    expect(page.locator(".top-bar .presence")).to_have_text(name)


def test_a_host_makes_a_table_and_a_player_joins_it_and_finds_it_again(table):
    gm = table.windows.open(table.url, permissions=["clipboard-read"])
    expect(gm.get_by_role("heading", name="Welcome to Rollwire")).to_be_visible()
    gm.get_by_label("Link").fill(table.host.link)
    press(gm, "Open the link")
    gm.get_by_role("button", name="Open as GM").first.click()
    expect_seat(gm, "GM")
    press(gm, "Menu")
    press(gm, "Other tables")
    press(gm, "Open the host page")
    gm.get_by_label("Table name").fill("Ashes of Vael")
    assert_accessible(gm)
    press(gm, "Create the table")
    show(gm, "Share")
    expect(gm.get_by_role("note")).to_contain_text("Only this machine")
    expect(gm.get_by_role("img", name="QR code: Player invite")).to_be_visible()
    press(gm, "Copy Player invite")
    invite = gm.evaluate("navigator.clipboard.readText()")
    assert_accessible(gm)

    player = table.windows.open(invite, width=PHONE, theme="dark")
    player.get_by_label("Your name").fill("Ann")
    assert_accessible(player)
    player.keyboard.press("Enter")
    expect_seat(player, "Ann")
    expect(gm.get_by_role("region", name="Seats").get_by_role("listitem").last).to_contain_text(
        "online"
    )
    assert_accessible(gm)
    assert "#" not in player.url
    press(player, "Switch theme")

    later = player.context.new_page()
    later.goto(table.url)
    expect_seat(later, "Ann")
    expect(later.locator("body")).to_have_css("color-scheme", "light")
    later.goto(table.spectator.link)
    expect_seat(later, "Watching")
    player.reload()
    expect_seat(player, "Ann")


def test_the_gm_lets_a_player_back_in_and_looks_after_seats_and_links(table):
    table.windows.expect_errors("401", "403")
    table.seat("Ann")
    gm = table.gm.open("Share")
    player = table.windows.open(table.invite.link)
    door = gm.get_by_role("region", name="At the door")

    press(player, "I am Ann")
    press(door, "Turn away")
    expect(player.get_by_role("alert")).to_contain_text("did not let you in")
    press(player, "Back")
    press(player, "I am Ann")
    expect(door).to_contain_text(player.locator(".door-code").inner_text())
    press(door, "Let in")
    expect_seat(player, "Ann")

    press(player, "Menu")
    press(player, "Use another device too")
    phone = table.windows.open(player.get_by_label("Seat link", exact=True).input_value())
    expect_seat(phone, "Ann")
    press(gm, "Rename Ann")
    gm.get_by_role("dialog").get_by_label("Name").fill("Annie")
    confirm(gm, "Rename")
    expect_seat(phone, "Annie")
    press(gm, "Make co-GM: Annie")
    confirm(gm, "Make co-GM")
    show(phone, "Settings")

    press(gm, "Replace the invite")
    confirm(gm, "Replace")
    expect(gm.get_by_label("Player invite", exact=True)).not_to_have_value(table.invite.link)
    press(gm, "Replace the GM link")
    confirm(gm, "Replace")
    expect(gm.get_by_role("region", name="Links")).to_have_count(0)
    show(gm, "Share")
    press(gm, "Remove Annie")
    confirm(gm, "Remove")
    expect(phone.get_by_role("heading", name="This link no longer opens a table")).to_be_visible()
    phone.goto(table.invite.link)
    expect(phone.get_by_role("heading", name="This invite does not open a table")).to_be_visible()


def test_a_table_is_downloaded_replaced_deleted_and_imported(table, tmp_path):
    table.windows.expect_errors("409", "400")
    table.gm.does("table.change", name="Kept Safe", games=["borigon"])
    ogre = table.character("Ogre\nClub 7")
    table.gm.does("roll", character=ogre, primary="Club", visibility="gm", attempt="Ambush")
    page = table.gm.open("Settings")
    with page.expect_download() as download:
        press(page, "Download the table")
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)
    table.gm.does("roll", character=ogre, primary="Club", attempt="Too late")

    page.goto(table.host.link)
    file = page.get_by_label("A file from")
    file.set_input_files({"name": "notes.txt", "mimeType": "text/plain", "buffer": b"milk, eggs"})
    expect(page.get_by_role("alert")).to_be_visible()
    file.set_input_files(saved)
    press(page, "Replace the table")
    confirm(page, "Replace the table")
    expect(feed(page)).to_contain_text("Ambush")
    expect(feed(page)).not_to_contain_text("Too late")

    page.goto(table.host.link)
    press(page, "Delete: Kept Safe")
    confirm(page, "Delete")
    expect(page.get_by_role("button", name="Open as GM: Kept Safe")).to_have_count(0)
    file.set_input_files(saved)
    expect(feed(page)).to_contain_text("Ambush")


def test_the_page_says_when_it_is_reconnecting_and_then_carries_on(table, server):
    table.windows.expect_errors("WebSocket")
    page = table.spectator.open(width=PHONE)
    status = page.get_by_role("banner").get_by_role("status")

    server.kill()
    try:
        expect(status).to_contain_text("Reconnecting")
    finally:
        server.start()
    table.seat("Latecomer")

    expect(feed(page).get_by_text("Latecomer joins the table.")).to_have_count(1)
    expect(status).to_be_empty()
