"""A preview cannot see the sender's secrets, except through `tx.unfiltered`. Each use needs a reason."""

from pathlib import Path

import rollwire_rules

ROOT = Path(rollwire_rules.__file__).parent
BORROWED = "whoever holds a prop may know its abilities, though their owner is secret"
ALLOWED = {
    "borigon/history/asking.py": "tells an owner only that the GM has yet to rule",
    "d10/fights/order.py": "skips a shown fighter who is down, as its health word tells",
    "d10/fights/tracker.py": "gives only a word for a shown character's health",
    "d10/contests/attack.py": "finds a shown target, and hides each line that comes of a secret one",
    "d10/contests/standing_in.py": "tells the GM only that a shown character has a public roll to make",
    "d10/contests/targets.py": "lists only those that have been shown",
    "d10/library/shelves.py": "reads what is in no snapshot, and keeps what is secret for the GM",
    "d10/rolling/following.py": "only the GM takes back what followed from a roll",
    "d10/rolling/saved.py": "tells a record that has gone from one that is only hidden",
    "d10/statistics.py": "goes through the visibility filter itself",
    "in_media_res/effects.py": BORROWED,
    "in_media_res/groups.py": BORROWED,
    "in_media_res/lending.py": BORROWED,
    "in_media_res/options/modular.py": BORROWED,
    "in_media_res/options/prop.py": BORROWED,
    "in_media_res/options/unreliable.py": "tells a user only that the GM has yet to read the dice",
    "in_media_res/surroundings.py": "tells of a secret condition only those whose own gift needs it",
    "in_media_res/usable.py": BORROWED,
    "table/characters.py": "finds the character of a record that the caller already has",
    "table/differences.py": "goes through the visibility filter itself",
    "table/seeds.py": "counts the public rolls",
    "table/sessions/highlights.py": "shows a star only with an entry that the reader may see",
    "table/undo.py": "only the GM undoes",
}


def test_every_file_that_skips_the_filter_is_listed_with_its_reason():
    sources = {
        path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in ROOT.rglob("*.py")
    }

    assert {name for name, text in sources.items() if ".unfiltered" in text} == set(ALLOWED)
