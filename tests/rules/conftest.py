from collections import Counter

import pytest
from hypothesis import is_hypothesis_test

from support.play import PlayTable

MOST_TRACED_CASES = 4
_cases = Counter()


@pytest.fixture
def table():
    return PlayTable()


def pytest_itemcollected(item):
    """Tracing makes a test several times slower, so coverage does without some of them.

    A line that only random play reaches is not tested, and a test's later cases add few lines.
    """
    _cases[item.function] += 1
    is_random = "random" in item.nodeid or "seed" in item.fixturenames
    if is_random or is_hypothesis_test(item.obj) or _cases[item.function] > MOST_TRACED_CASES:
        item.add_marker("no_cover")
