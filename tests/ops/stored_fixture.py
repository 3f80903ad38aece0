"""Writes one table as each store holds it today, and as an export. Run it with `make fixture`."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import redis

from rollwire.stores.format import FORMAT
from rollwire.stores.sqlite import FILE_NAME
from support.clients import View
from support.exports import as_bytes, lines_of, random_game
from support.old_data import FOLDER
from support.servers import HOST_KEY, STORES, Table, running

LAST_COMMAND = {"id": "the last", "type": "dice.roll", "formula": "5d20"}


def dump_sqlite(server):
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db:
        return "\n".join([*db.iterdump(), f"PRAGMA user_version = {FORMAT};"])


def dump_redis(server):
    """The commands that make each lasting key again, on any version of Redis."""
    commands = []
    with redis.Redis.from_url(server.redis.url, decode_responses=True) as client:
        for key in sorted(key for key in client.scan_iter() if client.ttl(key) < 0):
            match client.type(key):
                case "hash":
                    commands += [["HSET", key, *pair] for pair in client.hgetall(key).items()]
                case "set":
                    commands.append(["SADD", key, *client.smembers(key)])
                case "stream":
                    for number, fields in client.xrange(key):
                        commands.append(["XADD", key, number, *sum(fields.items(), ())])
                case other:
                    raise TypeError(f"{key} is a {other}, which this script cannot write.")
    return commands


def stored_on(store, export):
    with TemporaryDirectory() as folder, running(Path(folder), store) as server:
        links = server.request("POST", "/api/import", HOST_KEY, data=export).json(object_hook=View)
        table = Table(server, links)
        last = server.post("/api/commands", table.gm.token, **LAST_COMMAND).entry
        written = server.request("GET", "/api/export", table.gm.token).text
        assert server.stop() == 0
        data = dump_redis(server) if server.redis else dump_sqlite(server)
    return {"links": links, "last": last, "export": written, "data": data}


def main():
    export = as_bytes(lines_of(random_game(seed=1, steps=1500)))
    fixture = {store: stored_on(store, export) for store in STORES}
    path = FOLDER / f"format-{FORMAT}.json.xz"
    FOLDER.mkdir(exist_ok=True)
    path.write_bytes(lzma.compress(json.dumps(fixture).encode()))
    print(f"Wrote {path}: {fixture['redis']['last'].seq} entries, {path.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main()
