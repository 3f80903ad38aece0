"""Tables, tokens and who is present."""

import pytest

from support.clients import Refused
from support.servers import HOST_KEY, Seat


def status(server, token, path="/api/me", method="GET", **body):
    return server.request(method, path, token, json=body or None).status_code


def test_the_host_lists_tables_and_recovers_a_gm_link(server):
    table = server.table("Night flight", games=["borigon"])

    (listed,) = [t for t in server.get("/api/tables", HOST_KEY).tables if t.table == table.id]
    recovered = server.post(f"/api/tables/{table.id}/gm", HOST_KEY).gm_token

    assert (listed.name, listed.games, listed.seq) == ("Night flight", ["borigon"], 1)
    assert listed.at == table.gm.history()[0].at
    assert server.get("/api/me", recovered) == table.gm.get("/api/me")
    assert status(server, HOST_KEY, "/api/tables/unknown/gm", "POST") == 404


def test_each_route_takes_only_its_own_kind_of_token(plain_server):
    server, table = plain_server, plain_server.table()
    tokens = {
        "host": HOST_KEY,
        "gm": table.gm.token,
        "player": table.join().token,
        "spectator": table.spectator.token,
        "invite": table.invite,
    }
    allowed = {
        ("GET", "/api/tables"): {"host"},
        ("GET", "/api/backups"): {"host"},
        ("POST", "/api/tables"): {"host"},
        ("POST", f"/api/tables/{table.id}/gm"): {"host"},
        ("GET", "/api/tunnel"): {"host"},
        ("DELETE", "/api/tunnel"): {"host"},
        ("POST", "/api/password"): {"gm", "player"},
        ("DELETE", "/api/password"): {"gm", "player"},
        ("GET", "/api/invite"): {"invite"},
        ("POST", "/api/seats"): {"invite"},
        ("POST", "/api/returns"): {"invite"},
        ("POST", "/api/returns/any"): {"gm"},
        ("GET", "/api/links"): {"gm"},
        ("POST", "/api/links"): {"gm"},
        ("POST", "/api/devices"): {"gm", "player"},
        ("GET", "/api/entries"): {"gm", "player", "spectator"},
    }

    for (method, path), expected in allowed.items():
        let_in = {k for k, t in tokens.items() if status(server, t, path, method) not in (401, 403)}
        assert let_in == expected, path
    for token in (table.invite, HOST_KEY, None, 7, f"{table.id}.{'a' * 32}"):
        with pytest.raises(Refused, match="unauthorized"):
            server.connect(token)


def test_a_token_is_good_only_at_its_own_table(plain_server):
    mine, theirs = plain_server.table(), plain_server.table()

    assert status(plain_server, mine.gm.token.replace(mine.id, theirs.id)) == 401
    assert status(plain_server, mine.gm.token, f"/api/tables/{theirs.id}", "DELETE") == 403
    assert status(plain_server, theirs.join().token, f"/api/tables/{theirs.id}", "DELETE") == 403


def test_deleting_a_table_ends_its_sockets_and_tokens(server):
    for by_the_host in (True, False):
        table = server.table()
        client = table.spectator.connect()
        token = HOST_KEY if by_the_host else table.gm.token

        assert status(server, token, f"/api/tables/{table.id}", "DELETE") == 200

        client.wait(lambda client=client: client.dismissed)
        assert status(server, table.gm.token) == 401
        assert table.id not in str(server.get("/api/tables", HOST_KEY))


def test_revoking_a_seat_disconnects_every_device_at_once(server, table):
    player = table.join()
    phone = Seat(server, player.id, player.post("/api/devices").token)
    clients = [player.connect(), phone.connect()]

    table.gm.does("seat.revoke", seat=player.id)
    table.gm.does("clock.advance", seconds=1)

    for client in clients:
        client.wait(lambda client=client: client.dismissed)
        assert client.entries == []
    assert status(server, player.token) == status(server, phone.token, "/api/entries") == 401
    assert table.join("Other").id in str(server.get("/api/invite", table.invite))
    assert player.id not in str(server.get("/api/invite", table.invite))
    with pytest.raises(Refused, match="removed this seat"):
        phone.connect()


def test_only_a_gm_makes_a_link_for_another_seat(server, table):
    player = table.join("Ada")

    token = table.gm.post("/api/devices", seat=player.id).token

    expected = {"table": table.id, "seat": player.id, "name": "Ada", "role": "player"}
    assert server.get("/api/me", token) == expected
    assert status(server, player.token, "/api/devices", "POST", seat=table.gm.id) == 403
    for seat in ("server", "spectator", "invite"):
        assert status(server, table.gm.token, "/api/devices", "POST", seat=seat) == 404


def test_each_link_rotates_alone(server, table):
    player, spectator, gm = table.join().connect(), table.spectator.connect(), table.gm.connect()

    invite = table.gm.post("/api/links", link="invite").invite
    assert (status(server, table.invite, "/api/invite"), status(server, invite, "/api/invite")) == (
        401,
        200,
    )

    watch = table.gm.post("/api/links", link="spectator").spectator_token
    spectator.wait(lambda: spectator.dismissed)
    assert (status(server, table.spectator.token), status(server, watch)) == (401, 200)
    assert not gm.dismissed

    links = table.gm.post("/api/links", link="gm")
    gm.wait(lambda: gm.dismissed)
    assert status(server, table.gm.token) == 401
    assert (links.invite, links.spectator_token) == (invite, watch)
    assert server.get("/api/links", links.gm_token) | {"gm_token": links.gm_token} == links
    assert not player.dismissed


@pytest.mark.parametrize("allow", [True, False])
def test_someone_is_let_back_in_by_name_only_on_the_gms_word(server, table, allow):
    lost, bystander, gm = table.join("Ada"), table.join("Bea").connect(), table.gm.connect()
    assert server.get("/api/invite", table.invite).seats[0] == {"seat": lost.id, "name": "Ada"}

    asked = server.post("/api/returns", table.invite, seat=lost.id)

    (pending,) = gm.wait(lambda: gm.presence and gm.presence.returns)
    assert (pending.seat, pending.code) == (lost.id, asked.code)
    assert "returns" not in bystander.wait(lambda: bystander.presence)
    waiting = server.request("GET", "/api/me", asked.token)
    assert (waiting.status_code, waiting.json()["error"]["code"]) == (403, "waiting")

    table.gm.post(f"/api/returns/{pending.id}", allow=allow)

    gm.wait(lambda: gm.presence.returns == [])
    assert status(server, asked.token) == (200 if allow else 401)
    assert status(server, table.invite, "/api/returns", "POST", seat=table.gm.id) == 403


def test_presence_goes_to_seats_and_seen_marks_to_the_gm(table):
    seat = table.join()
    gm, player, spectator = table.gm.connect(), seat.connect(), table.spectator.connect()

    for nonsense in (None, {"seq": "2"}, {"seq": -1}):
        player.emit("seen", nonsense)
    player.emit("seen", {"seq": 10**9})

    everyone = {"online": [table.gm.id, seat.id], "spectators": 1}
    mark = gm.wait(lambda: gm.presence and gm.presence.invite_mark)
    gms_own = {"seen": {seat.id: 2}, "returns": [], "invite_mark": mark}
    gm.wait(lambda: gm.presence == everyone | gms_own)
    player.wait(lambda: player.presence == everyone | {"seen": {}})
    assert spectator.presence is None

    player.close()
    spectator.close()
    gm.wait(lambda: (gm.presence.online, gm.presence.spectators) == ([table.gm.id], 0))
    assert gm.presence.seen == {seat.id: 2}

    streamed = table.gm.connect(discreet=True)
    invite = table.gm.post("/api/links", link="invite").invite
    streamed.wait(lambda: streamed.presence and streamed.presence.invite_mark != mark)
    assert streamed.presence.invite_mark not in invite
    assert (streamed.presence.seen, "returns" in streamed.presence) == ({}, False)
