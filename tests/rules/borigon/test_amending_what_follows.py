"""Whatever follows from a roll ends up the same, however the roll came to its result."""

import pytest

from support.play import PlayTable
from support.powers import HOUR, RITUAL_TOOLS, example

ODE = {
    "name": "Ode",
    "attributes": {"PF": 2, "PY": 2, "MP": 3},
    "abilities": [
        {"name": "Smithing", "level": 12},
        {"name": "Psychic Allergy", "kind": "condition", "level": 12},
        {"name": "Phobia", "kind": "condition", "level": 12},
        example("Read Thoughts", 6),
        example("Planetary Ritual", 12),
        example("Gestures of Power", 12),
    ],
    "items": [{"name": name} for name in RITUAL_TOOLS],
}
HANG = {"name": "Ward", "lasts": HOUR}
ROLLS = {
    "crafting": {"primary": "Smithing", "craft": {"name": "Sword"}},
    "a talisman": {"primary": "Smithing", "craft": {"name": "Charm", "lasts": HOUR}},
    "research": {"primary": "Smithing", "research": True},
    "a guarantee": {"primary": "Read Thoughts", "guarantee": True},
    "a lasting spell": {"primary": "Gestures of Power", "helpers": ["MP"], "hang": HANG},
    "guaranteed HP": {
        "primary": "Read Thoughts",
        "helpers": ["PF"],
        "hang": HANG,
        "guarantee": True,
        "hp_wanted": 3,
    },
    "a rite's step": {"primary": "Planetary Ritual"},
    "an allergy": {"primary": "Psychic Allergy"},
    "a phobia": {"primary": "Phobia"},
}
STATE = ("item", "hung_effect", "detriments", "rite", "research", "episode")

every_roll = pytest.mark.parametrize("roll", ROLLS.values(), ids=ROLLS)


def ode_at_a_new_table():
    table = PlayTable()
    ode = table.character(ODE)
    special = {"text": "Folds steel."}
    table.gm.does(
        "special.add", character=ode.id, ability="Smithing", special=special, way="research"
    )
    return table, ode


def state_of(table):
    records = [record for tag in STATE for record in table.gm.records(tag)]
    return [record | {"id": None} for record in records]


def after_an_open_roll(roll, difficulty):
    table, ode = ode_at_a_new_table()
    table.gm.does("roll", character=ode.id, difficulty=difficulty, faces=[6], **roll)
    return state_of(table)


@every_roll
@pytest.mark.parametrize(("first", "then"), [(0, -20), (-20, 0), (0, 4)])
def test_an_amended_roll_leaves_what_the_right_difficulty_would_have(roll, first, then):
    table, ode = ode_at_a_new_table()
    entry = table.gm.does("roll", character=ode.id, difficulty=first, faces=[6], **roll)

    table.gm.does("roll.amend", seq=entry.seq, difficulty=then)

    assert state_of(table) == after_an_open_roll(roll, then)


@every_roll
def test_a_blind_roll_amended_and_applied_leaves_what_an_open_one_would_have(roll):
    table, ode = ode_at_a_new_table()
    entry = ode.does("roll", visibility="blind", faces=[6], **roll)
    table.gm.does("roll.amend", seq=entry.seq, difficulty=-3)

    table.accept()

    assert state_of(table) == after_an_open_roll(roll, -3)


@every_roll
def test_undoing_the_amendment_and_the_roll_leaves_nothing_behind(roll):
    table, ode = ode_at_a_new_table()
    before = state_of(table)
    rolled = ode.does("roll", faces=[10, 5], **roll)
    amended = table.gm.does("roll.amend", seq=rolled.seq, difficulty=5)

    for entry in (amended, rolled):
        table.gm.does("entry.undo", seq=entry.seq)

    assert state_of(table) == before
    assert not table.gm.records("waiting")
