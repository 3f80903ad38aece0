"""Two tables that differ only in a secret foe's numbers must look alike to players."""

import pytest

from support.fighting import RAIDER, THAREK, attacks, contest_in, damage_of, sets
from support.gifts import gift, hero
from support.play import PlayTable


def foe(*, axe=7, dodge=6, armour=1):
    return RAIDER | {
        "attributes": {"PF": 90},
        "abilities": [{"name": "Axe", "level": axe}, {"name": "Dodge", "level": dodge}],
        "items": [{"name": "Steel cap", "armour": armour}],
    }


def told(play, **numbers):
    """All that a player and a spectator are sent, and the outcome that the GM sees."""
    table = PlayTable()
    tharek, raider = table.character(THAREK), table.npc(foe(**numbers))
    raider.does("fight.show")
    raider.does("damage.take", amount=1)
    entry = play(table, tharek, raider)
    sent = [
        (seat.history(), seat.records(), seat.asks("statistics"), seat.asks("scoreboard"))
        for seat in (table.player, table.spectator)
    ]
    return sent, contest_in(table, entry).outcome


def attack_and_apply(table, tharek, raider):
    entry = attacks(tharek, "Spear", raider, dice=[2, 2])
    table.gm.does("damage.apply", seq=entry.seq, target=raider.id)
    return entry


def attack_and_amend(table, tharek, raider):
    entry = attacks(tharek, "Spear", raider, dice=[1, 2])
    return table.gm.does("roll.amend", seq=entry.seq, difficulty=-1)


def attack_with_damage_by_itself(table, tharek, raider):
    sets(table, apply_damage=True)
    return attacks(tharek, "Spear", raider, dice=[2, 2])


def opposed_roll(table, tharek, raider):
    defence, act = table.gm.does("request.oppose", actor=tharek.id, defender=raider.id).requests
    raider.does("roll", primary="Dodge", request=defence, faces=[2])
    return tharek.does("roll", primary="Spear", request=act, faces=[2])


@pytest.mark.parametrize(
    "play", [attack_and_apply, attack_and_amend, attack_with_damage_by_itself, opposed_roll]
)
def test_different_defences_and_armour_with_the_same_winner_look_alike(play):
    foes = [{"dodge": 1, "armour": 0}, {"dodge": 9, "armour": 2}, {"dodge": 11, "armour": 9}]

    sent, outcomes = zip(*(told(play, **numbers) for numbers in foes), strict=True)

    assert outcomes == ("success", "three_quarters", "quarter")
    assert sent[0] == sent[1] == sent[2]


def test_a_foes_own_attack_tells_only_that_it_hit():
    def strikes(table, tharek, raider):
        return attacks(raider, "Axe", tharek, dice=[5, 2])

    (strong, full), (weak, partial) = told(strikes, axe=12), told(strikes, axe=6)

    assert (full, partial) == ("success", "half")
    assert strong == weak


def test_the_players_card_says_hit_or_miss_with_their_own_sum(tharek, raider):
    hit = attacks(tharek, "Spear", raider, dice=[6, 2]).card.action
    miss = attacks(tharek, "Spear", raider, dice=[8, 2]).card.action

    assert (hit.verdict, hit.tone, hit.before_defence) == ("Hit", "good", 3)
    assert (miss.verdict, miss.tone, miss.before_defence) == ("Miss", "bad", 1)


@pytest.mark.parametrize(("dice", "guarantee"), [([9, 2], True), ([10, 1, 2], False)])
def test_their_own_sum_leaves_out_a_guarantee_or_a_miracle(table, raider, dice, guarantee):
    mira = table.character("Mira\nPY: 2\nMind Blast 4 (PY)")

    hit = attacks(mira, "Mind Blast", raider, dice=dice, guarantee=guarantee).card.action

    assert (hit.verdict, hit.before_defence) == ("Hit", 4 - dice[0])


def test_an_effect_that_needs_a_full_success_waits_for_the_gm(table, raider):
    ann = hero(table, gift("Snare", duration="minutes"))

    attacks(ann, "Snare", raider, dice=[1, 9])

    assert ann.records("in_effect") == []
    table.accept()
    assert len(ann.records("in_effect")) == 1


def test_with_secrets_hidden_the_gm_attacks_defends_and_applies_unseen(table, tharek, raider):
    gm, lurker = table.gm.discreet, table.npc("Lurker\nBite 3")
    tharek.does("defence.set", automatic=False)

    blow = gm.does("fight.attack", character=raider.id, target=tharek.id, faces=[1])
    gm.does("defence.roll", seq=blow.seq, target=tharek.id, faces=[2])
    gm.does("damage.apply", seq=blow.seq, target=tharek.id)

    assert damage_of(tharek) == (7 - 1) - (4 - 2)
    assert table.gm.is_refused("defence.roll", seq=blow.seq, target=tharek.id).code == "conflict"
    (figure,) = gm.asks("fight.figures", characters=[raider.id, lurker.id]).figures
    assert (figure.name, "health" in figure, "defence" in figure) == ("Raider", False, False)


def test_the_likeliest_attack_is_one_with_a_weapon_and_never_the_defence_or_an_attribute(table):
    levels = {"Dodge": 9, "Sling": 5, "Axe": 3}
    abilities = [{"name": name, "level": level} for name, level in levels.items()]
    axe = {"name": "Hand axe", "damage": 1, "used_with": "Axe"}
    raider = table.npc(RAIDER | {"abilities": abilities, "items": [axe]})

    likeliest = raider.asks("fight.attacks").abilities

    assert likeliest == [raider.ability(name).id for name in ("Axe", "Sling", "Dodge", "PF")]


def test_an_undone_blow_is_not_called_a_hit_twice(table, tharek, raider):
    blow = table.gm.does(
        "roll", character=tharek.id, primary="Spear", targets=[raider.id], difficulty=40
    )

    undo = table.gm.does("entry.undo", seq=blow.seq)

    assert table.spectator.sees(undo.seq).card.note == "It was: Tharek hits Raider, Spear."


def test_an_undone_defence_says_once_who_had_won(table, tharek, raider):
    tharek.does("defence.set", ability="Shield", automatic=False)
    blow = raider.does("roll", primary="Axe", targets=[tharek.id], faces=[1], difficulty=40)
    defence = table.gm.does("defence.roll", seq=blow.seq, target=tharek.id)

    undo = table.gm.does("entry.undo", seq=defence.seq)

    assert table.spectator.sees(undo.seq).card.note.count("Raider hits Tharek") == 1


@pytest.mark.parametrize("face", [1, 9], ids=["not needed", "needed"])
def test_a_guarantee_is_told_and_what_it_added_is_not(table, raider, face):
    mage = table.character("Mage\nPY 2\nMind Blast 3 (PY)")

    blow = attacks(mage, "Mind Blast", raider, dice=[face, 9], guarantee=True)

    for seat in (table.player, table.spectator):
        action = seat.sees(blow.seq).card.action
        assert (action.verdict, action.remarks) == ("Hit", ["Made with a guarantee of success."])
        assert [line.label for line in action.lines] == ["Mind Blast"]
