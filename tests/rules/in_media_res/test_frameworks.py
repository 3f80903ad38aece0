import random

import pytest

from rollwire_rules.in_media_res.options.framework import Framework, Member
from support.gifts import gift, hero, option, press, readiness
from support.play import lines_of

WHOLE = option("all_or_nothing")


def ready(character):
    abilities = character.asks("gift.readiness").abilities.values()
    return "".join(each.name for each in abilities if not each.get("why_not"))


def belt(table, names="ABCD", **terms):
    return hero(table, *(gift(name, option("modular", name="Belt", **terms)) for name in names))


def test_switches_begun_together_take_an_increment_each(table):
    ann = belt(table, active=2, switch_time="minutes")
    ann.does("gift.switch", ability="C")
    ann.does("gift.switch", ability="D")

    table.passes(60)
    assert ready(ann) == "BC"
    table.passes(59)
    assert ready(ann) == "BC"
    table.passes(1)
    assert ready(ann) == "CD"


def test_the_player_picks_what_gives_way(table):
    ann = belt(table, "ABC", active=2)
    labels = [each.label for each in readiness(ann, "C").offers]
    assert labels == ["Switch in for A", "Switch in for B"]

    press(table.player, ann, "Switch in for B")

    assert ready(ann) == "AC"
    assert "out" in ann.is_refused("gift.switch", ability="B", out="B").fields


def test_a_switch_goes_ahead_when_what_it_replaces_has_gone_meanwhile(table):
    ann = belt(table, active=2, switch_time="minutes")
    for name in "CD":
        ann.does("gift.switch", ability=ann.ability(name).id, out="B")
    assert readiness(ann, "C").offers == []

    table.passes(120)

    assert ready(ann) == "CD"


@pytest.mark.parametrize("by_skill_group", [False, True])
def test_two_groups_of_two_with_one_active_are_minus_three(table, by_skill_group):
    def member(name, group):
        modular = option("modular", name="Forms", by="groups")
        if by_skill_group:
            return gift(name, modular, option("skill_group", name=group))
        return gift(name, modular | {"group": group})

    ann = hero(table, *map(member, "ABCD", ["Wolf", "Bat", "Wolf", "Bat"]))
    assert ann.asks("gift.in_full", ability="A").price.options[0].value == -3
    assert ready(ann) == "AC"

    ann.does("gift.switch", ability="D")

    assert ready(ann) == "BD"


def test_a_framework_with_three_active_is_built_one_gift_at_a_time(table):
    ann = hero(table, karma=100)
    totals = []
    for name in "ABCD":
        design = {"name": name, "options": [option("modular", name="Belt", active=3)]}
        table.gm.does("gift.build", character=ann.id, design=design)
        totals.append(readiness(ann, "A").option_total)

    assert totals == [0, -3 + 3, -5 + 5, -6 + 5]
    assert (ready(ann), ann.sheet.karma) == ("ABC", 100 - 4 * 9)


def test_all_or_nothing_is_in_a_pool_whole_or_not_at_all(table):
    pool = option("modular", name="Pool", by="levels", active=7, switch_time="none")
    ann = hero(table, gift("A", pool), gift("B", pool, WHOLE))
    assert ready(ann) == "A"
    assert "all or nothing" in ann.is_refused("gift.switch", ability="B", level=2).message

    ann.does("gift.switch", ability="B")
    assert [lines_of(ann.asks("roll", primary=name))[name] for name in "AB"] == [2, 5]

    ann.does("gift.switch", ability="A", level=3)
    assert ready(ann) == "A"


def test_all_or_nothing_heads_for_its_full_speed_or_stops(table):
    ann = hero(table, gift("Ram", option("acceleration", rate="one"), WHOLE))

    assert "all or nothing" in ann.is_refused("gift.speed", ability="Ram", level=2).message
    assert "heading for 5" in ann.does("gift.speed", ability="Ram", level=5).notices[0]
    assert "heading for 0" in ann.does("gift.speed", ability="Ram", level=0).notices[0]


@pytest.mark.parametrize("seed", range(20))
def test_no_run_of_switches_overfills_a_framework_or_splits_what_is_whole(seed):
    pick = random.Random(seed)

    def member(name):
        level, whole = pick.randint(1, 6), pick.random() < 0.4
        if seed % 2:
            return Member(name, level, pick.choice("xyz"), None, whole)
        return Member(name, level, name, pick.randint(1, 2), whole)

    framework = Framework(2 if seed % 2 else 9, {name: member(name) for name in "ABCDE"})
    active = framework.at_first()
    for _ in range(30):
        out = pick.choice([None, *active])
        active = framework.switched(active, pick.choice("ABCDE"), pick.randint(0, 7), out)

        assert framework.size(active) <= framework.room
        for name, level in active.items():
            assert framework.slot_of(name).keys() <= active.keys()
            assert (
                level == framework.members[name].level or not framework.members[name].all_or_nothing
            )


def changes_of(table, character, name, *options):
    """What the GM is shown of a design for this gift, whether it is new or reworked."""
    had = [each.id for each in character.sheet.abilities if each.name == name]
    design = {"name": name, "kind": "gift", "level": 5, "options": list(options)}
    reworked = {"ability": had[0]} if had else {}
    character.does("gift.build", design=design, **reworked)
    return " ".join(table.prospect().differences)


def test_each_set_of_options_is_told_apart(table):
    sets = option("modular_options", sets=[[], [option("remote"), WHOLE]])

    changes = changes_of(table, hero(table, karma=200), "Zap", sets)

    assert "sets: an empty one and one with Remote and All or nothing" in changes


def test_a_set_that_comes_or_goes_is_called_a_set(table):
    ann = hero(table, gift("Zap", option("modular_options", sets=[[], [WHOLE]])), karma=200)

    sets = option("modular_options", sets=[[WHOLE], [option("remote")]])
    changes = changes_of(table, ann, "Zap", sets)

    assert "removes an empty set" in changes
    assert "adds a set with Remote" in changes


def test_a_new_name_neither_loses_a_prop_nor_shows_a_frameworks_workings(table):
    belt = option("modular", name="Belt")
    ann = hero(table, gift("A", belt), gift("B", belt, option("prop", name="Rod")), karma=200)
    ann.does("gift.switch", ability="B")
    ann.does("prop.move", ability="B", to=hero(table, name="Bo").id)

    changes = changes_of(table, ann, "B", belt | {"name": "Sash"}, option("prop", name="Wand"))

    assert "Wand" in changes
    assert not [words for words in ("is removed", "lent to", "slots") if words in changes]
