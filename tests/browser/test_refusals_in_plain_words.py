"""The rules' real refusals, through the page's own rewording."""

import re
import subprocess
from pathlib import Path
from random import Random

import pytest

from rollwire_rules.engine.catalogue import catalogue
from rollwire_rules.engine.commands import Question, Who
from rollwire_rules.refusal import Refusal
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import plain
from support.play import PlayTable
from support.random_commands import fields_for

ROOT = Path(__file__).parents[2]
ID = re.compile(r"[a-z]-[0-9a-f]{11}")
# A path such as design.level, a snake_case name, a field before a colon, or an id.
PROGRAMS_WORDS = re.compile(rf"[a-z]\.[a-z0-9]|[a-z]_[a-z]|^[a-z]+: |{ID.pattern}")
SCRIPT = """
    import { RecordStore } from "./web/connection/records";
    import { inPlainWords } from "./web/connection/refusals";
    window.reword = ({ catalogue, held, refusals }) => {
        const records = new RecordStore();
        for (const record of held) records.write(record.id, record);
        return refusals.map(([type, error]) => inPlainWords(error, { catalogue, records, type }));
    };
"""


@pytest.fixture
def reworded(windows):
    esbuild = [ROOT / "node_modules/.bin/esbuild", "--bundle", "--loader=ts"]
    built = subprocess.run(
        esbuild, input=SCRIPT, cwd=ROOT, capture_output=True, text=True, check=True
    )
    page = windows.open("about:blank")
    page.add_script_tag(content=built.stdout)

    def reword(table, refusals):
        known = {"catalogue": plain(catalogue(RULEBOOK)), "held": table.gm.records()}
        errors = [(tag, refusal.as_error()) for tag, refusal in refusals]
        return page.evaluate("reword", known | {"refusals": errors})

    return reword


def spoiled(value, chance):
    """With some ids of things that are gone, and some numbers out of range."""
    if isinstance(value, dict):
        return {name: spoiled(each, chance) for name, each in value.items()}
    if isinstance(value, list):
        return [spoiled(each, chance) for each in value]
    if value == "level":
        return "Level"  # as someone's name, it would look like a field's
    if chance.random() < 0.7:
        return value
    if isinstance(value, str):
        return re.sub("[0-9a-f]{11,}", lambda found: "f" * len(found[0]), value)
    return -(10**9) if type(value) is int else value


def test_an_id_becomes_a_name_or_is_left_out(reworded):
    table = PlayTable()
    (axe,) = table.character("Bo\nAxe 2").records("ability", name="Axe")
    gone = "ability-00000000099"
    messages = (f"Bo has no ability called {gone}.", f"{axe.id} needs {gone}.")
    refusals = [("roll", Refusal(message)) for message in messages]

    assert [error["message"] for error in reworded(table, refusals)] == [
        "Bo has no such ability.",
        "Axe needs something that is no longer there.",
    ]


def test_no_refusal_of_any_command_shows_a_field_name_or_an_id(reworded):
    table, chance = PlayTable(), Random(1)
    table.character("Ash\nPF: 2, PY: 3, MP: 2\nHP: 90\nKarma: 90\nBow 3 (d), Hunch (PY), Hex (MP)")
    spared = {"seat.revoke", "seat.role", "character.remove", "table.change"}
    commands = [
        (tag, command)
        for tag, command in sorted(RULEBOOK.commands.items())
        if command.who is not Who.SERVER and tag not in spared
    ]
    refusals = {}
    for tag, command in commands * 12:
        seat = chance.choice([table.gm, table.gm, table.player])
        fields = spoiled(fields_for(command, table, chance), chance)
        send = seat.asks if issubclass(command, Question) else seat.does
        try:
            send(tag, **fields)
        except Refusal as refusal:
            refusals[refusal.message] = (tag, refusal)

    errors = reworded(table, refusals.values())

    assert any(PROGRAMS_WORDS.search(message) for message in refusals)
    shown = {error["message"] for error in errors}
    shown |= {
        text for error in errors for texts in (error["fields"] or {}).values() for text in texts
    }
    assert sorted(filter(PROGRAMS_WORDS.search, shown)) == []
