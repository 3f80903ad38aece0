"""Expected from senders.txt, which a new command must be added to, and not from the commands."""

from pathlib import Path
from random import Random

import pytest

from rollwire_rules.engine.commands import Question
from rollwire_rules.refusal import Refusal
from rollwire_rules.rulebook import RULEBOOK
from support.gifts import gift, hero, option
from support.play import PlayTable
from support.random_commands import fields_for

LINES = Path(__file__).with_name("senders.txt").read_text(encoding="utf-8").splitlines()
SENDERS = dict(line.split() for line in LINES)
SHUT_OUT = {
    "server": ("gm", "player", "spectator"),
    "gm": ("player", "spectator"),
    "seated": ("spectator",),
    "anyone": (),
}
# What any seat may send with no character of its own.
NEEDS_NO_CHARACTER = {
    "file.decode",
    "character.create",
    "character.import",
    "dice.roll",
    "hero.assemble",
    "hero.pick",
    "line.read",
    "message.send",
    "sheet.read",
}
# These name a record that only its owner sees, so it is refused as missing.
NAMES_A_HIDDEN_RECORD = {"queue.decline", "queue.discard", "queue.resend", "roll.forget"}
TRIES = 8


def random_fields(tag, table):
    return [fields_for(RULEBOOK.commands[tag], table, Random(seed)) for seed in range(TRIES)]


def test_every_command_is_listed_with_who_may_send_it():
    assert {tag: kind.who.name.lower() for tag, kind in RULEBOOK.commands.items()} == SENDERS


@pytest.mark.parametrize("tag", [tag for tag in SENDERS if SHUT_OUT[SENDERS[tag]]])
def test_a_role_that_may_not_send_a_command_is_forbidden(table, tag):
    table.character("Ash\nBow 3")

    for role in SHUT_OUT[SENDERS[tag]]:
        sitter = getattr(table, role)
        codes = {sitter.is_refused(tag, **fields).code for fields in random_fields(tag, table)}
        assert codes - {"invalid"} == {"forbidden"}


@pytest.fixture(scope="module")
def anns_table():
    """Ann has one of everything that a command can name."""
    table = PlayTable()
    hunch = {"name": "Hunch", "kind": "power", "basis": ["PY"], "level": 9}
    shield = gift("Shield", option("continuous", suppressible=True), duration="constant")
    ann = hero(table, hunch, shield, {"name": "Bow", "level": 3}, name="Ann", karma=90)
    ann.rolls("Hunch", helpers=["Bow"], hang={"name": "Ward", "lasts": 600}, dice=[1])
    ann.rolls("Shield", dice=[1])
    ann.does("roll", primary="Hunch", concentration=1)
    ann.does("item.add", name="Rope")
    ann.does("karma.flaw", name="Greedy", karma=5)
    table.player.does("roll.save", name="Shot", roll={"character": ann.id, "primary": "Bow"})
    table.gm.does("ability.invent", character=ann.id, ability={"name": "Swim", "basis": ["PF"]})
    table.gm.does("fight.join", characters=[ann.id])
    table.gm.does("settings.change", section="fight_rules", values={"simultaneous": True})
    ann.does("roll", primary="Bow")
    return table, table.seat("Intruder")


@pytest.mark.parametrize(
    "tag", [tag for tag in SENDERS if SENDERS[tag] == "seated" and tag not in NEEDS_NO_CHARACTER]
)
def test_no_player_can_act_for_another_players_character(anns_table, tag):
    table, intruder = anns_table
    tries = [each for each in random_fields(tag, table) if intruder.id not in each.values()]

    codes = set()
    for fields in tries:
        with pytest.raises(Refusal) as refusal:
            (intruder.asks if issubclass(RULEBOOK.commands[tag], Question) else intruder.does)(
                tag, **fields
            )
        codes.add(refusal.value.code)

    assert codes - {"invalid"} == {"not_found" if tag in NAMES_A_HIDDEN_RECORD else "forbidden"}
