import pytest
from hypothesis import is_hypothesis_test

from support.play import PlayTable


@pytest.fixture
def table():
    return PlayTable()


def pytest_itemcollected(item):
    """Tracing makes random play several times slower, and a line that only it reaches is not tested."""
    is_random = "random" in item.nodeid or "seed" in item.fixturenames
    if is_random or is_hypothesis_test(item.obj):
        item.add_marker("no_cover")
