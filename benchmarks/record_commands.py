"""A pytest plugin that writes down, for each command, the simplest way that the rules' tests reach it.

The benchmark of every command replays these, so a new command needs no benchmark of its own.
"""

import json
from pathlib import Path
from weakref import WeakKeyDictionary

import pytest

from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.engine.memory import MemoryTable
from rollwire_rules.engine.records import SERVER
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import plain

steps_so_far = WeakKeyDictionary()
simplest = {}


def pytest_addoption(parser):
    parser.addoption("--record-to", type=Path)


@pytest.fixture(autouse=True)
def recording(monkeypatch):
    do, look = MemoryTable.do, MemoryTable.look

    def recorded_do(table, command, seat=SERVER, sight=None):
        entry = do(table, command, seat, sight)
        steps_so_far[table] = consider(table, command, seat)
        return entry

    def recorded_look(table, command, seat=SERVER, sight=None):
        answer = look(table, command, seat, sight)
        if isinstance(command, Question):
            consider(table, command, seat)
        return answer

    monkeypatch.setattr(MemoryTable, "do", recorded_do)
    monkeypatch.setattr(MemoryTable, "look", recorded_look)


def consider(table, command, seat):
    """A real server throws other dice, so a way with fewer of them is likelier to replay."""
    steps = [*steps_so_far.get(table, ()), (seat.id, command)]
    effort = (table.table.public_rolls, len(steps))
    if command.tag not in simplest or effort < simplest[command.tag][0]:
        simplest[command.tag] = effort, steps
    return steps


def pytest_sessionfinish(session):
    scripts = {
        tag: {
            "question": issubclass(kind, Question),
            "steps": plain(simplest[tag][1]) if tag in simplest else None,
        }
        for tag, kind in sorted(RULEBOOK.commands.items())
        if kind.who is not Who.SERVER
    }
    session.config.getoption("--record-to").write_text(json.dumps(scripts))
