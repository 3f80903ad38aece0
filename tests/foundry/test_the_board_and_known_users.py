"""The server's side of actors, the tracker and seats, over real sockets."""

import json

import pytest

from support.clients import wait_until


def board_for(tab, /, **more):
    return tab.call({"world": "first", **more}, event="foundry_board")


def test_one_gm_tab_writes_and_another_takes_over_on_silence(server):
    table = server.table()
    first, second = table.gm.connect(), table.gm.connect()

    board = board_for(first).board
    assert board_for(second) == {"wait": 1}
    assert wait_until(lambda: board_for(second).get("board")) == board
    assert "wait" in board_for(first)
    assert board_for(table.join("Ann").connect()).error.code == "forbidden"


def test_a_tab_that_reconnects_is_still_the_one_that_writes(server):
    table = server.table()
    before, after, other = (table.gm.connect() for _ in range(3))

    assert "board" in board_for(before, tab="desk")
    assert "board" in board_for(after, tab="desk")
    assert "wait" in board_for(other, tab="laptop")


def test_a_secret_characters_bar_has_four_steps_and_a_hidden_one_has_nothing(server):
    table = server.table()
    tab = table.gm.connect()
    ogre = table.character(json.dumps({"name": "Ogre", "derived": {"damage_capacity": 40}}))
    table.gm.does("modifier.push", characters=[ogre], value=2, label="Rage")
    assert set(board_for(tab).board.pieces[0]) == {"character", "key"}

    table.gm.does("fight.show", character=ogre)
    bars = []
    for amount in (1, 1, 37, 1):
        bars.append(board_for(tab).board.pieces[0].seen.health.value)
        table.gm.does("damage.take", character=ogre, amount=amount)

    assert bars == [3, 2, 2, 1]
    assert board_for(tab).board.pieces[0].seen == {
        "name": "Ogre",
        "face": "crimson-swords",
        "health": {"value": 0, "max": 3},
        "detriment": {"value": 0, "max": 0},
        "down": True,
        "icons": [],
    }
    (copy,) = table.gm.does("character.duplicate", character=ogre, unhurt=True).characters
    assert table.gm.asks("derived.read", character=copy).health.left == 40


# Levels 1 to 5 cost a pip each, and 6 to 10 two.
@pytest.mark.parametrize(("pips", "end"), [(1, 5), (5, 5), (6, 15), (15, 15), (16, 30)])
def test_the_detriment_bar_ends_at_the_next_fifth_level(server, pips, end):
    table = server.table()
    sheet = {"name": "Seer", "detriments": {"psychic": {"pips": pips}}}
    table.character(json.dumps(sheet), owner=table.join("Ann"))

    assert board_for(table.gm.connect()).board.pieces[0].seen.detriment == {
        "value": pips,
        "max": end,
    }


def test_a_removed_seats_user_no_longer_owns_its_hero(server):
    table = server.table()
    bo, tab = table.join("Bo"), table.gm.connect()
    table.character("Odile\nBow 3", owner=bo)
    bo.connect().call({"user": "bo"}, event="foundry_user")
    assert board_for(tab).board.pieces[0].user == "bo"

    table.gm.does("seat.revoke", seat=bo.id)

    assert "user" not in board_for(tab).board.pieces[0]


def test_a_gm_can_vouch_only_for_the_user_that_the_seat_has_named(server):
    table = server.table()
    ann, bo, cy, gm = table.join("Ann"), table.join("Bo"), table.join("Cy"), table.gm.connect()
    bos_tab = bo.connect()
    ann.connect().call({"user": "ann"}, event="foundry_user")
    bos_tab.call({"user": "bo"}, event="foundry_user")
    anns, cys = (server.post("/api/returns", table.invite, seat=each.id) for each in (ann, cy))

    def vouches(tab, asked, user):
        return tab.call({"request": asked.id, "user": user}, event="foundry_vouch")

    for tab, asked, user in ((gm, anns, "bo"), (gm, cys, "bo"), (bos_tab, anns, "ann")):
        assert vouches(tab, asked, user).error.code == "forbidden"
    assert vouches(gm, anns, "ann") == {}
    assert server.get("/api/me", anns.token).seat == ann.id
