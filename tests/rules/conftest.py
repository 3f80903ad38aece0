import pytest

from support.play import PlayTable


@pytest.fixture
def table():
    return PlayTable()


def pytest_itemcollected(item):
    """Tracing makes random play several times slower, and a line that only it reaches is not tested."""
    if "random" in item.nodeid or item.get_closest_marker("hypothesis"):
        item.add_marker("no_cover")
