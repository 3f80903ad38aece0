"""Typed sheets, as Borigon's players write them. What is not understood is kept as a note."""

import re
from dataclasses import dataclass, field, replace

from rollwire_rules.borigon.ability_notation import (
    ATTRIBUTE_CODES,
    TypedAbility,
    read_abilities,
    tidied,
)
from rollwire_rules.d10.abilities import MOST_ABILITIES, Attribute, starting_level
from rollwire_rules.d10.sheets.reading import UNNAMED, Remark, SheetReading, TypedTotal
from rollwire_rules.d10.sheets.sheet import Sheet, SheetAbility
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import load, plain
from rollwire_rules.shapes.schema import LONGEST_LIST

LONGEST_LINE = 5000
HIGHEST_ATTRIBUTE = 1000

ATTRIBUTE_NAMES = ATTRIBUTE_CODES | {code.full_name.lower(): code for code in Attribute}
JSON_START = re.compile(r'\[? ?\{ ?(?:"|$)')
NAME_LABEL = re.compile(r"(?:character )?name ?: ?(?=\S)", re.IGNORECASE)


class _Scores:
    """Reads the attributes, and the totals that the games name."""

    def __init__(self, totals: tuple[TypedTotal, ...]) -> None:
        self.names = ATTRIBUTE_NAMES | dict(totals)
        self.pattern = re.compile(
            rf"[\W_]{{0,12}}(?:and )?(?P<name>{'|'.join(self.names)})"
            r"(?: ?\([a-z]{2}\))?(?P<gap>\W{0,4}?(?:of )?)"
            r"(?P<number>\d{1,3}(?:,\d{3})+(?!\d)|\d{1,9})"
            r"(?P<fraction>[.,]\d+\b)?\)?(?: ?[(\[]\+ ?\d+[)\]])?",
            re.IGNORECASE,
        )


@dataclass
class _Found:
    name: str | None = None
    scores: dict[str, int] = field(default_factory=dict)
    abilities: list[tuple[int, TypedAbility]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    def keep_note(self, number: int, text: str) -> None:
        if len(self.notes) == LONGEST_LIST:
            raise Refusal(f"A sheet has at most {LONGEST_LIST} notes.", Code.TOO_LARGE)
        message = "Kept as a note: it does not end in a level or a tag such as (d) or (PF)."
        self.remarks.append(Remark(line=number, text=text, message=message, note=len(self.notes)))
        self.notes.append(text)

    def add_ability(self, number: int, written: TypedAbility) -> None:
        if len(self.abilities) == MOST_ABILITIES:
            raise Refusal(f"A character has at most {MOST_ABILITIES} abilities.", Code.TOO_LARGE)
        if written.guess:
            position = len(self.abilities)
            self.remarks.append(
                Remark(line=number, text=written.text, message=written.guess, ability=position)
            )
        self.abilities.append((number, written))


def read_typed(text: str, totals: tuple[TypedTotal, ...]) -> SheetReading:
    lines = [(number, tidied(line)) for number, line in enumerate(text.splitlines(), start=1)]
    lines = [(number, line) for number, line in lines if line.strip(" ,;")]
    if not lines:
        raise Refusal("The sheet is empty.", Code.INVALID)
    found, known = _Found(), _Scores(totals)
    for position, (number, line) in enumerate(lines):
        try:
            if len(line) > LONGEST_LINE:
                raise Refusal(f"It is longer than {LONGEST_LINE} characters.", Code.TOO_LARGE)
            if JSON_START.match(line):
                message = "This looks like JSON. A JSON sheet starts with {, with nothing above it."
                raise Refusal(message, Code.INVALID)
            if position == 0 and _is_a_name(known, line, " ".join(each for _, each in lines[1:3])):
                found.name = NAME_LABEL.sub("", line, count=1)
            else:
                _read_line(known, found, number, line)
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal.message}", refusal.code) from None
    return SheetReading(sheet=_sheet(found), remarks=tuple(found.remarks), typed=True)


def _is_a_name(known: _Scores, line: str, below: str) -> bool:
    if NAME_LABEL.match(line):
        return True
    if _scores(known, line)[0] or len(line) > 100:
        return False
    abilities, _ = read_abilities(line)
    # "Agent 47" is a name, not an ability, when it stands right above the attributes.
    heads_the_attributes = (
        known.pattern.match(below) and len(known.pattern.findall(below[:200])) > 1
    )
    return not abilities or bool(
        heads_the_attributes and not any(each.tagged for each in abilities)
    )


def _read_line(known: _Scores, found: _Found, number: int, line: str) -> None:
    scores, rest = _scores(known, line)
    if scores:
        for name, value in scores:
            if found.scores.setdefault(name, value) != value:
                raise Refusal(
                    f"{name} is given as {found.scores[name]} and as {value}.", Code.INVALID
                )
        if rest:
            found.keep_note(number, rest)
        return
    if found.name is None and NAME_LABEL.match(line):
        found.name = NAME_LABEL.sub("", line, count=1)
        return
    abilities, notes = read_abilities(line)
    for written in abilities:
        found.add_ability(number, written)
    for note in notes:
        found.keep_note(number, note)


def _scores(known: _Scores, line: str) -> tuple[list[tuple[str, int]], str]:
    """The attributes and totals that a line starts with, and whatever follows them."""
    line = re.sub(r"^attributes ?: ?", "", line, flags=re.IGNORECASE)
    matches, end = [], 0
    while match := known.pattern.match(line, end):
        matches.append(match)
        end = match.end()
    rest = line[end:].strip(" .,;|)]")
    if len(matches) == 1 and re.search(r"[^\W\d]", rest):
        return [], line  # prose such as "In 1984 she left home"
    return [_score(known, match) for match in matches], rest


def _score(known: _Scores, match: re.Match[str]) -> tuple[str, int]:
    name, value = known.names[match["name"].casefold()], int(match["number"].replace(",", ""))
    is_negative = len(match["gap"]) > 1 and match["gap"].endswith(("-", "\N{MINUS SIGN}"))
    is_fraction = match["fraction"] and match["fraction"][1:].strip("0")
    if is_negative or is_fraction or (name in tuple(Attribute) and value > HIGHEST_ATTRIBUTE):
        shown = match[0].strip(" ,;.")
        raise Refusal(f"{shown} is not a whole number in range, from 0 up.", Code.INVALID)
    return name, value


def _sheet(found: _Found) -> Sheet:
    attributes = {code: found.scores[code] for code in Attribute if code in found.scores}
    totals = {name: value for name, value in found.scores.items() if name not in attributes}
    bare = {"name": found.name or UNNAMED, "attributes": attributes, "notes": found.notes, **totals}
    abilities = tuple(_ability(*numbered, attributes) for numbered in found.abilities)
    return replace(load(Sheet, plain(bare)), abilities=abilities)


def _ability(number: int, written: TypedAbility, attributes: dict[Attribute, int]) -> SheetAbility:
    ability = written.ability
    level = starting_level(ability, attributes) if ability.level is None else ability.level
    try:
        return load(SheetAbility, plain(replace(ability, level=level + written.plus)))
    except Refusal as refusal:
        raise Refusal(f"Line {number}: {refusal.message}", refusal.code) from None
