"""The page draws a table from a snapshot over HTTP, before its socket has connected."""

import pytest
from playwright.sync_api import expect

from support.pages import button, feed, panel, pick, press, tray
from support.party import PILOT


class LateSockets:
    """Holds back all that a page says on its sockets, until `let_through`."""

    def __init__(self, page):
        self.heard = []
        self._held = []
        page.route_web_socket("**/socket.io/**", self._join)

    def let_through(self):
        held, self._held = self._held, None
        for server, message in held:
            server.send(message)

    def _join(self, socket):
        def say(message):
            if self._held is None:
                server.send(message)
            else:
                self._held.append((server, message))

        def hear(message):
            self.heard.append(message)
            socket.send(message)

        server = socket.connect_to_server()
        socket.on_message(say)
        server.on_message(hear)


@pytest.fixture
def ann(table):
    ann = table.seat("Ann")
    ann.pilot = table.character(PILOT, owner=ann)
    return ann


@pytest.fixture
def page(windows):
    return windows.open("about:blank")


def status(page):
    return page.get_by_role("banner").get_by_role("status")


def test_a_roll_made_before_the_socket_connects_is_made_once_and_nothing_is_missed(
    table, ann, page
):
    sockets = LateSockets(page)
    page.goto(ann.link)
    press(pick(page, "Jet Pilot"), "Roll")
    table.seat("Latecomer")

    sockets.let_through()

    expect(tray(page)).to_have_count(0)
    expect(feed(page).get_by_text("Latecomer joins the table.")).to_have_count(1)
    assert [entry.type for entry in ann.history()].count("roll") == 1
    assert sockets.heard and not any('"snapshot"' in message for message in sockets.heard)


def test_a_socket_that_does_not_come_is_reported_but_not_at_once(ann, page):
    sockets = LateSockets(page)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto(ann.link)
    expect(button(page, "Use Jet Pilot")).to_be_visible()
    expect(status(page)).to_be_empty()
    expect(page.get_by_title("Connecting", exact=True)).to_be_visible()

    page.clock.run_for(3000)
    expect(status(page)).to_contain_text("Reconnecting")

    sockets.let_through()
    expect(status(page)).to_be_empty()


def test_a_seat_removed_before_its_socket_connects_loses_the_table(table, ann, page):
    table.windows.expect_errors("401")
    sockets = LateSockets(page)
    page.goto(ann.link)
    expect(button(page, "Use Jet Pilot")).to_be_visible()
    table.gm.does("seat.revoke", seat=ann.id)

    sockets.let_through()
    expect(page.get_by_text("This link no longer opens a table")).to_be_visible()

    page.reload()
    expect(page.get_by_text("Its characters are still at the table.")).to_be_visible()
    expect(button(page, "Use Jet Pilot")).to_have_count(0)


def test_the_socket_brings_the_snapshot_if_http_does_not(table, ann, page):
    table.windows.expect_errors("api/snapshot")
    page.route("**/api/snapshot*", lambda route: route.abort())

    page.goto(ann.link)

    expect(button(page, "Use Jet Pilot")).to_be_visible()


def test_a_snapshot_of_a_newer_protocol_asks_for_a_reload(ann, page):
    newer = ann.get("/api/snapshot") | {"protocol": 99}
    page.route("**/api/snapshot*", lambda route: route.fulfill(json=newer))

    page.goto(ann.link)

    expect(button(page, "Reload the page")).to_be_visible()


def test_hiding_secrets_waits_for_the_server_and_a_reload_asks_for_none(table, ann, page):
    villain = table.character("Villain\nScheming 4")
    sockets = LateSockets(page)
    page.goto(table.gm.link)
    expect(panel(page, "Party")).to_be_visible()

    page.get_by_label("Hide secrets").check()
    expect(page.get_by_text("Waiting for the server")).to_be_visible()
    expect(page.get_by_text("Nobody yet")).to_be_hidden()
    sockets.let_through()
    expect(panel(page, "Party")).to_contain_text("Test Pilot")

    with page.expect_response("**/api/snapshot*") as snapshot:
        page.reload()

    assert snapshot.value.json()["seat"] == table.gm.id
    assert villain not in snapshot.value.text()


def test_the_table_is_asked_for_before_the_views_come_and_a_new_link_replaces_it(table, ann, page):
    held = []
    views = page.request.get(table.url).text().split('<script type="module" src="')[1].split('"')[0]
    page.route(f"**/{views}", lambda route: held.append(route))
    watcher = table.seat("Bo").connect()
    with page.expect_response("**/api/snapshot*"):
        page.goto(table.gm.link, wait_until="commit")
    watcher.wait(lambda: watcher.presence and table.gm.id in watcher.presence.online)

    page.evaluate("link => { location.href = link }", ann.link)
    page.wait_for_function("!location.hash")
    held[0].continue_()

    expect(page.get_by_role("banner").get_by_text("Ann", exact=True)).to_be_visible()
    watcher.wait(lambda: table.gm.id not in watcher.presence.online)
    watcher.close()


def test_the_next_visit_fetches_only_the_page_and_the_snapshot(ann):
    page = ann.open()
    page.evaluate("document.fonts.ready")
    press(page, "Build a gift or skill")
    expect(page.get_by_label("Start from")).to_be_visible()

    tab = page.context.new_page()
    tab.goto(ann.link)
    expect(button(tab, "Use Jet Pilot")).to_be_visible()

    fetched = tab.evaluate(
        "performance.getEntriesByType('resource').filter(r => r.transferSize).map(r => r.name)"
    )
    assert [url.split("/")[-1] for url in fetched] == ["snapshot?discreet=false"]
