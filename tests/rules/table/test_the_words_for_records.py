"""A list of changes falls back on names from the code, so each must be one that a player knows."""

import pytest

from rollwire_rules.d10.modifiers import Modifier
from rollwire_rules.engine.records import Record
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes.spec import fields_of
from rollwire_rules.table.characters import Character, CharacterRecord

ON_A_SHEET = [
    kind
    for kind in RULEBOOK.records.values()
    if issubclass(kind, CharacterRecord | Character | Modifier) and not kind.is_bookkeeping
]
PLAIN_NOUNS = """
    character defence downtime hung_effect item learning modifier private_note prop research rite
    roll_request training way_out
"""
PLAIN_FIELDS = """
    ability actions area armour attacker attempt banked_pips boosts bought_with_karma carried carrier
    damage destiny due duration fatigue flaws grade injury karma kind label lasts level materials money
    name nature note notes pace penalty plus primary quantity range special specials stage steps_done
    task time value visibility will_last cannot_act
"""


@pytest.mark.parametrize("kind", ON_A_SHEET, ids=lambda kind: kind.tag)
def test_a_record_on_a_sheet_is_described_in_the_games_words(kind):
    marks = {field.name: field.spec.meta for field in fields_of(kind)}
    unworded = {
        name for name, meta in marks.items() if not (meta.bookkeeping or meta.label or meta.reads)
    }

    assert unworded - {"id", "character", *PLAIN_FIELDS.split()} == set()
    assert kind.noun is not Record.noun or kind.tag in PLAIN_NOUNS.split()
