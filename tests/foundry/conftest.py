import pytest

from foundry.tabs import World
from support.pages import WebTable, Windows
from support.servers import running


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("server")) as started:
        yield started


@pytest.fixture
def open_world():
    """Opens a simulated Foundry at a new table. Any fault or console error fails the test."""
    windows, worlds = Windows(), []

    def open_world(server, generation=14, takes_sub_types=True):
        worlds.append(World(WebTable(server, windows), generation, takes_sub_types))
        return worlds[-1]

    yield open_world
    faults = [fault for world in worlds for fault in world.faults()]
    try:
        windows.close()
    finally:
        for world in worlds:
            world.hub.close()
    assert not faults


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def world(request, server, open_world):
    return open_world(server, request.param)
