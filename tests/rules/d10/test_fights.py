import json

import pytest


@pytest.fixture
def knight(table):
    return table.character("Knight\nPF: 2, IN: 1\nSword 5")


@pytest.fixture
def ogre(table, knight):
    ogre = table.npc("Ogre\nPF: 3, IN: 0\nClub 4")
    table.gm.does("fight.join", characters=[knight.id, ogre.id])
    return ogre


def order(seat):
    return [(place.name, place.get("left")) for place in seat.asks("fight.order").places]


def test_the_fastest_goes_first_until_the_gm_rearranges_them(table, knight, ogre):
    assert order(table.gm) == [("Ogre", 3), ("Knight", 2)]

    table.gm.does("fight.move", character=knight.id, to=1)

    assert order(table.gm) == [("Knight", 2), ("Ogre", 3)]


def test_a_secret_fighter_is_unknown_until_shown_and_then_only_by_name(table, ogre):
    assert "Ogre" not in json.dumps([table.player.history(), table.player.records()])
    assert order(table.player) == [("Knight", 2)]

    ogre.does("fight.show")

    assert order(table.spectator) == [("Ogre", None), ("Knight", 2)]


def test_rolls_and_clicks_use_actions_and_the_next_round_returns_them(table, knight, ogre):
    knight.rolls("Sword", dice=[1])
    knight.does("fight.act")
    knight.is_refused("fight.act")
    assert "No action left this round." in knight.rolls("Sword", dice=[1]).remarks

    table.gm.does("fight.next")

    assert order(table.player) == [("Knight", 2)]
    assert (table.gm.records("clock")[0].now, table.gm.records("fight")[0].round) == (6, 2)


def test_the_turn_goes_down_the_order_and_starts_again_with_the_round(table, knight, ogre):
    def up(seat):
        return seat.asks("fight.order").get("up")

    assert (up(table.gm), up(table.player)) == (ogre.id, knight.id)
    ogre.does("fight.done")
    assert "Ogre" not in json.dumps([table.player.history(), table.player.records()])
    assert up(table.gm) == knight.id
    knight.does("fight.done")
    knight.is_refused("fight.done")
    assert up(table.gm) is None
    knight.does("fight.done", back=True)
    assert up(table.gm) == knight.id

    table.gm.does("fight.next")

    assert up(table.gm) == ogre.id


def test_resisting_and_private_rolls_use_no_action(table, knight, ogre):
    defence, _ = table.gm.does("request.oppose", actor=ogre.id, defender=knight.id).requests

    knight.rolls("Sword", request=defence, dice=[1])
    knight.rolls("Sword", visibility="gm", dice=[1])

    assert order(table.player) == [("Knight", 2)]


def test_an_earlier_roll_of_the_round_can_be_undone_alone(table, knight, ogre):
    first = knight.does("roll", primary="Sword", faces=[1])
    knight.rolls("Sword", dice=[1])

    table.gm.does("entry.undo", seq=first.seq)

    assert order(table.player) == [("Knight", 1)]


def test_a_rounds_modifier_ends_with_the_round(table, knight, ogre):
    table.gm.does("modifier.push", characters=[knight.id], value=-2, label="Stunned", lasts=6)

    assert "Knight: Stunned −2 has run out." in table.gm.does("fight.next").notices


def test_leaving_and_ending_leave_nothing_behind(table, knight, ogre):
    ogre.does("fight.act")
    knight.does("fight.act")
    ogre.does("fight.leave")
    assert order(table.gm) == [("Knight", 1)]

    table.gm.does("fight.end")

    assert not [r for r in table.gm.records() if r.record in ("fight", "fighter", "used_action")]
    table.gm.is_refused("fight.next")
