import pytest

from rollwire_rules.d10.checks import Outcome
from rollwire_rules.d10.rolling.card import ROLL
from rollwire_rules.engine.facts import FactKey
from rollwire_rules.engine.records import GM
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.table.plain_dice import PLAIN


def test_a_fact_is_read_back_as_its_type(table):
    scout = table.character("Scout\nBow 6")

    entry = table.memory.entry(scout.does("roll", primary="Bow", faces=[1]).seq)

    assert entry.fact(ROLL).outcome is Outcome.SUCCESS
    assert entry.fact(PLAIN) is None


def test_a_fact_that_no_rule_set_lists_is_never_stored(table):
    tx = Transaction(table.memory.table, table.gm.seat, table.memory)

    with pytest.raises(TypeError, match="weather"):
        tx.show(FactKey("weather", str), "rain", GM)
