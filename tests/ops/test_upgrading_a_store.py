"""Opening a store of format 1: all or nothing, after a backup, whoever else is running."""

import json
import sqlite3
from contextlib import ExitStack, closing

import gevent
import pytest
import redis

from rollwire.stores import open_store, redis_upgrade
from rollwire.stores.format import FORMAT, StoreUnusable
from rollwire.upgrade import table_upgrade
from rollwire.upgrade.step_list import StepList
from support.clients import wait_until
from support.command_line import rollwire
from support.old_data import fixture, server_holding
from support.servers import STORES, Server, Table

STORED = fixture("format-1-scenes")
NAME = "finish roll"
SCENE = STORED.scenes[NAME]
HEAD = f"rollwire:{{{SCENE.table}}}:head"
on_redis = pytest.mark.parametrize("old", ["redis"], indirect=True)


@pytest.fixture(params=STORES)
def old(request, tmp_path):
    with ExitStack() as stack:
        yield server_holding(stack, tmp_path, request.param, STORED[request.param].data)


@pytest.fixture
def steps(monkeypatch):
    monkeypatch.setattr(table_upgrade, "STEPS", StepList())
    return table_upgrade.STEPS


def opened(server):
    return closing(open_store(server.data, server.redis and server.redis.url))


def contents(server):
    if server.redis:
        with redis.Redis.from_url(server.redis.url) as client:
            read = {b"hash": client.hgetall, b"set": client.smembers, b"stream": client.xrange}
            return {key: read[client.type(key)](key) for key in client.scan_iter()}
    with closing(sqlite3.connect(server.data / "rollwire.sqlite3")) as db:
        return [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]


def exported(server, *flags):
    ran = rollwire("export", SCENE.table, "-", *server.store_flags, *flags)
    assert ran.code == 0, ran.err
    return [json.loads(line) for line in ran.out.splitlines()]


def shout(record, table):
    record["label"] += "!"


def test_live_records_and_entries_are_rewritten_once_and_the_old_ones_kept(old, steps):
    steps.record("begun")(shout)
    as_it_was = exported(old)
    assert as_it_was[0]["rollwire_export"] == 1

    for _ in range(2):
        with opened(old) as store:
            (begun,) = (r for r in store.load(SCENE.table).records if r["record"] == "begun")
            changes = [change for entry in store.stream(SCENE.table) for change in entry.changes]
        first, last = (change for change in changes if change.id == begun["id"])
        assert begun["label"].count("!") == 1
        assert (first.after, last.after) == (last.before, begun)

    assert exported(old)[0]["rollwire_export"] == FORMAT
    assert exported(old, "--before-upgrade") == as_it_was


def test_a_step_that_fails_at_one_table_changes_no_table(old, steps):
    steps.record("character")(lambda character, table: character.update(name="Changed"))
    steps.record("saved_roll")(lambda saved, table: saved["no such field"])
    before = contents(old)
    table = STORED.scenes["roll a saved roll with a special"].table

    for _ in range(2):
        with pytest.raises(StoreUnusable, match=f"Table {table}: .*no such field.*Nothing was"):
            opened(old)

    assert contents(old) == before


@pytest.mark.parametrize("old", ["sqlite"], indirect=True)
def test_without_a_backup_there_is_no_upgrade(old):
    (old.data / "backups").write_text("in the way")
    before = contents(old)

    with pytest.raises(StoreUnusable, match="backups"):
        opened(old)

    assert contents(old) == before


@on_redis
def test_of_workers_that_start_together_one_upgrades_and_all_serve(old, tmp_path):
    workers = [old, Server(tmp_path, redis=old.redis), Server(tmp_path, redis=old.redis)]
    with ExitStack() as stack:
        for worker in workers:
            worker.spawn()
            stack.push(worker)
        for worker in workers:
            wait_until(worker.is_ready)
            Table(worker, STORED.redis.links[NAME]).gm.does("dice.roll", formula="d6")

    assert sum(worker.output.count("Upgrading to format") for worker in workers) == 1


@on_redis
def test_a_worker_that_loses_the_lock_does_not_upgrade_twice(old, steps, monkeypatch):
    steps.record("begun")(shout)
    swap = redis_upgrade.RedisUpgrade._swap

    def overtaken(upgrade, tables):
        monkeypatch.setattr(redis_upgrade.RedisUpgrade, "_swap", swap)
        old.redis.say(f"DEL {redis_upgrade.LOCK}")
        with opened(old):
            return swap(upgrade, tables)

    monkeypatch.setattr(redis_upgrade.RedisUpgrade, "_swap", overtaken)
    with opened(old) as store:
        assert store.record(SCENE.table, SCENE.command.begun)["label"].count("!") == 1


@on_redis
def test_the_lock_of_a_worker_that_died_runs_out(old):
    old.redis.say(f"SET {redis_upgrade.LOCK} dead PX 300")

    with gevent.Timeout(20), opened(old) as store:
        assert store.format_of(SCENE.table) == FORMAT


@on_redis
def test_an_old_worker_that_writes_meanwhile_stops_the_upgrade(old, steps):
    @steps.record("saved_roll")
    def write_as_an_old_worker(saved, table):
        old.redis.say(f"HSET {HEAD} mark newer")

    expected = contents(old)
    expected[HEAD.encode()][b"mark"] = b"newer"

    with pytest.raises(StoreUnusable, match="older Rollwire is still running"):
        opened(old)

    assert contents(old) == expected


@on_redis
def test_an_old_worker_finds_no_table_to_append_to_and_cannot_start_again(old):
    with opened(old):
        stored = contents(old)

    # 0.1.0 appends only if these match, follows only items of one field, and starts only on 1.
    assert not stored[HEAD.encode()].keys() & {b"seq", b"mark"}
    assert {len(item) for _, item in stored[HEAD.replace("head", "log").encode()]} == {2}
    assert stored[b"rollwire:server"][b"format"] == b"2"


@on_redis
def test_a_table_that_an_old_worker_imports_afterwards_is_refused_until_a_restart(old):
    with old:
        gm = Table(old, STORED.redis.links[NAME]).gm
        with redis.Redis.from_url(old.redis.url) as client:
            client.delete(HEAD)
            for command in STORED.redis.data:
                if command[1] == HEAD:
                    client.execute_command(*command)

        assert "is in format 1" in gm.sends("dice.roll", formula="d6").error.message
        old.restart()
        gm.does("dice.roll", formula="d6")
