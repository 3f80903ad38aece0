import json
from random import Random

import pytest

from support.fighting import attacks, contest_in, damage_of, sets
from support.gifts import gift, hero, option


@pytest.fixture
def asked(table, tharek, raider):
    """The raider has scored 6 against Tharek, who is asked how he defends."""
    tharek.does("defence.set", automatic=False)
    entry = attacks(raider, "Axe", tharek, dice=[1])
    (request,) = tharek.records("roll_request")
    return entry, request


@pytest.mark.parametrize("answerer", ["player", "gm"])
def test_an_asked_defence_settles_the_attack_on_its_own_card(table, tharek, asked, answerer):
    attack, request = asked
    assert "contests" not in attack
    assert (request.attacker, request.suggested) == ("Raider", "Shield")
    assert attack.card.action.outcome == "Waiting"
    table.gm.is_refused("damage.apply", seq=attack.seq, target=tharek.id)

    defence = {"character": tharek.id, "primary": request.primary, "request": request.id}
    answer = getattr(table, answerer).does("roll", faces=[2], **defence)

    assert (answer.roll.result, contest_in(table, answer).damage) == (2, 4)
    assert [card.action.headline for card in answer.redrawn] == ["Raider hits Tharek"]
    table.gm.does("damage.apply", seq=answer.seq, target=tharek.id)
    table.gm.does("roll.amend", seq=answer.seq, difficulty=3)
    assert (damage_of(tharek), tharek.records("roll_request")) == (1, [])


def test_undoing_the_answer_asks_again_and_undoing_the_attack_takes_it_all(table, tharek, asked):
    attack, request = asked
    answer = tharek.does("roll", primary="Shield", request=request.id, faces=[2])
    table.gm.does("entry.undo", seq=answer.seq)
    tharek.does("roll", primary="Spear", request=request.id, faces=[8])
    table.gm.does("damage.apply", seq=attack.seq, target=tharek.id)

    table.gm.does("entry.undo", seq=attack.seq)

    assert (damage_of(tharek), tharek.records("roll_request")) == (0, [])


def test_a_weapon_promises_no_damage_when_it_defends(tharek, asked):
    assert tharek.asks("roll", primary="Spear").damage_lines
    assert "damage_lines" not in tharek.asks("roll", primary="Spear", request=asked[1].id)


def test_calling_the_request_off_lets_the_attack_through(table, asked):
    assert table.gm.does("request.close", asked=asked[0].seq).contests[0].damage == 6


@pytest.mark.parametrize("side", ["raider", "tharek"])
def test_neither_side_leaves_the_table_while_the_attack_waits(table, asked, side, request):
    leaving = request.getfixturevalue(side).id

    refusal = table.gm.is_refused("character.remove", character=leaving)

    assert "A defence against Raider is still to be rolled" in refusal.message
    table.gm.does("request.close", asked=asked[0].seq)
    table.gm.does("character.remove", character=leaving)


def test_one_who_goes_down_while_asked_makes_no_defence(table, tharek, asked):
    attack, request = asked
    table.gm.does("damage.down", character=tharek.id, down=True)

    refusal = tharek.is_refused("roll", primary="Shield", request=request.id)
    settled = table.gm.does("defence.roll", seq=attack.seq, target=tharek.id)

    assert refusal.message == "Tharek is down, and makes no defence."
    assert (contest_in(table, settled).result, tharek.records("roll_request")) == (6, [])


def test_what_follows_from_an_attack_waits_for_its_defence(table, tharek):
    ann = hero(table, gift("Burn", option("immolate", success="injury")))
    tharek.does("defence.set", automatic=False)
    attacks(ann, "Burn", tharek, dice=[3])
    assert damage_of(ann) == 0

    tharek.rolls("Shield", request=tharek.records("roll_request")[0].id, dice=[4])

    assert damage_of(ann) == 1


def test_a_defence_pays_for_itself_and_takes_nothing_off_once_it_is_spent(table, raider):
    ann = hero(table, gift("Ward", option("limited_uses", uses=1, within="days")))
    ann.does("defence.set", ability="Ward")

    first = contest_in(table, attacks(raider, "Axe", ann, dice=[1, 1]))
    second = contest_in(table, attacks(raider, "Axe", ann, dice=[1]))

    assert (first.result, second.result) == (2, 6)
    assert "no uses left" in second.undefended


def test_a_ten_on_each_side_gives_the_gm_two_things_to_rule_on(table, tharek, raider):
    attacks(tharek, "Spear", raider, dice=[10, 8, 10, 9])

    assert {each.character for each in table.gm.records("waiting")} == {tharek.id, raider.id}


@pytest.mark.parametrize(("shown", "name"), [(True, "Red Harl"), (False, "Raider")])
def test_a_waiting_defence_takes_the_attackers_new_name_unless_it_is_secret(
    tharek, raider, asked, shown, name
):
    raider.does("fight.show", shown=shown)
    raider.does("sheet.correct", record=raider.id, field="name", value="Red Harl")

    (request,) = tharek.records("roll_request")
    assert (request.attacker, request.attempt) == (name, f"Defend against {name}")


def test_a_private_attack_does_not_name_a_hidden_attacker(table, tharek, raider):
    raider.does("fight.show", shown=False)
    tharek.does("defence.set", automatic=False)

    attacks(raider, "Axe", tharek, dice=[1], visibility="gm")

    (request,) = tharek.records("roll_request")
    answer = tharek.does("roll", primary="Shield", request=request.id, faces=[2])
    assert (request.attacker, "contests" in answer) == ("an unseen foe", False)
    assert answer.card.action.what == "Shield"


def test_the_opposed_roll_is_a_contest_that_an_amended_defence_reworks(table, tharek, raider):
    sets(table, apply_damage=True)
    first, second = table.gm.does("request.oppose", actor=tharek.id, defender=raider.id).requests
    defence = raider.does("roll", primary="Dodge", request=first, faces=[2])
    act = tharek.does("roll", primary="Spear", request=second, faces=[4])
    assert act.card.action.headline == "Tharek wins against Raider"

    amended = table.gm.does("roll.amend", seq=defence.seq, difficulty=5)

    assert (amended.roll.result, amended.contests[0].result) == (9, -4)
    assert amended.card.action.headline == "Tharek loses to Raider"
    assert [each.result for each in table.gm.asks("request.list").requests[0].answers] == [9, -4]
    assert damage_of(raider) == 0


def test_in_the_books_scene_one_who_goes_down_still_strikes_and_defends(table, tharek, raider):
    table.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})
    sets(table, apply_damage=True)
    table.gm.does("fight.join", characters=[tharek.id, raider.id])
    raider.does("damage.take", amount=19)
    for attacker, primary, target in [(tharek, "Spear", raider)] * 2 + [(raider, "Axe", tharek)]:
        attacks(attacker, primary, target, dice=[])

    results = [table.gm.does("fight.resolve", faces=[2, 2]).roll.result for _ in range(3)]

    assert (results, damage_of(tharek)) == ([3, 3, 3], 3)


@pytest.mark.parametrize("seed", range(10))
def test_health_lost_is_always_the_cards_damage_however_it_is_amended(table, tharek, raider, seed):
    chance = Random(seed)
    sets(table, apply_damage=True)
    entries = [attacks(tharek, "Spear", raider, dice=[chance.randint(1, 9), chance.randint(1, 9)])]

    for _ in range(8):
        side = chance.choice([{}, {"target": raider.id}])
        seq = chance.choice(entries).seq
        entries.append(
            table.gm.does("roll.amend", seq=seq, difficulty=chance.randint(-8, 4), **side)
        )
        assert damage_of(raider) == entries[-1].contests[0].damage
    for entry in reversed(entries):
        table.gm.does("entry.undo", seq=entry.seq)

    assert damage_of(raider) == 0


def test_amending_an_opposed_defence_redraws_the_defenders_own_card(table, tharek, raider):
    defence, act = table.gm.does("request.oppose", actor=raider.id, defender=tharek.id).requests
    resisted = tharek.does("roll", primary="Shield", request=defence, faces=[2]).seq
    raider.does("roll", primary="Axe", request=act, faces=[2])

    def redrawn_result(entry):
        cards = table.player.sees(entry.seq).redrawn
        return [card.action.result for card in cards if card.seq == resisted]

    amended = table.gm.does("roll.amend", seq=resisted, difficulty=5)
    assert redrawn_result(amended) == [4 + 5 - 2]
    assert redrawn_result(table.gm.does("entry.undo", seq=amended.seq)) == [4 - 2]


@pytest.mark.parametrize("read_first", [True, False])
def test_reading_a_defenders_dice_pool_reworks_the_contest(table, tharek, read_first):
    ann = hero(table, gift("Ward"))
    defence, act = table.gm.does("request.oppose", actor=tharek.id, defender=ann.id).requests
    pool = ann.does("roll", primary="Ward", request=defence, pool="3d6").seq
    if read_first:
        pool = table.gm.does("pool.read", seq=pool, outcome="failure").seq
    assert tharek.does("roll", primary="Spear", request=act, faces=[2]).contests[0].result == 7

    assert table.gm.does("pool.read", seq=pool, outcome="success").contests[0].result == 7 - 1


def test_a_partial_hit_with_no_weapon_has_no_sum_to_show(table, tharek, raider):
    (against,) = attacks(raider, "Axe", tharek, dice=[7, 2]).card.action.against

    assert (against.won, against.damage, "damage_lines" in against) == (True, 0, False)


def test_a_borrowed_prop_defends_for_as_long_as_it_is_held(table, tharek, raider):
    owner = hero(table, gift("Force Field", option("prop", name="Belt"), level=6), name="Ann")
    owner.does("prop.move", ability="Force Field", to=tharek.id)
    tharek.does("defence.set", ability="Force Field")

    held = attacks(raider, "Axe", tharek, dice=[1, 2])
    table.gm.does("prop.move", character=owner.id, ability="Force Field", to=owner.id)
    returned = attacks(raider, "Axe", tharek, dice=[1])

    # The raider scores 6 each time, and the field 6 - 2.
    assert (held.roll.result, returned.roll.result) == (2, 6)
    assert "defence" not in tharek.sheet


def test_a_defender_who_is_renamed_while_asked_is_told_by_the_new_name(table, tharek, asked):
    _, request = asked
    tharek.does("sheet.correct", record=tharek.id, field="name", value="Tharek the Bold")

    answer = tharek.does("roll", primary="Shield", request=request.id, faces=[9])

    assert "Raider hits Tharek the Bold." in answer.notices


@pytest.mark.parametrize(
    ("abilities", "defence"),
    [
        ("PF 4, Sword 8, Dodge 3", "Dodge"),
        ("Dodge 3, Parry (sword) 5", "Parry (sword)"),
        ("PF 4, Dodge 3, Blocking (PF)", "Blocking"),
        ("Shield 9 (PY), Take Cover 2", "Take Cover"),
        ("Shield Bash 4, Block and Tackle 2", None),
    ],
)
def test_a_typed_sheet_defends_with_its_best_skill_for_that(table, abilities, defence):
    (quick,) = table.gm.does("npc.make", name="Guard", abilities=abilities).characters
    pasted = table.character(f"Ash\n{abilities}")

    assert table.gm.asks("character.sheet", character=quick).get("defence") == defence
    assert pasted.sheet.get("defence") == defence


@pytest.mark.parametrize(
    ("named", "guess", "defence"),
    [(None, True, "Dodge"), (None, False, None), ("Bow", True, "Bow")],
)
def test_a_json_sheet_has_its_defence_guessed_only_if_asked(table, named, guess, defence):
    abilities = [{"name": "Bow", "level": 5}, {"name": "Dodge", "level": 4}]
    text = json.dumps({"name": "Ash", "abilities": abilities, "defence": named})
    made = table.gm.does("character.import", text=text, guess_defence=guess).character

    assert table.gm.asks("character.sheet", character=made).get("defence") == defence
