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


def test_players_are_told_of_the_shown_foes_that_join_and_no_others(table):
    wolf, lurker = table.npc("Wolf"), table.npc("Lurker")
    wolf.does("fight.show")

    joined = table.gm.does("fight.join", characters=[wolf.id, lurker.id])

    assert table.player.sees(joined.seq).notices == ["A fight begins.", "Into the fight: Wolf."]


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


@pytest.mark.parametrize("command", ["fight.done", "fight.turn", "fight.next"])
def test_what_was_pressed_in_an_earlier_round_does_not_move_this_one_on(
    table, knight, ogre, command
):
    whose = {} if command == "fight.next" else {"character": ogre.id}
    table.gm.does("fight.next", round=1)

    refusal = table.gm.is_refused(command, round=1, **whose)

    assert refusal.message == "That was for round 1, and it is round 2 now."
    table.gm.does(command, round=2, **whose)


def test_next_turn_skips_whoever_is_down_and_runs_on_into_the_next_round(table, knight, ogre):
    table.gm.does("fight.turn", character=ogre.id)
    assert table.gm.is_refused("fight.turn", character=ogre.id).code == "conflict"
    ogre.does("damage.take", amount=5)

    table.gm.does("fight.turn")

    tracker = table.gm.asks("fight.order")
    assert (tracker.round, tracker.up) == (2, knight.id)


@pytest.mark.parametrize(
    ("falls", "rises"),
    [
        (("damage.down", {}), ("damage.down", {"down": False})),
        (("damage.take", {"amount": 5}), ("damage.heal", {"amount": 2})),
    ],
)
def test_one_who_gets_up_after_being_skipped_waits_for_the_next_round(
    table, knight, ogre, falls, rises
):
    ogre.does("fight.show")
    ogre.does(falls[0], **falls[1])

    ogre.does(rises[0], **rises[1])

    assert table.gm.asks("fight.order").up == knight.id
    table.gm.does("fight.turn")
    tracker = table.gm.asks("fight.order")
    assert (tracker.round, tracker.up) == (2, ogre.id)


def test_one_who_gets_up_in_time_or_by_an_undo_keeps_the_turn(table, knight, ogre):
    table.gm.does("damage.down", character=knight.id)
    table.gm.does("damage.down", character=knight.id, down=False)
    table.gm.does("entry.undo", seq=ogre.does("damage.down").seq)

    assert table.gm.asks("fight.order").up == ogre.id
    table.gm.does("fight.turn")
    assert table.gm.asks("fight.order").up == knight.id


def test_players_get_a_word_for_a_shown_foes_health_and_nothing_more(table, knight, ogre):
    ogre.does("defence.set", ability="Club")
    table.gm.does("fight.show", characters=[ogre.id])

    hit = ogre.does("damage.take", amount=3)

    assert table.player.sees(hit.seq).notices == ["Ogre is badly hurt."]
    assert table.player.asks("fight.order").places[0] == {
        "character": ogre.id, "name": "Ogre", "word": "badly_hurt",
        "down": False, "shown": True, "has_gone": False,
    }  # fmt: skip
    place = table.gm.asks("fight.order").places[0]
    assert (place.health.left, place.defence.name, place.defence.level) == (2, "Club", 4)


def test_aim_on_a_free_roll_is_quoted(table, knight, ogre):
    (request,) = table.gm.does("request.make", characters=[knight.id]).requests
    roll = {"character": knight.id, "primary": "Sword", "request": request}

    assert not table.gm.asks("roll", **roll).get("costs")
    assert table.gm.asks("roll", aim=True, **roll).costs == ["1 action"]


def test_each_embellishment_takes_a_spare_action(table, knight, ogre):
    both = {"primary": "Sword", "aim": True, "called_shot": "The knee"}
    assert "takes 3 actions" in knight.is_refused("roll", **both).message

    roll = knight.rolls("Sword", aim=True, dice=[1])

    assert (roll.result, order(table.player)) == (5, [("Knight", 0)])


def test_in_the_books_scene_rolls_are_declared_and_wait_for_the_gm(table, knight, ogre):
    table.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})
    assert "roll" not in knight.does("roll", primary="Sword")
    knight.does("roll", primary="PF")
    assert order(table.player) == [("Knight", 0)]
    table.player.does("fight.withdraw", declaration=table.player.asks("fight.order").declared[1])
    table.gm.is_refused("fight.next")

    assert table.gm.does("fight.resolve", faces=[2]).roll.result == 3

    assert order(table.player) == [("Knight", 1)]
    table.gm.is_refused("fight.resolve")
    table.gm.does("fight.next")


def test_a_declared_roll_names_the_item_that_was_handed_over_meanwhile(table, knight, ogre):
    squire = table.character("Squire")
    table.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})
    table.gm.does("item.add", character=knight.id, name="Charm", plus=2)
    knight.does("roll", primary="Sword", items=["Charm"])
    knight.does("item.give", item="Charm", to=squire.id)

    roll = table.gm.does("fight.resolve", faces=[2]).roll

    assert roll.remarks == ["Goes ahead without the item Charm, which can no longer be used."]


@pytest.mark.parametrize("ending", ["fight.end", "fight.leave"])
def test_a_declared_roll_that_is_never_made_is_said_to_be_off(table, knight, ogre, ending):
    table.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})
    knight.does("roll", primary="Sword")

    entry = table.gm.does(ending, **({"character": knight.id} if ending == "fight.leave" else {}))

    assert "Knight does not get to roll: Sword." in table.player.sees(entry.seq).notices


def declared_by(seat, character):
    (place,) = [each for each in seat.asks("fight.order").places if each.character == character.id]
    return [each.words for each in place.get("declarations", [])]


def test_a_declaration_names_the_targets_that_its_reader_knows_of(table, knight, ogre):
    table.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})

    entry = table.gm.does("roll", character=knight.id, primary="Sword", targets=[ogre.id])

    assert "Sword against Ogre" in entry.notices[-1]
    assert table.player.sees(entry.seq).notices == ["Knight declares: Sword."]
    assert declared_by(table.gm, knight) == ["Sword against Ogre"]
    assert declared_by(table.player, knight) == declared_by(table.gm.discreet, knight) == ["Sword"]
    ogre.does("character.disguise", name="Miller")
    ogre.does("fight.show")
    assert declared_by(table.player, knight) == ["Sword against Miller"]


def test_a_private_declaration_says_so(table, knight, ogre):
    table.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})
    ogre.does("fight.show")

    entry = knight.does("roll", primary="Sword", targets=[ogre.id], visibility="gm")

    assert table.gm.sees(entry.seq).notices == ["Knight declares: Sword against Ogre (private)."]
    assert declared_by(table.gm, knight) == ["Sword against Ogre (private)"]
    assert declared_by(table.spectator, knight) == []


def test_players_see_who_is_next_and_not_whether_an_unseen_foe_goes_last(table, knight, ogre):
    table.gm.does("fight.move", character=knight.id, to=1)
    assert "opens_next_round" not in table.player.asks("fight.order")
    knight.does("fight.done")

    while_it_acts = table.player.asks("fight.order")
    ogre.does("fight.leave")

    assert while_it_acts.opens_next_round == knight.id
    assert while_it_acts == table.player.asks("fight.order")
