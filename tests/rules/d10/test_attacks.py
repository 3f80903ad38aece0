import pytest

from support.fighting import RAIDER, attacks, contest_in, damage_of, sets
from support.gifts import gift, hero, option
from support.play import PlayTable


@pytest.mark.parametrize(
    ("dice", "result", "damage"),
    [
        ([2, 2], 3, 3 + 5 - 1),
        ([2, 9], 7, 7 + 5 - 1),
        ([5, 2], 0, 3 - 1),
        ([6, 2], -1, 2 - 1),
        ([7, 2], -2, 0),
        ([8, 2], -3, 0),
        ([10, 1, 1], 1, 1 + 5 - 1),
    ],
)
def test_the_defence_comes_off_the_result_and_armour_off_the_damage(
    table, tharek, raider, dice, result, damage
):
    contest = contest_in(table, attacks(tharek, "Spear", raider, dice=dice))

    assert (contest.result, contest.won, contest.damage) == (result, result > -3, damage)
    assert damage_of(raider) == 0


def test_one_die_meets_each_targets_own_defence(table, tharek, raider):
    post = table.npc("Post\nPF: 1")
    post.does("fight.show")

    entry = table.gm.sees(attacks(tharek, "Spear", raider, post, dice=[8, 1]).seq)

    assert [(each.won, each.damage) for each in entry.contests] == [(False, 0), (True, 6)]
    assert entry.card.action.headline == "Tharek misses Raider, and hits Post"


def test_stowed_armour_and_the_defence_of_one_who_is_down_count_for_nothing(table, tharek, raider):
    raider.does("item.carry", item="Steel cap", carried="stowed")
    raider.does("damage.down")

    assert contest_in(table, attacks(tharek, "Spear", raider, dice=[2])).damage == 7 + 5


def test_undoing_a_reveal_does_not_take_the_damage_with_it(table, tharek, raider):
    blow = attacks(tharek, "Spear", raider, dice=[2, 2], visibility="blind")
    reveal = table.gm.does("roll.reveal", seq=blow.seq)
    applied = table.gm.does("damage.apply", seq=reveal.seq, target=raider.id)

    refusal = table.gm.is_refused("entry.undo", seq=reveal.seq)

    assert f"Entry {applied.seq} stands in the way" in refusal.message
    assert damage_of(raider) == 3 + 5 - 1


def test_undoing_what_was_held_back_does_not_take_the_damage_with_it(table, raider):
    seer = table.character("Seer\nPY: 2\nShove 2 (PY)")
    blow = attacks(seer, "Shove", raider, dice=[9, 9], guarantee=True)
    charged = table.gm.does("roll.apply", seq=blow.seq)
    applied = table.gm.does("damage.apply", seq=blow.seq, target=raider.id, amount=2)

    refusal = table.gm.is_refused("entry.undo", seq=charged.seq)

    assert f"Entry {applied.seq} stands in the way" in refusal.message
    assert damage_of(raider) == 2


def test_damage_to_a_target_that_has_been_removed_is_refused(table, tharek, raider):
    seq = attacks(tharek, "Spear", raider, dice=[2, 2]).seq
    raider.does("character.remove")

    refusal = table.gm.is_refused("damage.apply", seq=seq, target=raider.id)

    assert refusal.message == "That target is no longer at the table."


def test_a_blow_outlasts_its_attacker_and_keeps_the_attackers_secrets(table, tharek, raider):
    seq = attacks(raider, "Axe", tharek, dice=[1, 9]).seq
    raider.does("character.remove")

    applied = table.gm.does("damage.apply", seq=seq, target=tharek.id)

    assert damage_of(tharek) == 7 - 1
    told = str(table.player.sees(applied.seq))
    assert ("Raider" in told, "Axe" in told) == (True, False)
    refusal = table.gm.is_refused("roll.amend", seq=seq, difficulty=-5)
    assert refusal.message.startswith("Whoever rolled that is no longer at the table")


def test_damage_in_the_way_of_an_undo_is_named_as_the_feed_has_it(table, tharek, raider):
    blows = [attacks(raider, "Axe", tharek, dice=[face, 9]).seq for face in (6, 5)]
    first, _ = (table.gm.does("damage.apply", seq=seq, target=tharek.id) for seq in blows)

    refusal = table.gm.is_refused("entry.undo", seq=first.seq)

    assert "(Tharek takes 2 damage: health 7 of 10)" in refusal.message


def test_damage_is_applied_once_and_redraws_the_attacks_own_card(table, tharek, raider):
    blow = {"seq": attacks(tharek, "Spear", raider, dice=[2, 2]).seq, "target": raider.id}

    applied = table.gm.does("damage.apply", **blow)

    assert damage_of(raider) == 7
    assert table.gm.is_refused("damage.apply", **blow).code == "conflict"
    assert "card" not in applied
    assert [card.action.against[0].applied for card in applied.redrawn] == [7]
    table.gm.does("entry.undo", seq=applied.seq)
    table.gm.does("damage.apply", amount=2, **blow)
    assert damage_of(raider) == 2


def test_applying_no_damage_leaves_the_gm_a_line_to_undo(table, tharek, raider):
    seq = attacks(tharek, "Spear", raider, dice=[2, 2]).seq

    applied = table.gm.does("damage.apply", seq=seq, target=raider.id, amount=0)

    assert applied.gm_only == ["Raider takes no damage."]


@pytest.mark.parametrize("by_itself", [False, True])
def test_undoing_an_attack_takes_back_its_damage(table, tharek, raider, by_itself):
    if by_itself:
        sets(table, apply_damage=True)
    entry = attacks(tharek, "Spear", raider, dice=[2, 2])
    if not by_itself:
        table.gm.does("damage.apply", seq=entry.seq, target=raider.id)
    assert damage_of(raider) == 7

    undo = table.gm.does("entry.undo", seq=entry.seq)

    assert damage_of(raider) == 0
    table.gm.does("entry.undo", seq=undo.seq)
    assert damage_of(raider) == 7


def test_a_harmless_or_a_private_roll_applies_no_damage_by_itself(table, tharek, raider):
    sets(table, apply_damage=True)

    attacks(tharek, "Spear", raider, dice=[2, 2], harmless=True)
    attacks(tharek, "Spear", raider, dice=[2, 2], visibility="blind")

    assert damage_of(raider) == 0


def test_amending_either_roll_reworks_damage_that_has_been_applied(table, tharek, raider):
    seq = attacks(tharek, "Spear", raider, dice=[2, 2]).seq
    table.gm.does("damage.apply", seq=seq, target=raider.id)
    raider.does("damage.take", amount=1)

    table.gm.does("roll.amend", seq=seq, target=raider.id, applicability=-3)
    assert damage_of(raider) == 1 + 10
    missed = table.gm.does("roll.amend", seq=seq, difficulty=-20)
    assert (damage_of(raider), missed.contests[0].won) == (1, False)
    table.gm.does("entry.undo", seq=missed.seq)
    assert damage_of(raider) == 1 + 10


def test_the_gms_own_figure_stands_until_the_hit_becomes_a_miss(table, tharek, raider):
    seq = attacks(tharek, "Spear", raider, dice=[2, 2]).seq
    table.gm.does("damage.apply", seq=seq, target=raider.id, amount=2)

    table.gm.does("roll.amend", seq=seq, difficulty=-5)
    assert damage_of(raider) == 2
    table.gm.does("roll.amend", seq=seq, difficulty=-20)
    assert damage_of(raider) == 0


def test_a_player_learns_only_their_own_sum_and_who_won(table, tharek, raider):
    entry = attacks(tharek, "Spear", raider, dice=[2, 2])

    assert entry.contests == [{"target": raider.id, "name": "Raider", "won": True}]
    assert (entry.attack.before_defence, entry.draws.faces) == (7, [2])
    assert "result" not in entry.roll


def test_a_hidden_foe_is_no_target_until_it_attacks(table, tharek):
    lurker = table.npc(RAIDER)
    missing = tharek.is_refused("roll", primary="Spear", targets=["character-0"])
    assert (
        tharek.is_refused("roll", primary="Spear", targets=[lurker.id]).as_error()
        == missing.as_error()
    )
    assert tharek.asks("fight.targets").targets == []

    blow = tharek.seat.sees(attacks(lurker, "Axe", tharek, dice=[1, 2]).seq)

    assert (blow.contests[0].defence.result, "damage" in blow.contests[0]) == (2, False)
    (target,) = tharek.asks("fight.targets").targets
    assert (target.name, target.word, "defence" in target) == ("Raider", "unhurt", False)


def test_the_gms_odds_count_the_defence_and_a_players_do_not(table, tharek, raider):
    roll = {"character": tharek.id, "primary": "Spear", "targets": [raider.id]}
    # Dodge 6 takes off 5 to 1 on a 1 to 5, and 1 on a miracle. Spear 9 then succeeds on 8 - that faces.
    ways = 10 * sum(10 * (8 - off) + 1 for off in range(1, 6)) + 71 + 49 * 81

    assert table.gm.asks("roll", **roll).odds.success == ways / 10_000
    assert table.player.asks("roll", **roll).odds.success == 0.81
    listed = table.gm.asks("fight.targets", character=tharek.id, roll=roll).targets
    assert listed[0].odds.success == ways / 10_000


def test_the_house_numbers_are_settings_and_a_roll_keeps_those_it_was_made_under(
    table, tharek, raider
):
    sets(table, defence_percent=50, result_percent=200, partial_wins=False, least_damage=1)

    hit = attacks(tharek, "Spear", raider, dice=[2, 2])
    assert not contest_in(table, attacks(tharek, "Spear", raider, dice=[7, 2])).won
    sets(table, result_percent=0)

    table.gm.does("damage.apply", seq=hit.seq, target=raider.id)
    assert damage_of(raider) == 2 * (7 - 2) + 5 - 1


@pytest.mark.parametrize(
    ("against", "result", "damage", "ticked"),
    [("dodges", 3, 2, 2), ("steel armor", 0, 0, 0), ("wards", 0, 0, 2)],
)
def test_resistant_counts_against_what_bears_its_word_or_when_ticked(
    table, raider, against, result, damage, ticked
):
    ann = hero(table, gift("Bolt", option("resistant", scope="element", against=against, levels=3)))

    entry = attacks(ann, "Bolt", raider, dice=[1, 2])

    assert (contest_in(table, entry).result, contest_in(table, entry).damage) == (result, damage)
    amended = table.gm.does("roll.amend", seq=entry.seq, target=raider.id, resistant=True)
    assert amended.contests[0].damage == ticked


def test_resistant_takes_off_no_more_armour_than_there_is(table, raider):
    ann = hero(table, gift("Bolt", option("resistant", scope="element", against="steel", levels=3)))

    assert contest_in(table, attacks(ann, "Bolt", raider, dice=[1, 9])).damage == 4


def test_a_gift_attacks_at_a_table_with_in_media_res_alone():
    table = PlayTable(games=["in_media_res"])
    ann, raider = hero(table, gift("Bolt")), table.npc(RAIDER)
    raider.does("fight.show")

    table.gm.does(
        "damage.apply", seq=attacks(ann, "Bolt", raider, dice=[1, 9]).seq, target=raider.id
    )

    assert damage_of(raider) == 4 - 1
