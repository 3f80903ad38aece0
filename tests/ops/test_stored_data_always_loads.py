"""If this fails, people's tables would too. Make the code read the old data; keep the fixture."""

import json
import lzma
import sqlite3
from contextlib import ExitStack, closing

import pytest
import redis

from ops.stored_fixture import FOLDER, LAST_COMMAND
from rollwire.stores.format import FORMAT
from support.clients import View
from support.servers import HOST_KEY, STORES, Redis, Server, Table


def server_holding(stack, folder, store, data):
    if store == "redis":
        server = Server(folder, redis=stack.enter_context(Redis(folder / "redis")))
        with redis.Redis.from_url(server.redis.url) as client, client.pipeline() as commands:
            for command in data:
                commands.execute_command(*command)
            commands.execute()
    else:
        server = Server(folder)
        server.data.mkdir()
        with closing(sqlite3.connect(server.data / "rollwire.sqlite3")) as db:
            db.executescript(data)
    return stack.enter_context(server)


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_table_stored_in_each_format_so_far_plays_on(tmp_path, version, store):
    packed = (FOLDER / f"format-{version}.json.xz").read_bytes()
    stored = json.loads(lzma.decompress(packed), object_hook=View)[store]
    with ExitStack() as stack:
        server = server_holding(stack, tmp_path, store, stored.data)
        table = Table(server, stored.links)

        assert [entry.seq for entry in table.gm.history()] == list(range(1, stored.last.seq + 1))
        assert server.post("/api/commands", table.gm.token, **LAST_COMMAND).entry == stored.last
        records = table.gm.connect().records.values()
        characters = [record for record in records if record.record == "character"]
        assert characters
        for character in characters:
            assert table.gm.get(f"/api/characters/{character.id}").name == character.name
        table.join("Newcomer")
        table.gm.does("clock.advance", seconds=10**9)
        table.gm.does("dice.reveal")
        findings = table.spectator.get("/api/verify")
        assert (findings.problems, findings.checked >= 5) == ([], True)

        export = stored.export.encode()
        assert server.request("POST", "/api/import?replace=true", HOST_KEY, data=export).ok
