import pytest
from hypothesis import is_hypothesis_test

from support.play import PlayTable


@pytest.fixture
def table():
    return PlayTable()


def pytest_itemcollected(item):
    """Tracing makes random play several times slower, and a line that only it reaches is not tested."""
    if "random" in item.nodeid or is_hypothesis_test(item.obj):
        item.add_marker("no_cover")
