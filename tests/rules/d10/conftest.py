import pytest

from support.fighting import RAIDER, THAREK


@pytest.fixture
def tharek(table):
    return table.character(THAREK)


@pytest.fixture
def raider(table):
    raider = table.npc(RAIDER)
    raider.does("fight.show")
    return raider
