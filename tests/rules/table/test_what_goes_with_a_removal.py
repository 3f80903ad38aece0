"""What depended on something that is removed goes on without it, or says that it goes too."""

import pytest

from support.fighting import RAIDER, attacks
from support.gifts import gift, hero, option, readiness
from support.growing import gives_special
from support.powers import DAY, example, finishes, plusses

ABILITIES = [{"name": "Bow", "level": 4}, {"name": "Aim", "level": 2}, {"name": "Calm", "level": 1}]


@pytest.fixture
def ann(table):
    return hero(table, *ABILITIES, name="Ann", items=[{"name": "Sight", "plus": 3}])


def pins(character, **roll):
    roll = {"type": "roll", "character": character.id, "primary": "Bow", **roll}
    character.seat.does("roll.save", name="Shot", roll=roll)


def pinned_total(character):
    (saved,) = character.records("saved_roll")
    return character.seat.asks(saved.roll.pop("type"), **saved.roll).total


def removes(table, character, ability):
    """Returns the entry as the owner sees it."""
    entry = table.gm.does("ability.remove", character=character.id, ability=ability)
    return character.seat.sees(entry.seq)


def test_a_pinned_roll_goes_on_without_a_helper_until_that_is_undone(table, ann):
    pins(ann, helpers=["Aim", "Calm"])

    entry = removes(table, ann, "Aim")

    assert "Ann's pinned roll Shot goes on without Aim." in entry.notices
    assert pinned_total(ann) == 4 + 1
    table.gm.does("entry.undo", seq=entry.seq)
    assert pinned_total(ann) == 4 + 2 + 1


@pytest.mark.parametrize("how", ["item.remove", "item.stash", "item.give"])
def test_a_pinned_roll_goes_on_without_an_item(table, ann, how):
    pins(ann, items=["Sight"])
    taker = {"to": hero(table).id} if how == "item.give" else {}

    entry = ann.does(how, item="Sight", **taker)

    assert "Ann's pinned roll Shot goes on without Sight." in entry.notices
    assert pinned_total(ann) == 4


def test_a_pinned_roll_goes_on_without_its_target(table, ann):
    raider = table.npc(RAIDER)
    raider.does("fight.show")
    pins(ann, targets=[raider.id])

    raider.does("character.remove")

    assert pinned_total(ann) == 4


def test_a_pinned_roll_goes_on_without_a_special(table, ann):
    gives_special(table, ann, "Bow", mechanic="plus_as_primary", amount=2)
    pins(ann, specials=[{"ability": "Bow", "special": 0}])

    entry = table.gm.does("special.change", character=ann.id, ability="Bow", special=0)

    assert "Ann's pinned roll Shot goes on without a special of Bow." in entry.notices
    assert pinned_total(ann) == 4


def test_a_slow_roll_goes_ahead_while_any_of_its_targets_is_left(table):
    ann = hero(table, gift("Quake", time="hours"))
    stays, leaves = hero(table, name="Bea"), hero(table, name="Cy")
    at_both, at_one = (
        ann.does("roll", primary="Quake", targets=[each.id for each in targets]).begun
        for targets in ((stays, leaves), (leaves,))
    )
    table.gm.does("character.remove", character=leaves.id)
    table.passes(3600)

    entry = table.player.does("begun.finish", begun=at_both, faces=[1])

    assert [each.name for each in entry.contests] == ["Bea"]
    assert "Goes ahead without a target" in entry.roll.remarks[0]
    assert table.player.is_refused("begun.finish", begun=at_one).code == "not_found"


def test_an_ability_says_what_it_takes_with_it(table, ann):
    pins(ann)
    ann.does("defence.set", ability="Bow")
    gives_special(table, ann, "Bow", way="research")

    assert set(removes(table, ann, "Bow").notices) == {
        "Ann loses Bow.",
        "Ann's pinned roll Shot is removed.",
        "Ann has no defence.",
        "Ann's research ends unfinished: “Does more.”",
    }


def test_an_item_outlives_the_ability_that_it_was_used_with(table, ann):
    ann.does("item.use_with", item="Sight", ability="Bow")

    removes(table, ann, "Bow")

    assert ann.asks("roll", primary="Aim", items=["Sight"]).total == 2 + 3


def test_a_defender_who_loses_the_ability_is_still_asked(table, ann):
    ann.does("defence.set", ability="Calm", automatic=False)
    attack = attacks(table.npc(RAIDER), "Axe", ann, dice=[1])

    removes(table, ann, "Calm")

    refusal = table.gm.is_refused("defence.roll", seq=attack.seq, target=ann.id)
    assert "Choose an ability" in refusal.message
    assert ann.records("defence")[0].automatic is False


def test_what_is_begun_or_kept_up_ends_with_its_ability(table):
    ann = hero(table, gift("Fly", duration="constant"), gift("Dig", time="hours"), name="Ann")
    ann.rolls("Fly", dice=[1])
    ann.does("roll", primary="Dig")

    assert "Ann's Fly ends." in removes(table, ann, "Fly").notices
    assert "Ann gives up: Dig." in removes(table, ann, "Dig").notices
    assert ann.records("begun") == []


def test_a_prop_does_not_fly_home_when_its_holder_is_removed(table):
    ann = hero(table, gift("Zap", option("prop", name="Rod")), name="Ann")
    thief = table.npc("Mordred\nBow 1")
    table.gm.does("prop.move", character=ann.id, ability="Zap", to=thief.id)

    entry = table.player.sees(thief.does("character.remove").seq)

    assert entry.notices == ["Nobody now holds the prop for Ann's Zap."]
    assert readiness(ann, "Zap").why_not == "Rod is not in hand"


def test_an_author_is_told_of_the_proposals_that_go_with_a_character(table, ann):
    table.gm.does("queue.decline", item=ann.does("money.change", amount=5).waiting)
    ann.does("money.change", amount=7)

    entry = table.player.sees(table.gm.does("character.remove", character=ann.id).seq)

    assert entry.notices[:2] == [f"Dropped with its character: Ann gets ${n}." for n in (7, 5)]


@pytest.fixture
def switches(table):
    """Three are begun together, of a minute each."""
    modular = option("modular", name="Kit", active=3, switch_time="minutes")
    ann = hero(table, *(gift(name, modular) for name in "ABCDEF"))
    return ann, [ann.does("gift.switch", ability=name).begun for name in "DEF"]


def due(character):
    return {each.label[-1]: each.due for each in character.records("begun")}


def test_giving_up_a_switch_brings_the_next_forward_by_what_it_still_needed(table, switches):
    ann, (first, _, _) = switches
    table.passes(20)

    table.player.does("begun.abandon", begun=first)

    assert due(ann) == {"E": 20 + 60, "F": 20 + 120}


def test_a_switch_in_the_middle_of_the_queue_leaves_those_ahead_alone(table, switches):
    ann, _ = switches

    removes(table, ann, "E")

    assert due(ann) == {"D": 60, "F": 120}


def test_waiving_a_switch_brings_the_next_forward(table, switches):
    ann, (first, _, _) = switches

    table.gm.does("begun.ready", begun=first, waive=True)

    assert due(ann) == {"E": 60, "F": 120}


def test_a_switch_follows_a_rename(switches):
    ann, _ = switches

    ann.does("sheet.correct", record=ann.ability("D").id, field="name", value="Dig")

    assert ann.records("begun")[0].label == "Switching to Dig"


@pytest.mark.parametrize(("days", "kept"), [(1, True), (8, False)])
def test_giving_up_a_step_past_its_deadline_ends_the_rite_and_uses_the_herb(table, days, kept):
    ann = hero(table, example("Herbal Powers", 9))
    for _ in range(2):
        finishes(ann, primary="Herbal Powers", dice=[1])
    begun = ann.does("roll", primary="Herbal Powers").begun
    table.passes(days * DAY)

    table.player.does("begun.abandon", begun=begun)

    assert ("Herb" in plusses(ann), bool(ann.records("rite"))) == (kept, kept)
