"""A fight on a real server, and overlays of it whose clocks a test moves by hand."""

import json

from playwright.sync_api import expect

from support.fighting import RAIDER, THAREK
from support.play import PlayTable

# Enough to win whatever the dice.
SURE = {"difficulty": 40}


class Stream:
    def __init__(self, table):
        self.table, self.gm = table, table.gm
        self.tharek = table.character(THAREK, table.seat("Ann"))
        self.raider = table.character(RAIDER)
        self.gm.does("fight.join", characters=[self.tharek, self.raider])
        self.gm.does("fight.show", character=self.raider)
        self.questions = []
        self._lines = {}

    def open(self, query="", *, door="overlay", before=""):
        """`before` is a script that runs ahead of the page's own."""
        page = self.table.windows.open("about:blank")
        page.route_web_socket("**/socket.io/**", lambda socket: self._relay(page, socket))
        page.clock.install()
        page.add_init_script(before)
        page.goto(f"{self.table.url}/{query}#{door}={self.table.spectator.token}")
        page.locator(".overlay, .standee").first.wait_for(state="attached")
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
        expect(page.locator(".toast")).to_have_count(0)
        return page

    def _relay(self, page, socket):
        server = socket.connect_to_server()
        line = self._lines[page] = {"socket": socket, "heard": "", "unanswered": 0}

        def ask(message):
            if '"command"' in message:
                self.questions.append(message)
                line["unanswered"] += 1
            server.send(message)

        def hear(message):
            socket.send(message)
            line["heard"] += message
            line["unanswered"] -= message.startswith("43")

        socket.on_message(ask)
        server.on_message(hear)

    def catch_up(self, page):
        """Waits until the page has been sent all that has happened, and the answers that it wants."""
        line = self._lines[page]
        mark = self.gm.does("clock.advance", seconds=1).mark
        for _ in range(200):
            had_it = mark in line["heard"] and not line["unanswered"]
            page.wait_for_timeout(100)
            if had_it and not line["unanswered"]:
                return
        raise AssertionError("The page did not catch up.")

    def hero_rolls(self, **fields):
        return self.gm.does("roll", character=self.tharek, primary="Spear", **fields)

    def strike(self, attacker, primary, target):
        return self.gm.does("roll", character=attacker, primary=primary, targets=[target], **SURE)

    def play_back(self, page, faces, *, redrawn=False):
        """A real server's dice cannot be loaded, so this roll is made at a table in memory."""
        table = PlayTable()
        rolled = table.character(THAREK).does("roll", primary="Spear", faces=faces)
        card = table.spectator.sees(rolled.seq).card
        card["seq"] = 1000 + faces[-1]
        card.action["character"] = self.tharek
        entry = {"seq": card.seq, "type": "roll", "card": card}
        if redrawn:
            entry = {"seq": card.seq + 100, "type": "damage.apply", "redrawn": [card]}
        self._lines[page]["socket"].send(f"42{json.dumps(['entries', [entry]])}")
