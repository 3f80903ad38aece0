"""What waits for the GM goes by today's names."""

import pytest

from support.gifts import gift, hero, option
from support.proposing import accepts, ann_at, corrects, edits


@pytest.fixture
def ann(table):
    return ann_at(table)


def test_titles_follow_renames_while_they_wait_and_when_they_come_back(table, ann):
    item = ann.does("special.add", ability="Bow", special={"text": "Far."}).waiting
    for record, name in ((ann.id, "Anna"), (ann.ability("Bow").id, "Ann")):
        corrects(table, ann, record, "name", name)
    title = "A special for Anna's Ann"

    assert table.player.asks("queue.read").reworded == {item: {"title": title, "labels": []}}
    assert table.gm.does("queue.decline", item=item).notices == [f"Declined: {title}."]
    assert [each.title for each in table.player.asks("queue.read").reworded.values()] == [title]


def test_a_ruling_follows_a_rename_and_its_roll_can_still_be_amended(table, ann):
    roll = ann.does("roll", primary="Bow", faces=[10, 3])
    corrects(table, ann, ann.ability("Bow").id, "name", "Longbow")

    (wording,) = table.gm.asks("queue.read").reworded.values()

    assert (wording.title, wording.labels[0]) == ("Favorable: Ann's Longbow", "+1 Longbow")
    table.gm.does("roll.amend", seq=roll.seq, difficulty=2)


def test_a_rulings_detail_follows_a_rename(table):
    bo = hero(table, gift("Luck", option("unreliable", wild="2d10")))
    bo.does("roll", primary="Luck", faces=[7, 3, 2])
    corrects(table, bo, bo.ability("Luck").id, "name", "Fate")

    (wording,) = table.gm.asks("queue.read").reworded.values()

    assert wording.detail.startswith("Fate is wild, and rolls 7 and 3")


def test_a_title_does_not_follow_a_character_that_has_become_secret(table, ann):
    item = edits(ann, notes=[])
    table.gm.does("character.assign", character=ann.id)
    corrects(table, ann, ann.id, "name", "Mordred")

    seen = [table.player.asks("queue.read"), table.player.sees(accepts(table, item).seq)]

    assert "Mordred" not in str(seen)


def test_a_title_follows_its_prop_and_not_a_gift_of_the_same_name(table):
    ann = hero(table, gift("Rod", option("prop", name="Rod")), name="Ann", karma=100)
    ann.does("prop.move", ability="Rod")
    item = ann.does("prop.move", ability="Rod", to=ann.id).waiting

    design = gift("Zap", option("prop", name="Cattle prod"))
    table.gm.does("gift.build", character=ann.id, ability="Rod", design=design)

    assert table.gm.asks("queue.read").reworded[item].title == "Cattle prod goes to Ann"


def test_a_pool_is_read_under_the_names_that_its_abilities_have_by_then(table, ann):
    ann.does("roll", primary="Flight", helpers=["Bow"], pool="2d10")
    for old, new in (("Flight", "Wings"), ("Bow", "Longbow")):
        corrects(table, ann, ann.ability(old).id, "name", new)

    read = table.accept()

    assert read.roll.primary == "Wings"
    assert "Flight" not in str(read.roll) and "Bow" not in str(read.roll)
