"""The list of changes that comes with a proposal, in the game's words."""

import json

import pytest

from support.gifts import gift, hero, option
from support.proposing import ann_at, edits


@pytest.fixture
def ann(table):
    return ann_at(table)


def test_every_change_to_a_sheet_is_in_the_preview_the_queue_and_the_feed(table, ann):
    changes = {"name": "Anna", "derived": {"speed_factor": 50}, "flaws": [], "notes": ["Rich."]}
    text = json.dumps(ann.sheet | changes)

    preview = ann.asks("character.update", text=text)
    ann.does("character.update", text=text)
    queued = table.prospect()
    told = table.spectator.sees(table.accept().seq)

    assert preview.differences == queued.differences == told.differences
    assert told.differences == [
        "Ann: name from “Ann” to “Anna”; removes “Tall.” from notes; adds “Rich.” to notes.",
        "Ann: Speed Factor set to 50.",
        "Ann: removes Greedy (50 karma) from flaws.",
    ]


def test_what_a_gift_does_is_described(table, ann):
    ann.does("gift.build", design=gift("Glare", definition="Kills anyone."))

    assert "“Kills anyone.”" in table.prospect().differences[0]


def test_a_powers_type_is_described(table):
    hex_ = {"name": "Hex", "kind": "power", "basis": ["MP"], "power_type": "internal"}
    hero(table, hex_).does("ability.redefine", ability="Hex", to=hex_ | {"power_type": "natural"})

    assert "from internal to natural" in table.prospect().differences[0]


@pytest.mark.parametrize(
    ("name", "level", "price"), [("Bow", 4, "2 HP"), ("Flight", 7, "20 karma")]
)
def test_a_level_that_is_asked_for_shows_its_price(table, ann, name, level, price):
    ann.does("sheet.correct", record=ann.ability(name).id, field="level", value=level)

    assert (
        f"Nothing is paid for {name} {level}, which would cost {price}." in table.prospect().notices
    )


def test_what_is_new_reads_as_a_sentence(table, ann):
    gun = gift("Gun", option("costly", cost=1200), level=9)
    items = [ann.does("gift.build", design=gun), ann.does("money.change", amount=2.5)]

    assert [table.prospect(each.waiting).differences[0] for each in items] == [
        "Ann gets a new gift, Gun: level 9; with Costly ($1,200 a use).",
        "Ann: money from $0 to $2.50.",
    ]


def test_a_player_is_told_nothing_secret(table):
    ann = hero(table, gift("Blade", option("prop", name="Sword")), name="Ann")
    thief = table.npc("Mordred\nBow 1")
    table.gm.does("prop.move", character=ann.id, ability="Blade", to=thief.id)

    sent = ann.does("prop.move", ability="Blade", to=ann.id)
    assert "Mordred" in str(table.prospect().differences)
    seen = [sent, table.player.asks("queue.read"), table.player.sees(table.accept().seq)]

    assert "Mordred" not in str(seen)


def test_a_powers_new_modifier_is_told_in_plain_words(table):
    was = {"name": "Watch", "kind": "power", "basis": ["MP"]}
    mira = hero(table, was | {"level": 3}, name="Mira")
    mira.does("ability.redefine", ability="Watch", to=was | {"method": {"modifier": -8}})

    assert table.accept().differences == ["Mira's power Watch: now with its own modifier -8."]


@pytest.mark.parametrize(
    ("terms", "words"), [({}, ""), ({"origin": "psychic"}, "; a condition (origin: psychic)")]
)
def test_a_new_conditions_terms_are_told_only_if_it_has_some(table, terms, words):
    mira = hero(table, name="Mira")
    tall = {"name": "Tall", "kind": "condition", "level": 2, "condition": terms}
    mira.does("character.update", text=json.dumps({"name": "Mira", "abilities": [tall]}))

    assert table.accept().differences == [f"Mira gets a new condition, Tall: level 2{words}."]


def test_an_offered_condition_is_called_one_only_once(table):
    mira = hero(table, name="Mira")
    mira.does("ability.invent", ability={"name": "Tall", "kind": "condition", "condition": {}})

    assert " ".join(table.prospect().differences).count("condition") == 1


@pytest.mark.parametrize(("name", "called"), [("Gizmo", "Gizmo"), ("", "for Zap")])
def test_a_proposal_names_the_prop_that_it_moves(table, name, called):
    ann = hero(table, gift("Zap", option("prop", name=name)), name="Ann")
    ann.does("prop.move", ability="Zap")
    ann.does("prop.move", ability="Zap", to=ann.id)

    assert table.accept().differences == [f"Ann's prop {called}: no longer put down or lost."]


def test_changes_are_folded_away_only_where_the_notice_tells_them(table, ann):
    ann.does("gift.build", design=gift("Glare", level=2))
    assert table.accept().differences_are_told

    edits(ann, notes=["Short."])
    assert "differences_are_told" not in table.accept()


def test_a_long_change_has_a_line_for_each_part_and_typed_text_adds_none(table):
    mira = table.character("Mira\nLong Watch 3 (MP)")
    steps = [{"name": f"Vigil {n}", "seconds": 3600, "deadline": 86400} for n in range(1, 5)]
    rite = {"definition": "Waits.\n  level from 3 to 9", "method": {"modifier": -2, "steps": steps}}
    to = {"name": "Long Watch", "kind": "power", "basis": ["MP"], **rite}
    mira.does("ability.redefine", ability="Long Watch", to=to)

    (told,) = table.accept().differences

    terms = "(takes 1 hour; must follow the last step within 1 day)"
    assert told.splitlines() == [
        "Mira's power Long Watch:",
        "  definition set to “Waits.   level from 3 to 9”",
        "  now with:",
        "    its own modifier -2",
        "    steps of its rite:",
        *(f"      Vigil {n} {terms}" for n in range(1, 5)),
    ]


def test_a_sheets_update_prices_its_attributes_and_new_abilities_too(table, ann):
    new = [{"name": "Swim", "level": 2, "basis": ["IN"]}, gift("Glare", level=3)]
    edits(ann, attributes={"PF": 1}, abilities=[*ann.sheet.abilities, *new])

    assert [each for each in table.prospect().notices if each.startswith("Nothing")] == [
        "Nothing is paid for PF 1, which would cost 10 HP.",
        "Nothing is paid for Swim 2, which would cost 3 HP.",
        "Nothing is paid for Glare 3, which would cost 30 karma.",
    ]


def test_an_offer_that_is_taken_up_is_told_only_as_the_new_ability(table, ann):
    riding = {"name": "Riding", "basis": ["PF"]}
    table.gm.does("ability.invent", character=ann.id, ability=riding, takes_time=True)
    table.player.does("offer.buy", offer=ann.records("offer")[0].id, helpers=["Bow"])

    assert [each.partition(":")[0] for each in table.accept().differences] == [
        "Ann gets a new skill, Riding",
        "Ann",
        "Ann's learning for Riding",
    ]


def test_a_condition_that_passes_is_told_once(table):
    phobia = {"name": "Phobia", "kind": "condition", "level": 9}
    wren = hero(table, phobia | {"condition": {"onset": "cannot_act"}}, name="Wren")
    wren.rolls("Phobia", dice=[1])
    wren.does("condition.end", ability="Phobia")
    assert wren.is_refused("condition.end", ability="Phobia").code == "conflict"

    accepted = table.accept()

    assert (accepted.notices, accepted.get("differences")) == (["Wren's Phobia passes."], None)


def test_helpers_of_which_any_one_will_do_are_joined_with_or(table, ann):
    rite = {"steps": [{"name": "Fast", "helpers": ["PF", "Bow"]}]}
    power = {"name": "Vigil", "kind": "power", "basis": ["MP"], "method": rite}

    assert "“PF” or “Bow”" in str(ann.asks("ability.invent", ability=power).differences)
