"""The page over https, under a path prefix, behind a proxy that passes on nothing else."""

import pytest
from playwright.sync_api import expect

from support.caddy import Caddy
from support.pages import WebTable, button, feed, pick, press, show, tray
from support.party import PILOT
from support.servers import Server, free_port

PREFIX = "/games/rollwire"
CADDYFILE = """{
    admin off
    skip_install_trust
    {$CADDY_GLOBAL_OPTIONS}
}
{$ROLLWIRE_DOMAIN} {
    handle_path /games/rollwire/* {
        reverse_proxy {$ROLLWIRE_WORKERS}
    }
    handle {
        respond 404
    }
}
"""


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def worker(tmp_path, port):
    flags = ("--proxies", 1, "--public-url", f"https://localhost:{port}{PREFIX}")
    with Server(tmp_path, *flags) as started:
        yield started


@pytest.fixture
def proxy(tmp_path, port, worker):
    caddyfile = tmp_path / "Caddyfile"
    caddyfile.write_text(CADDYFILE)
    with Caddy(tmp_path / "proxy", caddyfile, port, [worker], prefix=PREFIX) as caddy:
        yield caddy


def test_links_sockets_files_and_a_roll_made_while_cut_off_all_get_through(
    worker, proxy, windows, tmp_path
):
    windows.expect_errors("WebSocket", "502", "409")
    table = WebTable(proxy, windows)
    gm = table.gm.open("Share", ignore_https_errors=True)
    expect(gm.get_by_label("Player invite", exact=True)).to_have_value(table.invite.link)
    assert proxy.get("/foundry/module.json").download == f"{proxy.url}/foundry/rollwire.zip"

    ada = table.seat("Ada")
    table.character(PILOT, ada)
    player = ada.open(ignore_https_errors=True)
    pick(player, "Jet Pilot", more=True)
    player.get_by_label("What are you trying?").fill("Land blind")
    expect(player.get_by_text("− d10")).to_be_visible()
    worker.kill()
    expect(player.get_by_role("banner").get_by_role("status")).to_contain_text("Reconnecting")
    press(tray(player), "Roll")
    worker.start()

    for page in (player, gm):
        expect(feed(page)).to_contain_text("Land blind")
    assert [entry.type for entry in ada.history()].count("roll") == 1

    show(gm, "Settings")
    with gm.expect_download() as download:
        press(gm, "Download the table")
    download.value.save_as(tmp_path / "export")
    gm.goto(table.host.link)
    file = gm.get_by_label("A file from")
    expect(button(gm, "Open as GM: Night Flight")).to_be_visible()
    with worker.frozen():
        file.set_input_files(tmp_path / "export")
        expect(gm.get_by_role("progressbar", name="Import")).to_be_visible()
    expect(button(gm, "Replace the table")).to_be_visible()
