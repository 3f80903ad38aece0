"""Stores and exports as earlier releases wrote them, from `tests/ops/stored/`."""

import json
import lzma
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

import redis

from support.clients import View
from support.servers import Redis, Server

FOLDER = Path(__file__).parent.parent / "ops" / "stored"


@cache
def fixture(name):
    return json.loads(lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()), object_hook=View)


def server_holding(stack, folder, store, data):
    """A server that is not yet started. `data` is SQL for SQLite, or a list of Redis commands."""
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
    return server
