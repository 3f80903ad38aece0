"""Text in, a sheet out, with a report of whatever had to be guessed or kept as a note."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rollwire_rules.d10.abilities import PROWESSES, Kind, completed, starting_level
from rollwire_rules.d10.sheets.sheet import Sheet, SheetAbility
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.rule_sets import Rulebook
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json, JsonObject, JsonSource, Shape, load

UNNAMED = "Unnamed"


class Remark(Shape):
    """Something to review: a line kept as a note, or an ability (by position) whose kind is a guess."""

    line: int
    text: str
    message: str
    note: int | None = None
    ability: int | None = None


class SheetReading(Shape):
    sheet: Sheet
    remarks: tuple[Remark, ...] = ()
    typed: bool = False


class TypedTotal(NamedTuple):
    """A number that a typed sheet can state, as in "Karma: 9", and the sheet's field for it."""

    label: str
    field: str


typed_totals: Hook[TypedTotal] = Hook(even_if_off=True)

# Reads a sheet that is not JSON. The first is used.
typed_readers: Hook[Callable[[str, tuple[TypedTotal, ...]], SheetReading]] = Hook(even_if_off=True)


def read_sheet(rulebook: Rulebook, text: str) -> SheetReading:
    text = text.removeprefix("\ufeff")
    readers = rulebook.handlers(typed_readers)
    if text.lstrip().startswith("{") or not readers:
        reading = _read_json_sheet(text)
    else:
        reading = readers[0](text, rulebook.handlers(typed_totals))
    sheet = reading.sheet
    abilities = tuple(completed(rulebook, _with_a_level(each, sheet)) for each in sheet.abilities)
    return replace(reading, sheet=replace(sheet, abilities=abilities))


def read_json(text: str) -> Json:
    try:
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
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
