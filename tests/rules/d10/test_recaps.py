import pytest

from support.fighting import RAIDER, THAREK, attacks
from support.gifts import gift, hero, option
from support.recaps import lines_on, markdown_for, recap_for


@pytest.fixture
def ash(table):
    hero = table.character("Ash\nHP: 60\nKarma: 5\nBow 3, Swim 8")
    table.gm.does("session.start")
    return hero


def test_a_roll_is_notable_for_its_odds_or_its_story(table, ash):
    ash.rolls("Bow", dice=[2])
    ash.rolls("Swim", dice=[2])
    ash.rolls("Swim", dice=[3], attempt="Cross the ford")
    ash.rolls("Bow", dice=[10, 1])

    # A 3 succeeds on a 1, a 2 or a miracle, and an 8 on 1 to 7 or a miracle.
    assert lines_on("rolls", table.spectator) == [
        ("Ash rolls Bow", "Success (1)", "21% chance of success"),
        ("Ash rolls Swim", "Success (5)", "“Cross the ford” · 71% chance of success"),
    ]
    assert lines_on("unexpected", table.spectator) == [
        ("Ash rolls Bow", "Success (1)", "Miracle · 21% chance of success")
    ]


def test_a_miss_is_not_said_twice(table, ash):
    raider = table.gm.does("npc.make", name="Thug", abilities="Knife 2").characters[0]
    table.gm.does("fight.show", character=raider)

    ash.rolls("Bow", dice=[9], targets=[raider], attempt="Fire")

    assert lines_on("rolls", table.spectator) == [("Ash misses Thug", "“Fire” · Bow")]


@pytest.mark.parametrize(
    ("roll", "percent"),
    [
        # A 5 succeeds on 1 to 4, and no miracle saves an unreliable gift from its fumble.
        ({"primary": "Zap"}, 40),
        # A 12 succeeds on 1 to 9. On a 10 it is a 7, which needs a miracle.
        ({"primary": "Bow", "helpers": ["Zap"]}, 91),
    ],
)
def test_the_chance_with_an_unreliable_gift_is_the_one_that_was_foreseen(table, roll, percent):
    ann = hero(table, gift("Zap", option("unreliable")), {"name": "Bow", "level": 7})
    table.gm.does("session.start")
    foreseen = ann.asks("roll", **roll).odds.success

    ann.does("roll", **roll, attempt="Fire", faces=[1])

    ((_, _, detail),) = lines_on("rolls", table.spectator)
    assert (foreseen, detail) == (percent / 100, f"“Fire” · {percent}% chance of success")


def test_a_roll_is_told_once_as_it_now_stands(table, ash):
    amended = ash.does("roll", primary="Bow", faces=[5], attempt="The rope")
    undone = ash.does("roll", primary="Bow", faces=[1], attempt="Never happened")
    table.gm.does("entry.undo", seq=undone.seq)
    table.gm.does("session.end")
    table.gm.does("session.start")
    table.gm.does("roll.amend", seq=amended.seq, difficulty=4)

    assert lines_on("rolls", table.player, 1) == [
        ("Ash rolls Bow", "Success (2)", "“The rope” · 61% chance of success")
    ]
    assert [recap_for(table.player, number).rolls for number in (1, 2)] == [1, 0]


def test_a_private_roll_joins_the_others_recaps_once_it_is_revealed(table, ash):
    rolls = [
        ash.does("roll", primary="Bow", faces=[1], attempt="Pick a pocket", visibility="gm"),
        table.player.does("dice.roll", formula="d6", visibility="gm"),
    ]
    assert recap_for(table.spectator).rolls == 0

    for roll in rolls:
        table.gm.does("roll.reveal", seq=roll.seq)

    for reader in (table.gm, table.player, table.spectator):
        assert (recap_for(reader).rolls, markdown_for(reader).count("Pick a pocket")) == (2, 1)


def test_odds_that_a_hidden_modifier_shaped_are_the_gms_alone(table, ash):
    table.gm.does("modifier.push", characters=[ash.id], label="Curse", value=-2, hidden=True)
    ash.rolls("Swim", dice=[1], attempt="Dive")

    assert lines_on("rolls", table.player) == [("Ash rolls Swim", "Success", "“Dive”")]
    assert "51% chance" in markdown_for(table.gm)


def test_a_fight_tells_who_met_whom_and_how_it_ended(table):
    tharek, raider, lurker = table.character(THAREK), table.npc(RAIDER), table.npc("Lurker\nAxe 1")
    table.gm.does("session.start")
    table.gm.does("fight.join", characters=[tharek.id, raider.id, lurker.id], title="The ford")
    table.gm.does("fight.show", character=raider.id)
    blow = attacks(tharek, "Spear", raider, dice=[1, 9])
    table.gm.does("fight.next")
    table.gm.does("damage.apply", seq=blow.seq, target=raider.id, amount=99)
    assert lines_on("fights", table.player)[0][1] == "Not over yet"
    table.gm.does("fight.end")
    table.gm.does("fight.join", characters=[tharek.id])
    table.gm.does("damage.down", character=tharek.id)
    table.gm.does("session.end")
    table.gm.does("character.remove", character=raider.id)
    table.gm.does("session.start")
    table.gm.does("fight.end")

    assert lines_on("fights", table.player, 1) == [
        ("The ford", "Won", "Tharek against Raider · 2 rounds · Down: Raider"),
        ("A fight", "Not over yet", "Tharek · 1 round · Down: Tharek"),
    ]
    assert "Lurker" in lines_on("fights", table.gm, 1)[0][2]
    assert recap_for(table.player, 1).rolls == 1
    assert [line[0] for line in lines_on("fights", table.player, 2)] == ["A fight"]


def test_a_fall_that_an_amendment_or_an_undo_took_back_wins_no_fight(table):
    tharek, raider = table.character(THAREK), table.npc(RAIDER)
    table.gm.does("session.start")
    table.gm.does("fight.join", characters=[tharek.id, raider.id])
    table.gm.does("fight.show", character=raider.id)
    table.gm.does("entry.undo", seq=table.gm.does("damage.down", character=raider.id).seq)
    blow = attacks(tharek, "Spear", raider, dice=[1, 9])
    table.gm.does("damage.apply", seq=blow.seq, target=raider.id, amount=99)
    table.gm.does("roll.amend", seq=blow.seq, difficulty=-40)
    table.gm.does("fight.end")

    assert lines_on("fights", table.player) == [
        ("A fight", "Ended", "Tharek against Raider · 1 round")
    ]


def test_awards_loot_and_growth_are_what_the_party_kept(table, ash):
    birch = table.character("Birch\nBow 3")
    table.gm.does("hp.award", amount=3, reason="The ford")
    table.gm.does("karma.award", characters=[ash.id, birch.id], karma=2, reason="Bravery")
    for ability in ("Bow", "Bow"):
        ash.does("ability.raise", ability=ability)
    table.gm.does("entry.undo", seq=ash.does("ability.raise", ability="Swim").seq)
    table.gm.does("stash.make", name="Unfound", items=[{"name": "Crown"}], money=70)
    table.gm.does("stash.add", items=[{"name": "Rope", "plus": 1, "quantity": 3}], money=10)
    (rope,) = table.player.records("loot")
    birch.does("loot.take", loot=rope.id)
    table.gm.does("money.share")

    assert lines_on("awards", table.spectator) == [
        ("3 History Points each to Ash and Birch", "The ford"),
        ("2 karma each to Ash and Birch", "Bravery"),
    ]
    assert lines_on("growth", table.spectator) == [("Ash", "Bow 3 → 5")]
    rope, money = lines_on("loot", table.gm)
    assert rope == ("Rope +1 \N{MULTIPLICATION SIGN}3", "To Birch")
    assert money == ("The party is $10 richer",)


def test_a_foe_given_to_a_player_ends_the_fight_in_sight_and_on_the_partys_side(table):
    tharek, raider = table.character(THAREK), table.npc(RAIDER)
    wolf = table.npc(RAIDER | {"name": "Wolf"})
    table.gm.does("session.start")
    table.gm.does("fight.join", characters=[tharek.id, raider.id, wolf.id])
    table.gm.does("fight.show", characters=[raider.id, wolf.id])
    wolf.does("character.assign", owner=table.player.id)
    raider.does("damage.down")

    assert not table.gm.sees(table.gm.does("fight.end").seq).get("gm_only")
    for reader in (table.gm, table.spectator):
        ((_, verdict, detail),) = lines_on("fights", reader)
        party, foes = detail.split(" · ")[0].split(" against ")
        assert (verdict, set(party.split(" and ")), foes) == ("Won", {"Tharek", "Wolf"}, "Raider")


def test_growth_has_flaws_and_what_was_given_up(table, ash):
    bo = hero(table, gift("Glare"), name="Bo", karma=50, flaws=[{"name": "Shy", "karma": 5}])
    for command, fields in [
        ("karma.flaw", {"name": "Vain", "karma": 10}),
        ("gift.give_up", {"ability": "Glare"}),
        ("karma.flaw", {"name": "Rash", "karma": 10}),
        ("karma.buy_off", {"name": "Rash"}),
        ("karma.buy_off", {"name": "Shy"}),
    ]:
        table.gm.does(command, character=bo.id, **fields)

    assert lines_on("growth", table.spectator) == [
        ("Bo", "Glare 5 (gone)"),
        ("Bo takes the flaw Vain", "10 karma"),
        ("Bo is rid of the flaw Shy", "5 karma"),
    ]


def test_an_opposed_defences_mishap_is_told_once(table, ash):
    birch = table.character("Birch\nDodge 3")
    defence, act = table.gm.does("request.oppose", actor=ash.id, defender=birch.id).requests
    birch.does("roll", primary="Dodge", request=defence, faces=[10, 8])
    ash.does("roll", primary="Bow", request=act, faces=[2])

    assert [line[0] for line in lines_on("unexpected", table.spectator)] == ["Birch rolls Dodge"]


def test_each_heros_growth_is_told_together(table, ash):
    birch = table.character("Birch\nHP: 5\nBow 3")
    ash.does("ability.raise", ability="Bow")
    birch.does("ability.raise", ability="Bow")
    table.gm.does("special.add", character=ash.id, ability="Bow", special={"text": "Far."})

    assert [line[0] for line in lines_on("growth", table.spectator)] == [
        "Ash",
        "Ash's Bow gains a special",
        "Birch",
    ]
