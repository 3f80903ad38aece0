"""0.1.0 stored a revealed roll's number, and counted the roll only for those who first saw it."""

import json
import sqlite3
from contextlib import ExitStack, closing

import pytest
import redis

from support.clients import View
from support.old_data import fixture, server_holding
from support.servers import HOST_KEY, STORES, Server, Table

STORED = fixture("format-1")


def first_private_roll(export):
    entries = map(json.loads, export.splitlines())
    return next(
        each for each in entries if any(t["to"] != "everyone" for t in each.get("tallies", ()))
    )


def mark_for(export):
    seq = first_private_roll(export)["seq"]
    return {"record": "revealed_roll", "id": f"revealed_roll-{seq}", "seq": seq}


def public_rolls_in(export):
    tallies = (t for each in map(json.loads, export.splitlines()) for t in each.get("tallies", ()))
    return sum(t["to"] == "everyone" and t["name"].startswith("roll ") for t in tallies)


@pytest.mark.parametrize("store", STORES)
def test_it_counts_for_spectators_in_an_upgraded_store(tmp_path, store):
    stored = STORED[store]
    mark = mark_for(stored.export)
    with ExitStack() as stack:
        server = server_holding(stack, tmp_path, store, stored.data)
        if store == "redis":
            with redis.Redis.from_url(server.redis.url) as client:
                (records,) = client.keys("*records")
                client.hset(records, mark["id"], json.dumps(mark))
        else:
            with closing(sqlite3.connect(server.data / "rollwire.sqlite3")) as db, db:
                add = "INSERT INTO records (number, id, body) SELECT number, ?, ? FROM tables"
                db.execute(add, [mark["id"], json.dumps(mark).encode()])
        table = Table(stack.enter_context(server), stored.links)

        assert (
            table.spectator.asks("statistics").everyone.rolls == public_rolls_in(stored.export) + 1
        )


def test_it_counts_for_spectators_in_an_imported_table(tmp_path):
    export = STORED["sqlite"].export
    *earlier, last, end = map(json.loads, export.splitlines())
    mark = mark_for(export)
    last["changes"].append({"id": mark["id"], "after": mark, "after_to": "gm"})
    file = "\n".join(map(json.dumps, (*earlier, last, end))).encode()
    with Server(tmp_path) as server:
        links = server.request("POST", "/api/import", HOST_KEY, data=file).json(object_hook=View)

        statistics = Table(server, links).spectator.asks("statistics")

    assert statistics.everyone.rolls == public_rolls_in(export) + 1
