"""The page, headers, proxies and logs."""

import re
import socket
from contextlib import closing
from unittest.mock import MagicMock

import ifaddr
import pytest

from rollwire.app import create_app
from rollwire.live.registry import TableRegistry
from rollwire.settings import Settings
from rollwire.stores import open_store
from support.clients import Client
from support.servers import HOST_KEY, Server

FORWARDED = {
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "games.example",
    "X-Forwarded-Prefix": "/table",
}


def test_the_page_has_a_strict_policy_and_sets_no_cookie(plain_server):
    page = plain_server.request("GET", "/")

    policy = page.headers["Content-Security-Policy"]
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy
    assert "Set-Cookie" not in page.headers


@pytest.mark.parametrize("path", ["/licences.txt", "/api/catalogue"])
def test_what_is_large_is_compressed_and_not_sent_twice(plain_server, path):
    zipped = plain_server.request("GET", path)
    unzipped = plain_server.request("GET", path, headers={"Accept-Encoding": "identity"})
    again = plain_server.request("GET", path, headers={"If-None-Match": zipped.headers["ETag"]})

    assert zipped.headers["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in unzipped.headers
    assert zipped.content == unzipped.content
    assert again.status_code == 304


def test_scripts_and_styles_come_in_brotli_only_to_those_who_accept_it(plain_server):
    names = re.findall(r'"([^"]+\.(?:js|css))"', plain_server.request("GET", "/").text)
    assert names

    for name in names:
        packed, zipped = (
            plain_server.request("HEAD", f"/{name}", headers={"Accept-Encoding": ways}).headers
            for ways in ("gzip, br", "gzip, deflate")
        )
        assert (packed["Content-Encoding"], zipped["Content-Encoding"]) == ("br", "gzip")
        assert int(packed["Content-Length"]) < int(zipped["Content-Length"])


def test_the_outline_has_the_catalogues_own_words_in_a_quarter_of_the_bytes(plain_server):
    whole = plain_server.request("GET", "/api/catalogue")
    brief = plain_server.request("GET", "/api/catalogue/outline")

    outline = brief.json()
    assert outline["forms"] == {"type:roll": whole.json()["forms"]["type:roll"]}
    assert {"value": "IN", "label": "IN (Intellect)"} in outline["choices"]["record:ability"][
        "basis"
    ]
    assert outline["defaults"]["record:fight"]["round"] == 0
    assert int(brief.headers["Content-Length"]) < int(whole.headers["Content-Length"]) / 4


@pytest.mark.parametrize("path", ["/api/catalogue", "/api/catalogue/outline"])
def test_the_catalogue_is_kept_for_good_only_under_its_own_hash(plain_server, path):
    page = plain_server.request("GET", "/").text
    (named,) = re.findall(r'"catalogue-hash" content="(\w+)"', page)

    current = plain_server.request("GET", f"{path}?hash={named}")
    # As a page that was open through an upgrade asks.
    outdated = plain_server.request("GET", f"{path}?hash=0123456789abcdef0123")

    assert "immutable" in current.headers["Cache-Control"]
    assert outdated.headers["Cache-Control"] == "no-cache"
    assert current.content == outdated.content


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/api/nothing", 404),
        ("PUT", "/api/commands", 405),
        ("GET", "/api/me", 401),
        ("GET", "/..%2Fapp.py", 404),
    ],
)
def test_every_error_has_a_refusals_shape(plain_server, method, path, status):
    response = plain_server.request(method, path)

    assert (response.status_code, response.json()["ok"]) == (status, False)
    assert set(response.json()["error"]) == {"code", "message"}


@pytest.mark.parametrize("body", [{}, {"name": ""}, {"name": "A", "games": ["chess"]}, [], "x"])
def test_a_bad_table_is_not_made(plain_server, body):
    before = plain_server.get("/api/tables", HOST_KEY)

    assert plain_server.request("POST", "/api/tables", HOST_KEY, json=body).status_code == 400
    assert plain_server.get("/api/tables", HOST_KEY) == before


def test_any_origin_may_call(plain_server):
    asking = {"Origin": "https://foundry.example", "Access-Control-Request-Method": "POST"}

    preflight = plain_server.request("OPTIONS", "/api/seats", headers=asking)

    assert preflight.status_code == 200
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    for path in ("/api/me", "/healthz", "/foundry/module.json", "/modern-pack.json"):
        assert plain_server.request("GET", path).headers["Access-Control-Allow-Origin"] == "*"


def test_forwarded_headers_are_ignored_until_a_proxy_is_declared(plain_server, tmp_path):
    def about(server, path="/api/about"):
        answer = server.request("GET", path, headers=FORWARDED).json()
        return answer["public_url"], answer["local_only"]

    assert about(plain_server) == (plain_server.url, True)
    with Server(tmp_path, "--proxies", "1") as server:
        assert about(server) == ("https://games.example/table", False)
        assert about(server, "/table/api/about") == about(server)


def test_the_public_urls_prefix_works_whether_or_not_it_is_stripped(tmp_path):
    with Server(tmp_path, "--public-url", "https://games.example/my/table/") as server:
        table = server.table()

        assert "https://games.example/my/table/#host=" in server.output
        assert table.gm.get("/my/table/api/links").public_url == "https://games.example/my/table"
        assert server.request("GET", "/my/table").url == f"{server.url}/my/table/"
        assert server.request("GET", "/my/table/icon.svg").ok
        for url in (server.url, f"{server.url}/my/table"):
            Client(url, table.gm.token).close()


def test_no_token_reaches_the_log_and_no_seats_token_the_disk(plain_server):
    table = plain_server.table()
    token = table.join().token
    client = plain_server.connect(token)

    client.socket.send(f'40{{"token": "{token}"')
    client.sends(token)
    plain_server.request("GET", f"/api/{token}?token={token}", token)
    for line in (f"GET /?{token} HTTP/9", f"{token}", f"GET / HTTP/1.1\r\n{token}"):
        with socket.create_connection(("127.0.0.1", plain_server.port)) as connection:
            connection.sendall(f"{line}\r\n\r\n".encode())
            connection.recv(100)

    on_disk = b"".join(file.read_bytes() for file in plain_server.data.glob("rollwire.*"))
    assert table.id.encode() in on_disk
    for secret in (token, table.gm.token):
        assert secret not in plain_server.output
        assert secret.encode() not in on_disk


@pytest.mark.parametrize("routed", ["192.0.2.20", None])
def test_a_gm_on_localhost_is_given_links_on_the_default_route(tmp_path, monkeypatch, routed):
    """With no default route, they carry the first adapter's address. No real socket is opened."""
    listed = ["127.0.0.1", ("fe80::1", 0, 2), "169.254.0.9", "192.0.2.7", "192.0.2.20"]
    adapter = ifaddr.Adapter("", "", [ifaddr.IP(address, 8, "") for address in listed])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    sockets = MagicMock()
    probe = sockets.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = (routed, 50000)
    probe.connect.side_effect = None if routed else OSError("Network is unreachable")
    monkeypatch.setattr("rollwire.http.addresses.socket", sockets)

    with closing(open_store(tmp_path, None)) as store:
        app = create_app(
            TableRegistry(store, Settings(host="0.0.0.0", port=8000, host_key="", data=tmp_path))
        )
        about = app.test_client().get("/api/about").json

    assert about["public_url"] == f"http://{routed or '192.0.2.7'}:8000"
    assert not about["local_only"]
    sockets.socket.assert_called_once_with(sockets.AF_INET, sockets.SOCK_DGRAM)
    assert {name for name, *_ in probe.method_calls} <= {"connect", "getsockname"}


def test_a_stock_socket_io_client_is_told_to_use_websockets(plain_server):
    answer = plain_server.request("GET", "/socket.io/?EIO=4&transport=polling")

    assert answer.status_code == 400
    assert 'transports: ["websocket"]' in answer.json()["error"]["message"]
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
