import pytest

from support.fighting import THAREK, attacks
from support.gifts import REVOLVER, fighter, gift, going_on, hero, option, press, readiness


def standing(table):
    place = table.gm.asks("fight.order").places[0]
    return place.left, place.has_gone


def test_the_revolvers_reload_spends_the_turn_and_is_ready_at_the_next(table):
    ann = fighter(table, gift("Gun", REVOLVER))
    ann.rolls("Gun", dice=[1])

    ann.does("gift.reload", ability="Gun")
    assert (standing(table), readiness(ann, "Gun").facts[0]) == ((0, True), "5 of 6 uses")
    assert "Gun" in table.gm.asks("fight.order").places[0].busy_with

    table.gm.does("fight.next")
    assert "busy_with" not in table.gm.asks("fight.order").places[0]
    assert (standing(table), readiness(ann, "Gun").facts) == ((4, False), ["6 of 6 uses"])


def test_undoing_a_reload_gives_the_turn_back(table):
    ann = fighter(table, gift("Gun", REVOLVER))
    ann.rolls("Gun", dice=[1])

    table.gm.does("entry.undo", seq=ann.does("gift.reload", ability="Gun").seq)

    assert standing(table) == (3, False)


def test_a_reload_that_is_under_way_is_done_when_the_fight_ends(table):
    ann = fighter(table, gift("Gun", REVOLVER))
    ann.rolls("Gun", dice=[1])
    ann.does("gift.reload", ability="Gun")

    table.gm.does("fight.end")

    assert readiness(ann, "Gun").facts == ["6 of 6 uses"]


def test_a_reload_of_actions_time_spends_that_many(table):
    ann = fighter(table, gift("Gun", option("limited_uses", uses=1, reload="actions", count=2)))
    ann.rolls("Gun", dice=[1])

    ann.does("gift.reload", ability="Gun")

    assert (standing(table), readiness(ann, "Gun").facts) == ((1, False), ["1 of 1 use"])


def test_two_switches_spend_two_turns(table):
    ann = fighter(table, *(gift(name, option("modular", name="Belt", active=2)) for name in "ABCD"))
    for name in "CD":
        ann.does("gift.switch", ability=name)

    table.gm.does("fight.next")
    assert ["why_not" in readiness(ann, name) for name in "CD"] == [False, True]
    assert standing(table) == (0, True)

    table.gm.does("fight.next")
    assert ("why_not" in readiness(ann, "D"), standing(table)) == (False, (4, False))


def test_three_times_the_time_spends_three_actions(table):
    ann = fighter(table, gift("Maul", option("time", pace="triple")), speed=5)

    ann.rolls("Maul", dice=[1])
    assert standing(table) == (2, False)

    assert "It takes 3 actions, with only 2 left this round." in ann.rolls("Maul", dice=[1]).remarks


def test_what_takes_no_time_spends_no_action_and_half_the_time_still_one(table):
    ann = fighter(table, gift("Blink", time="none"), gift("Jab", option("time", pace="half")))

    ann.rolls("Blink", dice=[1])
    ann.rolls("Jab", dice=[1])

    assert standing(table) == (3, False)


def test_a_gift_that_takes_a_round_spends_the_turn_and_is_rolled_at_the_next(table):
    ann = fighter(table, gift("Conjure", time="rounds"))

    begun = ann.does("roll", primary="Conjure").begun
    assert standing(table) == (0, True)
    table.gm.does("fight.next")

    assert ann.seat.does("begun.finish", begun=begun, faces=[1]).roll.result == 4
    assert standing(table) == (4, False)


def acid(timed_by):
    continuous = option("continuous", timed_by=timed_by)
    return gift("Acid", continuous, duration="actions", duration_count=4)


def burn(ann, target):
    ann.does("roll", primary="Acid", targets=[target.id], harmless=True, faces=[1])


@pytest.mark.parametrize(("timed_by", "times"), [("target", [3, 4]), ("hero", [4, 6])])
def test_continuous_comes_with_the_chosen_actions_and_lasts_for_the_targets(table, timed_by, times):
    ann, bob = fighter(table, acid(timed_by), speed=3), fighter(table, name="Bob", speed=2)
    burn(ann, bob)

    for so_far in times:
        assert going_on(ann)
        assert f"{so_far} in all." in " ".join(table.gm.does("fight.next").notices)
    assert not going_on(ann)


def test_only_the_gm_learns_how_often_a_secret_target_acts(table):
    ann, ogre = fighter(table, acid("target")), table.npc("Ogre\nPF: 2")
    table.gm.does("fight.join", characters=[ogre.id])
    table.gm.does("fight.show", character=ogre.id)
    burn(ann, ogre)
    table.accept()

    entry = table.gm.does("fight.next")

    assert "3 in all" in " ".join(entry.notices)
    assert "in all" not in str(table.player.sees(entry.seq))
    assert "has acted" not in str(going_on(ann))


def test_aborting_takes_one_action(table):
    ann = fighter(table, gift("Bomb", option("abort", within="minutes")))
    ann.rolls("Bomb", dice=[1])

    press(table.player, ann, "Abort")

    assert standing(table) == (2, False)


def test_the_order_tells_a_declaration_that_lapsed_from_one_that_was_rolled(table):
    table.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})
    ann = fighter(table, gift("Spark", option("limited_uses", uses=1, within="days")))
    ann.does("roll", primary="Spark")
    ann.does("roll", primary="Spark")

    table.gm.does("fight.resolve", faces=[1])
    table.gm.does("fight.resolve")

    declared = table.gm.asks("fight.order").places[0].declarations
    assert [(each.resolved, each.lapsed) for each in declared] == [(True, False), (True, True)]


@pytest.mark.parametrize(("harmless", "warned"), [(True, None), (False, True)])
def test_the_odds_of_helping_a_friend_warn_of_no_defence(table, harmless, warned):
    ann, tharek = fighter(table, gift("Touch")), table.character(THAREK)

    forecast = ann.asks("roll", primary="Touch", targets=[tharek.id], harmless=harmless)

    assert forecast.get("before_defence") == warned


def test_a_declaration_follows_its_abilitys_rename(table):
    table.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})
    ann = fighter(table, gift("Bolt"))
    ann.does("roll", primary="Bolt")

    ann.does("sheet.correct", record=ann.ability("Bolt").id, field="name", value="Zap")

    assert [each.label for each in ann.records("declaration")] == ["Zap"]


@pytest.mark.parametrize(
    ("harmless", "headline", "result"),
    [(True, "Ann helps Tharek", 3), (False, "Ann hits Tharek", 1)],
)
def test_a_friend_defends_against_a_blow_and_not_against_help(table, harmless, headline, result):
    ann, tharek = fighter(table, gift("Touch")), table.character(THAREK)

    dice = [2] if harmless else [2, 2]
    action = attacks(ann, "Touch", tharek, dice=dice, harmless=harmless).card.action

    assert (action.headline, action.result) == (headline, result)


def test_a_pools_sums_and_remarks_each_end_in_one_full_stop(table):
    ann = fighter(table, gift("Jab"), speed=1)
    ann.rolls("Jab", dice=[1])

    ann.does("roll", primary="Jab", pool="2d10", faces=[3, 4])

    (waiting,) = table.gm.records("waiting")
    assert waiting.detail == "Dice: 3, 4. Jab +5. No action left this round."


def test_the_reach_of_a_gift_is_told_when_it_acts_and_not_when_it_defends(table):
    ann = fighter(table, gift("Guard", range="touch", area="self"))
    ann.does("defence.set", ability="Guard", automatic=True)

    blow = table.npc("Ogre\nClub 3").does("roll", primary="Club", targets=[ann.id])

    (against,) = blow.card.action.against
    assert against.remarks == []
    assert ann.rolls("Guard", dice=[1]).remarks == ["Range: touch. Area: self"]


@pytest.mark.parametrize("simultaneous", [False, True])
@pytest.mark.parametrize("time", ["actions", "rounds"])
@pytest.mark.parametrize("limit", [option("unconscious"), option("trigger", event="rage")])
def test_what_the_gm_sets_off_happens_at_once_and_takes_no_action(table, limit, time, simultaneous):
    ann = fighter(table, gift("Wolf", limit, time=time, duration="constant"))
    if simultaneous:
        table.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})
    before = standing(table)

    press(table.gm, ann, "Set off")

    assert (list(going_on(ann)), standing(table)) == (["Wolf 5"], before)


def test_the_gm_is_told_whom_a_pool_is_thrown_at(table):
    ann, bo = fighter(table, gift("Jab")), table.npc("Ogre\nClub 3")

    table.gm.does("roll", character=ann.id, primary="Jab", pool="2d10", targets=[bo.id])

    (waiting,) = table.gm.records("waiting")
    assert waiting.title == "Ann's Jab on Ogre, with 2d10"
    assert table.player.records("waiting") == []


@pytest.mark.parametrize(
    ("command", "fields"), [("damage.take", {"amount": 9}), ("damage.down", {})]
)
def test_going_down_ends_only_what_is_kept_up_by_effort(table, command, fields):
    ann = hero(
        table,
        gift("Phase", duration="constant"),
        gift("Sense", duration="second_nature"),
        gift("Ward", duration="hours"),
        gift("Fur", option("trigger"), duration="constant"),
        name="Ann",
    )
    for name in ("Phase", "Sense", "Ward"):
        ann.rolls(name, dice=[1])
    table.gm.does("roll", character=ann.id, primary="Fur", triggered=True)

    def in_effect():
        return {each.name for each in ann.records("in_effect")}

    fell = table.gm.does(command, character=ann.id, **fields)

    assert "Ann's Phase ends: Ann is down." in fell.notices
    assert in_effect() == {"Sense", "Ward", "Fur"}
    table.gm.does("entry.undo", seq=fell.seq)
    assert in_effect() == {"Phase", "Sense", "Ward", "Fur"}


def test_what_is_begun_while_down_is_not_paid_for_and_lost(table):
    ann = hero(table, gift("Phase", duration="constant"))
    table.gm.does("damage.down", character=ann.id)

    ann.rolls("Phase", dice=[1])

    assert [each.name for each in ann.records("in_effect")] == ["Phase"]
