"""A recap as Markdown, and in pieces that each fit a Discord message."""

import re
from collections.abc import Iterator

from rollwire_rules.table.sessions.recap import Attendee, Recap
from rollwire_rules.table.sessions.scribes import RecapLine
from rollwire_rules.words import counted, listed

LONGEST_PIECE = 2000

# A colon before a word would make an emoji or a link, and an ampersand a character's code.
MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=[^\s\d])|(?<!\d):(?=\d)|&(?=#?\w+;)")
STARTS_A_LIST = re.compile(r"^(\d*)((?<=\d)[.)](?!\S)|(?<!\d)[-+=])")
# Discord pings for an @ even after a backslash.
HARMLESS_AT = "@\N{ZERO WIDTH SPACE}"


def as_text(words: str) -> str:
    """On one line, with nothing that Markdown or Discord would act on."""
    escaped = MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
    return _no_list(escaped.replace("@", HARMLESS_AT))


def _no_list(line: str) -> str:
    return STARTS_A_LIST.sub(r"\1\\\2", line)


def markdown_of(recap: Recap) -> str:
    return "\n\n".join(_blocks(recap)) + "\n"


def _blocks(recap: Recap) -> Iterator[str]:
    title = f": {as_text(recap.title)}" if recap.title else ""
    yield f"# Session {recap.number}{title}"
    facts = (
        as_text(recap.table),
        recap.began and as_text(recap.began[:10]),
        recap.game_time and f"{recap.game_time} of game time",
        counted(recap.rolls, "roll"),
        "still going on" if recap.is_going_on else None,
    )
    yield " · ".join(filter(None, facts))
    if recap.present:
        yield f"**At the table:** {listed(map(_attendee, recap.present))}"
    yield from filter(None, map(as_text, (recap.paragraph or "").splitlines()))
    for part in recap.parts:
        more = [f"- and {part.more} more"] if part.more else []
        yield "\n".join([f"## {part.title}", *map(_item, part.lines), *more])


def _attendee(attendee: Attendee) -> str:
    role = "GM" if attendee.is_gm else ", ".join(attendee.characters.values())
    return as_text(attendee.name if role in ("", attendee.name) else f"{attendee.name} ({role})")


def _item(line: RecapLine) -> str:
    verdict = f": **{as_text(line.verdict)}**" if line.verdict else ""
    detail = f" · {as_text(line.detail)}" if line.detail else ""
    note = f"\n  {as_text(line.note)}" if line.note else ""
    return f"- {as_text(line.text)}{verdict}{detail}{note}"


def pieces_of(markdown: str) -> list[str]:
    """Cut between lines where it can be, and never straight after a heading."""
    pieces = [""]
    for unit in re.findall(r"(?:## .*\n)?.*\n", markdown):
        for part in _within_a_piece(unit):
            if _length(pieces[-1] + part) > LONGEST_PIECE:
                pieces.append("")
            pieces[-1] += part
    return [piece.strip() for piece in pieces if piece.strip()]


def _length(text: str) -> int:
    """In UTF-16, where an emoji counts twice, as it does in a browser's text box."""
    return len(text.encode("utf-16-le")) // 2


def _within_a_piece(text: str) -> Iterator[str]:
    while _length(text) > LONGEST_PIECE:
        head = text.encode("utf-16-le")[: 2 * LONGEST_PIECE].decode("utf-16-le", "ignore")
        if (space := head.rfind(" ")) > len(head) // 2:
            head = head[: space + 1]
        elif (len(head) - len(head.rstrip("\\"))) % 2:
            head = head[:-1]  # a backslash stays with what it escapes
        yield head
        text = _no_list(text[len(head) :].lstrip(" "))
    yield text
