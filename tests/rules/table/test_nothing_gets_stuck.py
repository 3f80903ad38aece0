"""Begun rolls whose pluses have gone, results that the GM dismisses, and limits that are reached."""

import json

import pytest

from support.gifts import gift, hero, option
from support.growing import gives_special
from support.play import lines_of
from support.powers import DAY, HOUR, example, finishes

EVERY_PLUS = {
    "primary": "Scrying",
    "concentration": 10,
    "helpers": ["Calm", "Lens"],
    "items": ["Orb"],
    "effects": ["Trance"],
    "specials": [{"ability": "Scrying", "special": 0}],
    "karma": 1,
}


@pytest.fixture
def seer(table):
    special = {"text": "Keen.", "mechanic": "plus_as_primary", "amount": 2}
    scrying = {"name": "Scrying", "kind": "power", "basis": ["PY"], "level": 9}
    items = [{"name": "Orb", "plus": 3}, {"name": "Lens", "plus": 1}]
    abilities = (scrying | {"specials": [special]}, {"name": "Calm", "level": 9}, {"name": "Focus"})
    seer = hero(table, *abilities, items=items, karma=1)
    seer.rolls("Calm", helpers=["Focus"], hang={"name": "Trance", "lasts": HOUR}, dice=[1])
    return seer


def test_a_slow_rolls_odds_leave_out_a_hung_effect_that_will_not_last(table, seer):
    assert "Trance (hung)" in lines_of(seer.asks("roll", **EVERY_PLUS))
    table.passes(HOUR - 60)

    assert "Trance (hung)" not in lines_of(seer.asks("roll", **EVERY_PLUS))


@pytest.mark.parametrize(
    ("loss", "fields", "line", "words"),
    [
        ("item.remove", {"item": "Orb"}, "Orb", "the item Orb"),
        ("item.carry", {"item": "Orb", "carried": "stowed"}, "Orb", "the item Orb"),
        ("item.remove", {"item": "Lens"}, "Lens", "the helper Lens"),
        ("ability.remove", {"ability": "Calm"}, "Calm", "the helper Calm"),
        (
            "special.change",
            {"ability": "Scrying", "special": 0},
            "Scrying special",
            "a special of Scrying",
        ),
        ("clock.advance", {"seconds": 2 * HOUR}, "Trance (hung)", "the hung effect Trance"),
        ("karma.award", {"karma": -1}, "1 karma", "a bonus for 1 karma"),
    ],
)
def test_a_begun_roll_goes_ahead_without_a_plus_that_has_gone(
    table, seer, loss, fields, line, words
):
    expected = set(lines_of(seer.asks("roll", **EVERY_PLUS)))
    begun = seer.does("roll", **EVERY_PLUS).begun
    whose = {"clock.advance": {}, "karma.award": {"characters": [seer.id]}}
    table.gm.does(loss, **fields, **whose.get(loss, {"character": seer.id}))
    table.passes(HOUR // 2)

    roll = seer.seat.does("begun.finish", begun=begun, faces=[5]).roll

    assert expected - set(lines_of(roll)) == {line}
    assert f"Goes ahead without {words}, which can no longer be used." in roll.remarks


def test_a_plus_that_has_gone_is_told_of_though_the_roll_goes_to_the_gm_first(table, seer):
    table.gm.does("settings.change", section="procedure_rules", values={"gm_first": True})
    begun = seer.does("roll", **EVERY_PLUS).begun
    table.gm.does("karma.award", characters=[seer.id], karma=-1)
    table.passes(HOUR // 2)

    entry = seer.seat.does("begun.finish", begun=begun)

    assert entry.waiting
    assert "Goes ahead without a bonus for 1 karma, which can no longer be used." in entry.notices


def test_sending_it_again_finishes_it_though_several_pluses_have_gone(table, seer):
    seer.does("roll", **EVERY_PLUS)
    friend = table.character("Friend\nPF: 1")
    for item in ("Orb", "Lens"):
        seer.does("item.give", item=item, to=friend.id)
    table.passes(2 * HOUR)

    roll = seer.does("roll", **EVERY_PLUS, faces=[5]).roll

    assert sum("Goes ahead without" in remark for remark in roll.remarks) == 3
    assert ("Calm" in lines_of(roll), seer.records("begun")) == (True, [])


def test_a_roll_that_is_not_begun_is_still_refused_a_missing_plus(seer):
    assert "items" in seer.is_refused("roll", primary="Calm", items=["Wand"]).fields


def dismisses(table):
    (waiting,) = table.gm.records("waiting")
    return table.gm.does("queue.decline", item=waiting.id)


@pytest.mark.parametrize(
    "held_back", [{"visibility": "gm"}, {"visibility": "blind"}, {"pool": "1d10"}]
)
def test_research_can_be_rolled_again_once_its_result_is_dismissed(table, held_back):
    artist = table.character("Ash\nArt 30")
    gives_special(table, artist, "Art", way="research")
    artist.does("roll", primary="Art", research=True, faces=[5], **held_back)

    dismisses(table)
    artist.rolls("Art", research=True, dice=[5])
    table.passes(DAY)

    assert len(artist.ability("Art").specials) == 1


def test_a_dismissed_step_of_a_rite_is_still_to_do_and_still_has_a_deadline(table):
    herbalist = hero(table, example("Herbal Powers", 10), attributes={"PF": 1})
    herbalist.does("roll", primary="Herbal Powers", visibility="gm", faces=[1])
    dismisses(table)
    assert herbalist.records("rite") == []

    for visibility in ("public", "public", "gm"):
        finishes(herbalist, primary="Herbal Powers", visibility=visibility, dice=[1])
    dismisses(table)
    assert herbalist.records("rite")[0].steps_done == 2

    table.passes(8 * DAY)
    assert herbalist.records("rite") == []


def test_every_level_stays_open_for_its_special(table):
    swimmer = table.character("Ash\nHP: 100\nSwimming 1")

    for _ in range(14):
        swimmer.does("ability.raise", ability="Swimming")

    assert swimmer.records("training")[0].open_levels == list(range(2, 16))


def test_a_special_that_is_still_to_come_has_its_place_kept(table):
    specials = [{"text": f"Trick {number}."} for number in range(59)]
    artist = hero(table, {"name": "Art", "level": 3, "specials": specials})
    gives_special(table, artist, "Art", way="research")
    sheet = artist.sheet
    sheet.abilities[0].specials.append({"text": "One more."})

    refusal = table.gm.is_refused("character.update", character=artist.id, text=json.dumps(sheet))

    assert refusal.code == "too_large"


def test_an_item_that_was_held_back_waits_for_room(table):
    items = [{"name": f"Nail {number}"} for number in range(199)]
    smith = hero(table, {"name": "Smithing", "level": 9}, items=items)
    smith.does("roll", primary="Smithing", craft={"name": "Sword"}, visibility="gm", faces=[1])
    smith.does("item.add", name="Rope")
    (waiting,) = table.gm.records("waiting")

    assert "200 items" in table.gm.is_refused("queue.accept", item=waiting.id).message
    smith.does("item.remove", item="Rope")
    table.accept()
    assert smith.records("item", name="Sword")


def test_one_use_too_many_is_refused_and_no_delayed_effect_is_lost(table):
    sapper = hero(table, gift("Charge", option("delay", seconds=DAY), level=20))
    for _ in range(100):
        sapper.rolls("Charge", dice=[1])

    assert sapper.is_refused("roll", primary="Charge").code == "too_large"
    assert len(sapper.records("in_effect")) == 100
