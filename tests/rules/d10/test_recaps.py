from functools import partial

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


def test_loot_follows_an_item_through_a_new_name(table, ash):
    def takes_and_renames(name):
        ash.does("loot.take", loot=table.player.records("loot")[0].id)
        (item,) = (each for each in table.player.records("item") if each.name == "Herb")
        ash.does("sheet.correct", record=item.id, field="name", value=name)
        return item

    table.gm.does("stash.add", items=[{"name": "Herb"}, {"name": "Herb"}])
    moonwort = takes_and_renames("Moonwort")
    assert lines_on("loot", table.spectator) == [
        ("Herb", "To the party stash"),
        ("Moonwort", "To Ash"),
    ]
    ash.does("item.remove", item=moonwort.id)
    assert lines_on("loot", table.spectator) == [("Herb", "To the party stash")]

    table.gm.does("session.end")
    table.gm.does("session.start")
    takes_and_renames("Sunwort")
    assert not lines_on("loot", table.spectator)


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


def test_the_heading_has_the_name_that_a_hero_ended_the_session_with(table, ash):
    ash.rolls("Bow", dice=[2])
    ash.does("sheet.correct", record=ash.id, field="name", value="Ash Hale")

    names = [name for each in recap_for(table.player).present for name in each.characters.values()]

    assert names == ["Ash Hale"]


@pytest.mark.parametrize(("visibility", "heroes"), [("public", ["Ash"]), ("gm", [])])
def test_a_player_took_part_though_the_gm_made_all_their_rolls(table, ash, visibility, heroes):
    table.gm.does("settings.change", section="procedure_rules", values={"gm_first": True})
    ash.does("roll", primary="Bow", visibility=visibility)
    table.accept(faces=[2])

    present = recap_for(table.spectator).present

    assert [name for each in present for name in each.characters.values()] == heroes


def test_every_line_has_the_name_that_a_hero_ended_the_session_with(table, ash):
    def rename(character, name):
        table.gm.does(
            "sheet.correct", character=character.id, record=character.id, field="name", value=name
        )

    wolf = table.npc("Bow\nBite 12")
    table.gm.does("hp.award", characters=[ash.id], amount=2)
    table.gm.does("karma.award", characters=[ash.id], karma=3)
    table.gm.does("message.send", text="Ash falls", aloud=True)
    ash.rolls("Bow", attempt="The wall", dice=[1])
    wolf.rolls("Bite", targets=[ash.id], dice=[10, 9])
    rename(ash, "Ash Hale")
    rename(wolf, "Wolf")
    ash.rolls("Bow", attempt="The roof", dice=[1])
    table.gm.does("session.end")
    rename(ash, "Lord Hale")

    parts = recap_for(table.gm).parts

    assert {part.topic: [line.text for line in part.lines] for part in parts} == {
        "aloud": ["Ash falls"],
        "rolls": ["Ash Hale rolls Bow", "Ash Hale rolls Bow"],
        "unexpected": ["Wolf hits Ash Hale"],
        "awards": ["2 History Points to Ash Hale", "3 karma to Ash Hale"],
    }


def renames(table, character, name):
    return table.gm.does(
        "sheet.correct", character=character.id, record=character.id, field="name", value=name
    )


@pytest.mark.parametrize("is_undone_later", [False, True])
def test_an_undone_name_is_nowhere_in_the_recap(table, ash, is_undone_later):
    wolf = table.npc("Wolf\nBite 12")
    table.gm.does("fight.join", characters=[ash.id, wolf.id])
    table.gm.does("fight.show", character=wolf.id)
    slips = [renames(table, ash, "Slip"), renames(table, wolf, "Slipper")]
    ash.rolls("Bow", attempt="The wall", dice=[1], targets=[wolf.id])
    if is_undone_later:
        table.gm.does("session.end")
        table.gm.does("session.start")
    for slip in reversed(slips):
        table.gm.does("entry.undo", seq=slip.seq)

    for reader in (table.gm, table.spectator):
        assert lines_on("rolls", reader, 1)[0][0] == "Ash hits Wolf"
        assert "Slip" not in markdown_for(reader, 1)


def test_neither_an_undone_undo_nor_a_revealed_roll_brings_back_an_old_name(table, ash):
    private = ash.does("roll", primary="Bow", faces=[1], attempt="The wall", visibility="gm")
    undo = table.gm.does("entry.undo", seq=renames(table, ash, "Birch").seq)
    table.gm.does("entry.undo", seq=undo.seq)
    table.gm.does("roll.reveal", seq=private.seq)

    for reader in (table.gm, table.spectator):
        assert [line[0] for line in lines_on("rolls", reader)] == ["Birch rolls Bow"]
        assert "Ash" not in markdown_for(reader)


def test_a_player_has_the_name_that_they_ended_the_session_with(table, ash):
    ash.rolls("Bow", dice=[2])
    table.player.does("seat.rename", seat=table.player.seat.id, name="Annie")
    table.gm.does("session.end")
    table.player.does("seat.rename", seat=table.player.seat.id, name="Anne")

    for reader in (table.gm, table.spectator):
        assert [each.name for each in recap_for(reader).present if not each.is_gm] == ["Annie"]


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


def test_an_ability_has_the_name_that_it_ended_the_session_with(table, ash):
    def rename(ability, name):
        return table.gm.does(
            "sheet.correct", character=ash.id, record=ability, field="name", value=name
        )

    bow, swim = ash.ability("Bow").id, ash.ability("Swim").id
    birch = table.character("Birch\nBow 3")
    private = ash.does("roll", primary="Swim", faces=[1], attempt="Ford", visibility="gm")
    ash.rolls("Bow", attempt="Bow first", dice=[1], targets=[birch.id])
    birch.rolls("Bow", attempt="Reply", dice=[1])
    ash.does("ability.raise", ability="Bow")
    rename(bow, "Longbow")
    rename(swim, "Bow")
    table.gm.does("roll.reveal", seq=private.seq)
    ash.rolls("Bow", attempt="Dive", dice=[1])
    table.gm.does("entry.undo", seq=rename(bow, "Slip").seq)
    table.gm.does("session.end")
    rename(bow, "Warbow")

    lines = [
        (each[0], each[-1].rpartition(" · ")[0]) for each in lines_on("rolls", table.spectator)
    ]

    assert lines == [
        ("Ash hits Birch", "“Bow first” · Longbow"),
        ("Birch rolls Bow", "“Reply”"),
        ("Ash rolls Bow", "“Ford”"),
        ("Ash rolls Bow", "“Dive”"),
    ]
    assert lines_on("growth", table.spectator) == [("Ash", "Longbow 3 → 4")]


def test_a_roll_is_not_credited_to_an_ability_that_had_its_name_at_another_time(table, ash):
    bow = ash.ability("Bow").id
    ash.rolls("Swim", attempt="Before", dice=[1])
    for name in ("Swim", "Longbow"):
        table.gm.does("sheet.correct", character=ash.id, record=bow, field="name", value=name)
    ash.rolls("Swim", attempt="After", dice=[1])

    assert [line[0] for line in lines_on("rolls", table.spectator)] == ["Ash rolls Swim"] * 2


@pytest.mark.parametrize("then", ["renamed", "undone", "renamed once the other has gone"])
def test_a_roll_keeps_a_name_that_two_abilities_shared(table, ash, then):
    bow, swim = ash.ability("Bow").id, ash.ability("Swim").id

    def rename(name):
        return table.gm.does(
            "sheet.correct", character=ash.id, record=bow, field="name", value=name
        )

    shared = rename("Swim")
    ash.rolls(swim, attempt="Ford", dice=[1])
    if then.endswith("gone"):
        table.gm.does("ability.remove", character=ash.id, ability=swim)
    if then == "undone":
        table.gm.does("entry.undo", seq=shared.seq)
    else:
        rename("Longbow")

    for reader in (table.gm, table.spectator):
        assert [line[0] for line in lines_on("rolls", reader)] == ["Ash rolls Swim"]


def test_of_two_namesakes_a_recap_follows_the_one_that_was_rolled(table, ash):
    bow, swim = ash.ability("Bow").id, ash.ability("Swim").id
    rename = partial(table.gm.does, "sheet.correct", character=ash.id, record=bow, field="name")
    rename(value="Swim")
    ash.rolls(bow, helpers=[swim], attempt="Shoot", dice=[1])
    rename(value="Longbow")

    assert [line[0] for line in lines_on("rolls", table.spectator)] == [
        "Ash rolls Longbow with Swim"
    ]


def test_a_player_whose_seat_was_removed_and_taken_again_is_listed_once(table):
    table.gm.does("session.start")
    for name in ("Odile", "Wren"):
        bo = table.seat("Bo")
        table.character(f"{name}\nBow 3", owner=bo).rolls("Bow", dice=[1])
        table.gm.does("seat.revoke", seat=bo.seat.id)

    players = [each for each in recap_for(table.spectator).present if not each.is_gm]

    assert [(each.name, [*each.characters.values()]) for each in players] == [
        ("Bo", ["Odile", "Wren"])
    ]


def test_a_gift_that_was_set_off_has_its_last_name(table):
    ann = hero(table, gift("Hero", option("trigger")))
    table.gm.does("session.start")
    set_off = table.gm.does("roll", character=ann.id, primary="Hero", triggered=True)
    table.gm.does("recap.star", seq=set_off.seq)
    record = ann.ability("Hero").id
    table.gm.does("sheet.correct", character=ann.id, record=record, field="name", value="Rage")

    assert lines_on("highlights", table.spectator)[0][0] == "Hero's Rage is set off"


def test_the_heading_has_a_newcomer_who_has_yet_to_act_in_public(table, ash):
    mara = table.character("Mara\nBow 3", owner=table.seat("Di"))

    present = recap_for(table.spectator).present
    assert {mara.id: "Mara"} in [each.characters for each in present]


def test_the_heading_has_a_players_heroes_who_joined_or_were_awarded_without_a_roll(table):
    ash = table.character("Ash\nBow 3")
    elm = table.character("Elm\nHP: 60\nBow 3")
    table.character("Idle\nBow 3")
    table.gm.does("session.start")
    ash.rolls("Bow", dice=[2])
    table.gm.does("karma.award", characters=[ash.id, elm.id], karma=3)
    table.character("Tam\nBow 3")

    present = recap_for(table.spectator).present

    assert [name for each in present for name in each.characters.values()] == ["Ash", "Elm", "Tam"]
