"""What becomes of a foe while it is hidden stays secret, and a recap does not guess at it."""

import pytest

from support.recaps import lines_on, recap_for


@pytest.fixture
def hero(table):
    table.gm.does("session.start")
    return table.character("Ash\nPF 3\nBow 3, Dodge 2")


@pytest.fixture
def foe(table):
    return table.npc("Stranger\nPF 3\nSword 4, Dodge 2")


def rename(foe):
    foe.does("sheet.correct", record=foe.id, field="name", value="Duke")


def hide_and_rename(foe):
    foe.does("fight.show", shown=False)
    rename(foe)


def told(table):
    seats = (table.player, table.spectator)
    return str([(seat.history(), seat.records(), recap_for(seat)) for seat in seats])


@pytest.mark.parametrize("visibility", ["public", "gm"])
def test_amending_a_roll_does_not_give_a_hidden_foes_new_name(table, hero, foe, visibility):
    seq = foe.does("roll", primary="Sword", visibility=visibility, faces=[3]).seq
    if visibility == "gm":
        table.gm.does("roll.reveal", seq=seq)
    rename(foe)

    for difficulty in (2, 4):
        amended = table.gm.does("roll.amend", seq=seq, difficulty=difficulty)

    assert (amended.roll.name, table.player.sees(amended.seq).roll.name) == ("Duke", "Stranger")
    assert "Duke" not in told(table)


def test_a_late_defence_and_its_damage_do_not_give_the_attackers_new_name(table, hero, foe):
    hero.does("defence.set", ability="Dodge", automatic=False)
    seq = foe.does("roll", primary="Sword", targets=[hero.id]).seq
    hide_and_rename(foe)

    (request,) = hero.records("roll_request")
    hero.does("roll", primary="Dodge", request=request.id)
    table.gm.does("damage.apply", seq=seq, target=hero.id, amount=1)

    assert "Duke" not in told(table)


@pytest.mark.parametrize("how", ["disguised", "renamed", "unmasked"])
def test_an_old_roll_does_not_take_the_name_that_a_foe_comes_back_with(table, hero, foe, how):
    if how == "unmasked":
        foe.does("sheet.correct", record=foe.id, field="name", value="Beggar")
        foe.does("character.disguise", name="Stranger")
    hero.does("defence.set", ability="Dodge", automatic=False)
    seq = foe.does("roll", primary="Sword", targets=[hero.id]).seq
    foe.does("fight.show", shown=False)
    if how == "renamed":
        foe.does("sheet.correct", record=foe.id, field="name", value="Beggar")
    elif how == "disguised":
        foe.does("character.disguise", name="Beggar")
    else:
        foe.does("character.unmask")
    foe.does("fight.show")

    (request,) = hero.records("roll_request")
    hero.does("roll", primary="Dodge", request=request.id)
    table.gm.does("roll.amend", seq=seq, difficulty=2)
    table.gm.does("damage.apply", seq=seq, target=hero.id, amount=1)

    cards = str([request, [entry.get("card") for entry in table.spectator.history()]])
    assert "Stranger" in cards
    assert "Beggar" not in cards


def test_an_opposed_roll_does_not_give_the_defenders_new_name(table, hero, foe):
    defence, act = table.gm.does("request.oppose", actor=hero.id, defender=foe.id).requests
    resisted = foe.does("roll", primary="Dodge", request=defence)
    assert table.player.sees(resisted.seq).card.action.outcome == "Defends"
    rename(foe)

    preview = hero.asks("roll", primary="Bow", request=act)
    rolled = hero.does("roll", primary="Bow", request=act)
    table.gm.does("roll.amend", seq=rolled.seq, target=foe.id, difficulty=2)

    assert [each.name for each in rolled.contests] == ["Stranger"]
    assert "Duke" not in told(table) + str(preview)


@pytest.fixture
def fight(table, hero, foe):
    table.gm.does("fight.join", characters=[hero.id, foe.id])
    foe.does("fight.show")


def ending(table):
    table.gm.does("fight.end")
    ((_, verdict, detail),) = lines_on("fights", table.player)
    return verdict, detail.partition("Down: ")[2]


def test_a_new_face_after_the_fight_waits_until_the_foe_is_shown_again(table, foe, fight):
    table.gm.does("fight.end")

    foe.does("character.look", portrait="unmasked")
    assert "unmasked" not in told(table)

    foe.does("fight.show")
    assert table.player.records("shown_look")[0].portrait == "unmasked"


@pytest.mark.parametrize(
    ("fallen", "expected"), [(1, ("Ended", "Stranger")), (2, ("Won", "Stranger and Stranger"))]
)
def test_a_fight_is_not_won_while_a_foes_namesake_stands(table, foe, fight, fallen, expected):
    twin = table.npc("Stranger\nPF 3")
    table.gm.does("fight.join", characters=[twin.id])
    twin.does("fight.show")
    for each in (foe, twin)[:fallen]:
        each.does("damage.down")

    assert ending(table) == expected


def test_a_fight_is_not_won_against_a_foe_that_got_up_out_of_sight(table, foe, fight):
    foe.does("damage.down")
    foe.does("fight.show", shown=False)
    foe.does("damage.down", down=False)
    foe.does("fight.show")

    assert ending(table) == ("Ended", "")


def test_the_party_did_not_fall_by_damage_that_was_corrected(table, hero, fight):
    hero.does("damage.take", amount=99)
    table.gm.does("sheet.correct", character=hero.id, record="vitals", field="damage", value=0)

    assert ending(table) == ("Ended", "")


def test_a_shown_foe_who_joins_the_party_is_on_the_scoreboard_once(table, foe):
    foe.does("fight.show")
    foe.does("character.assign", owner=table.player.id)

    board = table.spectator.asks("scoreboard")

    assert ([each.name for each in board.party], board.sighted) == (["Stranger"], [])


def test_a_fight_is_won_though_the_fallen_foe_is_renamed(table, foe, fight):
    foe.does("damage.take", amount=99)
    rename(foe)

    assert ending(table) == ("Won", "Duke")


def test_a_recap_does_not_see_through_a_disguise(table, hero, foe, fight):
    def names_for(seat):
        rolls = [line[0].split()[0] for line in lines_on("unexpected", seat)]
        return rolls, [line[2].split(" · ")[0] for line in lines_on("fights", seat)]

    foe.does("roll", primary="Sword", faces=[10, 5])
    table.gm.does("fight.end")
    foe.does("character.disguise", name="Beggar")
    table.gm.does("fight.join", characters=[hero.id, foe.id])
    foe.does("fight.show")
    foe.does("roll", primary="Sword", faces=[10, 5])
    foe.does("damage.down")
    table.gm.does("fight.end")

    fights = ["Ash against Stranger", "Ash against Beggar"]
    assert names_for(table.spectator) == (["Stranger", "Beggar"], fights)
    assert names_for(table.gm) == (["Beggar"] * 2, fights[1:] * 2)
    foe.does("character.unmask")
    assert names_for(table.spectator) == (["Stranger"] * 2, fights[:1] * 2)


def test_a_fight_is_won_though_the_foe_fell_before_it_was_shown(table, foe, fight):
    foe.does("fight.show", shown=False)
    foe.does("damage.take", amount=99)
    foe.does("fight.show")

    assert ending(table) == ("Won", "Stranger")


def test_a_fall_out_of_sight_is_only_in_the_gms_recap(table, foe, fight):
    foe.does("fight.show", shown=False)
    foe.does("damage.take", amount=99)

    assert ending(table) == ("Ended", "")
    assert lines_on("fights", table.gm)[0][1] == "Won"


def test_the_party_did_not_fall_if_a_higher_capacity_got_them_up(table, hero, fight):
    hero.does("damage.take", amount=5)
    table.gm.does("hp.award", characters=[hero.id], amount=10)

    raised = table.gm.does("ability.raise", character=hero.id, ability="PF")

    assert "Ash is up again." in table.player.sees(raised.seq).notices
    assert ending(table) == ("Ended", "")


def test_a_fall_is_told_when_a_hung_capacity_wears_off(table, hero):
    hang = {"name": "Grit", "lasts": 60, "boosts": "damage_capacity"}
    hero.does("roll", primary="Bow", helpers=["PF"], hang=hang, faces=[3])
    hero.does("damage.take", amount=6)

    later = table.gm.does("clock.advance", seconds=60)

    assert later.notices[-2:] == ["Ash's Grit wears off.", "Ash is down."]


def test_moving_a_hidden_fighter_tells_the_players_nothing(table, hero, foe):
    table.gm.does("fight.join", characters=[foe.id, hero.id])
    before = told(table)

    table.gm.does("fight.move", character=foe.id, to=2)

    assert told(table) == before
    assert "place" not in table.player.records("fighter")[0]


def test_a_move_is_told_without_counting_the_hidden(table, hero, foe):
    other = table.character("Bo\nPF 1")
    table.gm.does("fight.join", characters=[hero.id, foe.id, other.id])

    moved = table.gm.does("fight.move", character=hero.id, to=3)

    assert table.player.sees(moved.seq).notices == ["Ash now goes after Bo."]


def test_ids_do_not_count_what_was_made_with_them(table):
    batches = [table.gm.does("npc.make", name=name, count=3).characters for name in "ABCDEFGH"]

    numbers = [[int(each[-8:], 16) for each in batch] for batch in batches]

    assert all(first < second < third for first, second, third in numbers)
    assert len({first for first, _, _ in numbers}) == len(numbers)
    assert len({third - first for first, _, third in numbers}) > len(numbers) // 2


@pytest.mark.parametrize(
    ("face", "outcome", "label"),
    [
        (3, "success", "Success"),
        (4, None, "Partial success"),
        (6, None, "Partial success"),
        (7, "failure", "Failure"),
    ],
)
def test_a_secret_characters_roll_does_not_give_its_sum(table, foe, face, outcome, label):
    rolled = foe.does("roll", primary="Sword", faces=[face])

    seen = table.player.sees(rolled.seq)

    assert (seen.roll.get("outcome"), seen.roll.get("partial")) == (outcome, not outcome or None)
    assert seen.card.action.outcome == label
    assert rolled.roll.outcome
