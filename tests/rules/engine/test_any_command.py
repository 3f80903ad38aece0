"""What holds for every command, those yet to be written included."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.engine.decide import read_envelope
from rollwire_rules.engine.entries import Entry
from rollwire_rules.engine.records import Record
from rollwire_rules.refusal import Refusal
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import load, plain, restore
from rollwire_rules.shapes.spec import fields_of
from support.play import PlayTable
from support.random_commands import fields_for

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@pytest.mark.parametrize(
    ("sent", "code", "field"),
    [
        ({"id": "1", "type": "dance"}, "unknown_command", "type"),
        ({"id": "1"}, "invalid", "type"),
        ({"type": "clock.advance", "seconds": 1}, "invalid", "id"),
        ({"id": 1, "type": "clock.advance", "seconds": 1}, "invalid", "id"),
        ({"id": "1", "type": "clock.advance"}, "invalid", "seconds"),
        ({"id": "1", "type": "clock.advance", "seconds": 1.5}, "invalid", "seconds"),
        ({"id": "1", "type": "clock.advance", "seconds": "1"}, "invalid", "seconds"),
        ({"id": "1", "type": "clock.advance", "seconds": True}, "invalid", "seconds"),
        ({"id": "1", "type": "clock.advance", "seconds": 10**30}, "invalid", "seconds"),
        ({"id": "1", "type": "clock.advance", "seconds": 1, "hours": 1}, "invalid", "hours"),
        (
            {"id": "1", "type": "clock.advance", "seconds": 1, "preview": "yes"},
            "invalid",
            "preview",
        ),
        ({"id": "1", "type": "character.import", "text": "\ud800"}, "invalid", "text"),
        ({"id": "1", "type": "seat.rename", "seat": "x", "name": " "}, "invalid", "name"),
    ],
)
def test_a_malformed_command_is_refused_by_field(sent, code, field):
    with pytest.raises(Refusal) as refusal:
        read_envelope(sent)

    assert (refusal.value.code, list(refusal.value.fields)) == (code, [field])


@given(st.sampled_from(sorted(RULEBOOK.commands)), st.data())
@settings(max_examples=300)
def test_any_json_in_any_field_is_loaded_or_refused(tag, data):
    names = [field.name for field in fields_of(RULEBOOK.commands[tag])] or ["stray"]
    fields = data.draw(st.dictionaries(st.sampled_from(names), JSON, max_size=4))
    try:
        assert read_envelope({"id": "1", "type": tag, **fields}).command.tag == tag
    except Refusal as refusal:
        assert refusal.message.encode()


def busy_table():
    table = PlayTable()
    table.character("Ash\nPF: 2, PY: 3, MP: 2\nHP: 90\nKarma: 90\nBow 3 (d), Hunch (PY), Hex (MP)")
    return table


@pytest.mark.parametrize("seed", range(12))
def test_a_random_game_ends_only_in_entries_and_refusals_and_stores_whole(seed):
    table, chance = busy_table(), Random(seed)
    spared = {"seat.revoke", "seat.clear", "seat.role", "character.remove", "table.change"}
    tags = [
        t
        for t, c in sorted(RULEBOOK.commands.items())
        if c.who is not Who.SERVER and t not in spared
    ]
    for _ in range(600):
        tag = chance.choice([chance.choice(tags)] * 4 + ["roll"])
        sitter = chance.choice([table.gm, table.gm, table.player])
        fields = fields_for(RULEBOOK.commands[tag], table, chance)
        before = dict(table.memory.table.records)
        try:
            sitter.asks(tag, **fields)
            assert table.memory.table.records == before
            if not issubclass(RULEBOOK.commands[tag], Question):
                sitter.does(tag, **fields)
        except Refusal:
            assert table.memory.table.records == before

    assert table.memory.table.seq > 50
    for entry in table.memory.entries:
        assert load(Entry, plain(entry)) == restore(Entry, plain(entry)) == entry
    for record in table.memory.table.records.values():
        assert load(Record, plain(record)) == record
        assert all(needed in table.memory.table.records for needed in record.needs() if needed)
