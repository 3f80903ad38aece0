"""Format 1 had no colours or emblems. The GM's characters take the defaults."""

from rollwire.upgrade.old_table import OldTable
from rollwire_rules.shapes import JsonObject

COLOURS = ("amber", "violet", "green", "blue", "rose", "gold", "teal", "brown", "slate")
EMBLEMS = ("axe", "moon", "feather", "shield", "flame", "star", "eye", "crown", "anchor", "leaf")


def give_a_hero_a_look(character: JsonObject, table: OldTable) -> None:
    if "owner" not in character:
        return
    older = sum("owner" in each and each["id"] < character["id"] for each in table.all("character"))
    character["colour"] = COLOURS[older % len(COLOURS)]
    character["emblem"] = EMBLEMS[older % len(EMBLEMS)]
