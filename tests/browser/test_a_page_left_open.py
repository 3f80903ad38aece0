"""What a tab that was opened on 0.1.0 sends and holds, and how this version treats it."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from support.clients import open_websocket
from support.pages import feed, press

BROWSER = "Mozilla/5.0"


def test_a_page_that_resumes_as_0_1_did_is_asked_to_reload(table):
    ann, lines = table.seat("Ann"), []

    def relay(line):
        server = line.connect_to_server()
        if len(lines) == 1:
            line.on_message(lambda text: server.send(text.replace('"page":2,', "")))
        lines.append(line)

    page = table.windows.open("about:blank")
    page.route_web_socket("**/socket.io/**", relay)
    page.goto(ann.link)
    expect(feed(page)).to_contain_text("Ann joins the table.")

    lines[0].close()
    expect(page.get_by_role("heading", name="The server has been updated")).to_be_visible()
    table.gm.does("message.send", text="Welcome back")
    press(page, "Reload the page")

    expect(feed(page)).to_contain_text("Welcome back")


@pytest.mark.parametrize(
    ("who", "agent", "origin", "more"),
    [
        pytest.param("gm", BROWSER, None, {"page": 2}, id="this page"),
        pytest.param("gm", "python", None, {}, id="a program"),
        pytest.param("gm", BROWSER, "http://foundry.test", {}, id="a page from elsewhere"),
        pytest.param("spectator", BROWSER, None, {}, id="an overlay"),
    ],
)
def test_any_other_client_resumes(table, who, agent, origin, more):
    missed = table.gm.does("dice.roll", formula="d6").seq
    auth = {"token": getattr(table, who).token, "after": missed - 1, **more}
    headers = {"origin": origin or table.url, "header": {"User-Agent": agent}}

    with closing(open_websocket(table.url, **headers)) as socket:
        socket.send("40" + json.dumps(auth))
        assert socket.recv().startswith("40")
        assert socket.recv().startswith('42["entries"')


def test_secrets_that_0_1_hid_in_this_tab_stay_hidden_until_the_gm_says(table):
    table.character("Lurker\nClub 7")
    page = table.windows.open(table.url)
    page.evaluate("sessionStorage.setItem('rollwire:/:sharing', 'true')")
    page.goto("about:blank")

    page.goto(table.gm.link)
    expect(page.get_by_label("Hide secrets")).to_be_checked()
    expect(page.get_by_text("Lurker")).to_have_count(0)

    page.get_by_label("Hide secrets").uncheck()
    expect(page.get_by_text("Lurker").first).to_be_visible()
    page.reload()
    expect(page.get_by_label("Hide secrets")).not_to_be_checked()
