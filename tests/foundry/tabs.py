"""A simulated Foundry world at a table, and the browser tabs that are open on it."""

import json
import re

from playwright.sync_api import expect

from foundry.simulation.hub import Hub
from support.servers import Seat

PILOT = """Test Pilot
PF: 2, MA: 3, IN: 2, IU: 1, PY: 2, MP: 0
Jet Pilot 3 (d) (PF + MA + IN + IU): Flies jets.
Reaction Time 3
Dexterity 3
"""


def sheet(name, capacity, speed, **levels):
    abilities = [{"name": each.replace("_", " "), "level": level} for each, level in levels.items()]
    derived = {"damage_capacity": capacity, "speed_factor": speed}
    return {"name": name, "abilities": abilities, "derived": derived}


class World:
    """The module is installed as Foundry installs it: by the manifest's `download`."""

    def __init__(self, table, generation, takes_sub_types):
        self.table = table
        manifest = table.server.get("/foundry/module.json")
        download = table.server.request("GET", manifest.download.removeprefix(table.url))
        self.hub = Hub(download.content, generation, takes_sub_types)
        self.tabs = []

    def address(self, user, host="foundry.test"):
        return f"http://{host}:{self.hub.port}/index.html?user={user}"

    def open(self, user, **options):
        """In a browser of its own, on plain http and another origin than the server's."""
        return self.tab_of(self.table.windows.open(self.address(user, **options)))

    def tab_of(self, page):
        self.tabs.append(Tab(self, page))
        return self.tabs[-1]

    def open_gm(self, user="gm", server=None):
        link = self.table.gm.link.replace(self.table.url, server or self.table.url)
        is_linked = ("Setting", "rollwire.link") in self.hub.documents
        tab = self.open(user)
        # In a world with no link, the window opens by itself.
        field = (tab.setup() if is_linked else tab.window("setup")).get_by_label(
            "GM link", exact=True
        )
        field.fill(link)
        field.press("Enter")
        tab.connected().close_windows()
        return tab

    def seat_of(self, user):
        return self.hub.documents["User", user]["flags"]["rollwire"]["seat"]["id"]

    def give(self, user, sheet=PILOT):
        """A character for a Foundry user who has taken a seat. Returns its id."""
        return self.table.character(sheet, owner=Seat(self.table.server, self.seat_of(user), None))

    def messages(self, seq):
        cards = self.hub.all("ChatMessage")
        return [card for card in cards if card["flags"]["rollwire"]["entries"][0] == seq]

    def names(self, kind):
        return sorted(document["name"] for document in self.hub.all(kind))

    def everything_shared(self):
        """Every version of every document and world setting, which any player can read."""
        return json.dumps(self.hub.log, ensure_ascii=False)

    def faults(self):
        return [fault for tab in self.tabs if not tab.page.is_closed() for fault in tab.faults()]


class Tab:
    def __init__(self, world, page):
        self.world, self.page = world, page
        self.light = page.locator("#players .rollwire-light")
        self.tracker = page.locator("#tracker")
        self.cards = page.locator("#chat-log .chat-message")
        expect(self.light).to_contain_text("Rollwire")
        page.evaluate("heard = []; Hooks.on('rollwire.entry', entry => heard.push(entry))")

    def twin(self):
        """A second tab of the same browser."""
        page = self.page.context.new_page()
        page.goto(self.page.url)
        return self.world.tab_of(page)

    def connected(self):
        expect(self.light).to_have_text("Rollwire: Connected")
        return self

    def window(self, name):
        return self.page.locator(f"#rollwire-{name}")

    def press(self, place, label, **options):
        """A button of Foundry's own: in "controls", "settings", "tokens", "hud" or "hotbar"."""
        self.button(place, label).click(**options)

    def button(self, place, label):
        return self.page.locator(f"#{place}").get_by_role("button", name=label)

    def setup(self):
        self.press("settings", "Rollwire connection")
        return self.window("setup")

    def paste_link(self, link):
        setup = self.setup()
        setup.get_by_label("GM link", exact=True).fill(link)
        setup.get_by_role("button", name="Connect", exact=True).click()

    def self_test(self):
        setup = self.setup()
        setup.get_by_role("button", name="Run the self-test").click()
        return setup.locator(".findings")

    def close_windows(self):
        self.page.locator(".window-header button").evaluate_all(
            "buttons => buttons.forEach(button => button.click())"
        )

    def switches_hiding_secrets(self):
        self.press("controls", "Rollwire GM screen")
        self.window("gm").get_by_label("Hide secrets").click()
        self.close_windows()

    def types(self, line, mode=None):
        if mode:
            self.page.locator("#chat-mode").select_option(label=mode)
        self.page.locator("#chat-input").fill(line)
        self.page.locator("#chat-input").press("Enter")

    def sends(self, line, mode=None):
        return next_entry(self, lambda: self.types(line, mode))

    def card(self, seq):
        """As it is drawn for this user, with their own buttons and secrets."""
        return self.cards.locator(f".chat-card:has([data-seq='{seq}'])")

    def stored_card(self, seq):
        """As Foundry keeps it, which is what shows with no connection."""
        return self.cards.filter(has=self.page.locator(f".rollwire-card[data-seq='{seq}']"))

    def notice(self, text):
        return self.page.locator(".notification", has_text=text)

    def pending(self, text=""):
        return self.page.locator(".rollwire-pending button", has_text=text)

    def token(self, name):
        return self.page.locator("#tokens").get_by_role("button", name=name, exact=True)

    def targets(self, name):
        """Foundry's T key, which also takes a target off again."""
        self.token(name).hover()
        self.page.evaluate("document.activeElement.blur()")
        self.page.keyboard.press("t")

    def drags_to_the_map(self, *names):
        self.press("controls", "Rollwire GM screen")
        self.window("gm").get_by_role("button", name="Map", exact=True).click()
        for name in names:
            piece = self.window("gm").locator(".cast li").get_by_text(name, exact=True)
            piece.drag_to(self.page.locator("#board"), target_position={"x": 2, "y": 100})
        self.close_windows()

    def combatant(self, name):
        return self.tracker.locator("li").filter(has=self.page.get_by_text(name, exact=True))

    def reload(self):
        assert not self.faults()
        self.page.reload()
        self.__init__(self.world, self.page)
        return self.connected()

    def observed(self, name):
        return self.page.evaluate(f"simulation.{name}")

    def faults(self):
        return self.observed("faults")

    def tokens(self):
        return list(self.page.evaluate("game.settings.get('rollwire', 'tokens').value").values())

    def close(self):
        assert not self.faults()
        self.page.close()


def newest(table):
    """The newest entry, as the GM sees it."""
    return table.gm.history()[-1]


def sum_in(card):
    """The rows of a card's sum as (label, number), on the web page or in Foundry's chat."""
    rows = card.locator("dl").first.locator("> div")
    rows.first.wait_for(state="attached")
    texts = (re.fullmatch(r"(.*?) ?([+−]?\d+)", text) for text in rows.all_text_contents())
    return [(row[1], int(row[2].replace("−", "-"))) for row in texts]


def next_entry(tab, action):
    """Does something in the tab, and gives the entry that it led to, as the GM sees it."""
    table = tab.world.table
    last = newest(table).seq
    action()
    tab.page.wait_for_function("last => heard.some(entry => entry.seq > last)", arg=last)
    return newest(table)
