"""Accepting a proposal does what the GM read, and undoes nothing that happened meanwhile."""

import json

import pytest

from support.gifts import REVOLVER, gift, hero, option
from support.play import PlayTable
from support.proposing import BOW, accepts, ann_at, corrects, edits


@pytest.fixture
def ann(table):
    return ann_at(table)


def test_accepted_notes_leave_the_gms_later_changes_alone(table, ann):
    item = edits(ann, notes=["Short."])
    corrects(table, ann, "vitals", "speed_factor", 9)
    table.gm.does("karma.flaw", character=ann.id, name="Vain", karma=5)
    corrects(table, ann, ann.ability("Bow").id, "name", "Longbow")
    before = ann.sheet

    accepts(table, item)

    assert ann.sheet == before | {"notes": ["Short."]}


def test_an_edit_keeps_what_changed_while_its_form_was_open(table, ann):
    was = ann.sheet
    ann.does("ability.raise", ability="Bow")

    ann.does("character.update", text=json.dumps(was | {"name": "Anna"}), was=json.dumps(was))
    table.accept()

    assert (ann.sheet.name, ann.ability("Bow").level) == ("Anna", 3)


def test_a_rework_changes_only_the_option(table, ann):
    ann.does("gift.build", ability="Flight", design=gift("Flight", REVOLVER))
    for _ in range(2):
        ann.does("ability.raise", ability="Flight")
    corrects(table, ann, ann.ability("Flight").id, "name", "Wings")

    table.accept()

    assert (ann.ability("Wings").level, len(ann.ability("Wings").options)) == (7, 1)


def test_a_redefinition_keeps_a_grade_given_meanwhile(table, ann):
    to = {"name": "Bow", "basis": ["PF"], "definition": "Shoots."}
    ann.does("ability.redefine", ability="Bow", to=to)
    corrects(table, ann, ann.ability("Bow").id, "grade", "difficult")

    table.accept()

    assert (ann.ability("Bow").grade, ann.ability("Bow").definition) == ("difficult", "Shoots.")


def test_each_modular_gift_reads_as_it_will_be_charged(table):
    ann = hero(table, name="Ann", karma=600)
    designs = [gift(name, option("modular", name="Kit")) for name in "ABC"]
    items = [ann.does("gift.build", design=design).waiting for design in designs]

    charges = [
        (600, 550, ""),
        (550, 530, "; A now costs 15 less"),
        (530, 525, "; A now costs 10 less; B now costs 10 less"),
    ]
    for item, (was, left, others) in zip(items, charges, strict=True):
        prospect = table.prospect(item)
        assert f"for {was - left} karma ({left} left{others})" in prospect.notices[0]
        assert f"Ann: karma from {was} to {left}." in prospect.differences
        assert accepts(table, item).notices[0] == prospect.notices[0]
        assert ann.sheet.karma == left


def test_joining_a_framework_leaves_its_terms_alone(table):
    terms = option("modular", name="Framework", active=2, switch_time="actions")
    ann = hero(table, gift("A", terms), gift("B", terms), karma=600)
    ann.does("gift.build", design=gift("C", option("modular", name="Framework")))
    copied = ann.does("gift.build", design=gift("D", terms)).waiting
    slower = gift("A", terms | {"switch_time": "minutes"})
    table.gm.does("gift.build", character=ann.id, ability="A", design=slower)

    accepts(table, copied)
    table.accept()

    options = [each.options[0] for each in ann.sheet.abilities]
    assert [(each.active, each.switch_time) for each in options] == [(2, "minutes")] * 4


def test_two_sheet_edits_wait_side_by_side(table, ann):
    swimming = [*ann.sheet.abilities, {"name": "Swim", "level": 1}]
    items = [edits(ann, abilities=swimming), edits(ann, name="Anna")]

    for item in items:
        accepts(table, item)

    assert (ann.sheet.name, ann.ability("Swim").level) == ("Anna", 1)


def test_a_second_ability_of_one_name_is_not_taken_for_the_first(table, ann):
    edits(ann, abilities=[*ann.sheet.abilities, BOW | {"level": 9}])

    table.accept()

    assert [each.level for each in ann.records("ability", name="Bow")] == [2, 9]


def test_a_typed_sheet_keeps_the_open_notes(table):
    scout = hero(table, BOW, notes=["Owes the guild."])

    scout.does("character.update", text="Hero\nBow 3")
    table.accept()

    assert scout.sheet.notes == ["Owes the guild."]


def test_one_that_can_no_longer_be_applied_says_why(table, ann):
    flight, bow = ann.ability("Flight"), ann.ability("Bow")
    costly = ann.does("gift.build", design=gift("Glare")).waiting
    rework = ann.does("gift.build", ability="Flight", design=gift("Flight", level=6)).waiting
    edit = edits(ann, abilities=[BOW | {"id": bow.id, "level": 5}, ann.sheet.abilities[1]])
    table.gm.does("karma.award", characters=[ann.id], karma=-590)
    for ability in (flight, bow):
        table.gm.does("ability.remove", character=ann.id, ability=ability.id)

    assert {
        item: each.problem for item, each in table.player.asks("queue.read").by_item.items()
    } == {
        costly: "Glare takes 50 karma, and Ann has 10.",
        rework: "What this is about is no longer on the sheet.",
        edit: "This changes Bow, which has been removed since.",
    }
    assert table.gm.is_refused("queue.accept", item=edit).message == table.prospect(edit).problem


def test_an_accept_is_refused_if_it_would_not_do_what_was_read(table, ann):
    item = ann.does("gift.build", design=gift("Glare")).waiting
    read = table.prospect()
    ann.does("ability.raise", ability="Flight")

    assert table.gm.is_refused("queue.accept", item=item, digest=read.digest).code == "conflict"
    accepts(table, item, digest=table.prospect().digest)


def test_an_accept_with_changes_is_refused_if_it_would_not_do_what_was_read(table, ann):
    item = ann.does("gift.build", design=gift("Glare")).waiting
    changes = {"design": gift("Glare", level=2)}
    read = table.gm.asks("queue.accept", item=item, changes=changes)
    ann.does("ability.raise", ability="Flight")

    stale = table.gm.is_refused("queue.accept", item=item, changes=changes, digest=read.digest)
    read = table.gm.asks("queue.accept", item=item, changes=changes)
    accepts(table, item, changes=changes, digest=read.digest)

    assert (stale.code, ann.ability("Glare").level) == ("conflict", 2)


def test_an_invention_is_refused_if_it_would_not_start_where_it_said(table, ann):
    item = ann.does("ability.invent", ability={"name": "Swim", "basis": ["PF"]}).waiting
    read = table.prospect()
    ann.does("ability.raise", ability="PF")

    assert table.gm.is_refused("queue.accept", item=item, digest=read.digest).code == "conflict"


@pytest.mark.parametrize("game", ["borigon", "in_media_res"])
def test_a_new_sheet_is_described_whole_and_approved_as_it_was_read(game):
    table = PlayTable(games=[game])
    sheet = {"name": "Scout", "attributes": {"PF": 3}, "abilities": [BOW], "money": 1500}
    sheet |= {"items": [{"name": "Sword", "plus": 9}], "derived": {"speed_factor": 50}}
    sent = table.player.does("character.import", text=json.dumps(sheet))

    read = table.prospect()
    table.player.does("character.update", character=sent.character, text="Scout\nBow 40")

    for part in ("PF: level 3", "Skill Bow:", "Sword: +9", "money $1,500", "Speed Factor 50"):
        assert part in " ".join(read.differences)
    assert table.gm.is_refused("queue.accept", item=sent.waiting, digest=read.digest)
    accepts(table, sent.waiting, digest=table.prospect().digest)


def test_reading_a_proposal_does_not_change_what_it_would_do(table, ann):
    ann.does("defence.set", ability="Flight")
    table.gm.does("request.make", characters=[ann.id], primary="Flight")
    item = ann.does("gift.give_up", ability="Flight").waiting

    first, second = table.prospect(), table.prospect()

    assert first.differences == second.differences
    accepts(table, item, digest=second.digest)


def test_a_redefinition_keeps_what_it_holds_of_a_game_that_is_off():
    table = PlayTable(games=["borigon"])
    ann = hero(table, BOW | {"options": [REVOLVER]})
    was = {"name": "Bow", "basis": ["PF"]}

    ann.does("ability.redefine", ability="Bow", to=was | {"definition": "Shoots."}, was=was)
    table.accept()

    assert (ann.ability("Bow").definition, ann.ability("Bow").options[0].uses) == ("Shoots.", 6)


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("gift.give_up", {"ability": "Flight"}),
        ("gift.build", {"design": gift("Glare")}),
        ("karma.flaw", {"name": "Vain", "karma": 5}),
        ("special.add", {"ability": "Bow", "special": {"text": "Far."}}),
    ],
)
def test_the_same_proposal_does_not_wait_twice(table, ann, command, fields):
    item = ann.does(command, **fields).waiting

    assert ann.is_refused(command, **fields).message == "That is with the GM already."
    table.player.does("queue.decline", item=item)
    assert ann.does(command, **fields).waiting


def test_what_adds_up_can_wait_twice(table, ann):
    for item in [ann.does("money.change", amount=5).waiting for _ in range(2)]:
        accepts(table, item)

    assert ann.sheet.money == 10


def test_a_proposal_leaves_the_queue_when_the_gm_does_just_that(table):
    fears = [
        {"name": name, "kind": "condition", "level": 9, "condition": {"onset": "cannot_act"}}
        for name in ("Phobia", "Panic")
    ]
    wren = hero(table, *fears, name="Wren")
    for name in ("Phobia", "Panic"):
        table.gm.does("roll", character=wren.id, primary=name, faces=[1])
    wren.does("damage.take", amount=2)
    wren.does("condition.end", ability="Phobia")
    others = [wren.does("condition.end", ability="Panic").waiting, wren.does("damage.heal").waiting]

    table.gm.does("damage.heal", character=wren.id)
    ended = table.gm.does("condition.end", character=wren.id, ability="phobia")

    assert [each.id for each in table.gm.records("waiting")] == others
    assert "No longer waiting: Wren's Phobia passes." in wren.seat.sees(ended.seq).notices
    assert table.spectator.sees(ended.seq).notices == ["Wren's Phobia passes."]
