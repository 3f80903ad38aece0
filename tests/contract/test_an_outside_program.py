"""The public contract as another program meets it: the stock client, plain JSON, default settings."""

import json
from contextlib import contextmanager
from time import monotonic

import pytest
import socketio

from support.command_line import rollwire
from support.servers import STORES, running

PILOT = """Test Pilot
PF: 2, MA: 3, IN: 2, IU: 1, PY: 2, MP: 0
HP: 20
Jet Pilot 3 (d) (PF + MA + IN + IU): Flies jets.
Reaction Time 3
Read Thoughts (PY) (d)
"""
DEFAULTS = {"ROLLWIRE_RATE_LIMIT": None}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("contract"), env=DEFAULTS) as server:
        yield server
        assert "Traceback" not in server.output


@contextmanager
def stock_client(seat, **auth):
    with socketio.SimpleClient(reconnection=False) as client:
        client.connect(
            seat.server.url, auth={"token": seat.token, **auth}, transports=["websocket"]
        )
        yield client


def next_event(client):
    while (event := client.receive(timeout=20))[0] == "presence":
        pass
    return event


def seated_pilot(server):
    table = server.table()
    player = table.join()
    return table, player, table.character(PILOT, owner=player)


def played(entries):
    """Without the new dice seed that a store gets when it is opened anew."""
    return [entry for entry in entries if entry["type"] != "dice.renew"]


def without_ids(sheet):
    abilities = [ability | {"id": None} for ability in sheet["abilities"]]
    return sheet | {"id": None, "abilities": abilities}


@pytest.mark.parametrize("store", STORES)
def test_after_a_crash_a_resend_gets_its_first_answer_and_after_alone_resumes(tmp_path, store):
    with running(tmp_path, store) as server:
        table, player, pilot = seated_pilot(server)
        roll = {"id": "mine", "type": "roll", "character": pilot, "primary": "read thoughts"}
        with stock_client(player) as client:
            name, snapshot = next_event(client)
            first = client.call("command", roll)
        assert (name, snapshot["seat"]) == ("snapshot", player.id)
        table.gm.does("roll", character=table.character("Ogre"), primary="PF", visibility="gm")
        last = player.does("roll", character=pilot, primary="PF")

        server.restart()

        with stock_client(player, after=snapshot["seq"]) as client:
            name, missed = next_event(client)
            assert (name, played(missed)) == ("entries", [first["entry"], last])
            assert client.call("command", roll) == first
            assert client.call("command", roll | {"primary": "Jet Pilot"}) == first
        with stock_client(player, after=0) as client:
            assert next_event(client) == ["entries", player.history()]
        assert played(player.history())[-1] == last


def test_the_command_line_and_the_server_give_one_sheet_which_reads_back_the_same(server):
    table, player, pilot = seated_pilot(server)
    served = table.spectator.get(f"/api/characters/{pilot}")
    printed = json.loads(rollwire("sheet", "-", "--json", stdin=PILOT).out)
    table.gm.does("character.remove", character=pilot)
    copy = table.character(json.dumps(served), owner=player)

    assert without_ids(printed) == without_ids(served)
    assert without_ids(player.get(f"/api/characters/{copy}")) == without_ids(served)
    assert (served.name, served.history_points, served.karma) == ("Test Pilot", 20, 0)
    assert served.attributes == {"PF": 2, "MA": 3, "IN": 2, "IU": 1, "PY": 2, "MP": 0}
    assert served.detriments == {
        "psychic": {"pips": 0, "level": 0},
        "supernatural": {"pips": 0, "level": 0},
    }
    power = served.abilities[-1]
    assert (power.name, power.kind, power.grade) == ("Read Thoughts", "power", "difficult")
    assert (power.basis, power.level, power.options) == (["PY"], 2, [])
    assert {"id", "time", "duration", "power_type"} <= power.keys()


def test_a_seat_has_a_burst_of_forty_commands_and_then_twenty_a_second(server):
    table, player, pilot = seated_pilot(server)
    client = player.connect()
    roll = {"type": "roll", "character": pilot, "primary": "PF"}

    began = monotonic()
    sent = [client.start(roll | {"id": str(number)}) for number in range(200)]
    answers = [client.answer(number) for number in sent]
    refilled = 20 * (monotonic() - began)

    assert all(answer.ok for answer in answers[:40])
    assert sum(answer.ok for answer in answers) <= 40 + refilled
    assert {answer.error.code for answer in answers if not answer.ok} == {"rate_limited"}
    assert table.gm.sends("clock.advance", seconds=1).ok
