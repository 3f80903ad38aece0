"""A command's road over real sockets and HTTP, on both stores."""

import pytest

from support.party import Party, seqs


@pytest.fixture
def party(server):
    return Party(server)


def test_a_snapshot_comes_first_and_says_who_and_where(party):
    client = party.player.connect()

    snapshot = client.snapshot
    assert client.frames[0].startswith("40")
    assert (snapshot.protocol, snapshot.table) == (1, party.table.id)
    assert (snapshot.seat, party.spectator.connect().snapshot.seat) == (
        party.player.id,
        "spectator",
    )
    assert snapshot.records[party.pilot].name == "Test Pilot"
    assert seqs(snapshot.entries) == [1, 2, 3]
    assert (snapshot.seq, snapshot.mark) == (3, snapshot.entries[-1].mark)


def test_everyone_gets_the_roll_that_was_acknowledged(party):
    clients = [seat.connect() for seat in (party.player, party.player, party.gm, party.spectator)]

    entry = clients[0].does("roll", **party.roll())

    assert clients[0].entries == [entry], "the entry comes before its acknowledgement"
    assert entry.roll.result == sum(line.value for line in entry.roll.lines) - entry.roll.dice[0]
    for client in clients:
        client.wait_for_seq(entry.seq)
        assert [each.roll.dice for each in client.entries] == [entry.roll.dice]


def test_commands_sent_without_waiting_keep_their_order(party):
    player, spectator = party.player.connect(), party.spectator.connect()

    numbers = [player.start(party.roll(f"id {n}", attempt=str(n))) for n in range(200)]

    acknowledged = [player.answer(number).entry for number in numbers]
    spectator.wait_for_seq(203)
    assert seqs(acknowledged) == seqs(player.entries) == seqs(spectator.entries)
    assert seqs(acknowledged) == list(range(4, 204))


def test_a_resent_id_gets_the_first_answer_by_any_road(party, server):
    client, command = party.player.connect(), party.roll("once")

    together = [client.start(command) for _ in range(3)]
    answers = [client.answer(number) for number in together]
    for number in [client.start(party.roll(f"later {n}")) for n in range(70)]:
        client.answer(number)
    answers.append(party.player.connect().call(command))
    answers.append(server.request("POST", "/api/commands", party.player.token, json=command).json())

    assert answers == [answers[0]] * 5
    assert len(party.gm.history()) == 3 + 1 + 70


def test_a_resent_command_that_would_now_be_refused_still_gets_its_answer(party):
    gm = party.gm.connect()
    undo = {"id": "undo", "type": "entry.undo", "seq": gm.does("modifier.push", **party.push()).seq}

    first = gm.call(undo)

    assert first.ok
    assert gm.call(undo) == first
    assert not gm.call(undo | {"id": "another"}).ok


def test_an_id_is_one_seats_own_and_a_refusal_does_not_use_it_up(party):
    player = party.player.connect()
    assert not player.call(party.roll("same", primary="Juggling")).ok

    assert player.call(party.roll("same")).entry.seq == 4
    assert party.gm.connect().call(party.roll("same")).entry.seq == 5


def test_a_one_roll_modifier_is_spent_once_within_a_batch(party):
    player = party.player.connect()
    party.gm.does("modifier.push", **party.push())

    numbers = [player.start(party.roll(f"id {n}")) for n in range(5)]

    rolls = [player.answer(number).entry.roll for number in numbers]
    assert ["Crosswind" in str(roll.lines) for roll in rolls] == [True] + [False] * 4


def test_an_undo_finds_an_entry_of_its_own_batch_and_one_long_past(party):
    gm = party.gm.connect()
    old = gm.does("modifier.push", **party.push(lasts="until_removed")).seq
    for number in [gm.start(party.roll(f"id {n}")) for n in range(80)]:
        gm.answer(number)

    numbers = [
        gm.start({"id": "push", "type": "modifier.push", **party.push()}),
        gm.start({"id": "undo it", "type": "entry.undo", "seq": old + 81}),
        gm.start({"id": "undo the old one", "type": "entry.undo", "seq": old}),
    ]

    assert [gm.answer(number).ok for number in numbers] == [True] * 3
    assert not [record for record in gm.records.values() if record.record == "modifier"]


def test_a_preview_gives_odds_and_stores_nothing(party):
    answer = party.player.connect().sends("roll", preview=True, **party.roll())

    assert sum(answer.preview.odds.values()) == pytest.approx(1)
    assert answer.preview == party.player.asks("roll", **party.roll())
    assert len(party.gm.history()) == 3


def test_refusals_name_their_cause_change_nothing_and_leave_the_socket_usable(party, server):
    player = party.player.connect()
    cases = [
        (party.roll("a", primary=7), "invalid", 400),
        ({"id": "b", "type": "teleport"}, "unknown_command", 400),
        ({"id": "c", "type": "clock.advance", "seconds": 1}, "forbidden", 403),
        ({"id": "d", "type": "seat.add", "name": "Me again"}, "forbidden", 403),
        (party.roll("e", character="nobody"), "not_found", 404),
        (party.roll(""), "invalid", 400),
    ]

    for command, code, status in cases:
        response = server.request("POST", "/api/commands", party.player.token, json=command)
        assert (response.status_code, response.json()["error"]["code"]) == (status, code)
        assert player.call(command) == response.json()

    assert "primary" in player.call(cases[0][0]).error.fields
    assert party.spectator.connect().call(party.roll("f")).error.code == "forbidden"
    assert player.does("roll", **party.roll()).seq == 4


def test_the_log_pages_both_ways_past_what_is_hidden(party):
    for visibility in ["public", "blind", "blind", "public", "blind", "public"]:
        party.gm.does("roll", **party.roll(visibility=visibility))

    def page(seat, **query):
        return seqs(seat.get("/api/entries", **query).entries)

    assert page(party.gm, after=3, limit=3) == [4, 5, 6]
    assert page(party.spectator, after=3, limit=2) == [4, 7]
    assert page(party.spectator, before=9, limit=3) == [3, 4, 7]
    assert page(party.spectator, before=10**9, limit=2) == [7, 9]
    assert page(party.spectator, before=1) == page(party.gm, after=9) == []


def test_a_sheet_is_served_to_those_who_may_see_it(party, server):
    villain = party.table.character("Villain\nScheming 4")

    assert party.spectator.get(f"/api/characters/{party.pilot}").history_points == 20
    assert party.gm.get(f"/api/characters/{villain}").name == "Villain"
    for character in (villain, "nobody"):
        response = server.request("GET", f"/api/characters/{character}", party.player.token)
        assert response.status_code == 404
