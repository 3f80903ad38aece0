import pytest

from support.pages import WebTable, Windows
from support.servers import running


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("server")) as started:
        yield started


@pytest.fixture
def windows():
    """Fails the test if any of its pages logs an error."""
    opened = Windows()
    yield opened
    opened.close()


@pytest.fixture
def table(server, windows):
    return WebTable(server, windows)
