"""Numbers that tell apart characters of one name: Wolf, Wolf 2, Wolf 3."""

import re
from collections.abc import Set
from itertools import count, islice

from rollwire_rules.words import folded

# Leaves room in a name for a number.
LONGEST_STEM = 95


def unused_names(name: str, copies: int, taken: Set[str], *, joining: bool = False) -> list[str]:
    """Where there are several, or the name is among the folded ones `taken`, each gets a number.

    So does a single one that is `joining` others which are numbered.
    """
    if copies == 1 and folded(name) not in taken and not (joining and f"{folded(name)} 1" in taken):
        return [name]
    stem = _stem(name)[:LONGEST_STEM]
    numbered = (f"{stem} {number}" for number in count(2 if folded(stem) in taken else 1))
    return list(islice((each for each in numbered if folded(each) not in taken), copies))


def differ_only_in_number(one: str, other: str) -> bool:
    return folded(_stem(one)) == folded(_stem(other))


def _stem(name: str) -> str:
    """Rollwire calls a second wolf "Wolf 2", and Foundry "Wolf (2)"."""
    return re.sub(r" (?:[0-9]+|\([0-9]+\))$", "", name)
