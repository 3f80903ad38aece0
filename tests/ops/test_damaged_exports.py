import io
import json
from contextlib import closing
from copy import deepcopy
from functools import cache, reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollwire.stores import open_store
from rollwire.tables import creation
from rollwire.tables.creation import import_table
from rollwire.tables.replica import TableReplica
from rollwire.transfer.dice_check import check_export
from rollwire.transfer.file import ExportFile, export_lines
from rollwire.transfer.replay import ExportReplay
from rollwire.transfer.stored_log import StoredLog
from rollwire_rules.engine import decide
from rollwire_rules.engine.records import SERVER, SPECTATOR
from rollwire_rules.engine.visibility import view_records
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import plain
from support.exports import ARCHER, as_bytes, lines_of, opened, random_game
from support.play import PlayTable

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda parts: (
        st.lists(parts, max_size=2) | st.dictionaries(st.text(max_size=5), parts, max_size=2)
    ),
    max_leaves=3,
)


@cache
def _sample():
    table = PlayTable()
    archer = table.character(ARCHER)
    archer.rolls("Sense")
    table.player.does("dice.roll", formula="2d6")
    table.gm.does("dice.reveal")
    return lines_of(table)


def sample():
    """The header, table.open, seat.add, character.import, roll, dice.roll, dice.reveal, the end."""
    return deepcopy(_sample())


def refusal_of(lines):
    with pytest.raises(Refusal) as refused:
        list(ExportReplay(opened(lines)))
    return refused.value.message


def record(line, tag):
    return next(c["after"] for c in line["changes"] if c["after"]["record"] == tag)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with closing(open_store(tmp_path_factory.mktemp("data"), None)) as opened_store:
        yield opened_store


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_played_comes_back_entry_for_entry(seed):
    table = random_game(seed, 600)

    replayed = list(ExportReplay(opened(lines_of(table))))

    assert plain(replayed) == plain(table.memory.entries)


def test_a_value_that_play_took_past_what_can_be_typed_still_imports():
    lines = sample()
    record(lines[3], "ability")["level"] = 1001

    assert len(list(ExportReplay(opened(lines)))) == 6


def test_line_ends_blank_lines_and_a_byte_order_mark_make_no_difference():
    saved = b"\xef\xbb\xbf" + as_bytes(sample()).replace(b"\n", b" \r\n\r\n")

    assert list(ExportReplay(opened(saved))) == list(ExportReplay(opened(sample())))


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda lines: lines.clear(), "Line 1: This is not an export"),
        (lambda lines: lines[0].update(rollwire_export=99, more=1), "Line 1: A newer Rollwire"),
        (lambda lines: lines.pop(2), "Line 3: Entry 2 belongs here, but this is 3"),
        (lambda lines: lines.pop(-2), "Line 7: The export ends at entry 5"),
        (lambda lines: lines.pop(), "Line 7: The file is cut short"),
        (lambda lines: lines.extend(sample()), "Line 9: There is more after the end"),
        (lambda lines: lines.insert(2, [1]), "Line 3: An export has one JSON object a line"),
        (lambda lines: lines[2].pop("mark"), "Line 3: mark is missing"),
        (lambda lines: lines[2].update(at="noon"), "Line 3: at is not a time"),
        (lambda lines: lines[4].update(public_rolls=9), "Line 5: public_rolls does not follow"),
        (
            lambda lines: record(lines[3], "ability").update(level="3"),
            "level must be a whole number",
        ),
        (lambda lines: record(lines[3], "ability").update(grade="odd"), "grade is not one of"),
        (lambda lines: record(lines[3], "ability").update(levl=3), "levl is not a field"),
        (lambda lines: record(lines[3], "ability").update(record="dragon"), "is not a kind"),
        (lambda lines: record(lines[3], "ability").update(id="other"), "holds another record"),
        (lambda lines: record(lines[3], "ability").update(character="x"), "without the character"),
    ],
)
def test_damage_is_named_with_its_line(edit, said):
    lines = sample()
    edit(lines)

    assert said in refusal_of(lines)


def test_a_download_that_broke_off_anywhere_is_called_cut_short():
    whole = as_bytes(sample())

    for length in range(5, len(whole) - 1, 37):
        assert "The file is cut short" in refusal_of(whole[:length])
    for other in (b"milk, eggs", whole.replace(b"\n", b"\r")):
        assert "one JSON object a line" in refusal_of(other)


def test_an_entry_too_large_to_export_is_refused_when_it_is_made(monkeypatch):
    monkeypatch.setattr(decide, "LARGEST_ENTRY", 20_000)
    table = PlayTable()
    sheet = "\n".join(f"Skill {letter} 1" for letter in "abcdefghij")
    table.gm.does("npc.make", name="Rat", abilities=sheet)
    before = dict(table.memory.table.records)

    with pytest.raises(Refusal, match="smaller steps") as refused:
        table.gm.does("npc.make", name="Bat", abilities=sheet, count=20)

    assert (refused.value.code, table.memory.table.records) == ("too_large", before)


def test_an_import_with_too_long_a_log_leaves_no_table(store, monkeypatch):
    monkeypatch.setattr(creation, "LONGEST_LOG", 3)

    with pytest.raises(Refusal, match="at most 3 entries"):
        import_table(store, "long", ExportReplay(opened(sample())), replace=False)

    assert "long" not in store.tables()


def places(value, path=()):
    if isinstance(value, (dict, list)):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield (*path, step)
            yield from places(value[step], (*path, step))


def imports_whole_or_not_at_all(store, body):
    store.delete("sample")
    before = store.tables()
    try:
        export = ExportFile(io.BytesIO(body))
        table = import_table(store, export.header.table, ExportReplay(export), replace=True).table
    except Refusal as refusal:
        assert refusal.code in ("invalid", "too_large")
        assert store.tables() == before
        return
    stored = StoredLog(store, table)
    for seat in (SERVER, SPECTATOR):
        assert view_records(TableReplica.load(store, table).table, seat)
        assert json.loads(list(export_lines(table, stored.newest, stored, stored.entry, seat))[-1])[
            "end"
        ]


def checks_or_is_refused(body):
    try:
        assert check_export(opened(body)).unrevealed >= 0
    except Refusal as refusal:
        assert refusal.message.startswith("Line ")


@settings(max_examples=120)
@given(data=st.data())
def test_any_edit_gives_a_working_table_or_a_refusal(store, data):
    lines = sample()
    line = data.draw(st.sampled_from(lines))
    *path, step = data.draw(st.sampled_from(list(places(line))))
    parent = reduce(getitem, path, line)
    if data.draw(st.booleans()):
        parent[step] = data.draw(JSON)
    else:
        del parent[step]

    imports_whole_or_not_at_all(store, as_bytes(lines))
    checks_or_is_refused(as_bytes(lines))


@given(at=st.floats(0, 1), dropped=st.integers(0, 40), added=st.binary(max_size=8))
def test_any_damaged_bytes_give_a_working_table_or_a_refusal(store, at, dropped, added):
    whole = as_bytes(sample())
    place = int(at * len(whole))
    body = whole[:place] + added + whole[place + dropped :]

    imports_whole_or_not_at_all(store, body)
    checks_or_is_refused(body)


@pytest.mark.parametrize(("key", "value"), [("amends", "three"), ("spent", [1]), ("weather", 1)])
def test_a_fact_that_is_unknown_or_of_the_wrong_type_is_named(key, value):
    lines = sample()
    lines[4]["facts"].append({"key": key, "value": value, "to": "gm"})

    assert key in refusal_of(lines)
