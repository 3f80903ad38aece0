"""The tunnel on the host page, seats' passwords, and clearing up after a leaked invite."""

from playwright.sync_api import expect

from support.cloudflared import NAMED_ADDRESS, TUNNEL_TOKEN, StandIn, quick_address
from support.pages import (
    PHONE,
    WebTable,
    assert_accessible,
    button,
    dialog,
    feed,
    fill_in,
    panel,
    press,
    show,
)
from support.servers import Server


def expect_seat(page, name):
    expect(page.locator(".top-bar .presence")).to_have_text(name)


def test_the_host_shares_and_their_browser_checks_the_address(tmp_path, windows):
    windows.expect_errors("ERR_NAME_NOT_RESOLVED")
    with Server(tmp_path, env=StandIn(tmp_path).env) as server:
        table = WebTable(server, windows)
        page = windows.open(table.host.link, width=PHONE)
        sharing = panel(page, "Players elsewhere")
        address = sharing.get_by_label("Public address", exact=True)

        press(sharing, "Share over the internet")
        expect(address).to_have_value(quick_address(1))
        expect(sharing).to_contain_text("no answer yet")
        assert_accessible(page)

        def through_the_tunnel(route):
            answer = server.request("GET", "/api/about")
            route.fulfill(body=answer.text, headers=dict(answer.headers))

        page.context.route(f"{NAMED_ADDRESS}/api/about", through_the_tunnel)
        press(sharing, "Get a permanent address")
        fill_in(page, "Share with this tunnel", Tunnel_token=TUNNEL_TOKEN)
        expect(address).to_have_value(NAMED_ADDRESS)
        expect(sharing).to_contain_text("works from this browser")
        invite = table.gm.open("Share").get_by_label("Player invite", exact=True)
        expect(invite).to_have_value(table.invite.link.replace(server.url, NAMED_ADDRESS))

        press(sharing, "Stop sharing")
        press(dialog(page), "Stop sharing")
        expect(button(sharing, "Share over the internet")).to_be_visible()
        page.close()
        invite.page.close()


def test_a_player_sets_a_password_on_joining_and_comes_back_at_another_address(table):
    table.windows.expect_errors("400", "403")
    first = table.windows.open(table.invite.link, width=PHONE)
    first.get_by_label("Your name").fill("Ann")
    first.get_by_label("Password").fill("short")
    press(first, "Join the table")
    expect(first.get_by_text("at least 6 characters")).to_be_visible()
    first.get_by_label("Password").fill("the first one")
    press(first, "Join the table")
    press(first, "Menu")
    press(first, "Change my password")
    dialog(first).get_by_label("New password").fill("the second one")
    press(dialog(first), "Save")
    expect(first.get_by_label("New password")).to_have_count(0)

    later = table.windows.open(table.invite.link.replace("127.0.0.1", "moved.test"), width=PHONE)
    press(later, "I am Ann")
    later.get_by_label("Your password").fill("the first one")
    press(later, "Take my seat")
    expect(dialog(later)).to_contain_text("not this seat's password")
    assert_accessible(later)
    press(later, "Ask the GM instead")
    expect(later.locator(".door-code")).to_be_visible()
    press(later, "Back")
    press(later, "I am Ann")
    fill_in(later, "Take my seat", Your_password="the second one")
    expect_seat(later, "Ann")


def test_let_all_in_leaves_two_who_ask_for_one_seat(table):
    ann, bo, cy = (table.seat(name) for name in ("Ann", "Bo", "Cy"))
    tokens = [table.invite.calls("returns", {"seat": seat.id}).token for seat in (ann, bo, cy, cy)]
    door = panel(table.gm.open(width=PHONE), "At the door")

    press(door, "Let all in")

    expect(button(door, "Let in")).to_have_count(2)
    answers = [table.server.request("GET", "/api/me", token).status_code for token in tokens]
    assert answers == [200, 200, 403, 403]


def test_the_gm_clears_out_what_a_leaked_invite_left(table):
    table.character("Pilot\nJet Pilot 3", owner=table.seat("Ann"))
    strangers = [table.seat(f"Stranger {number}") for number in range(4)]
    for stranger in strangers:
        stranger.does("character.import", text="Junk\nSpam 3")
    table.gm.does("seat.revoke", seat=strangers[0].id)
    page = table.gm.open("Share")

    press(page, "Remove Stranger 1")
    page.get_by_label("Clear out their 1 unapproved character").check()
    press(dialog(page), "Remove")
    expect(feed(page)).to_contain_text("Cleared out: 1 unapproved character.")
    invite = table.gm.calls("links").invite
    press(page, "Clear out")
    expect(page.get_by_label("Stranger 0: removed; 1 unapproved character")).to_be_checked()
    press(page, "Tick all with no character in play")
    assert_accessible(page)
    press(page, "Clear out 3 seats")

    expect(panel(page, "Seats").get_by_role("listitem")).to_have_count(2)
    assert table.gm.calls("links").invite != invite
    show(page, "Table")
    expect(page.locator(".views").get_by_text("Junk")).to_have_count(0)


def test_clearing_out_a_removed_seat_shows_the_new_invite(table):
    stranger = table.seat("Stranger")
    stranger.does("character.import", text="Junk\nSpam 3")
    table.gm.does("seat.revoke", seat=stranger.id)
    page = table.gm.open("Share", width=PHONE)
    invite = page.get_by_label("Player invite", exact=True)
    expect(invite).to_have_value(table.invite.link)

    press(page, "Clear out")
    assert_accessible(page)
    press(page, "Clear out 1 seat")

    expect(invite).not_to_have_value(table.invite.link)
