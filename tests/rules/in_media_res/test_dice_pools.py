import pytest

from support.gifts import gift, hero
from support.recaps import recap_for


@pytest.fixture
def ann(table):
    character = hero(table, gift("Jab"), name="Ann")
    hero(table, gift("Hide"), name="Idle")
    table.gm.does("session.start")
    return character


def heroes_present(table):
    present = recap_for(table.spectator).present
    return sorted(name for each in present for name in each.characters.values())


def test_a_pool_is_its_heros_though_the_gm_lets_it_be_thrown(table, ann):
    table.gm.does("settings.change", section="procedure_rules", values={"gm_first": True})
    ann.does("roll", primary="Jab", pool="2d10")

    thrown = table.accept(faces=[3, 4])

    card = table.spectator.sees(thrown.seq).card
    assert (card.text, card.action.character) == ("Ann, 2d10, Jab, 7.", ann.id)


def test_the_gm_reads_a_pool_with_its_purpose_and_difficulty(table, ann):
    terms = {"attempt": "Hold on", "difficulty": -7, "hide_difficulty": True}
    (request,) = table.gm.does("request.make", characters=[ann.id], **terms).requests

    ann.does("roll", primary="Jab", pool="2d10", request=request, faces=[3, 4])

    (waiting,) = table.gm.records("waiting")
    assert waiting.detail == "“Hold on” Dice: 3, 4. Jab +5, Challenging task −7."
    assert table.player.records("waiting") == []


def test_a_pool_and_its_reading_are_one_roll_of_one_hero_in_the_recap(table, ann):
    thrown = ann.does("roll", primary="Jab", pool="2d10")
    assert (recap_for(table.spectator).rolls, heroes_present(table)) == (1, ["Ann"])

    table.gm.does("pool.read", seq=thrown.seq, outcome="success")

    assert (recap_for(table.spectator).rolls, heroes_present(table)) == (1, ["Ann"])


def test_a_hero_took_part_though_the_gm_made_its_roll(table, ann):
    bo = hero(table, gift("Kick"), name="Bo")
    ann.rolls("Jab", dice=[2])

    table.gm.does("roll", character=bo.id, primary="Kick")

    assert heroes_present(table) == ["Ann", "Bo"]
