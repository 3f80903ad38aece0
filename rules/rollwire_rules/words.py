"""How numbers, names and spans of time are written in what people read."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def with_minus(value: int) -> str:
    return str(value).replace("-", "\N{MINUS SIGN}")


def signed(value: int) -> str:
    return with_minus(value) if value < 0 else f"+{value}"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *leading, last = [*words] or [""]
    return f"{', '.join(leading)} {conjunction} {last}" if leading else last


def span(seconds: int) -> str:
    """Days and smaller units only: the length of a month or a year is a house rule."""
    parts = []
    for size, unit in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second")):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts) or "no time"


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """The form in which two names are compared: letter case, spacing and accent encoding aside."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
