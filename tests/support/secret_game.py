"""A random game, across every command, in which each secret is marked as it is made."""

import json
import re
from itertools import count
from random import Random

from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.rulebook import RULEBOOK
from support.random_commands import fields_for

MARK = re.compile(r"secret[a-z]+[0-9]+x", re.IGNORECASE)
# A hidden number is this, so whatever is worked out from one stands out from the game's own.
HIDDEN_NUMBER = -830
TELLTALE = re.compile(r"(?<![\w.])8[0-5][0-9](?![\w:])")
# Numbers here count entries, dice or game time, and the rest of these fields are random.
COUNTERS = re.compile(
    r'"(seq|now|due|started|pushed|asked|answered|at|mark|first|last|began|ended)": ?"?[\w:.-]+'
)

# These end the game, or hand a secret over on purpose.
SPARED = {"seat.revoke", "seat.role", "character.assign", "character.remove", "table.change"}
SPARED |= {"seat.clear"}
COMMANDS = [
    tag
    for tag, command in sorted(RULEBOOK.commands.items())
    if command.who is not Who.SERVER and tag not in SPARED
]
# From the GM, these can hand a secret character's or a hidden stash's things to the players.
GIVE_THINGS_AWAY = {"item.give", "item.stash", "loot.take", "stash.gather", "stash.show"}
GIVE_THINGS_AWAY |= {"money.give", "money.share", "money.stash", "money.take"}
SHEET = "PF: 2, IN: 1, PY: 3, MP: 2\nHP: 90\nKarma: 90\nBow 3 (d), Hunch (PY), Hex (MP)"
TABLE_TALK = "Not for the spectators"
OUTSIDERS = ("player", "spectator")


class SecretGame:
    """`send(who, command)` gives an acknowledgement; `state()`, a table for `fields_for` to read.

    `who` is "gm", "player", "spectator", "other", a second player with secrets of their own, or
    "discreet", the GM with Hide secrets on. That one's `entry` is the GM's, and only the rest is heard.
    """

    def __init__(self, seed, send, state, *, player, other):
        self.chance, self._send, self._state = Random(seed), send, state
        self.numbers = count(1)
        self.heard = []
        self.other = other
        self.disclosed = set()
        self.deck, self.tried, self.accepted = [], set(), set()
        self.hero, self.rival = (
            self.send("gm", "character.import", text=f"{name}\n{SHEET}", owner=seat).character
            for name, seat in (("Ash", player), ("Birch", other))
        )
        self.send("other", "character.note", character=self.rival, text=self.mark("note"))
        self.send("gm", "session.start")
        # Each plot is played once on the fresh table, before a random command can spoil it.
        for plot in (self.attack, *self.plots):
            plot()

    def mark(self, what):
        return f"Secret{what}{next(self.numbers)}x"

    def send(self, who, command_type, /, **fields):
        """Returns the entry, if there is one."""
        self.tried.add(command_type)
        ack = self._send(who, {"type": command_type, **fields})
        if who in OUTSIDERS:
            self.heard.append(ack)
        elif who == "discreet":
            self.heard.append({key: part for key, part in ack.items() if key != "entry"})
        entry = ack.get("entry")
        if entry:
            self.accepted.add(command_type)
            self.note_disclosures(entry)
        return entry

    def note_disclosures(self, entry):
        """What the rules say that everyone may know from now on."""
        shown = []
        roll = entry.get("roll", {})
        if roll.get("visibility") == "public":
            shown += [roll["name"], roll.get("attempt") if roll["character"] == self.rival else ""]
        if "reveals" in entry:
            shown.append(entry.get("plain", {}).get("label"))
        changed = filter(None, entry.get("changes", {}).values())
        shown += [record.get("shown_as") for record in changed]
        self.disclosed.update(MARK.findall(json.dumps(shown)))

    def play(self, moves):
        for _ in range(moves):
            if self.chance.random() < 0.2:
                self.chance.choice(self.plots)()
            else:
                self.try_anything(self.deal())

    def deal(self):
        """Every command comes up once before any comes again."""
        self.deck = self.deck or self.chance.sample(COMMANDS, len(COMMANDS))
        return self.deck.pop()

    @property
    def plots(self):
        plots = (self.make_npc, self.hide_modifier, self.hide_difficulty, self.oppose)
        plots += (self.roll_in_private, self.roll_in_private, self.act, self.act)
        return (
            *plots,
            self.attack,
            self.be_attacked,
            self.tangle,
            self.hide_loot,
            self.talk,
            self.remember,
        )

    def try_anything(self, tag):
        command = RULEBOOK.commands[tag]
        fields = fields_for(command, self._state(), self.chance)
        if tag == "modifier.edit":
            fields.pop("hidden", None)
        for who in OUTSIDERS:
            if who == "player" or command.who is Who.ANYONE:
                self.send(who, tag, preview=True, **fields)
        self.send("discreet", tag, preview=True, **fields)
        if not issubclass(command, Question):
            senders = ["discreet"] if command.who is Who.GM else ["discreet", "player", "other"]
            if tag in GIVE_THINGS_AWAY:
                senders = ["player", "other"]
            self.send(self.chance.choice(senders), tag, **fields)

    def make_npc(self):
        self.weapon = self.mark("ability")
        sheet = f"{SHEET}\n{self.weapon} 4 (PY): {self.mark('definition')}\n{self.mark('note')}"
        self.npc = self.send("gm", "npc.make", name=self.mark("name"), abilities=sheet).characters[
            0
        ]

    def hide_modifier(self):
        terms = {"label": self.mark("modifier"), "value": HIDDEN_NUMBER, "hidden": True}
        self.send("gm", "preset.save", **terms)
        self.send("gm", "modifier.push", characters=[self.hero, self.npc], **terms)
        self.act()

    def hide_loot(self):
        item = {"name": self.mark("loot"), "note": self.mark("loot"), "plus": -HIDDEN_NUMBER}
        hoard = {"name": self.mark("stash"), "items": [item], "money": -HIDDEN_NUMBER}
        made = self.send("gm", "stash.make", **hoard)
        for record in made.changes if made else ():
            for who in ("player", "discreet"):
                self.send(who, "loot.take", preview=True, character=self.hero, loot=record)
                self.send(who, "money.take", preview=True, character=self.hero, stash=record)
            self.send("player", "loot.take", character=self.hero, loot=record)
        # A foe's weapon is shown, and the ability that it was used with is not.
        self.send("gm", "item.add", character=self.npc, name="Club", used_with=self.weapon)
        self.send("gm", "item.stash", character=self.npc, item="Club")

    def talk(self):
        """Table talk is no secret from the player, so `leaks` does not look for it."""
        self.send("gm", "message.send", text=self.mark("whisper"), to=self.other)
        said = self.send("gm", "message.send", text=TABLE_TALK)
        self.send("other", "message.send", text=self.mark("whisper"), to=said.seat)
        self.send("other", "message.send", text=TABLE_TALK)
        self.send("discreet", "message.send", text=TABLE_TALK)
        self.send("gm", "message.send", text="Night falls.", aloud=True)

    def remember(self):
        """Gives the recap secrets to tell: stars, and a hidden foe's fight, fall, award and growth."""
        self.send("gm", "session.start")
        foe = {"character": self.npc}
        self.send("gm", "fight.join", characters=[self.hero, self.npc])
        self.send("gm", "ability.raise", ability=self.weapon, **foe)
        self.send("gm", "hp.award", characters=[self.npc], amount=1, reason=self.mark("award"))
        self.send("gm", "damage.down", **foe)
        whisper = self.send("gm", "message.send", text=self.mark("whisper"), to=self.other)
        self.roll_in_private()
        for seq in range(max(1, whisper.seq - 12), whisper.seq + 3):
            self.send("gm", "recap.star", seq=seq)
        self.send("gm", "recap.star", seq=whisper.seq, note=self.mark("star"))

    def tangle(self):
        """Refusals with a secret for their cause."""
        terms = {"label": self.mark("modifier"), "value": HIDDEN_NUMBER, "hidden": True}
        if pushed := self.send(
            "gm", "modifier.push", characters=[self.npc], lasts="next_roll", **terms
        ):
            self.send("gm", "roll", character=self.npc, primary=self.weapon, visibility="gm")
            self.send("discreet", "entry.undo", preview=True, seq=pushed.seq)
            self.send("discreet", "entry.undo", seq=pushed.seq)
        self.send("discreet", "roll", character=self.npc, primary="No such ability")

    def hide_difficulty(self):
        task = {"difficulty": HIDDEN_NUMBER, "hide_difficulty": True}
        if asked := self.send("gm", "request.make", characters=[self.hero, self.npc], **task):
            self.act(request=asked.requests[0])

    def oppose(self):
        sides = {"actor": self.hero, "defender": self.npc, "defence": self.weapon}
        if asked := self.send("gm", "request.oppose", **sides):
            defence, act = asked.requests
            roll = {"character": self.npc, "primary": self.weapon, "difficulty": -HIDDEN_NUMBER}
            visibility = self.chance.choice(["public", "gm"])
            self.send("gm", "roll", request=defence, visibility=visibility, **roll)
            self.act(request=act)

    def arm_npc(self):
        """Its defence, armour, damage and health all come to numbers that stand out."""
        npc = {"character": self.npc}
        self.send("gm", "defence.set", ability=self.weapon, automatic=True, **npc)
        self.send("gm", "item.add", name=self.mark("armour"), armour=-HIDDEN_NUMBER, **npc)
        blade = {"name": self.mark("blade"), "used_with": self.weapon, "plus": -HIDDEN_NUMBER}
        self.send("gm", "item.add", **blade, **npc)

    def attack(self):
        self.make_npc()
        self.arm_npc()
        for shown in (False, True):
            self.send("gm", "fight.show", character=self.npc, shown=shown)
            self.send("player", "fight.targets", preview=True, character=self.hero)
            entry = self.act(targets=[self.npc])
        if entry and "contests" in entry:
            contest = {"seq": entry.seq, "target": self.npc}
            self.send("gm", "roll.amend", difficulty=HIDDEN_NUMBER, **contest)
            self.send("gm", "damage.apply", amount=-HIDDEN_NUMBER, **contest)

    def be_attacked(self):
        self.make_npc()
        self.arm_npc()
        is_asked = self.chance.random() < 0.5
        defence = {"character": self.hero, "ability": "Bow", "automatic": not is_asked}
        self.send("player", "defence.set", **defence)
        roll = {"character": self.npc, "primary": self.weapon, "targets": [self.hero]}
        entry = self.send("gm", "roll", visibility=self.chance.choice(["public", "gm"]), **roll)
        for record in filter(None, (entry or {}).get("changes", {}).values()):
            if record.get("attacker"):
                self.act(request=record.id)
        if entry:
            self.send("gm", "entry.undo", seq=entry.seq)

    def roll_in_private(self):
        who, character = self.chance.choice([("other", self.rival), ("gm", self.npc)])
        private = {"visibility": self.chance.choice(["gm", "blind"])}
        self.send(who, "dice.roll", formula="d10", label=self.mark("dice"), **private)
        attempt = self.mark("attempt")
        self.send(who, "roll", character=character, primary="Hunch", attempt=attempt, **private)

    def act(self, **fields):
        primary = self.chance.choice(["Bow", "Hunch", "Hex"])
        roll = {"character": self.hero, "primary": primary, **fields}
        self.send("player", "roll", preview=True, **roll)
        return self.send("player", "roll", **roll)

    def leaks(self, *sent):
        """Each secret in these, or in outsiders' answers since the last call, with what is around it."""
        text = "\n".join(s if isinstance(s, str) else json.dumps(s) for s in (*sent, *self.heard))
        self.heard.clear()
        text = COUNTERS.sub("", text)
        marks = [found for found in MARK.finditer(text) if found[0] not in self.disclosed]
        found = [*marks, *TELLTALE.finditer(text)]
        return [text[max(0, each.start() - 200) : each.end() + 80] for each in found]
