"""Lazy views and the whole catalogue come after the sheet, through a cut line or an upgrade."""

import re

import pytest
from playwright.sync_api import expect

from support.pages import button, dialog, panel, pick, press, show, tray
from support.party import PILOT

WHOLE_CATALOGUE = re.compile(r"/api/catalogue\?")
STATISTICS = "**/Statistics.*.js"


@pytest.fixture
def ann(table):
    ann = table.seat("Ann")
    table.character(PILOT, owner=ann)
    return ann


@pytest.fixture
def page(windows):
    return windows.open("about:blank")


def test_a_roll_needs_only_the_outline(ann, page):
    held = []
    page.route(WHOLE_CATALOGUE, lambda route: held.append(route))
    with page.expect_request(WHOLE_CATALOGUE):
        page.goto(ann.link)

    expect(page.get_by_title("IN (Intellect)")).to_be_visible()
    press(pick(page, "Jet Pilot"), "Roll")

    expect(tray(page)).to_have_count(0)
    assert ann.history()[-1].type == "roll"


def test_a_form_waits_for_the_catalogue_through_a_cut_and_then_takes_the_focus(table, ann, page):
    table.windows.expect_errors("api/catalogue")
    page.route(WHOLE_CATALOGUE, lambda route: route.abort())
    with page.expect_event("requestfailed"):
        page.goto(ann.link)
    press(page, "Build a gift or skill")
    expect(dialog(page)).to_contain_text("Loading…")
    expect(dialog(page).locator("form")).to_have_count(0)

    page.unroute(WHOLE_CATALOGUE)

    expect(dialog(page).get_by_label("Start from")).to_be_focused()
    expect(dialog(page).get_by_label("Name", exact=True)).to_be_visible()


@pytest.mark.parametrize(
    "fail", [lambda route: route.abort(), lambda route: route.fulfill(status=502)], ids=["cut", 502]
)
def test_a_view_that_is_wanted_during_an_outage_comes_after_it(table, ann, fail):
    table.windows.expect_errors("Statistics.")
    page = ann.open(fresh=True)
    page.route(STATISTICS, fail)
    with page.expect_event("console"):
        show(page, "Statistics")
    expect(page.get_by_text("Loading…")).to_be_visible()

    page.unroute(STATISTICS)

    expect(page.get_by_text("Charts of everyone's luck appear here")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_view_that_an_upgrade_has_replaced_offers_a_reload(table, ann):
    table.windows.expect_errors("Statistics.")
    page = ann.open(fresh=True)
    page.route(STATISTICS, lambda route: route.fulfill(status=404))

    show(page, "Statistics")

    expect(page.get_by_role("alert")).to_contain_text("The server may have been updated.")
    page.unroute(STATISTICS)
    with page.expect_navigation():
        press(page, "Reload the page")
    expect(panel(page, "Luck")).to_be_visible()


def test_a_palette_that_an_upgrade_has_replaced_offers_a_reload(table, ann):
    table.windows.expect_errors("Palette.")
    page = ann.open(fresh=True)
    page.route("**/Palette.*.js", lambda route: route.fulfill(status=404))

    page.get_by_role("button", name="Find", exact=True).click()

    expect(button(dialog(page), "Reload the page")).to_be_visible()
