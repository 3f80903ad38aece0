from contextlib import ExitStack

import pytest

from support.servers import STORES, Redis, Server


@pytest.fixture(scope="package")
def shared(tmp_path_factory):
    """Starts each shared process when it is first asked for, by name."""
    folder = tmp_path_factory.mktemp("servers")
    started = {}
    recipes = {
        "redis-server": lambda: Redis(folder / "redis"),
        "sqlite": lambda: Server(folder),
        "redis": lambda: Server(folder, redis=get("redis-server")),
        "second worker": lambda: Server(folder, redis=get("redis-server")),
    }

    def get(name):
        if name not in started:
            started[name] = stack.enter_context(recipes[name]())
        return started[name]

    with ExitStack() as stack:
        yield get


def lend(server):
    logged = len(server.output)
    yield server
    server.close_clients()
    assert "Traceback" not in server.output[logged:]


@pytest.fixture(params=STORES)
def server(request, shared):
    yield from lend(shared(request.param))


@pytest.fixture
def table(server):
    return server.table()


@pytest.fixture
def plain_server(shared):
    """For what does not depend on the store."""
    yield from lend(shared("sqlite"))


@pytest.fixture
def first_worker(shared):
    yield from lend(shared("redis"))


@pytest.fixture
def second_worker(shared):
    yield from lend(shared("second worker"))
