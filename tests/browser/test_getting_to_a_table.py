import pytest
from playwright.sync_api import expect

from support.pages import PHONE, WebTable, assert_accessible, button, feed, press, show
from support.servers import running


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

    player = table.windows.open(invite, width=PHONE, theme="dark", fresh=True)
    player.get_by_label("Your name").fill("Ann")
    assert_accessible(player)
    player.keyboard.press("Enter")
    expect_seat(player, "Ann")
    expect(gm.get_by_role("region", name="Seats").get_by_role("listitem").last).to_contain_text(
        "online"
    )
    assert_accessible(gm)
    assert "#" not in player.url
    press(player, "Menu")
    press(player, "Change between light and dark")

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
    code = player.locator(".door-code").inner_text()
    player.reload()
    expect(player.locator(".door-code")).to_have_text(code)
    expect(door).to_contain_text(code)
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


@pytest.fixture
def table_on_redis(tmp_path, windows):
    with running(tmp_path, "redis") as server:
        yield WebTable(server, windows)
        windows.close()


def test_a_table_is_downloaded_replaced_deleted_and_imported(table_on_redis, tmp_path):
    table = table_on_redis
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
    page.get_by_placeholder("Say something").fill("/r 3d6 Afterwards")
    page.keyboard.press("Enter")
    expect(feed(page)).to_contain_text("Afterwards")


def test_a_removed_player_is_told_so_and_their_invite_goes_with_them(table):
    table.windows.expect_errors("401")
    ann = table.seat("Ann")
    table.character("Pilot\nJet Pilot 3", owner=ann)
    player, gm = ann.open(), table.gm.open("Share")
    invite = gm.get_by_label("Player invite", exact=True)
    expect(invite).to_have_value(table.invite.link)

    press(gm, "Remove Ann")
    expect(gm.get_by_label("Replace the invite too")).to_be_checked()
    assert_accessible(gm)
    confirm(gm, "Remove")

    expect(player.get_by_role("main")).to_contain_text("The GM has removed this seat")
    expect(player.get_by_role("main")).not_to_contain_text("by name")
    expect(invite).not_to_have_value(table.invite.link)
    show(gm, "Table")
    expect(gm.get_by_text("Ann, removed")).to_be_visible()
    player.goto(table.invite.link)
    expect(player.get_by_role("heading", name="This invite does not open a table")).to_be_visible()


def test_after_an_import_the_invite_offers_a_way_back_in_place_of_the_dead_link(table, server):
    table.windows.expect_errors("401")
    player = table.seat("Ann").open()
    press(player, "Menu")
    expect(button(player, "Download the table")).to_have_count(0)
    with player.expect_download() as download:
        press(player, "Download my view, to check the dice")
    assert download.value.suggested_filename.endswith(".dice-check.jsonl")
    player.goto(table.invite.link)
    expect(button(player, "Carry on as Ann")).to_be_visible()
    file = server.request("GET", "/api/export", table.gm.token).content
    links = server.request("POST", "/api/import?replace=true", table.host.token, data=file).json()

    player.goto(server.link("invite", links["invite"]))

    expect(button(player, "I am Ann")).to_be_visible()
    expect(button(player, "Carry on as Ann")).to_have_count(0)


def test_a_download_that_ends_early_is_not_saved(table):
    page = table.gm.open("Settings")
    page.route("**/api/export", lambda route: route.fulfill(body='{"rollwire_export":2}\n'))

    press(page, "Download the table")

    expect(page.get_by_role("alert")).to_contain_text("cut short")


def test_hide_secrets_holds_for_the_browser_until_it_is_unticked(table):
    ann, page = table.seat("Ann"), table.gm.open()
    page.get_by_label("Hide secrets").check()

    page.goto(ann.link)
    expect_seat(page, "Ann")
    expect(page.get_by_text("Secrets hidden")).to_have_count(0)
    tab = page.context.new_page()
    tab.goto(table.gm.link)
    expect(tab.get_by_label("Hide secrets")).to_be_checked()

    tab.get_by_label("Hide secrets").uncheck()
    page.goto(table.gm.link)
    expect(page.get_by_label("Hide secrets")).not_to_be_checked()
