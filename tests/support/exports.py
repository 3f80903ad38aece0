"""Export files made from a table in memory, to read back or to tamper with."""

import io
import json
import random
from contextlib import suppress

from rollwire.transfer.file import ExportFile, export_lines
from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.refusal import Refusal
from rollwire_rules.rulebook import RULEBOOK
from support.play import PlayTable
from support.random_commands import fields_for

ARCHER = "Zoë 李 🎲\nPF: 2, PY: 2\nHP: 30\nKarma: 40\nBow 3 (d) (PF)\nAim 2\nSense (PY) (d)"


def lines_of(table, sitter=None):
    """Each line of the export, parsed."""
    memory, seat = table.memory, (sitter or table.gm).seat
    lines = export_lines("sample", memory.table.newest, memory.entries, memory.entry, seat)
    return [json.loads(line) for line in lines]


def as_bytes(lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def opened(lines):
    return ExportFile(io.BytesIO(lines if isinstance(lines, bytes) else as_bytes(lines)))


def random_game(seed, steps):
    """A table after so many tries at any command there is, with rolls in between."""
    chance, table = random.Random(seed), PlayTable()
    archer = table.character(ARCHER)
    table.npc("Wolf\nPF: 3\nBow 1")
    kinds = [
        kind
        for _, kind in sorted(RULEBOOK.commands.items())
        if kind.who is not Who.SERVER and not issubclass(kind, Question)
    ]
    ending = ("seat.revoke", "seat.role", "character.remove")
    for _ in range(steps):
        with suppress(Refusal):
            if chance.random() < 0.15:
                archer.rolls(
                    chance.choice(["Bow", "Sense"]),
                    visibility=chance.choice(["public", "public", "gm", "blind"]),
                )
            elif (kind := chance.choice(kinds)).tag not in ending:
                table.gm.does(kind.tag, **fields_for(kind, table, chance))
    return table
