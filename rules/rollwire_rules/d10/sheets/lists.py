"""A typed list of abilities that belongs to no character, such as a race or a profession."""

import re
from dataclasses import replace

from rollwire_rules.d10.abilities import Attribute, completed
from rollwire_rules.d10.quantities import Derived
from rollwire_rules.d10.sheets.typed.english import BRACKET, Section, section_headed
from rollwire_rules.d10.sheets.typed.reader import LABEL, Note, findings_in
from rollwire_rules.d10.sheets.typed.review import Remark, TypedAbility, reviewed
from rollwire_rules.d10.sheets.typed.vocabulary import vocabulary_of
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.shapes import Shape

COST = re.compile(
    r"(?:(?:hp|total|package) )?cost[ :|]+(?P<first>[0-9]{1,6})(?![,.]?[0-9])(?: ?(?:hp|history points))?"
    r"(?:[^0-9]*\bfirst\b[^0-9]*(?P<later>[0-9]{1,6})[^0-9]*|\.?)",
    re.IGNORECASE,
)
PIECE_OF_GEAR = re.compile(rf"(?:{BRACKET}|[0-9],[0-9]|[^,;])+")


class ListReading(Shape):
    """Whatever the text does not give is None or empty."""

    name: str | None = None
    attributes: dict[Attribute, int]
    derived: dict[Derived, int]
    abilities: tuple[TypedAbility, ...]
    # Each as it was written, such as "20 arrows (silver)".
    gear: tuple[str, ...]
    # In History Points: for the first term, and for each one after it if that differs.
    cost: int | None = None
    later_cost: int | None = None
    notes: tuple[str, ...]
    remarks: tuple[Remark, ...]


def read_list(tx: Transaction, text: str) -> ListReading:
    vocabulary = vocabulary_of(tx)
    findings = findings_in(text, vocabulary)
    gear = [
        piece for note in findings.notes if note.section is Section.GEAR for piece in _gear(note)
    ]
    notes = [note for note in findings.notes if note.section is not Section.GEAR]
    priced = next((note for note in findings.notes if COST.fullmatch(note.text)), None)
    cost = COST.fullmatch(priced.text) if priced else None
    read = reviewed(replace(findings, notes=[each for each in notes if each != priced]), vocabulary)
    return ListReading(
        name=findings.name,
        attributes=findings.scores_of(Attribute),
        derived=findings.scores_of(Derived),
        abilities=tuple(
            replace(each, ability=completed(tx.rulebook, each.ability)) for each in read.abilities
        ),
        gear=tuple(gear),
        cost=int(cost["first"]) if cost else None,
        later_cost=int(cost["later"]) if cost and cost["later"] else None,
        notes=tuple(note.text for note in read.notes),
        remarks=tuple(read.remarks),
    )


def _gear(note: Note) -> list[str]:
    if section_headed(note.text) or COST.fullmatch(note.text):
        return []
    label = LABEL.match(note.text)
    text = note.text[label.end() :] if label and section_headed(label["label"]) else note.text
    pieces = (piece.strip(" .").removeprefix("and ") for piece in PIECE_OF_GEAR.findall(text))
    return [piece for piece in pieces if piece]
