import pytest

from support.play import PlayTable


@pytest.fixture
def table():
    return PlayTable()
