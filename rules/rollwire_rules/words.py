"""How numbers, names and spans of time are written in what people read."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

# Phones and word processors swap these in as one types. NFKC makes an acute accent " \u0301".
PLAIN_PUNCTUATION = {
    "'": re.compile("[\u2018-\u201b\u2032\u02bc`]| \u0301"),
    '"': re.compile("[\u201c-\u201f\u00ab\u00bb]|''"),
    "-": re.compile("[-\u2010-\u2015\u2212]+"),
}


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it keeps the capitals of any names."""
    return words[:1].upper() + words[1:]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def times(factor: int) -> str:
    return "twice" if factor == 2 else f"{factor} times"


def with_minus(value: int) -> str:
    return str(value).replace("-", "\N{MINUS SIGN}")


def signed(value: int) -> str:
    return with_minus(value) if value < 0 else f"+{value}"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *leading, last = [*words] or [""]
    return f"{', '.join(leading)} {conjunction} {last}" if leading else last


def span(seconds: int, most_units: int | None = None) -> str:
    """Days and smaller units only: the length of a month or a year is a house rule."""
    parts = []
    for size, unit in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second")):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts[:most_units]) or "no time"


def every(seconds: int) -> str:
    """As in "every second" and "every 6 seconds"."""
    is_one_unit = seconds in (1, MINUTE, HOUR, DAY)
    return f"every {span(seconds).removeprefix('1 ') if is_one_unit else span(seconds)}"


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """The form in which names are compared: case, spacing, accent encoding, quotes and dashes aside."""
    name = unicodedata.normalize("NFKC", name).casefold()
    for plain, variants in PLAIN_PUNCTUATION.items():
        name = variants.sub(plain, name)
    return " ".join(name.split())
