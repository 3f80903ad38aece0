"""Format 1's library left rules out of four powers and five specials. Unchanged copies gain them."""

import json
from hashlib import sha256
from typing import Any

from rollwire.upgrade.old_table import OldTable
from rollwire_rules.shapes import JsonObject

HOUR, DAY = 3600, 86400

# What each step gains, by the fingerprint of the method as the library had it.
HERBAL_POWERS, PLANETARY_RITUAL = "e615a98fb5584682", "58a313c130070be7"
SMITH_MAGIC, CEREMONY = "8cac18437fc53a1c", "2fdf0673848336b7"
ADDED_TO_STEPS: dict[str, list[JsonObject]] = {
    HERBAL_POWERS: [{"makes": "Herb", "used_up": True}, {"similar": "PF"}, {}],
    PLANETARY_RITUAL: [{}, {"hour": 0, "deadline": DAY}, *[{"deadline": HOUR}] * 4],
}
TOOLS = {
    PLANETARY_RITUAL: ("Brazier", "Crystal", "Gong", "Dagger", "Wand"),
    CEREMONY: ("Holy Symbol",),
}

# What a special gains, by its sentence and the mechanic that it had.
ADDED_TO_SPECIALS: dict[tuple[str, str | None], JsonObject] = {
    ("As a helper, its level goes on a punch's damage.", "plus_to_effect"): {"as_helper": True},
    ("As a helper, +1 on a punch's damage.", "plus_to_effect"): {"as_helper": True},
    ("Feels power flow: as a helper, +1 on any magic.", "plus_as_helper"): {"helps_magic": True},
    ("Car chases count as easy tasks.", None): {"mechanic": "easy_task"},
    ("Reworks a magic item: a pip for each point of the result, at a day a kilogram.", None): {
        "mechanic": "adds_pips"
    },
}


def correct_the_books_examples(record: JsonObject, table: OldTable) -> None:
    _correct(record)


def _correct(piece: Any) -> None:
    """A definition can lie at any depth: in an offer, a library entry or a waiting command."""
    if isinstance(piece, dict):
        if isinstance(piece.get("method"), dict):
            _correct_method(piece["method"])
        if isinstance(piece.get("text"), str):
            piece.update(ADDED_TO_SPECIALS.get((piece["text"], piece.get("mechanic")), {}))
    if isinstance(piece, dict | list):
        for part in piece.values() if isinstance(piece, dict) else piece:
            _correct(part)


def _correct_method(method: JsonObject) -> None:
    filled_in = json.dumps(_without_blanks(method), sort_keys=True)
    fingerprint = sha256(filled_in.encode()).hexdigest()[:16]
    if fingerprint in TOOLS:
        method["tools"] = list(TOOLS[fingerprint])
    if fingerprint == SMITH_MAGIC:
        method.update(forges=False, workshop=[step["makes"] for step in method["steps"]])
    elif fingerprint in ADDED_TO_STEPS:
        for step, added in zip(method["steps"], ADDED_TO_STEPS[fingerprint], strict=True):
            step.update(added)


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_blanks(part) for key, part in value.items() if part}
    return [_without_blanks(part) for part in value] if isinstance(value, list) else value
