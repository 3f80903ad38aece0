"""In format 1, a revealed roll counted only in the statistics of those who first saw it."""

from rollwire.upgrade.old_table import OldTable
from rollwire_rules.shapes import JsonObject


def count_for_everyone(revealed: JsonObject, table: OldTable) -> None:
    revealed["tallies"] = table.tallies_of(revealed["seq"])
