"""Format 2 keeps ids in stored rolls, gives specials ids, and folds quotes and dashes in keys."""

import re
import unicodedata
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


def put_ids_in_the_roll(roll: JsonObject, table: OldTable) -> None:
    def to_id(name: str, *tags: str) -> str:
        return _id_of(table, roll["character"], name, *tags)

    sources = ("ability", "item")
    roll["primary"] = to_id(roll["primary"], *sources)
    for field, tags in (("helpers", sources), ("items", ["item"]), ("effects", ["hung_effect"])):
        if field in roll:
            roll[field] = [to_id(name, *tags) for name in roll[field]]
    if "improve" in roll:
        roll["improve"] = to_id(roll["improve"], "item")
    if "kept_up_by" in roll.get("hang", ()):
        roll["hang"]["kept_up_by"] = to_id(roll["hang"]["kept_up_by"], *sources)
    for choice in roll.get("specials", ()):
        choice["ability"] = to_id(choice["ability"], "ability")
        ability = table.find(choice["ability"])
        specials = table.upgraded(ability).get("specials", []) if ability else []
        if choice["special"] < len(specials):
            choice["special"] = specials[choice["special"]]["id"]


def name_the_ability_by_id(holder: JsonObject, table: OldTable) -> None:
    choices = holder.get("choices", [holder])
    for command in (each["command"] for each in choices):
        if "character" in command and isinstance(command.get("ability"), str):
            command["ability"] = _id_of(table, command["character"], command["ability"], "ability")


def _id_of(table: OldTable, character: str, name: str, *tags: str) -> str:
    for tag in tags:
        if ids := [each["id"] for each in table.all(tag, character) if _is_called(each, name)]:
            return str(ids[0]) if len(ids) == 1 else name
    return name


def _is_called(record: JsonObject, name: str) -> bool:
    """As format 1 compared names, so that a stored one goes on meaning what it meant."""
    ours, theirs = (
        unicodedata.normalize("NFKC", each).casefold().split() for each in (record["name"], name)
    )
    return ours == theirs


def free_what_waits_on_dismissal(waiting: JsonObject, table: OldTable) -> None:
    if seq := _roll_held_by(waiting):
        waiting["on_decline"] = {"type": "roll.dismiss", "seq": seq}


def reopen_dismissed_research(research: JsonObject, table: OldTable) -> None:
    if research.get("stage") != "rolled":
        return
    if not any(map(_roll_held_by, table.all("waiting", research["character"]))):
        research["stage"] = "to_roll"


def _roll_held_by(waiting: JsonObject) -> int | None:
    commands = (choice["command"] for choice in waiting.get("choices", ()))
    return next((c["seq"] for c in commands if c["type"] in ("roll.apply", "pool.read")), None)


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
