"""Text in, a sheet out, with a report of whatever had to be guessed or kept as a note."""

import json
from dataclasses import replace

from rollwire_rules.d10.abilities import PROWESSES, Attribute, Kind, completed, starting_level
from rollwire_rules.d10.quantities import Derived
from rollwire_rules.d10.sheets.sheet import Sheet, SheetAbility
from rollwire_rules.d10.sheets.typed.defences import likely_defence
from rollwire_rules.d10.sheets.typed.lines import as_shown, naming_line
from rollwire_rules.d10.sheets.typed.reader import SheetFindings, findings_in
from rollwire_rules.d10.sheets.typed.review import Remark, TypedAbility, reviewed
from rollwire_rules.d10.sheets.typed.vocabulary import vocabulary_of
from rollwire_rules.engine.transaction import Transaction
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json, JsonObject, JsonSource, Shape, load, plain

UNNAMED = "Unnamed"


class SheetReading(Shape):
    sheet: Sheet
    remarks: tuple[Remark, ...] = ()
    typed: bool = False


def read_sheet(tx: Transaction, text: str, name: str | None = None) -> SheetReading:
    """With a `name`, the text need only list what the character has, and may be empty."""
    return in_full(tx, read_as_written(tx, text, name), name)


def read_as_written(tx: Transaction, text: str, name: str | None = None) -> SheetReading:
    """Without the levels and traits that go without saying."""
    text = as_shown(text)
    is_json = text.lstrip().startswith("{")
    return _read_json_sheet(text) if is_json else _read_typed_sheet(tx, text, name)


def in_full(tx: Transaction, reading: SheetReading, name: str | None = None) -> SheetReading:
    sheet = reading.sheet
    abilities = tuple(
        completed(tx.rulebook, _with_a_level(each, sheet)) for each in sheet.abilities
    )
    return replace(reading, sheet=replace(sheet, name=name or sheet.name, abilities=abilities))


def _read_typed_sheet(tx: Transaction, text: str, name: str | None) -> SheetReading:
    vocabulary = vocabulary_of(tx)
    findings = findings_in(text, vocabulary, is_named=name is not None)
    if name is None and findings == SheetFindings():
        raise Refusal("The sheet is empty.", Code.INVALID)
    read, attributes = reviewed(findings, vocabulary), findings.scores_of(Attribute)
    totals = {field for _, field in vocabulary.totals if field in findings.scores}
    bare = {
        "name": findings.name or UNNAMED,
        "attributes": attributes,
        "derived": findings.scores_of(Derived) or None,
        "notes": [note.text for note in read.notes],
        **{field: findings.scores[field] for field in totals},
    }
    abilities = tuple(_raised(each, attributes) for each in read.abilities)
    sheet = replace(load(Sheet, plain(bare)), abilities=abilities)
    if defence := likely_defence([_with_a_level(each, sheet) for each in abilities]):
        sheet = replace(sheet, defence=defence.name)
    return SheetReading(sheet=sheet, remarks=tuple(read.remarks), typed=True)


def _raised(typed: TypedAbility, attributes: dict[Attribute, int]) -> SheetAbility:
    if not typed.plus:
        return typed.ability
    level = starting_level(typed.ability, attributes) + typed.plus
    with naming_line(typed.line):
        return load(SheetAbility, plain(replace(typed.ability, level=level)))


def read_json(text: str) -> Json:
    try:
        return json.loads(as_shown(text), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        message = f"Line {error.lineno}, column {error.colno}: this is not JSON ({error.msg})."
        raise Refusal(message, Code.INVALID) from None
    except (RecursionError, ValueError):
        raise Refusal(
            "This JSON is too deep, or a number in it too long.", Code.TOO_LARGE
        ) from None


def _without_repeats(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    found: dict[str, Json] = {}
    for written, value in pairs:
        key = written.strip().lower()
        if key in found:
            raise Refusal(f"{key[:60]!a} is given twice in one object.", Code.INVALID)
        found[key] = value
    return found


def _read_json_sheet(text: str) -> SheetReading:
    sent = read_json(text)
    _drop_null_kinds(sent)
    sheet = load(Sheet, sent, JsonSource.FILE)
    abilities = tuple(
        ability if written.get("kind") else replace(ability, kind=_likely_kind(ability))
        for ability, written in zip(sheet.abilities, sent.get("abilities") or (), strict=True)
    )
    return SheetReading(sheet=replace(sheet, abilities=abilities))


def _drop_null_kinds(sent: JsonObject) -> None:
    """A null kind is no kind stated, so it is worked out from the rest of the ability."""
    if isinstance(abilities := sent.get("abilities"), list):
        for ability in abilities:
            if isinstance(ability, dict) and ability.get("kind") is None:
                ability.pop("kind", None)


def _likely_kind(ability: SheetAbility) -> Kind:
    if PROWESSES.intersection(ability.basis):
        return Kind.POWER
    return Kind.SKILL if ability.basis or ability.level is not None else Kind.CONDITION


def _with_a_level(ability: SheetAbility, sheet: Sheet) -> SheetAbility:
    if ability.kind is Kind.ATTRIBUTE:
        message = f"{ability.name}: attributes go under `attributes`, not among the abilities."
        raise Refusal(message, Code.INVALID)
    if ability.level is not None:
        return ability
    return replace(ability, level=starting_level(ability, sheet.attributes))
