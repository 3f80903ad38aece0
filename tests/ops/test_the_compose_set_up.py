"""The Caddyfile, and the settings in docker-compose.yml, on plain processes."""

import re
from contextlib import ExitStack
from pathlib import Path

from support.caddy import Caddy
from support.clients import wait_until
from support.servers import Redis, Server, free_port

ROOT = Path(__file__).parents[2]
COMPOSE = (ROOT / "docker-compose.yml").read_text(encoding="utf-8")


class ComposeRedis(Redis):
    def command(self):
        place = ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", str(self.folder)]
        return re.search(r"redis-server .*", COMPOSE)[0].split() + place


def worker_settings(domain):
    block = re.search(r"^x-worker:.*?\n\n", COMPOSE, re.DOTALL | re.MULTILINE)[0]
    settings = re.findall(r'^ +(ROLLWIRE_\w+): "?([^"\n]+)', block, re.MULTILINE)
    return {name: re.sub(r"\$\{ROLLWIRE_DOMAIN.*\}", domain, value) for name, value in settings}


def test_a_table_plays_over_https_through_both_workers_and_outlives_one(tmp_path, monkeypatch):
    port = free_port()
    settings = worker_settings(f"localhost:{port}")
    with ExitStack() as stack:
        redis = stack.enter_context(ComposeRedis(tmp_path / "redis"))
        workers = [stack.enter_context(Server(tmp_path, redis=redis, env=settings)) for _ in "12"]
        caddy = stack.enter_context(Caddy(tmp_path / "proxy", ROOT / "Caddyfile", port, workers))
        monkeypatch.setenv("WEBSOCKET_CLIENT_CA_BUNDLE", str(caddy.authority))
        table = caddy.table()
        sockets = [table.gm.connect(), table.gm.connect()]

        rolled = sockets[0].does("dice.roll", formula="3d6")
        sockets[1].wait_for_seq(rolled.seq)
        assert caddy.get("/foundry/module.json").download.startswith(f"{caddy.url}/")
        assert caddy.request("GET", "/").ok

        workers[0].kill()
        wait_until(lambda: any(each.closed for each in sockets))
        (survivor,) = [each for each in sockets if not each.closed]
        rolled = table.gm.connect().does("dice.roll", formula="3d6")
        survivor.wait_for_seq(rolled.seq)
        assert survivor.entries[-1] == rolled
