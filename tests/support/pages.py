"""People who open a table's page in Chromium, and what they do there."""

import csv
import json
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from support.profiles import Profile, ReusedProfile
from support.servers import HOST_KEY, Seat

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP, PHONE = 1280, 360


class Windows:
    """Opens pages, each with storage of its own, and keeps what they complain of."""

    def __init__(self):
        self._profiles = []
        self._complaints = []
        self._expected = []
        # Chromium reports each breach of the content security policy on the console.
        self._listeners = {"console": self._hear, "weberror": self._hear_of_failure}

    def open(self, url, *, width=DESKTOP, theme="light", script=None, fresh=False, **options):
        """`script` runs before the page's own. `options` are Playwright's, for a context.

        The browser may have files cached by earlier tests, unless it is `fresh`, has `options` or
        starts on a blank page. Only then do its other tabs get the same `width` and `theme`.
        """
        if fresh or options or url == "about:blank":
            profile = Profile(viewport=_viewport(width), color_scheme=theme, **options)
        else:
            profile = ReusedProfile.take(_viewport(DESKTOP))
        self._profiles.append(profile)
        for event, listener in self._listeners.items():
            profile.context.on(event, listener)
        page = profile.context.new_page()
        if width != DESKTOP:
            page.set_viewport_size(_viewport(width))
        if theme != "light":
            page.emulate_media(color_scheme=theme)
        if script:
            page.add_init_script(script)
        page.goto(url)
        return page

    def expect_errors(self, *fragments):
        """Lets console errors with these words pass, such as "401" or "WebSocket"."""
        self._expected += fragments

    def close(self):
        complaints = [
            text for text in self._complaints if not any(part in text for part in self._expected)
        ]
        while self._profiles:
            profile = self._profiles.pop()
            for event, listener in self._listeners.items():
                profile.context.remove_listener(event, listener)
            profile.release()
        assert not complaints, "\n".join(complaints)

    def _hear(self, message):
        if message.type == "error":
            self._complaints.append(f"{message.text} ({message.location['url']})")

    def _hear_of_failure(self, failure):
        self._complaints.append(failure.error.stack)


def _viewport(width):
    return {"width": width, "height": 740 if width < 600 else 800}


class Person(Seat):
    """One link to a table. It acts over HTTP, and opens the page."""

    def __init__(self, table, door, token, seat=None):
        super().__init__(table.server, seat, token)
        self.windows = table.windows
        self.link = table.server.link(door, token)
        self.first_view = {"gm": "Table", "seat": "Sheets"}.get(door)

    def open(self, view=None, **options):
        """Returns the page once its table is live. `options` are those of `Windows.open`."""
        page = self.windows.open(self.link, **options)
        page.get_by_role("navigation", name="Views").wait_for()
        page.get_by_title("Connecting", exact=True).wait_for(state="detached")
        if view not in (None, self.first_view):
            show(page, view)
        return page

    def calls(self, path, body=None):
        return self.get(f"/api/{path}") if body is None else self.post(f"/api/{path}", **body)


class WebTable:
    """A fresh table on a running `Server`."""

    def __init__(self, server, windows, name="Night Flight", **fields):
        self.server, self.url, self.windows = server, server.url, windows
        self._table = table = server.table(name, **fields)
        self.id = table.id
        self.host = Person(self, "host", HOST_KEY)
        self.invite = Person(self, "invite", table.invite)
        self.spectator = Person(self, "watch", table.spectator.token)
        self.gm = Person(self, "gm", table.gm.token, table.gm.id)

    def seat(self, name):
        joined = self._table.join(name)
        return Person(self, "seat", joined.token, joined.id)

    def character(self, sheet, owner=None):
        """From typed text or a dict, and the GM's own unless it has an owner. Returns its id."""
        text = sheet if isinstance(sheet, str) else json.dumps(sheet)
        return self._table.character(text, owner=owner)


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def press(place, name):
    button(place, name).click()


def panel(place, name):
    return place.get_by_role("region", name=name, exact=True)


def dialog(page):
    """The one on top."""
    return page.get_by_role("dialog").last


def fill_in(page, submit, **fields):
    """Fills the open dialog, by label, and sends it."""
    for label, value in fields.items():
        control = dialog(page).get_by_label(label.replace("_", " "), exact=True)
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)
    press(dialog(page), submit)
    expect(page.get_by_role("dialog")).to_have_count(0)


def show(page, view):
    """Picks a view from the bar or, where a phone has no room for it there, from the menu."""
    # A player's phone says Sheet.
    name = view.removesuffix("s")
    bar = page.get_by_role("navigation", name="Views", exact=True)
    bar.wait_for()
    if not bar.get_by_role("button", name=name).count():
        press(page, "Menu")
        bar = page.get_by_role("navigation", name="More views")
    bar.get_by_role("button", name=name).click()


def tray(place):
    return place.get_by_role("form", name="Roll", exact=True)


def pick(place, primary, *helpers, more=False):
    """Taps abilities on the sheet, with the tray down. Returns the tray, unfolded if `more`."""
    press(place, f"Use {primary}")
    for helper in helpers:
        press(place, f"Helper: {helper}")
    if more:
        press(tray(place), "More")
    return tray(place)


def roll(place, primary, *helpers):
    press(pick(place, primary, *helpers), "Roll")
    expect(tray(place)).to_have_count(0)


def attack(place, primary, target):
    """Three taps."""
    pick(place, primary).get_by_role("group", name="Targets").get_by_text(target).click()
    press(place, f"Attack {target}")
    expect(tray(place)).to_have_count(0)


def terms(place):
    """The sum in the tray, as in "Spear 5" and "Fog −2"."""
    return tray(place).get_by_role("list", name="Sum").get_by_role("listitem")


def let_pass(gm, step):
    """Such as "+1 hour"."""
    press(panel(gm, "Tools"), "Let time pass")
    press(dialog(gm), step)


def from_menu(gm, character, choice):
    """Picks from the menu beside a character on the GM's screen."""
    press(gm, f"More for {character}")
    press(dialog(gm), choice)


def unfold_modifiers(gm):
    modifiers = panel(gm, "Modifiers")
    modifiers.get_by_text("Why, how long").click()
    return modifiers


def feed(page):
    return panel(page, "Feed")


def card(page, seq=None):
    """An entry's card in the feed, or the newest card."""
    return feed(page).locator(f"[data-seq='{seq}']" if seq else ".entry:visible").first


@contextmanager
def painted(page):
    """Outside this a page is transparent: a picture of it is blank, and its colours go unchecked."""
    page.evaluate("unpainted.disabled = true")
    yield
    page.evaluate("unpainted.disabled = false")


def screenshot(page, path, *, height=None):
    """The page's columns scroll by themselves, so a taller picture needs a taller window."""
    size = page.viewport_size
    page.set_viewport_size(size | {"height": height or size["height"]})
    with painted(page):
        page.screenshot(path=path, animations="disabled")
    page.set_viewport_size(size)


def assert_accessible(page):
    """axe-core finds nothing serious, and nothing runs off the side of the screen."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    options = {"resultTypes": ["violations"], "preload": False, "selectors": False}
    with painted(page):
        found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    serious = [
        f"{violation['id']}: {node['html']}\n{node['failureSummary']}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not serious, "\n".join(serious)
    too_wide = page.locator("html, .views, .beside, dialog").evaluate_all(
        "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.className)"
    )
    assert not too_wide, f"these scroll sideways: {too_wide}"


def downloaded_log(page):
    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("button", name="Download the log as CSV").click()
    page.keyboard.press("Escape")
    with Path(download.value.path()).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
