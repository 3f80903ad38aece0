"""A record's field reaches players unless it is marked secret, so each one that does is listed."""

from pathlib import Path

from rollwire_rules.engine.records import Record
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes.spec import fields_of
from rollwire_rules.table.settings import HouseRules

LISTED = Path(__file__).with_name("shown_fields.txt")


def shown_fields():
    return {
        tag: {field.name for field in fields_of(kind) if not field.spec.meta.secret}
        - {"id", "character"}
        for tag, kind in RULEBOOK.records.items()
        if kind.audience is not Record.audience and not issubclass(kind, HouseRules)
    }


def test_no_field_is_shown_beyond_the_gm_until_it_is_listed():
    rows = (line.split() for line in LISTED.read_text(encoding="utf-8").splitlines())

    assert shown_fields() == {tag.rstrip(":"): set(names) for tag, *names in rows}
