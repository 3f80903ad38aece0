"""The colours and emblems by which characters are told apart at a glance."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Final, TypeVar

T = TypeVar("T")


class Colour(StrEnum):
    CRIMSON = "crimson"
    AMBER = "amber"
    VIOLET = "violet"
    GREEN = "green"
    BLUE = "blue"
    ROSE = "rose"
    GOLD = "gold"
    TEAL = "teal"
    BROWN = "brown"
    SLATE = "slate"


class Emblem(StrEnum):
    SWORDS = "swords"
    AXE = "axe"
    MOON = "moon"
    FEATHER = "feather"
    SHIELD = "shield"
    FLAME = "flame"
    STAR = "star"
    EYE = "eye"
    CROWN = "crown"
    ANCHOR = "anchor"
    LEAF = "leaf"
    BOLT = "bolt"
    BOOK = "book"
    KEY = "key"
    MUSIC = "music"
    ROCKET = "rocket"
    PAW = "paw"
    SKULL = "skull"
    GHOST = "ghost"
    CASTLE = "castle"


# The GM's characters start with these, and no player's does.
FOE_COLOUR: Final = Colour.CRIMSON
FOE_EMBLEM: Final = Emblem.SWORDS

HERO_COLOURS: Final = tuple(colour for colour in Colour if colour is not FOE_COLOUR)
HERO_EMBLEMS: Final = tuple(
    emblem for emblem in Emblem if emblem not in (FOE_EMBLEM, Emblem.SKULL, Emblem.GHOST)
)


def least_used(choices: Iterable[T], taken: Iterable[T]) -> T:
    uses = Counter(taken)
    return min(choices, key=lambda choice: uses[choice])
