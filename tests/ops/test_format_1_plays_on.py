"""Each scene is a small table that 0.1.0 stored while something waited.

It comes with the command that deals with that thing, and with the entries that 0.1.0 could undo,
newest first. If a scene fails, people's tables would too: add an upgrade step, and keep the scene.
"""

from contextlib import ExitStack

import pytest

from support.clients import View
from support.old_data import fixture, server_holding
from support.servers import HOST_KEY, STORES, Seat, Server, Table

STORED = fixture("format-1-scenes")


@pytest.fixture(scope="module", params=[*STORES, "export"])
def open_scene(request, tmp_path_factory):
    source, folder = request.param, tmp_path_factory.mktemp("scenes")

    def imported(name):
        export = STORED.scenes[name].export.encode()
        response = server.request("POST", "/api/import", HOST_KEY, data=export)
        assert response.ok, response.text
        return Table(server, response.json(object_hook=View))

    with ExitStack() as stack:
        if source == "export":
            server = stack.enter_context(Server(folder))
            yield imported
        else:
            server = stack.enter_context(server_holding(stack, folder, source, STORED[source].data))
            yield lambda name: Table(server, STORED[source].links[name])
        assert "Traceback" not in server.output


def records_of(seat):
    client = seat.connect()
    client.close()
    return client.records


@pytest.mark.parametrize("name", STORED.scenes)
def test_what_waited_is_dealt_with_and_old_entries_are_undone(open_scene, name):
    scene, table = STORED.scenes[name], open_scene(name)
    sender = Seat(table.server, scene.seat, table.gm.post("/api/devices", seat=scene.seat).token)
    before = records_of(table.gm)
    saved_rolls = (each.roll for each in before.values() if each.record == "saved_roll")
    command = dict(scene.command or next(saved_rolls))

    entry = sender.does(command.pop("type"), **command)

    after = records_of(table.gm)
    if name.startswith(("accept", "decline")):
        assert command["item"] in before.keys() - after.keys()
    elif name.startswith("amend"):
        assert entry.amends == command["seq"]
    elif name.startswith("roll a saved roll"):
        # A miracle adds a line of its own.
        assert [line.value for line in entry.roll.lines][:3] == [3, 4, 2]
    else:
        assert [before[key].record for key in before.keys() - after.keys()].count("begun") == 1
    for seq in (entry.seq, *scene.undoable):
        table.gm.does("entry.undo", seq=seq)


def test_an_opposed_roll_whose_defence_was_rolled_in_format_1_finishes(tmp_path):
    scene = STORED.scenes["amend sum_up"]
    with Server(tmp_path) as server:
        response = server.request("POST", "/api/import", HOST_KEY, data=scene.export.encode())
        gm = Table(server, response.json(object_hook=View)).gm
        gm.does("entry.undo", seq=scene.command["seq"])
        requests = (each for each in records_of(gm).values() if each.record == "roll_request")
        (act,) = (each for each in requests if "against" in each and not each.defends)

        (contest,) = gm.does(
            "roll", character=act.character, primary="Bow", request=act.id
        ).contests

    assert contest.opposition.value == -contest.defence.result
