"""`--share` and the host's tunnel routes, against a stand-in for cloudflared."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection

import pytest

from rollwire.limits import FAILED_TOKENS_A_MINUTE
from support.clients import wait_until
from support.cloudflared import NAMED_ADDRESS, TUNNEL_TOKEN, StandIn, quick_address
from support.servers import HOST_KEY, Server


@pytest.fixture
def cloudflared(tmp_path):
    return StandIn(tmp_path)


def tunnel(server):
    return server.get("/api/tunnel", HOST_KEY)


def test_the_address_is_in_every_link_and_follows_a_restart(tmp_path, cloudflared):
    env = cloudflared.env | {"TUNNEL_LOGLEVEL": "debug", "TUNNEL_TOKEN": "another tunnel's"}
    with Server(tmp_path, "--share", "--demo", env=env) as server:
        table, first = server.table(), quick_address(1)
        for kind in ("host", "gm", "invite", "watch"):
            assert f"{first}/#{kind}=" in server.output
        assert f"{server.url}/#host=" in server.output
        assert table.gm.get("/api/links").public_url == first
        assert server.get("/foundry/module.json").download.startswith(f"{first}/")
        (start,) = cloudflared.starts
        assert (start["arguments"][-2:], start["env"]) == (["--url", server.url], {})

        os.kill(start["pid"], signal.SIGKILL)

        wait_until(lambda: server.get("/api/about").public_url == quick_address(2))
        assert server.stop() == 0
        assert not cloudflared.is_running
        assert "Traceback" not in server.output


def test_the_tunnel_ends_with_a_server_that_is_killed(tmp_path, cloudflared):
    with Server(tmp_path, "--share", env=cloudflared.env):
        assert cloudflared.is_running

    wait_until(lambda: not cloudflared.is_running)


def test_only_the_tunnel_is_believed_about_who_is_calling(tmp_path, cloudflared):
    def guess(forwarded, source="127.0.0.1"):
        connection = HTTPConnection("127.0.0.1", server.port, source_address=(source, 0))
        connection.request("GET", "/api/me", headers={"X-Forwarded-For": forwarded})
        status = connection.getresponse().status
        connection.close()
        return status

    def is_one_caller(forwarded, source="127.0.0.1"):
        guesses = [guess(forwarded(n), source) for n in range(FAILED_TOKENS_A_MINUTE + 1)]
        return guesses[-1] == 429

    with Server(tmp_path, "--share", env=cloudflared.env) as server:
        assert not is_one_caller(lambda n: f"192.0.2.{n}")
        assert is_one_caller(lambda n: f"192.0.2.{n}, 192.0.2.200")
        assert is_one_caller(lambda n: f"192.0.2.{n}", source="127.0.0.2")

        server.request("DELETE", "/api/tunnel", HOST_KEY)
        assert is_one_caller(lambda n: f"192.0.2.{n}")


def test_a_named_tunnels_token_is_remembered_and_never_shown(tmp_path, cloudflared):
    pasted = f"cloudflared.exe service install {TUNNEL_TOKEN}"
    with Server(tmp_path, env=cloudflared.env) as server:
        post = partial(server.request, "POST", "/api/tunnel")
        from_afar = {"X-Forwarded-For": "192.0.2.1"}
        assert post(server.table().gm.token).status_code == 401
        assert post(HOST_KEY, json={"token": pasted}, headers=from_afar).status_code == 403
        assert post(HOST_KEY, json={"token": "my tunnel"}).status_code == 400
        assert not cloudflared.starts

        server.post("/api/tunnel", HOST_KEY, token=pasted)
        server.post("/api/tunnel", HOST_KEY)
        wait_until(lambda: tunnel(server).url == NAMED_ADDRESS)
        server.flags = ["--share"]
        server.restart()

        assert f"{NAMED_ADDRESS}/#host=" in server.output
        assert [start["env"] for start in cloudflared.starts] == [
            {"TUNNEL_TOKEN": TUNNEL_TOKEN}
        ] * 2
        shown = [server.output, tunnel(server), [each["arguments"] for each in cloudflared.starts]]
        assert TUNNEL_TOKEN not in json.dumps(shown)
        assert (server.data / "tunnel-token").stat().st_mode & 0o077 == 0

        # The host's page stops asking once it hears that sharing is off.
        with ThreadPoolExecutor() as pool:
            change = pool.submit(server.post, "/api/tunnel", HOST_KEY, token="")
            while not change.done():
                assert tunnel(server).on
        wait_until(lambda: tunnel(server).url == quick_address(3))


def test_a_named_tunnel_that_leads_elsewhere_is_explained(tmp_path, cloudflared):
    cloudflared.behaves("misrouted")
    with Server(tmp_path, "--share", "--tunnel-token", TUNNEL_TOKEN, env=cloudflared.env) as server:
        assert f"whose service is {server.url}" in tunnel(server).problem
        assert server.get("/api/about").local_only


def test_with_no_network_the_server_runs_and_the_tunnel_keeps_trying(tmp_path, cloudflared):
    cloudflared.behaves("offline")
    with Server(tmp_path, "--share", env=cloudflared.env) as server:
        assert "no such host" in tunnel(server).problem
        assert server.get("/api/about").public_url == server.url

        cloudflared.behaves("well")

        wait_until(lambda: tunnel(server).url)
        assert tunnel(server).problem is None


def test_a_missing_program_and_another_proxy_are_each_explained(tmp_path, cloudflared):
    for flags, env, advice in [
        ([], {"PATH": str(tmp_path / "empty")}, "install its .deb or .rpm"),
        (["--proxies", "1"], cloudflared.env, "without --proxies"),
    ]:
        server = Server(tmp_path, "--share", *flags, env=env)
        server.spawn()
        assert server.process.wait(timeout=60) == 1
        assert advice in server.output
