"""Nothing is registered by scanning, so these catch what a rule set forgets to list."""

from importlib import import_module
from pkgutil import walk_packages

import pytest

import rollwire_rules
from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.records import Record
from rollwire_rules.engine.rule_sets import ENGINE_RECORDS
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.options.every import EVERY_OPTION
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import Part, UnknownStoredData, restore


def declared(root):
    for module in walk_packages(rollwire_rules.__path__, "rollwire_rules."):
        import_module(module.name)
    found = {kind for child in root.__subclasses__() for kind in (child, *_below(child))}
    return {kind for kind in found if kind.__module__.startswith("rollwire_rules.")}


def _below(kind):
    return [each for child in kind.__subclasses__() for each in (child, *_below(child))]


def test_every_command_record_and_part_is_listed_by_the_rule_set_of_its_own_package():
    tagged = {kind for root in (Command, Record) for kind in declared(root) if kind.tag}
    parts = {kind for kind in declared(Part) if kind.extends}

    listed_by = {kind: rule_set.name for kind, rule_set in RULEBOOK.owners.items()}

    wanted = (tagged | parts) - set(ENGINE_RECORDS)
    assert listed_by == {kind: kind.__module__.split(".")[1] for kind in wanted}


def test_every_option_is_listed():
    assert set(EVERY_OPTION) == {kind for kind in declared(Option) if kind.tag}


@pytest.mark.parametrize(
    ("stored", "named"),
    [
        ({"record": "dragon"}, "dragon"),
        ({"record": "clock", "now": 1, "zone": "UTC"}, "zone"),
        (
            {"record": "ability", "character": "c", "name": "A", "options": [{"option": "odd"}]},
            "odd",
        ),
    ],
)
def test_an_unknown_tag_or_field_in_stored_data_is_an_error_that_names_it(stored, named):
    with pytest.raises(UnknownStoredData, match=named):
        restore(Record, stored)
