import json

import pytest

from support.gifts import REVOLVER, gift, going_on, hero, in_full, option, press, readiness
from support.play import lines_of

HIT = [1]


def ready(character):
    abilities = character.asks("gift.readiness").abilities.values()
    return [each.name for each in abilities if "why_not" not in each]


def test_wraith_possesses_only_while_phasing_and_at_no_penalty(table):
    possession = gift("Possession", option("linked", to=["Phasing"]), time="rounds")
    wraith = hero(table, gift("Phasing", duration="constant"), possession, gift("Jab"))
    assert "Phasing must be in effect" in wraith.is_refused("roll", primary="Possession").message
    wraith.is_refused("roll", primary="Possession", together=True)

    wraith.rolls("Phasing", dice=HIT)

    assert lines_of(wraith.rolls("Possession", dice=HIT)) == {"Possession": 5}
    assert lines_of(wraith.rolls("Jab", dice=HIT)) == {"Jab": 5, "Keeping up Phasing": -1}


def test_linked_abilities_that_qualify_share_one_roll_and_each_pays(table):
    flame = gift("Flame", option("costly", cost=2), duration="constant")
    smoke = gift(
        "Smoke", option("linked", to=["Flame"]), option("costly", cost=3), duration="rounds"
    )
    ann = hero(table, flame, smoke, money=4)
    assert in_full(ann, "Smoke").choices == ["together"]
    ann.is_refused("roll", primary="Smoke", together=True)

    table.gm.does("counters.change", character=ann.id, money=1)
    roll = ann.rolls("Smoke", together=True, dice=HIT)

    assert "One roll with Flame" in roll.remarks
    assert (sorted(going_on(ann)), ann.sheet.money) == (["Flame 5", "Smoke 5"], 0)


def test_an_ability_linked_to_an_instant_one_shares_its_limits(table):
    once = option("limited_uses", uses=1, within="days")
    ann = hero(table, gift("Bite", once), gift("Venom", option("linked", to=["Bite"])))

    ann.rolls("Venom")

    assert "Bite is not ready" in ann.is_refused("roll", primary="Venom").message


@pytest.mark.parametrize("level", [5, 3])
def test_a_link_goes_once_with_a_use_just_made_and_otherwise_pays_for_its_partner(table, level):
    bite = gift("Bite", option("costly", cost=1), level=level)
    ann = hero(table, bite, gift("Venom", option("linked", to=["Bite"])), money=9)

    def money_after(name, **choices):
        ann.rolls(name, dice=HIT, **choices)
        return ann.sheet.money

    assert [money_after(name) for name in ("Bite", "Venom", "Venom", "Bite")] == [8, 8, 7, 6]
    table.passes(7)
    assert money_after("Venom", level=4) == 5


def test_abilities_linked_to_each_other_with_two_rolls_each_pay_once(table):
    dollar = option("costly", cost=1)
    bite = gift("Bite", dollar, option("linked", to=["Venom"]), level=3)
    ann = hero(table, bite, gift("Venom", dollar, option("linked", to=["Bite"])), money=2)

    ann.rolls("Bite", dice=HIT)
    ann.rolls("Venom", dice=HIT)

    assert ann.sheet.money == 0


def test_the_gms_list_also_has_the_unconscious_abilities(table):
    hero(table, gift("Visions", option("unconscious")))

    assert [row.facts for row in table.gm.asks("gift.triggers").rows] == [["whenever you like"]]


def test_a_helper_counts_only_for_the_level_that_its_options_leave_it(table):
    moonlit = gift("Glow", option("added_requirements", condition="moon"), level=9)
    slotted = gift("Ward", option("modular", name="Cell", by="levels", active=2))
    ann = hero(table, gift("Jab"), moonlit, slotted)
    table.gm.does("surroundings.moon", moon="crescent")

    roll = ann.rolls("Jab", helpers=["Glow", "Ward"], dice=HIT)

    assert lines_of(roll) == {"Jab": 5, "Glow": 3, "Ward": 2}


def test_the_gm_has_a_list_of_what_is_theirs_to_set_off(table):
    wolf = gift("Wolf", option("trigger", event="a full moon"), duration="constant")
    ann = hero(table, wolf, gift("Jab"))

    (row,) = table.gm.asks("gift.triggers").rows
    command = dict(row.offers[0].command)
    table.gm.does(command.pop("type"), **command)

    assert (row.title, row.facts) == ("Hero's Wolf", ["trigger: a full moon"])
    assert "only the GM can end it" in going_on(ann)["Wolf 5"]


def test_a_group_all_linked_to_all_is_kept_up_as_one(table):
    group = option("skill_group", name="Storm")
    pairs = (("Wind", "Rain"), ("Rain", "Wind"))
    storm = (gift(a, group, option("linked", to=[b]), duration="constant") for a, b in pairs)
    ann = hero(table, *storm, gift("Jab"))

    ann.rolls("Wind", dice=HIT)

    assert sorted(going_on(ann)) == ["Rain 5", "Wind 5"]
    assert lines_of(ann.rolls("Jab", dice=HIT)) == {"Jab": 5, "Keeping up Storm": -1}


@pytest.mark.parametrize("membership", [{"name": "Belt"}, {"reserve": 3}, {}])
def test_switching_a_slot_takes_its_time_and_puts_out_the_oldest(table, membership):
    belt = option("modular", active=2, switch_time="minutes", **membership)
    ann = hero(table, gift("A", belt, duration="constant"), gift("B", belt), gift("C", belt))
    ann.rolls("A", dice=HIT)
    ann.is_refused("roll", primary="C")
    ann.is_refused("roll", primary="A", helpers=["C"])

    ann.does("gift.switch", ability="C")
    table.passes(59)
    assert ready(ann) == ["A", "B"]
    table.passes(1)

    assert (ready(ann), going_on(ann)) == (["B", "C"], {})


@pytest.mark.parametrize("measure", [{"by": "levels", "active": 6}, {"by": "karma", "active": 60}])
def test_a_pool_is_shared_out_in_levels_and_two_switch_in_a_round(table, measure):
    pool = option("modular", name="Pool", **measure)
    ann = hero(table, gift("A", pool), gift("B", pool))

    def levels():
        return [lines_of(ann.rolls(name, dice=HIT))[name] for name in "AB"]

    assert levels() == [5, 1]
    assert "It takes 12 seconds" in ann.does("gift.switch", ability="B", level=4).notices[0]
    table.passes(12)
    assert levels() == [2, 4]


def test_each_modular_set_has_its_own_options_and_ammunition(table):
    sets = [[REVOLVER], [REVOLVER, option("costly", cost=3)]]
    ann = hero(
        table, gift("Gun", option("modular_options", sets=sets, names=["lead", "silver"])), money=3
    )
    ann.rolls("Gun")

    press(table.player, ann, "Switch to silver")
    assert readiness(ann, "Gun").facts == ["silver", "6 of 6 uses"]
    ann.rolls("Gun")
    ann.is_refused("roll", primary="Gun")

    press(table.player, ann, "Switch to lead")
    assert readiness(ann, "Gun").facts == ["lead", "5 of 6 uses"]


@pytest.mark.parametrize(
    ("sets", "names", "facts"),
    [
        ([[REVOLVER]], ["silver"], ["silver", "5 of 6 uses"]),
        ([[REVOLVER], [REVOLVER]], ["silver", "gold"], ["silver", "5 of 6 uses"]),
        ([[], [], [REVOLVER]], ["blank", "salt", "silver"], ["silver", "5 of 6 uses"]),
        ([[], [REVOLVER]], ["blank", "argent"], ["argent", "5 of 6 uses"]),
        ([[REVOLVER]], [], ["set 1", "5 of 6 uses"]),
        ([[]], ["blank"], ["blank"]),
    ],
)
def test_a_set_keeps_its_ammunition_when_others_come_and_go(table, sets, names, facts):
    def gun(sets, names):
        return gift("Gun", option("modular_options", sets=sets, names=names))

    ann = hero(table, gun([[], [REVOLVER]], ["blank", "silver"]), karma=500)
    press(table.player, ann, "Switch to silver")
    ann.rolls("Gun")

    ann.does("gift.build", ability="Gun", design=gun(sets, names))
    accepted = table.accept()
    assert readiness(ann, "Gun").facts == facts

    table.gm.does("entry.undo", seq=accepted.seq)
    assert readiness(ann, "Gun").facts == ["silver", "5 of 6 uses"]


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


def test_a_gm_who_hides_secrets_still_has_the_gms_buttons(table):
    ann = hero(table, gift("Howl", option("trigger", event="thunder"), duration="minutes"))

    (trigger,) = table.gm.discreet.asks("gift.triggers").rows
    press_set_off = dict(trigger.offers[0].command)
    table.gm.discreet.does(press_set_off.pop("type"), **press_set_off)

    (howl,) = table.gm.discreet.asks("gift.in_effect").rows
    assert [button.label for button in howl.offers] == ["End"]
    assert not ann.asks("gift.readiness").going_on[0].offers


def test_giving_up_a_gift_warns_of_those_that_are_linked_to_it(table):
    ann = hero(table, gift("Bite"), gift("Venom", option("linked", to=["Bite"])), gift("Jab"))

    told = ann.asks("gift.give_up", ability="Bite").notices

    warning = "Venom is linked to Bite, and will not work until that link is changed."
    assert [each for each in told if "linked" in each] == [warning]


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


@pytest.mark.parametrize(
    "limit", [option("unconscious"), option("trigger", event="rage", only=True)]
)
def test_only_the_gm_fires_and_ends_what_the_hero_cannot_control(table, limit):
    ann = hero(table, gift("Wolf", limit, duration="constant"), gift("Jab"))
    ann.is_refused("roll", primary="Wolf")
    ann.is_refused("roll", primary="Wolf", triggered=True)
    assert readiness(ann, "Wolf").offers == []

    press(table.gm, ann, "Set off")

    assert lines_of(ann.rolls("Jab", dice=HIT))["Keeping up Wolf"] == -1
    table.player.is_refused("gift.end", effect=ann.records("in_effect")[0].id)
    press(table.gm, ann, "End")


def test_a_triggered_ability_that_can_be_used_at_will_can_then_be_dropped(table):
    ann = hero(table, gift("Wolf", option("trigger", event="rage"), duration="constant"))

    ann.rolls("Wolf", dice=HIT)
    press(table.player, ann, "End")
    press(table.gm, ann, "Set off")

    assert "only the GM can end it" in going_on(ann)["Wolf 5"]


@pytest.mark.parametrize("limit", [option("unconscious"), option("trigger", event="rage")])
def test_what_is_set_off_and_kept_up_is_paid_for_once(table, limit):
    cost = option("costly", cost=10)
    ann = hero(table, gift("Wolf", limit, cost, duration="constant"), money=30)
    set_off = {"character": ann.id, "primary": "Wolf", "by_word": True, "triggered": True}

    assert "$20 left" in json.dumps(table.gm.does("roll", **set_off))
    assert "costs" not in json.dumps(table.gm.does("roll", **set_off))

    (row,) = table.gm.asks("gift.triggers").rows
    assert (row.facts[-1], row.offers) == ("in effect", [])
    press(table.gm, ann, "End")
    assert "$10 left" in json.dumps(press(table.gm, ann, "Set off"))


def test_the_card_tells_a_use_that_was_set_off_from_one_at_will(table):
    ann = hero(table, gift("Sneeze", option("trigger", event="dust")))

    set_off = press(table.gm, ann, "Set off")

    assert set_off.card.text == "Hero's Sneeze is set off, Success."
    assert "Set off by the GM" in json.dumps(set_off)
    assert "Set off by the GM" not in json.dumps(ann.rolls("Sneeze", dice=HIT))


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


def test_a_gifts_line_follows_its_chosen_set(table):
    sets = option("modular_options", sets=[[], [option("area", levels=1)]], switch_time="none")
    ann = hero(table, gift("Zap", sets, area="individual"))
    assert "area individual" in readiness(ann, "Zap").line

    ann.does("gift.switch_set", ability="Zap", set=1)
    assert "area individual" not in readiness(ann, "Zap").line

    ann.does("gift.switch_set", ability="Zap", set=0)
    assert "area individual" in readiness(ann, "Zap").line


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


def test_a_dice_pool_goes_with_no_other_way_of_resolving(table):
    ann = hero(table, gift("Jab"))

    assert "pool" in ann.is_refused("roll", primary="Jab", pool="5d10", by_word=True).fields


def test_a_minimum_duration_must_itself_be_less_than_instant(table):
    shield = gift("Shield", option("minimum_duration", duration="instant"), duration="constant")
    text = json.dumps({"name": "Ann", "abilities": [shield]})

    assert "less than instant" in table.gm.is_refused("character.import", text=text).message
