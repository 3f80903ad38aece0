"""The upgrade's reach and consistency, shown with steps that these tests define."""

import json
import tracemalloc
from copy import deepcopy

import pytest

from rollwire.upgrade import table_upgrade
from rollwire.upgrade.step_list import StepList
from rollwire.upgrade.table_upgrade import TableUpgrade, UpgradeFailed, apply_changes
from rollwire_rules.refusal import Refusal
from support.exports import opened
from support.old_data import fixture

SCENES = fixture("format-1-scenes").scenes
BOW = {"record": "ability", "id": "ability-1", "character": "ash", "name": "Bow"}
SHOT = {"record": "saved_roll", "id": "shot", "roll": {"type": "roll", "primary": "Bow"}}


@pytest.fixture
def steps(monkeypatch):
    monkeypatch.setattr(table_upgrade, "STEPS", StepList())
    return table_upgrade.STEPS


def objects_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from objects_in(part)


def log_of(*writes):
    """One entry for each (id, record), with before-images as a store has them."""
    live, entries = {}, []
    for seq, (key, after) in enumerate(writes, 1):
        entries.append(
            {"seq": seq, "changes": [{"id": key, "before": live.get(key), "after": after}]}
        )
        apply_changes(entries[-1], live)
    return live, entries


def upgraded(live, entries):
    with TableUpgrade(live.values()) as upgrade:
        changes = [upgrade.entry(entry)["changes"][0] for entry in entries]
        return {record["id"]: record for record in upgrade.records}, changes


def name_by_id(roll, table):
    named = [each["id"] for each in table.all("ability", "ash") if each["name"] == roll["primary"]]
    roll["primary"] = named[0] if named else roll["primary"]


@pytest.mark.parametrize(
    ("kind", "key"),
    [("record", "record"), ("command", "type"), ("consequence", "consequence"), ("fact", "key")],
)
def test_a_step_reaches_every_piece_of_its_kind_once(steps, kind, key):
    def pieces(entries):
        inside = [[entry["facts"], entry["changes"]] for entry in entries]
        # A correction also has a field called `record`, and a prop has one called `key`.
        marks = {"record": {key, "id"}, "fact": {key, "to"}}.get(kind, {key})
        return [each for each in objects_in(inside) if marks <= each.keys()]

    exports = [scene.export for scene in SCENES.values()]
    old = pieces(json.loads(line) for export in exports for line in export.splitlines()[1:-1])

    @getattr(steps, kind)(*{piece[key] for piece in old})
    def count_the_visit(piece, table):
        piece["visits"] = piece.get("visits", 0) + 1

    new = pieces(entry for export in exports for entry in opened(export.encode()))

    assert len(old) > 20
    assert [piece.get("visits") for piece in new] == [1] * len(old)


def test_copies_of_a_record_stay_equal_though_what_it_names_has_changed(steps):
    steps.command("roll")(name_by_id)
    live, entries = log_of(
        ("ability-1", BOW),
        ("shot", SHOT),
        ("ability-1", BOW | {"name": "Longbow"}),
        ("shot", None),
    )
    untouched = deepcopy(entries)

    _, (_, saving, _, forgetting) = upgraded(live, entries)

    assert saving["after"]["roll"]["primary"] == "ability-1"
    assert forgetting["before"] == saving["after"]
    assert entries == untouched


def test_a_live_record_keeps_the_meaning_that_it_has_today(steps):
    steps.command("roll")(name_by_id)
    live, entries = log_of(
        ("ability-1", BOW),
        ("shot", SHOT),
        ("ability-1", None),
        ("ability-2", BOW | {"id": "ability-2"}),
    )

    records, changes = upgraded(live, entries)

    assert records["shot"]["roll"]["primary"] == "ability-2"
    assert changes[1]["after"] == records["shot"]


def test_a_step_sees_old_records_and_can_ask_for_their_new_form(steps):
    @steps.record("ability")
    def rename(ability, table):
        ability.update(record="skill", title=ability.pop("name"))

    @steps.record("saved_roll")
    def quote(saved, table):
        bow = table.find("ability-1")
        saved["quoted"] = [bow["name"], table.upgraded(bow)["title"]]

    records, _ = upgraded(*log_of(("ability-1", BOW), ("shot", SHOT)))

    assert (records["ability-1"]["record"], records["shot"]["quoted"]) == ("skill", ["Bow", "Bow"])


def test_a_step_may_not_change_an_id(steps):
    steps.record("ability")(lambda ability, table: ability.update(id="other"))

    with pytest.raises(UpgradeFailed, match=r"Record ability-1 .* changed a record's id"):
        upgraded(*log_of(("ability-1", BOW)))


def test_a_players_export_has_its_facts_upgraded(steps):
    steps.fact("plain")(lambda fact, table: fact.update(value="new"))
    header = {"rollwire_export": 1, "table": "t", "seq": 1, "public_rolls": 0, "whole": False}

    entries = list(opened([header, {"seq": 1, "plain": "old"}, {"end": True}]))

    assert entries == [{"seq": 1, "plain": "new"}]


@pytest.mark.parametrize("damage", [{"changes": 7}, {"changes": [{}]}, {"facts": [None]}])
def test_a_damaged_old_export_is_refused_with_its_line(damage):
    lines = [json.loads(line) for line in SCENES["finish roll"].export.splitlines()]
    lines[3].update(damage)
    export = opened(lines)

    with pytest.raises(Refusal, match="Line 4: Entry 3 cannot be"), export.naming_the_line():
        list(export)


def test_memory_does_not_grow_with_the_log(steps):
    steps.command("roll")(name_by_id)
    tracemalloc.start()
    try:
        with TableUpgrade([BOW]) as upgrade:
            for seq in range(1, 2001):
                after = SHOT | {"name": f"{seq:01000}"}
                upgrade.entry({"seq": seq, "changes": [{"id": "shot", "after": after}]})
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert peak < 500_000
