"""The server encodes an entry once for each audience, so these must never call two views one."""

import pytest

from rollwire_rules.engine.visibility import is_the_same_for_all, privy_seats


@pytest.fixture
def scout(table):
    return table.character("Scout\nBow 3")


def last(table):
    return table.memory.entries[-1]


def test_a_plain_public_roll_is_the_same_for_the_gm_and_a_spectator(table, scout):
    seq = scout.does("roll", primary="Bow", faces=[1]).seq

    assert is_the_same_for_all(last(table))
    assert table.gm.sees(seq) == table.spectator.sees(seq)


def test_a_roll_with_a_hidden_line_is_not(table, scout):
    hidden = {"value": -1, "label": "Curse", "lasts": "until_removed", "hidden": True}
    table.gm.does("modifier.push", characters=[scout.id], **hidden)

    scout.rolls("Bow", dice=[1])

    assert not is_the_same_for_all(last(table))
    assert privy_seats(last(table)) == set()


def test_a_private_roll_and_a_private_change_are_their_seats_own(table, scout):
    scout.rolls("Bow", visibility="gm", dice=[1])
    assert privy_seats(last(table)) == {table.player.id}

    scout.does("character.note", text="Mine.")
    assert privy_seats(last(table)) == {table.player.id}


def test_an_entry_that_could_not_be_stored_is_taken_back_whole(table, scout):
    table.gm.does("modifier.push", characters=[scout.id], value=1, label="Aim")
    held = table.memory.table
    before = dict(held.records), +held.tallies, held.seq, held.public_rolls
    newest = held.newest

    scout.rolls("Bow", dice=[1])
    held.take_back(last(table), newest)

    assert (held.records, +held.tallies, held.seq, held.public_rolls) == before
