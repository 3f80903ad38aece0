import json

import click
import pytest
from click.testing import CliRunner

from rollwire.cli import SUBCOMMANDS, main
from support.command_line import rollwire

PILOT = """Zoë 李 🎲
PF: 2, MA: 3, IN: 2, IU: 1, PY: 2, MP: 0
HP: 20
Jet Pilot 3 (d) (PF + MA + IN + IU): Flies jets.
Read Thoughts (PY) (d)
Afraid of geese
"""
GIFT = {"name": "Dream", "level": 3, "options": [{"option": "unconscious"}]}


def run(*arguments, stdin=b"", env=None):
    return CliRunner().invoke(main, arguments, input=stdin, env=env, catch_exceptions=False)


def test_a_sheet_with_a_byte_order_mark_keeps_its_accents_in_the_c_locale():
    ran = rollwire("sheet", "-", "--json", stdin=("\ufeff" + PILOT).replace("\n", "\r\n"))

    sheet = json.loads(ran.out)
    assert (ran.code, sheet["name"], sheet["history_points"]) == (0, "Zoë 李 🎲", 20)
    assert [(each["kind"], each["level"]) for each in sheet["abilities"]] == [
        ("skill", 3),
        ("power", 2),
    ]
    assert "Line 6, “Afraid of geese”: Kept as a note" in ran.err


def test_a_json_sheet_reads_back_the_same():
    first = run("sheet", "-", "--json", stdin=PILOT).stdout

    assert run("sheet", "-", stdin=first, env={"ROLLWIRE_JSON": "1"}).stdout == first


def test_a_sheet_is_printed_for_people_with_its_remarks():
    lines = run("sheet", "-", stdin=PILOT).stdout.splitlines()

    assert "  Jet Pilot       3  difficult skill, PF + MA + IN + IU" in lines
    assert "  Read Thoughts   2  difficult power, PY, thought" in lines
    assert [line[:6] for line in lines if line.startswith("Line")] == ["Line 5", "Line 6"]


def test_a_printed_sheet_shows_a_detriment_that_has_pips():
    tired = {"name": "Ash", "detriments": {"psychic": {"pips": 9}}}

    printed = run("sheet", "-", stdin=json.dumps(tired)).stdout

    assert "Detriments\n  Psychic: level 7, from 9 pips\n\n" in printed


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_sheet_that_windows_saved_is_read(encoding):
    printed = run("sheet", "-", stdin="Zoë\r\nSpeed Factor 3\r\nÉpée – 2".encode(encoding)).stdout

    assert printed.startswith("Zoë\n")
    assert "Speed Factor: 3\n\nAbilities\n  Épée   2" in printed


def test_a_price_shows_each_option_the_total_and_the_karma():
    price = json.loads(run("price", "-", "--json", stdin=json.dumps(GIFT)).stdout)
    printed = run("price", "-", stdin=json.dumps(GIFT)).stdout

    assert [(each["option"], each["value"]) for each in price["options"]] == [("unconscious", -10)]
    assert (price["total"], price["karma"], len(price["warnings"])) == (-10, 3, 1)
    assert "  -10  Option total\n    3  Karma\nWarning: " in printed


@pytest.mark.parametrize(
    ("arguments", "stdin", "said"),
    [
        (["sheet", "no-such-file"], b"", "no-such-file"),
        (["sheet", "-"], b"PK\x03\x04\x00\x00", "not a text file"),
        (["sheet", "-"], '{"name": "Ash",\n "abilities": [}', "Line 2, column 16"),
        (["sheet", "-"], '{"name": "Ash", "abilities": [{}]}', "abilities.0.name"),
        (["price", "-"], '{"level": 1.5}', "level: This must be a whole number"),
        (["price", "-"], '{"options": [{"option": "flying"}]}', "options.0.option"),
        (["price", "-", "--jsn"], "{}", "--jsn"),
        (["verify", "-"], PILOT, "Line 1: An export has one JSON object a line"),
        (["juggle"], b"", "juggle"),
    ],
)
def test_bad_input_exits_1_with_the_place_and_the_cause(arguments, stdin, said):
    ran = run(*arguments, stdin=stdin)

    assert (ran.exit_code, ran.stdout) == (1, "")
    assert said in ran.stderr


def test_every_flag_has_a_variable_and_a_row_in_the_manual(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "hosting.md").read_text(encoding="utf-8")
    commands = [main.get_command(click.Context(main), name) for name in SUBCOMMANDS]
    flags = [p for command in commands for p in command.params if isinstance(p, click.Option)]

    assert len(flags) > 10
    for flag in flags:
        assert flag.envvar == "ROLLWIRE_" + flag.opts[0][2:].replace("-", "_").upper()
        assert f"`{flag.envvar}`" in manual


def test_pricing_does_not_load_the_server():
    ran = rollwire("price", "-", stdin=json.dumps(GIFT), env={"PYTHONPROFILEIMPORTTIME": "1"})

    loaded = {line.rpartition("|")[2].strip() for line in ran.err.splitlines()}
    assert "click" in loaded
    assert not loaded & {"flask", "gevent", "redis"}
