"""Getting back in with a password, and what a leaked invite can do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from rollwire.access import passwords
from rollwire.limits import HASHES_A_MINUTE, MOST_JOINS, MOST_WRONG_PASSWORDS
from rollwire.stores import open_store
from rollwire_rules.refusal import Refusal
from support.clients import wait_until
from support.servers import HOST_KEY, Server


def comes_back(table, seat, password):
    body = {"seat": seat.id, "password": password}
    return table.server.request("POST", "/api/returns", table.invite, json=body)


def test_a_password_lets_its_player_back_in_at_once_and_nobody_else(table):
    server, ann, bo = table.server, table.join("Ann"), table.join("Bo")
    ann.post("/api/password", password="caf\u00e9 au lait")

    token = comes_back(table, ann, "cafe\u0301 au lait").json()["token"]

    assert server.get("/api/me", token).seat == ann.id
    seats = server.get("/api/invite", table.invite).seats
    assert [seat.get("has_password") for seat in seats] == [True, None]
    for seat, password in [(ann, "tea"), (ann, ""), (bo, "caf\u00e9 au lait"), (bo, "")]:
        assert comes_back(table, seat, password).status_code == 403
    table.gm.does("seat.role", seat=ann.id, role="gm")
    assert comes_back(table, ann, "caf\u00e9 au lait").status_code == 403
    table.gm.does("seat.revoke", seat=ann.id)
    assert comes_back(table, ann, "caf\u00e9 au lait").status_code == 404


def test_a_password_that_is_too_short_takes_no_seat(plain_server):
    table = plain_server.table()

    body = {"name": "Ann", "password": "five5"}
    refused = plain_server.request("POST", "/api/seats", table.invite, json=body)

    assert "at least 6 characters" in refused.json()["error"]["message"]
    assert not plain_server.get("/api/invite", table.invite).seats


def test_guesses_sent_together_are_limited_and_the_gm_can_still_let_the_player_in(tmp_path):
    with Server(tmp_path) as server:
        table = server.table()
        ann = table.join("Ann")
        ann.post("/api/password", password="the first one")
        assert comes_back(table, ann, "the first one").ok

        with ThreadPoolExecutor(14) as pool:
            guesses = pool.map(lambda n: comes_back(table, ann, str(n)).status_code, range(14))

        assert sorted(guesses) == [403] * MOST_WRONG_PASSWORDS + [429] * 4
        assert comes_back(table, ann, "the first one").status_code == 429
        assert server.post("/api/returns", table.invite, seat=ann.id).code
        ann.post("/api/password", password="the second one")
        assert comes_back(table, ann, "the second one").ok
        server.request("DELETE", "/api/password", ann.token)
        assert comes_back(table, ann, "the second one").status_code == 403


def test_one_address_cannot_keep_the_server_hashing(tmp_path, monkeypatch):
    monkeypatch.setattr(passwords, "COST", {"n": 2, "r": 1, "p": 1})
    store = open_store(tmp_path, None)
    for _ in range(HASHES_A_MINUTE):
        passwords.hash_password(store, "long enough", "one address")

    with pytest.raises(Refusal, match="Too many passwords"):
        passwords.hash_password(store, "long enough", "one address")
    assert passwords.hash_password(store, "long enough", "another")
    store.close()


def test_a_password_outlives_a_restart_and_is_in_no_export_backup_or_log(tmp_path):
    with Server(tmp_path) as server:
        table = server.table()
        ann = server.post("/api/seats", table.invite, name="Ann", password="open sesame")
        server.stop()
        store = open_store(server.data, None, read_only=True)
        kept = store.get(table.id, passwords.PASSWORDS, ann.seat)
        store.close()
        server.start()

        assert server.post(
            "/api/returns", table.invite, seat=ann.seat, password="open sesame"
        ).token
        export = server.request("GET", "/api/export", table.gm.token).content
        files = [file.read_bytes() for file in server.data.rglob("*") if file.is_file()]
        assert not any(b"sesame" in each for each in [export, server.output.encode(), *files])
        assert kept["hash"].encode() not in export
        links = server.request("POST", "/api/import?replace=true", HOST_KEY, data=export).json()
        assert "has_password" not in server.get("/api/invite", links["invite"]).seats[0]


def test_a_leaked_invite_gives_out_few_seats_and_its_replacement_works_at_once(tmp_path):
    with Server(tmp_path, env={"ROLLWIRE_RATE_LIMIT": None}) as server:
        table = server.table()
        strangers = [table.join("Stranger") for _ in range(MOST_JOINS)]
        waiting = server.post("/api/returns", table.invite, seat=strangers[0].id).token
        socket = strangers[0].connect()

        refused = server.request("POST", "/api/seats", table.invite, json={"name": "One more"})
        table.invite = table.gm.post("/api/links", link="invite").invite
        table.gm.does("seat.clear", seats=[each.id for each in strangers])

        assert refused.status_code == 429
        assert server.request("GET", "/api/me", waiting).status_code == 401
        assert strangers[1].sends("dice.roll", formula="d6").error.code == "unauthorized"
        wait_until(lambda: socket.closed)
        assert table.join("Ann").does("dice.roll", formula="d6")
