import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from rollwire.stores.sqlite import FILE_NAME
from support.pages import PHONE, assert_accessible, dialog, feed, panel, press
from support.servers import HOST_KEY, running


def test_the_host_page_names_what_is_damaged_or_missing_and_restores_it(tmp_path, windows):
    with running(tmp_path) as server:
        hurt, lost, _ = (server.table(name) for name in ("Ashes of Vael", "Night Flight", "Sound"))
        for table in (hurt, lost):
            table.gm.does("dice.roll", formula="d6", label="The last roll")
        server.stop()
        with closing(sqlite3.connect(server.data / FILE_NAME)) as db, db:
            db.execute("UPDATE entries SET body = zeroblob(9) WHERE number = 1 AND seq = 2")
            db.execute("DELETE FROM tables WHERE id = ?", [lost.id])
        host_link = server.start().link("host", HOST_KEY)
        page = windows.open(host_link, width=PHONE)

        damaged = panel(page, "Tables").get_by_role("listitem").filter(has_text="cannot be read")
        expect(damaged).to_contain_text("Ashes of Vael")
        expect(damaged).to_contain_text("entry 2 of the log")
        expect(damaged).not_to_contain_text("Last played")
        expect(page.get_by_role("note")).to_contain_text("A table is missing")
        assert_accessible(page)

        page.get_by_role("button", name="Restore Night Flight").click()
        page.get_by_role("heading", name="Night Flight").wait_for()
        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(host_link)
        page.get_by_role("button", name="Restore Ashes of Vael").click()
        press(dialog(page), "Restore")
        expect(feed(page)).to_contain_text("The last roll")

        page.goto(host_link)
        expect(panel(page, "Backups")).to_be_visible()
        expect(page.get_by_text("cannot be read")).to_have_count(0)
        expect(page.get_by_role("note")).to_have_count(0)
