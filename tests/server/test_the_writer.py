"""The writer within one process, where a rule can be broken and a limit lowered."""

from contextlib import closing

import gevent
import orjson
import pytest

from rollwire.live import registry as registry_module
from rollwire.live import writer as writer_module
from rollwire.live.registry import TableRegistry
from rollwire.settings import Settings
from rollwire.stores import open_store
from rollwire.stores.base import StoreUnavailable
from rollwire.tables.creation import first_gm, open_table
from rollwire_rules.refusal import Refusal
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.table.seats import OpenTable


@pytest.fixture
def registry(tmp_path):
    with closing(open_store(tmp_path, None)) as store:
        yield TableRegistry(
            store, Settings(host="", port=0, host_key="", data=tmp_path, rate_limit=0)
        )


@pytest.fixture
def live_table(registry):
    live_table = registry.get(open_table(registry.store, OpenTable(name="Test")).table)
    live_table.writer.renew_seed_if_due()
    return live_table


def advance(command_id):
    return {"id": command_id, "type": "clock.advance", "seconds": 1}


def send_together(live_table, *commands):
    """For each, its entry's number or its refusal's code."""
    gm = live_table.read(lambda replica: first_gm(replica.table))

    def send(command):
        try:
            return orjson.loads(live_table.answer(gm, command, sender=""))["entry"]["seq"]
        except Refusal as refusal:
            return refusal.code

    return [each.get() for each in [gevent.spawn(send, command) for command in commands]]


def records(live_table):
    return live_table.read(lambda replica: dict(replica.table.records))


def test_a_rule_that_breaks_is_logged_and_its_neighbours_are_stored(
    live_table, monkeypatch, caplog
):
    rename = RULEBOOK.commands["table.change"]
    working = rename.run
    monkeypatch.setattr(rename, "run", lambda self, tx: (working(self, tx), 1 / 0))
    broken = {"id": "b", "type": "table.change", "name": "Renamed", "games": ["borigon"]}

    assert send_together(live_table, advance("a"), broken, advance("c")) == [2, "internal", 3]
    assert send_together(live_table, broken | {"preview": True}) == ["internal"]
    assert records(live_table)["table"].name == "Test"
    assert "ZeroDivisionError" in caplog.text


def test_what_piles_up_is_stored_in_one_append(registry, live_table, monkeypatch):
    append, sizes = registry.store.append, []

    def counting(table, head, entries, keys):
        sizes.append(len(entries))
        return append(table, head, entries, keys)

    monkeypatch.setattr(registry.store, "append", counting)

    send_together(live_table, *map(advance, "abcde"))

    assert [size for size in sizes if size] == [5]


@pytest.mark.parametrize("lands", [False, True])
def test_a_write_with_no_answer_is_taken_back_and_its_resend_happens_once(
    registry, live_table, monkeypatch, lands
):
    append, before = registry.store.append, records(live_table)

    def unanswered(table, head, entries, keys):
        if lands or not entries:
            append(table, head, entries, keys)
        if entries:
            raise StoreUnavailable

    with monkeypatch.context() as patch:
        patch.setattr(registry.store, "append", unanswered)
        assert send_together(live_table, advance("a"), advance("b")) == ["unavailable"] * 2

    assert (records(live_table) != before) == lands
    assert send_together(live_table, advance("a"), advance("b"), advance("c")) == [2, 3, 4]


def test_a_full_queue_asks_for_a_resend(live_table, monkeypatch):
    monkeypatch.setattr(writer_module, "LONGEST_QUEUE", 2)

    assert send_together(live_table, *map(advance, "abc")) == [2, 3, "unavailable"]


def test_a_full_log_takes_no_more_but_still_answers_a_resend(live_table, monkeypatch):
    monkeypatch.setattr(writer_module, "LONGEST_LOG", 3)

    assert send_together(live_table, *map(advance, "abc")) == [2, 3, "too_large"]
    assert send_together(live_table, advance("b")) == [3]


def test_an_idle_table_leaves_memory_and_comes_back_the_same(registry, live_table, monkeypatch):
    monkeypatch.setattr(registry_module, "SECONDS_BEFORE_UNLOADING", 0)
    monkeypatch.setattr(registry_module, "SECONDS_BETWEEN_ROUNDS", 0.01)
    send_together(live_table, advance("a"))
    before = records(live_table)

    registry.open()
    with gevent.Timeout(20):
        while registry.live_tables:
            gevent.sleep(0.01)

    assert records(registry.get(live_table.id)) == before
    registry.close()
