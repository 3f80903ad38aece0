"""A table in memory with loaded dice, so that a test of a rule can read like the rulebook."""

import json
from itertools import count

import pytest

from rollwire_rules.engine.decide import read_envelope
from rollwire_rules.engine.dice import Dice
from rollwire_rules.engine.memory import MemoryTable
from rollwire_rules.engine.records import SERVER, SPECTATOR
from rollwire_rules.engine.visibility import view_records
from rollwire_rules.refusal import Refusal
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import plain
from rollwire_rules.table.stories import EntryWithCards

COMMAND_IDS = count()


class View(dict):
    """What a client is sent, read with dots. A field that was not sent is an AttributeError."""

    def __getattr__(self, name):
        if name not in self:
            raise AttributeError(f"no {name!r} in {dict(self)}")
        return self[name]


def as_sent(value):
    return json.loads(json.dumps(value), object_hook=View)


class LoadedDice(Dice):
    """Gives the faces that the test lined up, and real seeded ones when there are none."""

    def __init__(self):
        self.faces = []
        privates = count()
        super().__init__(b"test", lambda sides: Dice.public(self, "", next(privates), 0, sides) - 1)

    def public(self, nonce, roll, draw, sides):
        return self.faces.pop(0) if self.faces else super().public(nonce, roll, draw, sides)

    def private(self, sides):
        return self.faces.pop(0) if self.faces else super().private(sides)


class Sitter:
    """One seat. All that it returns has been through the visibility filter."""

    def __init__(self, table, seat_id, sight=None):
        self.sight = sight
        self.table = table
        self.id = seat_id

    @property
    def discreet(self):
        """The same seat with Hide secrets on, as far as its previews and refusals go."""
        return Sitter(self.table, self.id, SPECTATOR)

    @property
    def seat(self):
        unstored = {SPECTATOR.id: SPECTATOR, SERVER.id: SERVER}
        return unstored.get(self.id) or self.table.memory.table.records[self.id]

    def does(self, command_type, /, *, faces=(), **fields):
        sent = {"id": str(next(COMMAND_IDS)), "type": command_type, **fields}
        envelope = read_envelope(as_sent(sent))
        self.table.dice.faces = list(faces)
        entry = self.table.memory.do(envelope.command, self.seat, self.sight, envelope.max_price)
        assert not self.table.dice.faces, "some of the dice were not drawn"
        return self.sees(entry.seq)

    def asks(self, command_type, /, **fields):
        """Previews a command, or asks a question."""
        command = read_envelope(as_sent({"type": command_type, "preview": True, **fields})).command
        return as_sent(self.table.memory.look(command, self.seat, self.sight))

    def is_refused(self, command_type, /, **fields):
        """Returns the refusal, having checked that nothing changed."""
        before = dict(self.table.memory.table.records)
        with pytest.raises(Refusal) as refusal:
            self.does(command_type, **fields)
        assert refusal.value.code != "unknown_command", "the test has misspelled its command"
        assert self.table.memory.table.records == before
        return refusal.value

    def sees(self, seq):
        memory = self.table.memory
        return as_sent(
            plain(
                EntryWithCards(memory.table.rulebook, memory.entry(seq), memory.entry).seen_by(
                    self.seat
                )
            )
        )

    def history(self):
        views = (self.sees(entry.seq) for entry in self.table.memory.entries)
        return [view for view in views if view]

    def records(self, tag=None, **matching):
        wanted = matching | ({"record": tag} if tag else {})
        records = as_sent(view_records(self.table.memory.table, self.seat))
        return [r for _, r in sorted(records.items()) if all(r.get(k) == wanted[k] for k in wanted)]


class Hero:
    """A character, acting through its owner's seat, or the GM's if it has none."""

    def __init__(self, seat, character_id):
        self.seat = seat
        self.id = character_id

    def does(self, command_type, /, **fields):
        return self.seat.does(command_type, character=self.id, **fields)

    def asks(self, command_type, /, **fields):
        return self.seat.asks(command_type, character=self.id, **fields)

    def is_refused(self, command_type, /, **fields):
        return self.seat.is_refused(command_type, character=self.id, **fields)

    def rolls(self, primary, *, dice=(), **fields):
        return self.does("roll", primary=primary, faces=dice, **fields).roll

    def records(self, tag, **matching):
        return self.seat.records(tag, character=self.id, **matching)

    def ability(self, name):
        (ability,) = self.records("ability", name=name)
        return ability

    @property
    def sheet(self):
        return self.asks("character.sheet")


class PlayTable:
    def __init__(self, games=("borigon", "in_media_res"), rulebook=RULEBOOK):
        self.dice = LoadedDice()
        self.memory = MemoryTable(rulebook, self.dice)
        self.server = Sitter(self, SERVER.id)
        self.spectator = Sitter(self, SPECTATOR.id)
        self.gm = Sitter(self, self.server.does("table.open", name="Test", games=games).joined)
        self.player = self.seat("Player")

    def seat(self, name):
        return Sitter(self, self.server.does("seat.add", name=name).joined)

    def character(self, sheet, *, owner=None):
        """From typed text or a dict. It is `table.player`'s unless another seat is given."""
        owner = owner or self.player
        return Hero(owner, self._import(sheet, owner=owner.id))

    def npc(self, sheet):
        return Hero(self.gm, self._import(sheet))

    def _import(self, sheet, **fields):
        text = sheet if isinstance(sheet, str) else json.dumps(sheet)
        return self.gm.does("character.import", text=text, **fields).character

    def passes(self, seconds, *, resting=()):
        return self.gm.does("clock.advance", seconds=seconds, resting=[each.id for each in resting])

    def prospect(self, item=None):
        """What the GM is told of a proposal, or of the only one."""
        prospects = self.gm.asks("queue.read").by_item
        (item,) = [item] if item else prospects
        return prospects[item]

    def accept(self, **fields):
        """The GM accepts the one thing that is waiting."""
        (waiting,) = self.gm.records("waiting")
        return self.gm.does("queue.accept", item=waiting.id, **fields)


def lines_of(roll):
    return {line.label: line.value for line in roll.lines}
