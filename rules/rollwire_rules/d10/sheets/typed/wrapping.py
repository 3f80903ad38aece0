"""Puts back together a line that a page or a PDF has broken."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rollwire_rules.d10.sheets.typed.english import (
    BRACKET,
    JOINING_WORDS,
    is_a_title,
    section_headed,
)
from rollwire_rules.d10.sheets.typed.lines import LONGEST_LINE, TextLine, naming_line
from rollwire_rules.d10.sheets.typed.phrases import PhraseReader

# No page is narrower than this, in characters.
SHORTEST_WRAPPED_PROSE = 30
# Only the end of a line shows whether it goes on.
ENDING = 200

LAST_IN_A_LIST = re.compile(r"[0-9)\]][,;] (?:and )?(?P<words>[^\W\d][^,;:.()]*)$")
OPENING_TAG = re.compile(rf"(?:{BRACKET}|[0-9]+)(?=$|[,;:.]| ?[(\[0-9])")
LABELLED = re.compile(r"[\w ]{1,30}:")


def unwrapped(lines: Iterable[TextLine], phrases: PhraseReader) -> Iterator[TextLine]:
    held: TextLine | None = None
    last_number = 0
    for line in lines:
        with naming_line(line.number):
            joined = held and line.number == last_number + 1 and _joined(held, line, phrases)
        if held and not joined:
            yield held
        held, last_number = joined or line, line.number
    if held:
        yield held


def _joined(above: TextLine, below: TextLine, phrases: PhraseReader) -> TextLine | None:
    stands_alone = below.is_bulleted or any(
        each.cells or each.is_heading for each in (above, below)
    )
    if stands_alone or len(above.text) + len(below.text) >= LONGEST_LINE:
        return None
    whole = replace(above, text=f"{above.text} {below.text}")
    ending, text = above.text[-ENDING:], below.text
    if _breaks_a_tag(ending, text, phrases) or _breaks_a_list(above.text, text):
        return whole
    is_a_bare_name = is_a_title(ending) and ending[-1].isalpha() and not section_headed(ending)
    if is_a_bare_name and re.fullmatch("[0-9]{1,2}", text):
        return replace(whole, rejoined=ending) if above.number > 1 else None
    last = LAST_IN_A_LIST.search(ending)
    if last and is_a_title(last["words"]) and phrases.opens_with_an_ability(text):
        goes_on = phrases.tags.read(last["words"]) is None
        return replace(whole, rejoined=last["words"]) if goes_on else None
    return whole if _breaks_a_sentence(ending, text, phrases) else None


def _breaks_a_tag(ending: str, below: str, phrases: PhraseReader) -> bool:
    if re.search(r"\([^)]*$", ending) and re.match(r"[^(]*\)", below):
        return True
    if below[0].isdigit() and phrases.scores.is_a_label(ending.split()[-1]):
        return len(ending.split()) > 1 and bool(re.search("[0-9]", ending))
    opening = OPENING_TAG.match(below)
    if opening is None or ending.endswith(".") or (ending[-1] + below[0]).isdigit():
        return False
    # A number alone on a line may be a page's, unless the list that it ends has levels.
    if below.isdigit() and not re.search(r"\) [0-9]+[,;] .*\)$", ending):
        return False
    return phrases.tags.read(opening[0]) is not None


def _breaks_a_list(above: str, below: str) -> bool:
    if re.search(r"\) [0-9]+,$", above[-ENDING:]) and not LABELLED.match(below):
        return True
    label, colon, _ = above[:40].partition(":")
    is_labelled = colon and section_headed(label) and not LABELLED.match(below)
    return bool(is_labelled and above.endswith((",", " and")))


def _breaks_a_sentence(ending: str, below: str, phrases: PhraseReader) -> bool:
    if len(ending) < SHORTEST_WRAPPED_PROSE or not (ending[-1].isalpha() or ending[-1] == ","):
        return False
    goes_on = below[0].islower() or ending.split()[-1] in JOINING_WORDS
    starts_afresh = LABELLED.match(below) or phrases.scores.run_at(below, most=1)
    return goes_on and not starts_afresh and not phrases.opens_with_an_ability(below)
