"""Text in, a sheet out, with a report of whatever had to be guessed or kept as a note."""

import json
from dataclasses import replace

from rollwire_rules.borigon.notation import Remark, SheetReading, read_typed
from rollwire_rules.borigon.powers.kinds import stated_in_full
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Json, JsonObject, Source, load
from rollwire_rules.table.abilities import Attribute, Kind, starting_level
from rollwire_rules.table.sheets.sheet import Sheet, SheetAbility

__all__ = ["Remark", "SheetReading", "read_json", "read_sheet"]

MYSTERIOUS = {Attribute.PY, Attribute.MP}


def read_sheet(text: str) -> SheetReading:
    text = text.removeprefix("\ufeff")
    reading = _read_json_sheet(text) if text.lstrip().startswith("{") else read_typed(text)
    sheet = reading.sheet
    abilities = tuple(stated_in_full(_completed(ability, sheet)) for ability in sheet.abilities)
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
    sheet = load(Sheet, sent, Source.FILE)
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
    if MYSTERIOUS.intersection(ability.basis):
        return Kind.POWER
    return Kind.SKILL if ability.basis or ability.level is not None else Kind.CONDITION


def _completed(ability: SheetAbility, sheet: Sheet) -> SheetAbility:
    if ability.kind is Kind.ATTRIBUTE:
        message = f"{ability.name}: attributes go under `attributes`, not among the abilities."
        raise Refusal(message, Code.INVALID)
    if ability.level is not None:
        return ability
    return replace(ability, level=starting_level(ability, sheet.attributes))
