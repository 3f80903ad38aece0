"""Reads text as a new table does."""

from rollwire_rules.d10.sheets.lists import read_list
from rollwire_rules.d10.sheets.reading import read_sheet
from rollwire_rules.engine.memory import MemoryTable
from rollwire_rules.engine.records import SERVER
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.table.seats import OpenTable

_TABLE = MemoryTable(RULEBOOK)
_TABLE.do(OpenTable(name="Reading"))


def read(text):
    return read_sheet(Transaction(_TABLE.table, SERVER, _TABLE), text)


def read_as_a_list(text):
    return read_list(Transaction(_TABLE.table, SERVER, _TABLE), text)


def levels(sheet):
    return {ability.name: ability.level for ability in sheet.abilities}
