"""The writer within one process, where a rule can be broken and a limit lowered."""

from contextlib import closing

import gevent
import orjson
import pytest

import rollwire_rules.everything  # noqa: F401
from rollwire.live import hall as hall_module
from rollwire.live import writer as writer_module
from rollwire.live.hall import Hall
from rollwire.settings import Settings
from rollwire.stores import open_store
from rollwire.stores.base import StoreAway
from rollwire.tables.founding import first_gm, open_table
from rollwire_rules.engine.commands import Command
from rollwire_rules.refusal import Refusal
from rollwire_rules.table.seats import OpenTable


@pytest.fixture
def hall(tmp_path):
    with closing(open_store(tmp_path, None)) as store:
        yield Hall(store, Settings(host="", port=0, host_key="", rate_limit=0))


@pytest.fixture
def room(hall):
    return hall.room(open_table(hall.store, OpenTable(name="Test")).table)


def advance(command_id):
    return {"id": command_id, "type": "clock.advance", "seconds": 1}


def send_together(room, *commands):
    """For each, its entry's number or its refusal's code."""
    gm = room.read(lambda ledger: first_gm(ledger.table))

    def send(command):
        try:
            return orjson.loads(room.answer(gm, command, sender=""))["entry"]["seq"]
        except Refusal as refusal:
            return refusal.code

    return [each.get() for each in [gevent.spawn(send, command) for command in commands]]


def records(room):
    return room.read(lambda ledger: dict(ledger.table.records))


def test_a_rule_that_breaks_is_logged_and_its_neighbours_are_stored(room, monkeypatch, caplog):
    rename = Command.members["table.change"]
    working = rename.run
    monkeypatch.setattr(rename, "run", lambda self, tx: (working(self, tx), 1 / 0))
    broken = {"id": "b", "type": "table.change", "name": "Renamed", "games": ["borigon"]}

    assert send_together(room, advance("a"), broken, advance("c")) == [2, "internal", 3]
    assert send_together(room, broken | {"preview": True}) == ["internal"]
    assert records(room)["table"].name == "Test"
    assert "ZeroDivisionError" in caplog.text


def test_what_piles_up_is_stored_in_one_append(hall, room, monkeypatch):
    append, sizes = hall.store.append, []

    def counting(table, tip, entries, keys):
        sizes.append(len(entries))
        return append(table, tip, entries, keys)

    monkeypatch.setattr(hall.store, "append", counting)

    send_together(room, *map(advance, "abcde"))

    assert [size for size in sizes if size] == [5]


@pytest.mark.parametrize("lands", [False, True])
def test_a_write_with_no_answer_is_taken_back_and_its_resend_happens_once(
    hall, room, monkeypatch, lands
):
    append, before = hall.store.append, records(room)

    def unanswered(table, tip, entries, keys):
        if lands or not entries:
            append(table, tip, entries, keys)
        if entries:
            raise StoreAway

    with monkeypatch.context() as patch:
        patch.setattr(hall.store, "append", unanswered)
        assert send_together(room, advance("a"), advance("b")) == ["unavailable"] * 2

    assert (records(room) != before) == lands
    assert send_together(room, advance("a"), advance("b"), advance("c")) == [2, 3, 4]


def test_a_full_queue_asks_for_a_resend(room, monkeypatch):
    monkeypatch.setattr(writer_module, "LONGEST_QUEUE", 2)

    assert send_together(room, *map(advance, "abc")) == [2, 3, "unavailable"]


def test_a_full_log_takes_no_more_but_still_answers_a_resend(room, monkeypatch):
    monkeypatch.setattr(writer_module, "LONGEST_LOG", 3)

    assert send_together(room, *map(advance, "abc")) == [2, 3, "too_large"]
    assert send_together(room, advance("b")) == [3]


def test_an_idle_table_leaves_memory_and_comes_back_the_same(hall, room, monkeypatch):
    monkeypatch.setattr(hall_module, "SECONDS_BEFORE_UNLOADING", 0)
    monkeypatch.setattr(hall_module, "SECONDS_BETWEEN_ROUNDS", 0.01)
    send_together(room, advance("a"))
    before = records(room)

    hall.open()
    with gevent.Timeout(20):
        while hall.rooms:
            gevent.sleep(0.01)

    assert records(hall.room(room.id)) == before
    hall.close()
