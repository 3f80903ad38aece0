"""Format 2 gives each special an id, and folds quotes and dashes in the keys made from names."""

import re
from hashlib import sha256

from rollwire.upgrade.old_table import OldTable
from rollwire_rules.shapes import JsonObject


def give_specials_ids(ability: JsonObject, table: OldTable) -> None:
    taken: set[str] = set()
    for special in ability.get("specials", ()):
        special_id = f"special-{sha256(special['text'].encode()).hexdigest()[:10]}"
        while special_id in taken:
            special_id = f"special-{sha256(special_id.encode()).hexdigest()[:10]}"
        taken.add(special_id)
        special["id"] = special_id


def give_an_entrys_specials_ids(entry: JsonObject, table: OldTable) -> None:
    give_specials_ids(entry["ability"], table)


def fold_the_props_key(prop: JsonObject, table: OldTable) -> None:
    prop["key"] = _refolded(prop["key"])


def give_slots_their_key(slots: JsonObject, table: OldTable) -> None:
    slots["key"] = _refolded(slots["id"].partition("/")[2])


def fold_the_conditions(surroundings: JsonObject, table: OldTable) -> None:
    conditions = surroundings.get("conditions", {})
    surroundings["conditions"] = {_refolded(name): holds for name, holds in conditions.items()}


def _refolded(key: str) -> str:
    key = re.sub("[\u2018-\u201b\u2032\u02bc`]| \u0301", "'", key)
    key = re.sub("[\u201c-\u201f\u00ab\u00bb]|''", '"', key)
    return re.sub("[-\u2010-\u2015\u2212]+", "-", key)
