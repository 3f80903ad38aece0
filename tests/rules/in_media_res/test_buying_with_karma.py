import json
from pathlib import Path

import pytest

from rollwire_rules.engine.catalogue import catalogue
from rollwire_rules.rulebook import RULEBOOK
from support.gifts import REVOLVER, gift, hero, option, readiness
from support.play import PlayTable, lines_of

EXAMPLES = Path(__file__).parents[3] / "examples"


def totals(character, *names):
    return [readiness(character, name).option_total for name in names]


def ledger(character):
    return lines_of(character.asks("gift.readiness").ledger)


def test_a_design_waits_for_the_gm_who_supplies_the_narrators_value(table):
    ann = hero(table, karma=100)
    design = gift("Armor", option("trigger", event="being hurt", value=1))

    ann.does("gift.build", design=design)
    assert (ann.sheet.karma, ann.sheet.abilities) == (100, [])
    assert "Trigger: the +1 is the GM's to give." in table.prospect().notices

    design["options"][0]["value"] = 4
    table.accept(changes={"design": design})
    assert ann.sheet.karma == 30
    assert readiness(ann, "Armor").line == "Takes 1 action, instant; triggered by being hurt"


def test_the_estimate_shows_the_shortfall_that_buying_refuses(table):
    ann = hero(table, karma=30)

    estimate = ann.asks("gift.price", design=gift("Armor", level=4))
    refusal = ann.is_refused("gift.build", design=gift("Armor", level=4))

    assert (estimate.cost, estimate.left) == (40, -10)
    assert refusal.message == "Armor takes 40 karma, and Hero has 30."


def test_a_level_costs_karma_and_undoing_it_restores_the_balance(table):
    ann = hero(table, gift("Bolt", option("range", levels=1)), karma=20, history_points=9)

    raised = ann.does("ability.raise", ability="bolt")
    assert (ann.ability("Bolt").level, ann.sheet.karma, ann.sheet.history_points) == (6, 7, 9)
    ann.is_refused("ability.raise", ability="bolt")

    table.gm.does("entry.undo", seq=raised.seq)
    assert (ann.ability("Bolt").level, ann.sheet.karma) == (5, 20)


def test_a_table_that_plays_only_in_media_res_buys_skills_with_karma():
    table = PlayTable(games=["in_media_res"])
    ann = hero(table, {"name": "Riding", "level": 2}, karma=50)

    ann.does("ability.raise", ability="Riding")
    table.gm.does("gift.build", character=ann.id, design=gift("Lore", level=3, kind="skill"))

    assert ledger(ann) == {"Base": 70, "Skills": -60}
    assert ann.rolls("Lore", dice=[2]).result == 1


def test_net_karma_is_base_and_flaws_and_awards_less_purchases_and_play(table):
    ann = hero(table, gift("Bolt", level=2), karma=10)

    ann.does("karma.flaw", name="Vain", karma=5)
    table.accept()
    table.gm.does("karma.award", characters=[ann.id], karma=3)
    table.gm.does("karma.award", characters=[ann.id], karma=100, base=True)
    roll = ann.rolls("Bolt", karma=4, dice=[5])

    assert roll.result == 1
    assert ledger(ann) == {"Base": 130, "Flaws": 5, "Awards": 3, "Gifts": -20, "Spent in play": -4}
    ann.does("karma.buy_off", name="vain")
    table.accept()
    assert (ann.sheet.karma, ann.sheet.flaws) == (109, [])


def test_a_prop_with_a_build_skill_and_two_groups_is_minus_eight(table):
    prop = option("prop", name="Suit")
    groups = {"Punch": "Arms", "Lift": "Arms", "See": "Helm", "Hear": "Helm"}
    grouped = (
        gift(name, prop, option("skill_group", name=group)) for name, group in groups.items()
    )
    ann = hero(table, gift("Frame", prop | {"build": True}), *grouped)

    assert totals(ann, "Frame", "Punch", "Hear") == [-8, -5, -5]


def test_joining_and_leaving_a_prop_reprices_its_other_members(table):
    ann = hero(table, gift("Blade", option("prop", name="Cane")), karma=10)

    table.gm.does("gift.build", character=ann.id, design=gift("Gun", option("prop", name="cane")))
    assert (totals(ann, "Blade", "Gun"), ann.sheet.karma) == ([-6, -6], 10 - 20 + 15)

    ann.does("gift.give_up", ability="Gun")
    table.accept()
    assert (totals(ann, "Blade"), ann.sheet.karma) == ([-3], 10)


def test_only_links_inside_a_group_shrink_it(table):
    group = option("skill_group", name="Thief")
    ann = hero(
        table,
        gift("Climb", group),
        gift("Hide", group, option("linked", to=["Night"])),
        gift("Sneak", group, option("linked", to=["Climb"])),
        gift("Night"),
    )

    assert totals(ann, "Climb", "Hide", "Sneak") == [5, 2, 3]


def test_overlapping_frameworks_each_count_their_own_members(table):
    slots = option("modular", name="Slots")
    pool = option("modular", name="Pool", by="karma", active=20)
    ann = hero(
        table,
        gift("A", slots),
        gift("B", slots, pool, level=2),
        gift("C", pool, option("all_or_nothing"), level=3),
    )

    # The pool holds 20 + 21 karma, which is five slots.
    assert totals(ann, "A", "B", "C") == [-3, -3 - 7 + 3, -7 + 3 - 3]


def test_changing_a_frameworks_terms_changes_them_for_every_member(table):
    cell = option("modular", name="Cell")
    ann = hero(table, *(gift(name, cell, level=1) for name in "ABC"), karma=9)

    wider = gift("A", cell | {"active": 2}, level=1)
    table.gm.does("gift.build", character=ann.id, ability="A", design=wider)

    assert (totals(ann, *"ABC"), ann.sheet.karma) == ([-2, -2, -2], 0)


def test_links_follow_an_ability_that_is_renamed(table):
    ann = hero(table, gift("Bite"), gift("Venom", option("linked", to=["bite"])))
    bite = ann.ability("Bite").id

    ann.does("sheet.correct", record=bite, field="name", value="Fangs", was="Bite")
    assert ann.ability("Venom").options[0].to == ["Fangs"]

    entry = table.gm.does("gift.build", character=ann.id, ability=bite, design=gift("Sting"))
    assert entry.notices[0].startswith("Hero reworks Fangs into Sting 5")
    assert ann.ability("Venom").options[0].to == ["Sting"]


@pytest.mark.parametrize(("reviewed_level", "is_changed"), [(6, False), (7, True)])
def test_a_rework_is_accepted_with_changes_only_if_the_gm_made_some(
    table, reviewed_level, is_changed
):
    ann = hero(table, gift("Arc"), karma=100)
    limit = option("all_or_nothing")
    ann.does("gift.build", ability="Arc", design=gift("Arc", limit), was=gift("Arc"))
    ann.does("ability.raise", ability="Arc")
    ann.does("sheet.correct", record=ann.ability("Arc").id, field="name", value="Zap", was="Arc")

    form = {"design": gift("Zap", limit, level=reviewed_level), "was": gift("Zap", level=6)}

    assert ("Accepted, with changes." in table.accept(changes=form).notices) is is_changed


def test_a_rework_is_priced_at_a_level_that_was_raised_while_its_form_was_open(table):
    ann = hero(table, gift("Arc"), karma=100)
    form = {"ability": "Arc", "design": gift("Arc", option("all_or_nothing")), "was": gift("Arc")}
    ann.does("ability.raise", ability="Arc")

    estimate = ann.asks("gift.price", **form)
    table.gm.does("gift.build", character=ann.id, **form)

    # Six levels, at 7 karma in place of 10.
    assert (estimate.price.karma, estimate.cost) == (42, -18)
    assert estimate.left == ann.sheet.karma == 108
    assert estimate.price.warnings == ["Arc is now at level 6, so that is the level priced here."]


def test_the_builder_warns_that_a_props_area_of_self_is_the_prop(table):
    design = gift("Flight", option("prop", name="Pack"), area="self")

    warnings = hero(table).asks("gift.price", design=design).price.warnings

    assert any("the prop itself" in warning for warning in warnings)


def test_a_house_rule_reprices_a_sheet_at_once(table):
    ann = hero(table, gift("Gun", REVOLVER))
    assert readiness(ann, "Gun").karma == 5

    table.gm.does("settings.change", section="option_rules", values={"least_karma": 3})

    assert readiness(ann, "Gun").karma == 15


@pytest.mark.parametrize(
    ("abilities", "words"),
    [
        ([gift("A", option("time", no_rush=True))], "A, Time"),
        ([gift("A", option("linked", to=["a"]))], "itself"),
        ([gift("A", option("modular", reserve=2, active=3))], "More cannot be active"),
        (
            [
                gift(n, option("modular", name="M", active=a))
                for n, a in zip("AB", (1, 2), strict=True)
            ],
            "terms",
        ),
        (
            [
                gift("A", option("skill_group"), option("linked", to=["B"]), duration="constant"),
                gift("B", option("skill_group"), option("linked", to=["A"]), duration="committed"),
            ],
            "one duration",
        ),
    ],
)
def test_a_sheet_with_a_forbidden_combination_is_refused_whole(table, abilities, words):
    text = json.dumps({"name": "Ann", "abilities": abilities})
    assert words in table.gm.is_refused("character.import", text=text).message


def test_updating_a_sheet_refills_nothing(table):
    ann = hero(table, gift("Gun", REVOLVER, option("costly", cost=1)), karma=5, money=9)
    sheet = ann.sheet
    ann.rolls("Gun", karma=2, dice=[1])

    sheet.abilities[0]["level"] = 6
    table.gm.does("character.update", character=ann.id, text=json.dumps(sheet))

    assert readiness(ann, "Gun").facts == ["5 of 6 uses"]
    assert (ann.sheet.karma, ann.sheet.money) == (3, 8)


@pytest.mark.parametrize("name", ["ghost", "gunslinger", "inventor"])
def test_an_example_sheet_reads_back_the_same_with_its_options(table, name):
    def without_ids(sheet):
        return sheet | {"id": None, "abilities": [each | {"id": None} for each in sheet.abilities]}

    text = (EXAMPLES / f"{name}.json").read_text(encoding="utf-8")
    first = table.character(text).sheet

    assert without_ids(table.npc(dict(first)).sheet) == without_ids(first)
    for written, read in zip(json.loads(text)["abilities"], first.abilities, strict=True):
        assert [o["option"] for o in written.get("options", [])] == [o.option for o in read.options]


def test_a_sheet_that_is_not_yet_approved_is_built_without_asking(table):
    entry = table.player.does("character.import", text='{"name": "Ann", "karma": 20}')

    table.player.does("karma.flaw", character=entry.character, name="Vain", karma=10)
    table.player.does("gift.build", character=entry.character, design=gift("Bolt", level=3))

    assert table.player.asks("character.sheet", character=entry.character).karma == 0
    assert len(table.gm.records("waiting")) == 1


def test_the_builder_refuses_what_it_cannot_buy(table):
    ann = hero(table, gift("Bolt"), {"name": "Archery", "level": 1}, karma=99)

    assert "design.name" in ann.is_refused("gift.build", design=gift(" ")).fields
    ann.is_refused("gift.build", ability="Bolt", design=gift("Bolt"))
    ann.is_refused("gift.build", ability="PF", design=gift("PF", REVOLVER))
    ann.is_refused("gift.give_up", ability="Archery")
    table.seat("Bo").is_refused("gift.build", character=ann.id, design=gift("Theft"))
    table.gm.is_refused("karma.award", characters=[ann.id], karma=-100)


def test_the_builder_can_price_each_option_as_it_starts(table):
    ann = hero(table)

    for listing in catalogue(RULEBOOK)["options"]:
        # Only a link needs something picked first.
        starter = listing["starter"] | ({"to": ["Other"]} if listing["option"] == "linked" else {})
        estimate = ann.asks("gift.price", design=gift("New", starter, duration="constant"))
        assert [each.title for each in estimate.price.options] == [listing["title"]]


def test_karma_is_not_paid_beyond_the_price_that_was_shown(table):
    ann = hero(table, gift("Fly"), karma=100)
    shown = ann.asks("ability.raise", ability="Fly").price

    assert ann.is_refused("ability.raise", ability="Fly", max_price=shown - 1).code == "conflict"


@pytest.mark.parametrize(
    ("level", "told"),
    [(2, []), (3, ["The price has changed from 20 to 30 since it was asked for."])],
)
def test_a_player_is_told_if_a_proposal_costs_other_than_it_did(table, level, told):
    ann = hero(table, karma=100)
    asked = ann.does("gift.build", design=gift("Fly", level=2))

    changes = {"design": gift("Fly", level=level)}
    accepted = table.gm.does("queue.accept", item=asked.waiting, changes=changes)

    assert [each for each in ann.seat.sees(accepted.seq).notices if "price" in each] == told


@pytest.mark.parametrize(
    ("options", "choices", "faces"),
    [
        ([], {"karma": 2}, [3]),
        ([option("karma_fueled", karma=2)], {}, [3]),
        ([option("karma_fueled", karma=2)], {"pool": "2d10"}, [3, 4]),
    ],
)
def test_a_roll_that_waits_for_the_gm_tells_of_no_new_price(table, options, choices, faces):
    ann = hero(table, gift("Fly", *options), karma=100)
    table.gm.does("settings.change", section="procedure_rules", values={"gm_first": True})
    ann.does("roll", primary="Fly", **choices)

    accepted = table.accept(faces=faces)

    assert ann.sheet.karma == 98
    assert [each for each in ann.seat.sees(accepted.seq).notices if "price" in each] == []


def test_a_refund_that_was_shown_can_wait_for_the_gm(table):
    ann = hero(table, gift("Arc"), karma=100)
    form = {"ability": "Arc", "design": gift("Arc", option("all_or_nothing")), "was": gift("Arc")}

    # Five levels, at 7 karma in place of 10.
    greedy = table.gm.is_refused("gift.build", character=ann.id, max_price=-16, **form)
    ann.does("gift.build", max_price=-15, **form)
    assert (greedy.code, ann.sheet.karma) == ("conflict", 100)

    table.accept()
    assert ann.sheet.karma == 115


def test_a_flaw_that_is_written_in_is_said_to_give_no_karma(table):
    ann = hero(table)
    text = json.dumps(ann.sheet | {"flaws": [{"name": "Lame", "karma": 10}]})

    notices = table.gm.does("character.update", character=ann.id, text=text).notices

    assert "No karma is given for the change of flaws, which would give 10." in notices
