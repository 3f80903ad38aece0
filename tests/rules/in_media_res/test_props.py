"""Props: lending, throwing and choosing who may use them."""

import json

import pytest

from support.gifts import REVOLVER, gift, going_on, hero, in_full, option, press, readiness, ready

HIT = [1]


def test_the_gm_sets_a_lent_props_trigger_off_for_whoever_holds_it(table):
    options = option("prop", name="Coil"), option("trigger", event="thunder")
    ann, bo = hero(table, gift("Arc", *options, duration="minutes")), hero(table, name="Bo")
    ann.does("prop.move", ability="Arc", to=bo.id)

    (row,) = table.gm.asks("gift.triggers").rows
    command = dict(row.offers[0].command)
    table.gm.does(command.pop("type"), **command)

    assert (row.title, list(going_on(bo)), going_on(ann)) == ("Bo's Arc", ["Arc 5"], {})


@pytest.mark.parametrize("is_lent_first", [True, False])
def test_rolling_a_borrowed_ability_answers_the_gms_request_for_it(table, is_lent_first):
    ann = hero(table, gift("Shoot", option("prop", name="Colt")))
    bo = hero(table, gift("Jab"), name="Bo", owner=table.seat("Bo"))
    steps = [
        lambda: table.gm.does("request.make", characters=[bo.id], primary="Shoot", visibility="gm"),
        lambda: ann.does("prop.move", ability="Shoot", to=bo.id),
    ]
    for step in reversed(steps) if is_lent_first else steps:
        step()

    assert ("primary" in bo.records("roll_request")[0]) == is_lent_first
    rolls = [bo.rolls(name, dice=HIT) for name in ("Jab", "Shoot", "Shoot")]
    assert [each.visibility for each in rolls] == ["public", "gm", "public"]


def test_a_prop_that_is_handed_over_takes_its_abilities_and_ammunition_along(table):
    prop = option("prop", name="Colt")
    ann = hero(table, gift("Shoot", prop, REVOLVER), gift("Gleam", prop, duration="constant"))
    bo = hero(table, name="Bo", owner=table.seat("Bo"))
    ann.rolls("Shoot")
    ann.rolls("Gleam", dice=HIT)
    bo.is_refused("roll", primary="Shoot")

    ann.does("prop.move", ability="Shoot", to=bo.id)
    assert (ready(ann), ready(bo), going_on(ann)) == ([], ["Shoot", "Gleam"], {})
    bo.rolls("Shoot")
    assert readiness(bo, "Shoot").facts == ["4 of 6 uses"]
    assert [button.label for button in readiness(ann, "Shoot").offers] == ["Get it back"]
    assert "lent out" in ann.is_refused("gift.reload", ability="Shoot").message

    bo.does("gift.reload", ability="Shoot")
    bo.does("prop.move", ability="Gleam", to=ann.id)
    assert (ready(bo), readiness(ann, "Shoot").facts) == ([], ["6 of 6 uses"])


def test_a_thrown_prop_is_gone_until_the_gm_lets_it_be_picked_up(table):
    ann = hero(table, gift("Axe", option("prop", abilities=1, throwable=True)), gift("Jab"))
    ann.is_refused("roll", primary="Jab", thrown=True)

    ann.rolls("Axe", thrown=True, dice=HIT)
    press(table.player, ann, "Get it back")
    assert "not in hand" in ann.is_refused("roll", primary="Axe").message

    table.accept()
    ann.rolls("Axe")


def test_only_allowed_users_can_use_a_prop(table):
    chosen = option("prop", name="Ring", user_selection={"prime_time": "minutes"})
    ann = hero(
        table, gift("Vanish", chosen), gift("Zap", option("prop", name="Wand", only_for="me"))
    )
    bo = hero(table, name="Bo", owner=table.seat("Bo"))
    ann.is_refused("prop.allow", ability="Zap", user=bo.id)

    ann.does("prop.allow", ability="Vanish", user=bo.id)
    table.passes(60)
    for name in ("Vanish", "Zap"):
        ann.does("prop.move", ability=name, to=bo.id)

    assert ready(bo) == ["Vanish"]
    bo.is_refused("prop.allow", ability="Vanish", user=ann.id)
    ann.is_refused("prop.allow", ability="Vanish", user=bo.id, allowed=False)
    table.gm.does("prop.allow", character=ann.id, ability="Vanish", user=bo.id, allowed=False)
    assert ready(bo) == []


def test_a_prop_that_goes_back_to_its_owner_is_not_said_to_go_to_nobody(table):
    ann = hero(table, gift("Zap", option("prop", name="Wand")))
    bo = hero(table, name="Bo")
    ann.does("prop.move", ability="Zap", to=bo.id)

    ann.does("prop.move", ability="Zap", to=ann.id)
    told = json.dumps(table.accept())

    assert "Hero now holds Wand." in told
    assert "Hero's prop Wand: no longer lent to Bo." in told


def test_a_props_buttons_are_about_the_prop(table):
    ann = hero(table, gift("Zap", option("prop", name="Wand")))
    hero(table, name="Bo")

    offers = ann.asks("gift.in_full", ability="Zap").rare_offers

    assert {each.label: each.about for each in offers} == {"Hand over": "Wand", "Put down": "Wand"}


def test_a_prop_is_not_offered_to_whoever_holds_it(table):
    ann = hero(table, gift("Zap", option("prop", name="Wand")))
    bo, cy = hero(table, name="Bo"), hero(table, name="Cy")
    assert in_full(ann, "Zap").rare_offers[0].but == [ann.id]

    ann.does("prop.move", ability="Zap", to=bo.id)

    (zap,) = table.gm.asks("gift.readiness", character=ann.id).abilities.values()
    give = next(each for each in zap.offers if each.label == "Give to")
    assert (give.but, give.command["to"]) == ([bo.id], cy.id)


def test_handing_a_prop_over_starts_on_someone_else(table):
    ann = hero(table, gift("Zap", option("prop", name="Wand")))
    assert "Hand over" not in [each.label for each in in_full(ann, "Zap").rare_offers]
    bo = hero(table, name="Bo")

    press(table.gm, ann, "Hand over")

    assert readiness(bo, "Zap").borrowed


def test_a_restricted_prop_lists_its_users_and_cannot_go_where_it_is(table):
    ann = hero(table, gift("Wand", option("prop", user_selection={})), name="Ann")
    bo = hero(table, name="Bo")

    press(table.gm, ann, "Choose users", user=bo.id)

    assert "also for Bo" in readiness(ann, "Wand").facts
    assert "there already" in ann.is_refused("prop.move", ability="Wand", to=ann.id).message


def test_a_gift_whose_prop_is_lent_out_is_no_likely_attack(table):
    ann = hero(table, gift("Shoot", option("prop", name="Colt")))
    assert ann.ability("Shoot").id in ann.asks("fight.attacks").abilities

    ann.does("prop.move", ability="Shoot", to=hero(table, name="Bo").id)

    assert ann.ability("Shoot").id not in ann.asks("fight.attacks").abilities


FEVER = gift("Fever", duration="hours")
HAG = {"name": "Hag", "abilities": [gift("Evil Eye", option("prop", name="Coin")), FEVER]}


def test_an_owner_is_not_removed_while_a_hero_holds_their_prop(table):
    ann, hag = hero(table, name="Ann"), table.npc(HAG)
    hag.does("prop.move", ability="Evil Eye", to=ann.id)

    assert "Ann holds the prop for Evil Eye" in hag.is_refused("character.remove").message

    press(table.gm, hag, "Get it back")
    hag.does("character.remove")


def test_a_hero_keeps_a_foes_prop_when_its_encounter_is_cleared_away(table):
    ann = hero(table, name="Ann")
    table.gm.does("library.save", material={"sort": "creature", "sheet": HAG})
    lair = {"sort": "encounter", "name": "Lair", "foes": [{"creature": "Hag", "count": 2}]}
    saved = table.gm.does("library.save", material=lair).library_entry
    table.gm.does("encounter.launch", encounter=saved)
    (launched,) = table.gm.records("launched_encounter")
    lender = launched.characters[0]
    table.gm.does("prop.move", character=lender, ability="Evil Eye", to=ann.id)
    table.gm.does("roll", character=lender, primary="Fever", targets=[ann.id], faces=HIT)

    entry = table.gm.does("encounter.clear", encounter=launched.id)

    assert any("Fever on Ann ends" in notice for notice in entry.notices)
    assert ready(ann) == ["Evil Eye"]
    assert {each.id for each in table.gm.records("character")} == {ann.id, lender}
    board = table.spectator.asks("scoreboard")
    assert (board.order.round, board.sighted) == (0, [])


def test_a_holder_is_told_when_the_owner_gives_the_gift_up(table):
    ann = hero(table, gift("Zap", option("prop", name="Wand")))
    bos_seat = table.seat("Bo")
    bo = hero(table, name="Bo", owner=bos_seat)
    ann.does("prop.move", ability="Zap", to=bo.id)

    entry = table.gm.does("gift.give_up", character=ann.id, ability="Zap")

    loss = "Bo can no longer use Zap, which came with a borrowed prop."
    assert bos_seat.sees(entry.seq).notices.count(loss) == 1
    table.gm.does("character.remove", character=ann.id)
