"""What is done in Foundry while Rollwire cannot be reached."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from foundry.tabs import newest, sheet
from support.pages import press

API = "game.modules.get('rollwire').api"


class Line:
    """A tab's socket to the server."""

    def __init__(self, tab):
        self.tab, self.held = tab, None
        tab.page.route_web_socket(re.compile("socket.io"), self._open)
        tab.reload()

    def _open(self, socket):
        self.socket, self.server = socket, socket.connect_to_server()
        socket.on_message(self._say)

    def _say(self, message):
        self.server.send(message) if self.held is None else self.held.append(message)

    @contextmanager
    def cut(self):
        """The tab opens another socket, but nothing that it says there gets through."""
        self.held = []
        self.socket.close()
        expect(self.tab.light).to_contain_text("Reconnecting")
        yield
        self.mend()
        self.tab.connected()

    def mend(self):
        held, self.held = self.held, None
        for message in held:
            self._say(message)


def test_an_evening_on_a_line_that_keeps_dropping(server, open_world):
    world = open_world(server)
    table, gm = world.table, world.open_gm()
    seat = table.seat("Ann")
    wren, ash = (table.character(sheet(name, 9, 3, Bow=3), seat) for name in ("Wren", "Ash"))
    table.gm.does("library.save", material={"sort": "creature", "sheet": sheet("Wolf", 7, 2)})
    line = Line(gm)
    for name in ("Wren", "Ash", "Wolf"):
        gm.drags_to_the_map(name)
    gm.page.wait_for_function("heard.some(({ type }) => type === 'npc.spawn')")

    commands_wait_as_they_were_meant(gm, line, wren, ash)
    the_tracker_warns_and_is_put_right(gm, line)
    bo = only_a_foe_that_is_still_targeted_is_shown(gm, line)
    a_window_says_that_it_waits_and_keeps_its_tab(gm, line, bo)
    a_reload_keeps_what_was_pressed_and_owns_up_to_a_lost_line(gm, line)


def a_reload_keeps_what_was_pressed_and_owns_up_to_a_lost_line(gm, line):
    gm.close_windows()
    gm.switches_hiding_secrets()
    rolled = gm.world.table.gm.does("dice.roll", formula="d6").seq
    gm.page.on("dialog", lambda question: question.accept())
    expect(gm.card(rolled)).to_be_visible()
    with line.cut():
        press(gm.card(rolled), f"Undo entry {rolled}")
        gm.types("/rw d8")
        gm.page.goto("about:blank")
        line.held = []
        gm.page.go_back()
        expect(gm.light).to_be_visible()
    expect(gm.card(rolled)).to_contain_text("Undone")
    expect(gm.notice("the reload lost before they were sent: 1")).to_be_visible()


def a_window_says_that_it_waits_and_keeps_its_tab(gm, line, bo):
    window = gm.window("gm")
    waiting = window.get_by_text("Waiting for the Rollwire server")
    with line.cut():
        gm.press("controls", "Rollwire GM screen")
        press(window, "Map")
        expect(waiting).to_be_visible()
    expect(waiting).to_have_count(0)

    line.held = []
    window.get_by_label("Hide secrets").click()
    expect(waiting).to_be_visible()
    for name, count in (("Bat", 0), ("Bat", 1), ("Rat", 2)):
        bo.targets(name)
        gm.page.wait_for_function("n => game.users.get('bo').targets.size === n", arg=count)
    line.mend()
    expect(window.locator(".cast li", has_text="Wren")).to_be_visible()
    expect(gm.notice("A player has targeted")).to_contain_text(["Rat"])
    assert not gm.notice("A player has targeted Bat").count()


def asks_before_leaving(tab):
    return tab.page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def commands_wait_as_they_were_meant(gm, line, wren, ash):
    table = gm.world.table
    before = newest(table).seq
    with line.cut():
        assert not asks_before_leaving(gm)
        gm.token("Wren").click()
        gm.targets("Ash")
        gm.page.wait_for_function("game.user.targets.size")
        gm.types("/rw secretmod -3 Hex")
        gm.types("/rw Bow", "Blind")
        gm.types("/rw ask Bow")
        gm.page.evaluate(f"void {API}.pushModifier({{value: 1, label: 'Luck'}})")
        assert asks_before_leaving(gm)

        gm.page.locator("#chat-mode").select_option(label="Public")
        gm.token("Ash").click()
        gm.targets("Ash")
        gm.page.wait_for_function("!game.user.targets.size")

    gm.page.wait_for_function("n => heard.filter(({ seq }) => seq > n).length >= 4", arg=before)
    *_, hexed, shot, asked, blessed = table.gm.history()
    for push in (hexed, blessed):
        assert [push.changes[each].character for each in push.modifiers] == [wren]
    assert (shot.roll.character, shot.roll.visibility) == (wren, "blind")
    assert [each.target for each in shot.card.action.against] == [ash]
    requests = [asked.changes[each] for each in asked.requests]
    assert [(each.character, each.visibility) for each in requests] == [(wren, "blind")]
    assert not asks_before_leaving(gm)

    held_up = gm.notice("will be sent once it is back")
    held_up.evaluate_all("notices => notices.forEach((each) => each.click())")
    # A card is posted a moment after its entry, and needs the line for that.
    expect(gm.card(asked.seq)).to_be_visible()
    with line.cut():
        press(gm.card(asked.seq), f"Undo entry {asked.seq}")
        expect(held_up).to_have_count(1)
    expect(gm.card(asked.seq)).to_contain_text("Undone")


def the_tracker_warns_and_is_put_right(gm, line):
    table, heading = gm.world.table, gm.tracker.locator("h4")
    warnings = gm.notice("changes only Foundry's tracker")
    gm.page.locator("#toggle-combat").click()
    with line.cut():
        press(gm.tracker, "Begin")
        expect(heading).to_have_text("Round 1")
        warnings.click()
    expect(heading).to_have_text("Not started")

    press(gm.tracker, "Begin")
    expect(heading).to_have_text("Round 1")
    with line.cut():
        press(gm.tracker, "Next round")
        warnings.click()
        gm.token("Wolf").click()
        gm.page.keyboard.press("Control+v")
        gm.token("Wolf").nth(1).click()
        gm.page.locator("#toggle-combat").click()
        warnings.click()
    expect(heading).to_have_text("Round 1")
    expect(gm.tracker.locator("b")).to_have_text(["Ash"])
    assert table.gm.asks("fight.order").round == 1


def only_a_foe_that_is_still_targeted_is_shown(gm, line):
    gm.world.table.character("Rat\nBite 1")
    gm.world.table.character("Bat\nBite 1")
    for name in ("Rat", "Bat"):
        gm.drags_to_the_map(name)
    bo = gm.world.open("bo").connected()
    bo.close_windows()
    with line.cut():
        for name, count in (("Rat", 1), ("Bat", 2), ("Rat", 1)):
            bo.targets(name)
            gm.page.wait_for_function("n => game.users.get('bo').targets.size === n", arg=count)
    expect(bo.token("Bat")).to_have_attribute("data-bars", "3/3")
    expect(bo.token("Rat")).to_have_attribute("data-bars", "")
    return bo
