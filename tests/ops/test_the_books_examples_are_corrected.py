"""Powers and specials that were taken from 0.1.0's library, as it stored them."""

import json

import pytest

from rollwire.upgrade.book_examples import ADDED_TO_SPECIALS
from rollwire.upgrade.table_upgrade import TableUpgrade, apply_changes
from rollwire_rules.borigon.library.entries import BOOK, Suggested
from rollwire_rules.borigon.power_parts import Method, PowerTraits
from rollwire_rules.borigon.skill_parts import Special
from rollwire_rules.shapes import restore
from support.old_data import fixture

ENTRIES = {entry.ability.name: entry for entry in BOOK.values()}


def stored_power(name):
    for scene in fixture("format-1-scenes").scenes.values():
        live = {}
        for line in scene.export.splitlines():
            apply_changes(json.loads(line), live)
        for record in live.values():
            if record["record"] == "ability" and record["name"] == name:
                return record
    raise AssertionError(f"no scene has {name}")


def upgraded(record):
    with TableUpgrade([record]) as upgrade:
        return upgrade.records[0]


@pytest.mark.parametrize("name", ["Herbal Powers", "Planetary Ritual", "Smith Magic"])
def test_an_unchanged_power_gains_the_rules_and_an_adapted_one_stays(name):
    power = stored_power(name)
    assert (
        restore(Method, upgraded(power)["method"]) == PowerTraits.of(ENTRIES[name].ability).method
    )

    power["method"]["modifier"] = 1
    assert upgraded(power)["method"] == power["method"]


@pytest.mark.parametrize(("text", "mechanic"), ADDED_TO_SPECIALS)
def test_a_special_from_the_library_gains_its_rule(text, mechanic):
    suggested = (
        each.special for entry in BOOK.values() for each in Suggested.of(entry).suggestions
    )
    today = next(special for special in suggested if special.text == text)
    research = {"record": "research", "id": "r", "special": {"text": text, "mechanic": mechanic}}

    special = restore(Special, upgraded(research)["special"])

    assert (special.mechanic, special.as_helper) == (today.mechanic, today.as_helper)
    assert special.helps_magic == today.helps_magic


def test_the_ceremony_comes_to_need_its_holy_symbol():
    method = {
        "modifier": 0,
        "spells": [{"name": "Sanctity", "intention": "Worship", "world": "mundane"}],
        "steps": [{"name": "Worship", "seconds": 3600, "modifier": 0, "items": ["Holy Symbol"]}],
    }

    power = upgraded({"record": "ability", "id": "a", "method": method})

    today = ENTRIES["Personal Religious Ceremony"].ability
    assert restore(Method, power["method"]) == PowerTraits.of(today).method
