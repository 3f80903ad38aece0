"""What a player asks of the GM: described as it will happen, and never lost."""

import json

import pytest

from support.gifts import REVOLVER, gift, hero, option
from support.play import PlayTable

BOW = {"name": "Bow", "level": 2, "basis": ["PF"]}
GREEDY = {"name": "Greedy", "karma": 50}


@pytest.fixture
def ann(table):
    fields = {"karma": 600, "history_points": 40, "flaws": [GREEDY], "notes": ["Tall."]}
    return hero(table, BOW, gift("Flight"), name="Ann", **fields)


def edits(character, **fields):
    return character.does("character.update", text=json.dumps(character.sheet | fields)).waiting


def accepts(table, item, **fields):
    return table.gm.does("queue.accept", item=item, **fields)


def corrects(table, character, record, field, value):
    table.gm.does("sheet.correct", character=character.id, record=record, field=field, value=value)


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


def test_what_is_new_reads_as_a_sentence(table, ann):
    gun = gift("Gun", option("costly", cost=1200), level=9)
    items = [ann.does("gift.build", design=gun), ann.does("money.change", amount=2.5)]

    assert [table.prospect(each.waiting).differences[0] for each in items] == [
        "Ann gets a new gift, Gun: level 9; with Costly ($1,200 a use).",
        "Ann: money from $0 to $2.50.",
    ]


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


def test_reading_a_proposal_does_not_change_what_it_would_do(table, ann):
    ann.does("defence.set", ability="Flight")
    table.gm.does("request.make", characters=[ann.id], primary="Flight")
    item = ann.does("gift.give_up", ability="Flight").waiting

    first, second = table.prospect(), table.prospect()

    assert first.differences == second.differences
    accepts(table, item, digest=second.digest)


def test_a_title_does_not_follow_a_character_that_has_become_secret(table, ann):
    item = edits(ann, notes=[])
    table.gm.does("character.assign", character=ann.id)
    corrects(table, ann, ann.id, "name", "Mordred")

    seen = [table.player.asks("queue.read"), table.player.sees(accepts(table, item).seq)]

    assert "Mordred" not in str(seen)


def test_a_declined_design_comes_back_to_be_fixed(table, ann):
    item = ann.does("gift.build", design=gift("Glare", level=9)).waiting
    table.gm.does("queue.decline", item=item, reason="Too strong.")

    (returned,) = ann.records("returned")
    assert (returned.reason, returned.command.design.level) == ("Too strong.", 9)
    other = table.seat("Other")
    assert (other.records("returned"), other.asks("queue.read").by_item) == ([], {})

    table.player.does("queue.resend", item=returned.id, changes={"design": gift("Glare", level=2)})
    assert ann.records("ability", name="Glare") == []
    table.accept()
    assert (ann.ability("Glare").level, ann.records("returned")) == (2, [])


def test_resending_gives_no_rights(table, ann):
    bob = hero(table, owner=table.seat("Bob"), karma=50)
    table.gm.does("queue.decline", item=ann.does("gift.build", design=gift("Glare")).waiting)
    item = ann.records("returned")[0].id

    refusal = table.player.is_refused("queue.resend", item=item, changes={"character": bob.id})

    assert refusal.code == table.gm.is_refused("queue.resend", item=item).code == "forbidden"


@pytest.mark.parametrize("game", ["borigon", "in_media_res"])
def test_a_declined_sheet_is_kept_until_its_author_discards_it(game):
    table = PlayTable(games=[game])
    before = table.gm.records()
    sent = table.player.does("character.import", text="Scout\nBow 9")

    def declined(item):
        table.gm.does("queue.decline", item=item, reason="Too good.")
        return table.player.records("returned")[0].id

    returned = declined(sent.waiting)
    table.player.does("character.update", character=sent.character, text="Scout\nBow 4")
    again = table.player.does("queue.resend", item=returned).waiting
    assert table.gm.records("ability", name="Bow")[0].level == 4

    table.player.does("queue.discard", item=declined(again))
    assert table.gm.records() == before


def test_a_declined_sheet_that_the_gm_approves_after_all_cannot_be_discarded(table):
    sent = table.player.does("character.import", text="Scout\nBow 9")
    table.gm.does("queue.decline", item=sent.waiting)

    table.gm.does("character.approve", character=sent.character)

    assert table.player.records("returned") == []


def test_a_player_is_told_nothing_secret(table):
    ann = hero(table, gift("Blade", option("prop", name="Sword")), name="Ann")
    thief = table.npc("Mordred\nBow 1")
    table.gm.does("prop.move", character=ann.id, ability="Blade", to=thief.id)

    sent = ann.does("prop.move", ability="Blade", to=ann.id)
    assert "Mordred" in str(table.prospect().differences)
    seen = [sent, table.player.asks("queue.read"), table.player.sees(table.accept().seq)]

    assert "Mordred" not in str(seen)


def test_a_redefinition_keeps_what_it_holds_of_a_game_that_is_off():
    table = PlayTable(games=["borigon"])
    ann = hero(table, BOW | {"options": [REVOLVER]})
    was = {"name": "Bow", "basis": ["PF"]}

    ann.does("ability.redefine", ability="Bow", to=was | {"definition": "Shoots."}, was=was)
    table.accept()

    assert (ann.ability("Bow").definition, ann.ability("Bow").options[0].uses) == ("Shoots.", 6)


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


@pytest.mark.parametrize(("name", "called"), [("Gizmo", "Gizmo"), ("", "for Zap")])
def test_a_proposal_names_the_prop_that_it_moves(table, name, called):
    ann = hero(table, gift("Zap", option("prop", name=name)), name="Ann")
    ann.does("prop.move", ability="Zap")
    ann.does("prop.move", ability="Zap", to=ann.id)

    assert table.accept().differences == [f"Ann's prop {called}: no longer put down or lost."]


def test_changes_are_folded_away_only_where_the_notice_tells_them(table, ann):
    ann.does("gift.build", design=gift("Glare", level=2))
    assert table.accept().differences_are_told

    ann.does("sheet.correct", record=ann.ability("Bow").id, field="level", value=9)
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
