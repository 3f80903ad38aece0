"""Format 1 kept names and places where format 2 keeps ids."""

from rollwire.upgrade.table_upgrade import TableUpgrade
from rollwire_rules.engine.records import Record
from rollwire_rules.rulebook import RULEBOOK
from rollwire_rules.shapes import plain, restore
from rollwire_rules.words import folded

NAME = "Hunter\N{RIGHT SINGLE QUOTATION MARK}s Far\N{EN DASH}Eye"
OLD_KEY = NAME.casefold()


def record(tag, **fields):
    assert tag in RULEBOOK.records
    return {"record": tag, "id": f"{tag}-1", "character": "ash", **fields}


def upgraded(*records):
    with TableUpgrade(records) as upgrade:
        return upgrade.records


def test_specials_get_the_ids_that_the_rules_would_give_and_a_saved_roll_uses_them():
    bow = record("ability", name="Bow", specials=[{"text": text} for text in ("A", "B", "A")])
    roll = {"type": "roll", "character": "ash", "primary": "bow", "items": ["Arrow", "Gone"]}
    roll["specials"] = [{"ability": "Bow", "special": 2}]
    ids = [special["id"] for special in plain(restore(Record, bow))["specials"]]

    ability, _, saved = upgraded(bow, record("item", name="Arrow"), record("saved_roll", roll=roll))

    assert [special["id"] for special in ability["specials"]] == ids
    assert saved["roll"] == roll | {
        "primary": "ability-1",
        "items": ["item-1", "Gone"],
        "specials": [{"ability": "ability-1", "special": ids[2]}],
    }


def test_keys_that_were_made_from_names_are_folded_anew():
    prop, slots, surroundings = upgraded(
        record("prop", key=f"prop:{OLD_KEY}"),
        record("slots", id=f"slots-of-ash/modular:{OLD_KEY}", active=[]),
        record("surroundings", conditions={OLD_KEY: True}),
    )

    assert (prop["key"], slots["key"]) == (f"prop:{folded(NAME)}", f"modular:{folded(NAME)}")
    assert surroundings["conditions"] == {folded(NAME): True}


def test_research_that_a_dismissal_left_stuck_can_be_rolled_again():
    research = record("research", stage="rolled")
    held_back = record("waiting", choices=[{"command": {"type": "roll.apply", "seq": 7}}])

    assert upgraded(research)[0]["stage"] == "to_roll"
    still_waiting, item = upgraded(research, held_back)
    assert still_waiting["stage"] == "rolled"
    assert item["on_decline"] == {"type": "roll.dismiss", "seq": 7}
