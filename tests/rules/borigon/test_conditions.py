import pytest

from support.fighting import attacks, contest_in
from support.growing import picks
from support.play import lines_of


@pytest.fixture
def hero(table):
    return table.character("Ash\nPF: 2, IN: 2\nSwimming 3 (PF)\nFlying 3 (PF + MA)\nChess 3 (IN)")


def suffers(table, hero, entry, level):
    picks(table, hero, entry)
    name = entry.partition(" (")[0]
    table.gm.does("ability.buy_pips", character=hero.id, ability=name, pips=level - 1)


@pytest.mark.parametrize(
    ("primary", "penalty"), [("Swimming", -2), ("Flying", -2), ("PF", -2), ("Chess", None)]
)
def test_afflicted_comes_off_every_roll_whose_primary_draws_on_pf(table, hero, primary, penalty):
    suffers(table, hero, "Afflicted (basic)", 2)

    assert lines_of(hero.rolls(primary, dice=[1])).get("Afflicted") == penalty


def test_a_helper_based_on_pf_brings_no_penalty(table, hero):
    suffers(table, hero, "Afflicted (basic)", 2)

    assert hero.asks("roll", primary="Chess", helpers=["Swimming"]).total == 6


def test_an_attack_does_not_wait_for_one_who_cannot_act(table, hero):
    suffers(table, hero, "Phobia (basic)", 3)
    hero.does("defence.set", ability="Flying", automatic=False)
    spider = table.npc("Spider\nBite 6")
    earlier = attacks(spider, "Bite", hero, dice=[2])
    hero.rolls("Phobia", dice=[2])

    settled = table.gm.does("defence.roll", seq=earlier.seq, target=hero.id)
    later = attacks(spider, "Bite", hero, dice=[2])

    for contest in (contest_in(table, settled), contest_in(table, later)):
        assert (contest.result, contest.undefended) == (4, "Ash cannot act while Phobia lasts.")
    assert hero.records("roll_request") == []


@pytest.mark.parametrize(
    ("resisting", "result"), [({"faces": [1]}, 6 - 2 - (3 - 1)), ({"ruling": "failure"}, 6 - 2)]
)
def test_the_gm_resists_an_opposed_roll_for_one_who_cannot_act(table, hero, resisting, result):
    suffers(table, hero, "Phobia (basic)", 3)
    spider = table.npc("Spider\nDrag 6")
    defence, act = table.gm.does("request.oppose", actor=spider.id, defender=hero.id).requests
    hero.rolls("Phobia", dice=[2])
    assert "cannot act" in hero.is_refused("roll", primary="Flying", request=defence).message

    table.gm.does("roll", character=hero.id, primary="Flying", request=defence, **resisting)
    dragged = spider.does("roll", primary="Drag", request=act, faces=[2])

    assert contest_in(table, dragged).result == result


def test_a_successful_phobia_roll_stops_the_character_until_the_gm_ends_it(table, hero):
    suffers(table, hero, "Phobia (basic)", 3)
    hero.rolls("Phobia", dice=[3])
    assert hero.records("episode") == []

    hero.rolls("Phobia", dice=[2])
    assert "cannot act" in hero.is_refused("roll", primary="Chess").message
    assert table.gm.does("roll", character=hero.id, primary="Chess", faces=[1]).roll.result == 2
    hero.does("condition.end", ability="Phobia")
    hero.is_refused("roll", primary="Chess")
    table.accept()

    assert hero.rolls("Chess", dice=[1]).result == 2


def test_an_allergys_result_is_a_penalty_while_it_lasts(table, hero):
    suffers(table, hero, "Psychic Allergy (difficult)", 4)
    hero.rolls("Psychic Allergy", dice=[9])
    assert lines_of(hero.rolls("Chess", dice=[1])) == {"Chess": 3}

    assert hero.rolls("Psychic Allergy", dice=[2]).result == 3
    assert lines_of(hero.rolls("Chess", dice=[1])) == {"Chess": 3, "Psychic Allergy": -3}
    table.gm.does("condition.end", character=hero.id, ability="Psychic Allergy")

    assert lines_of(hero.rolls("Chess", dice=[1])) == {"Chess": 3}


def test_a_blind_trigger_shows_nothing_on_the_sheet_until_the_gm_applies_it(table, hero):
    suffers(table, hero, "Psychic Allergy (difficult)", 4)

    hero.rolls("Psychic Allergy", visibility="blind", dice=[2])
    assert hero.records("episode") == []
    table.accept()

    assert hero.records("episode")[0].penalty == 3


def test_removing_a_condition_ends_what_it_set_off(table, hero):
    suffers(table, hero, "Phobia (basic)", 3)
    hero.rolls("Phobia", dice=[1])

    table.gm.does("ability.remove", character=hero.id, ability="Phobia")

    assert hero.rolls("Chess", dice=[1]).result == 2


def test_a_curses_way_out_is_the_gms_secret_until_it_is_known(table, hero):
    picks(table, hero, "Cursed (extreme)")
    way_out = {"character": hero.id, "ability": "Cursed", "text": "Return the ring."}

    table.gm.does("condition.way_out", **way_out)
    assert "Return" not in str([table.player.history(), table.player.records(), hero.sheet])
    table.gm.does("condition.way_out", known=True, **way_out)

    assert hero.records("way_out")[0].text == "Return the ring."


def test_the_books_disadvantages_work_by_name_on_a_typed_sheet(table):
    hero = table.character(
        "Ash\nPF: 4\nSwimming 4 (PF)\nAfflicted 2\nPhobia (spiders) 5 (Condition)"
    )

    assert lines_of(hero.rolls("Swimming")) == {"Swimming": 4, "Afflicted": -2}
    hero.rolls("Phobia (spiders)", dice=[1])
    assert "cannot act" in hero.is_refused("roll", primary="Swimming").message
