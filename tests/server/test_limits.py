"""Each limit has a clear refusal."""

import json

import pytest

from support.clients import Refused, wait_until
from support.party import Party
from support.servers import HOST_KEY, Server


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    """Behind a declared proxy, so that each test can come from an address of its own."""
    env = {"ROLLWIRE_RATE_LIMIT": "2", "ROLLWIRE_PROXIES": "1"}
    with Server(tmp_path_factory.mktemp("limited"), env=env) as server:
        yield server


def burst(client, commands):
    numbers = [client.start(command) for command in commands]
    answers = [client.answer(number) for number in numbers]
    return [answer.ok or answer.error.code for answer in answers]


def test_a_seat_has_a_rate_for_commands_and_a_larger_one_for_looks(limited):
    party = Party(limited)
    player = party.player.connect()

    commands = burst(player, [party.roll(str(n)) for n in range(10)])
    looks = burst(player, [party.roll("look", preview=True)] * 60)

    assert (commands[:4], commands[-1]) == ([True] * 4, "rate_limited")
    assert (looks[:14], "rate_limited" in looks) == ([True] * 14, True)
    assert party.table.join().sends("roll", **party.roll()).error.code == "forbidden"
    wait_until(lambda: player.call(party.roll("9")).ok)


def test_a_resend_gets_its_first_answer_even_over_the_rate(limited):
    party = Party(limited)
    player = party.player.connect()
    first = player.call(party.roll("first"))

    numbers = [player.start(party.roll(name)) for name in [*"abcdefgh", "first"]]

    *_, refused, resent = [player.answer(number) for number in numbers]
    assert (refused.error.code, resent) == ("rate_limited", first)


def test_one_spectator_cannot_use_up_anothers_allowance(limited):
    party = Party(limited)
    question = {"type": "character.sheet", "character": party.pilot}

    assert "rate_limited" in burst(party.spectator.connect(), [question] * 60)
    assert burst(party.spectator.connect(), [question] * 20) == [True] * 20


def test_an_address_is_slowed_after_sixty_bad_tokens_and_good_ones_still_work(limited):
    table = limited.table()
    waiting = limited.post("/api/returns", table.invite, seat=table.join().id).token

    def status(token, path="/api/me", address="192.0.2.1"):
        headers = {"X-Forwarded-For": address}
        return limited.request("GET", path, token, headers=headers).status_code

    assert {status(waiting) for _ in range(5)} == {403}
    assert [status("bad") for _ in range(61)] == [401] * 60 + [429]
    assert (status(table.gm.token), status("bad", address="192.0.2.2")) == (200, 401)

    assert [status("guess", "/api/tables") for _ in range(61)] == [401] * 60 + [429]
    assert status(HOST_KEY, "/api/tables") == 429
    assert status(HOST_KEY, "/api/tables", address="192.0.2.2") == 200


def test_bad_tokens_on_sockets_are_counted_too(limited):
    for _ in range(60):
        limited.request("GET", "/api/me", "bad")

    with pytest.raises(Refused, match="rate_limited"):
        limited.connect("bad")


def test_a_table_has_two_hundred_seats(plain_server):
    table = plain_server.table()
    for number in range(199):
        plain_server.post("/api/seats", table.invite, name=f"Player {number}")

    response = plain_server.request("POST", "/api/seats", table.invite, json={"name": "Late"})

    assert response.status_code == 413
    assert "200 seats" in response.json()["error"]["message"]


def status_of(server, token):
    return server.request("GET", "/api/me", token).status_code


def test_a_link_that_was_never_opened_makes_way_for_a_seats_fifty_first(plain_server):
    first = plain_server.table().join()
    tokens = [first.token] + [first.post("/api/devices").token for _ in range(50)]

    assert [status_of(plain_server, token) for token in tokens[:3]] == [200, 401, 200]


def test_fifty_devices_in_use_refuse_another_but_never_lock_the_player_out(plain_server):
    table = plain_server.table()
    player = table.join()
    tokens = [player.token] + [player.post("/api/devices").token for _ in range(49)]
    assert {status_of(plain_server, token) for token in tokens} == {200}

    refused = plain_server.request("POST", "/api/devices", player.token, json={})
    assert "in use on 50 devices" in refused.json()["error"]["message"]

    tokens.append(table.gm.post("/api/devices", seat=player.id).token)
    statuses = [status_of(plain_server, token) for token in tokens]
    assert (statuses.count(200), statuses[-1]) == (50, 200)


def test_only_twenty_can_wait_to_be_let_back_in(plain_server):
    table = plain_server.table()
    asking = {"seat": table.join().id}

    answers = [
        plain_server.request("POST", "/api/returns", table.invite, json=asking) for _ in range(21)
    ]

    assert [each.status_code for each in answers] == [200] * 20 + [429]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_request_body_is_capped(plain_server, chunked):
    body = b'{"name": "Table"}' + b" " * 300 * 1024

    response = plain_server.request(
        "POST", "/api/tables", HOST_KEY, data=iter([body]) if chunked else body
    )

    assert response.status_code == 413
    assert "256 KiB" in response.json()["error"]["message"]


@pytest.mark.parametrize("query", ["limit=1001", "limit=0", "after=-1", "after=x", "before=1.5"])
def test_a_page_of_the_log_is_bounded(plain_server, query):
    response = plain_server.request("GET", f"/api/entries?{query}", plain_server.table().gm.token)

    assert response.status_code == 400
    assert list(response.json()["error"]["fields"]) == [query.partition("=")[0]]


def test_any_sheet_that_is_imported_can_be_edited(plain_server):
    table = plain_server.table()
    player = table.join()

    skills = [{"name": f"Skill {number}"} for number in range(300)]
    notes = [f"{number} ".ljust(490, "x") for number in range(500)]
    text = json.dumps({"name": "Tome", "abilities": skills, "notes": notes})
    largest = table.gm.does("character.import", text=text, owner=player.id)
    whole = player.asks("character.edit", character=largest.character).sheet
    assert len(json.dumps(whole, separators=(",", ":"))) > 256 * 1024

    change = {"was": '{"name": "Tome"}', "text": '{"name": "Book"}'}
    sent = player.does("character.update", character=largest.character, **change)

    table.gm.does("queue.accept", item=sent.waiting)
    assert table.gm.get(f"/api/characters/{largest.character}") == whole | {"name": "Book"}
