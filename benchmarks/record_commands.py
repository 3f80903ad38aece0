"""A pytest plugin that writes down, for each command, the simplest table at which a test sends it.

The benchmark of every command imports those tables, so a new command needs no benchmark of its own.
"""

import gc
import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import thread_time
from typing import NamedTuple

import pytest

from rollwire.transfer.file import export_lines
from rollwire_rules.d10.sheets.commands import ImportCharacter
from rollwire_rules.engine.commands import Command, Question, Who
from rollwire_rules.engine.memory import MemoryTable
from rollwire_rules.engine.records import SERVER, Seat
from rollwire_rules.refusal import Refusal
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import plain, restore
from rollwire_rules.table.answering import Accept, Decline
from rollwire_rules.table.queue import QueueItem
from rollwire_rules.table.seats import OpenTable

SKILLS = [{"name": f"Skill {number}", "basis": ["IN"], "level": 3} for number in range(20)]


class Sending(NamedTuple):
    # The table's log, which the test goes on to lengthen, and how long it was.
    log: list
    length: int
    seat: Seat
    command: Command


sendings = defaultdict(list)


def pytest_addoption(parser):
    parser.addoption("--record-to", type=Path)


@pytest.fixture(autouse=True)
def recording(monkeypatch):
    do, look = MemoryTable.do, MemoryTable.look

    def recorded_do(table, command, seat=SERVER, *more, **options):
        # Some rulings are only ever sent through the GM's queue.
        item = isinstance(command, Accept | Decline) and table.table.find(QueueItem, command.item)
        if item and not item.asker:
            for stored in filter(None, [item.on_decline, *(each.command for each in item.choices)]):
                note(table, restore(Command, stored), seat, len(table.entries))
        length = len(table.entries)
        entry = do(table, command, seat, *more, **options)
        note(table, command, seat, length)
        return entry

    def recorded_look(table, command, seat=SERVER, sight=None):
        answer = look(table, command, seat, sight)
        note(table, command, seat, len(table.entries))
        return answer

    monkeypatch.setattr(MemoryTable, "do", recorded_do)
    monkeypatch.setattr(MemoryTable, "look", recorded_look)


def note(table, command, seat, length):
    if table.table.rulebook is RULEBOOK and seat is not SERVER:
        sendings[command.tag].append(Sending(table.entries, length, seat, command))


def add_characters(table, count):
    for number in range(count):
        table.do(ImportCharacter(text=json.dumps({"name": f"Extra {number}", "abilities": SKILLS})))


def crowd():
    """The records of 200 characters, numbered so late that no test's record has one of their ids."""
    table = MemoryTable(RULEBOOK)
    table.table.newest = replace(table.do(OpenTable(name="Crowd")), seq=1_000_000)
    before = set(table.table.records)
    add_characters(table, 200)
    return [record for key, record in table.table.records.items() if key not in before]


def table_before(sending):
    table = MemoryTable(RULEBOOK)
    table.entries = sending.log[: sending.length]
    for entry in table.entries:
        table.table.apply(entry)
    return table


def milliseconds(sending, extras):
    table = table_before(sending)
    for record in extras:
        table.table.write(record.id, record)
    newest, times = table.table.newest, []
    for _ in range(3):
        started = thread_time()
        if isinstance(sending.command, Question):
            table.look(sending.command, sending.seat)
        else:
            table.do(sending.command, sending.seat)
        times.append(thread_time() - started)
        if len(table.entries) > sending.length:
            table.table.take_back(table.entries.pop(), newest)
    return median(times) * 1000


def script(tag, extras):
    """From the first sending that is accepted, or None."""
    for sending in sorted(sendings[tag], key=lambda each: each.length):
        with suppress(Refusal):
            table = table_before(sending)
            add_characters(table, 6)
            milliseconds(sending._replace(log=table.entries, length=len(table.entries)), ())
            lines = export_lines("benchmark", table.entries[-1], table.entries, table.entry, SERVER)
            return {
                "question": isinstance(sending.command, Question),
                "table": b"".join(lines).decode(),
                "seat": sending.seat.id,
                "command": plain(sending.command),
                "crowded": milliseconds(sending, extras),
            }
    return None


def pytest_sessionfinish(session):
    gc.freeze()
    extras = crowd()
    tags = sorted(tag for tag, kind in RULEBOOK.commands.items() if kind.who is not Who.SERVER)
    scripts = {tag: script(tag, extras) for tag in tags}
    session.config.getoption("--record-to").write_text(json.dumps(scripts))
