"""One validator reads commands, people's files and exports, each as strictly as it should."""

import json
from dataclasses import field
from enum import StrEnum
from typing import Annotated, Literal

import pytest

from rollwire_rules.in_media_res.quote import quote
from rollwire_rules.refusal import Refusal
from rollwire_rules.shapes import Count, Field, Json, JsonSource, Name, Shape, load, plain
from support import reading


class Load(StrEnum):
    LIGHT = "light"
    VERY_HEAVY = "very_heavy"


class Strap(Shape):
    holes: Count = 0


class Pack(Shape):
    name: Name
    pockets: Count = 2
    weight: float = 0
    open: bool = False
    load: Load = Load.LIGHT
    uses: Count | Literal["unlimited"] = 0
    labels: Annotated[tuple[Name, ...], Field(max=2)] = ()
    speeds: dict[Load, Count] = field(default_factory=dict)
    strap: Strap | None = None
    extra: Json = None


def read(source, **sent):
    return load(Pack, {"name": "Pack"} | sent, source)


def faults(source, **sent):
    with pytest.raises(Refusal) as refused:
        read(source, **sent)
    return {path: messages[0] for path, messages in refused.value.fields.items()}


@pytest.mark.parametrize("source", JsonSource)
@pytest.mark.parametrize(
    ("sent", "path", "message"),
    [
        ({"name": 5}, "name", "This must be text."),
        ({"name": None}, "name", "This cannot be null."),
        ({"pockets": 1.5}, "pockets", "This must be a whole number."),
        ({"pockets": "1"}, "pockets", "This must be a whole number."),
        ({"pockets": True}, "pockets", "This must be a whole number."),
        ({"weight": "1.5"}, "weight", "This must be a number."),
        ({"open": 1}, "open", "This must be true or false."),
        ({"open": "yes"}, "open", "This must be true or false."),
        ({"load": ["light"]}, "load", "This is not one of the choices: light or very_heavy."),
        ({"uses": "lots"}, "uses", "This must be a whole number, or must be unlimited."),
        ({"labels": "red"}, "labels", "This must be a list."),
        ({"labels": ["red", None]}, "labels.1", "This cannot be null."),
        ({"speeds": {"light": "3"}}, "speeds.light", "This must be a whole number."),
        ({"strap": []}, "strap", "This must be an object."),
        ({"strap": {"hole": 1}}, "strap.hole", "This is not a field that Rollwire knows."),
    ],
)
def test_the_wrong_structure_is_refused_from_any_source(source, sent, path, message):
    assert faults(source, **sent) == {path: message}


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("pockets", -1, "This must be from 0 to 1000000."),
        ("name", "x" * 101, "This can be at most 100 characters long."),
        ("name", " ", "This cannot be blank."),
        ("name", "a\0", "This holds a character that is not valid text."),
        ("labels", ["a", "b", "c"], "Give no more than 2."),
        ("extra", 2**53, f"This must be from {1 - 2**53} to {2**53 - 1}."),
    ],
)
def test_limits_hold_for_what_is_typed_but_not_for_an_export(name, value, message):
    assert faults(JsonSource.COMMAND, **{name: value}) == {name: message}
    assert faults(JsonSource.FILE, **{name: value}) == {name: message}
    assert plain(read(JsonSource.EXPORT, **{name: value}))[name] == value


@pytest.mark.parametrize(
    ("name", "loose", "meant"),
    [
        ("pockets", 3.0, 3),
        ("load", "Very heavy", "very_heavy"),
        ("uses", "Unlimited", "unlimited"),
        ("strap", True, {"holes": 0}),
        ("strap", False, None),
        ("strap", None, None),
    ],
)
def test_people_may_spell_loosely_but_an_export_may_not(name, loose, meant):
    for source in (JsonSource.COMMAND, JsonSource.FILE):
        assert repr(plain(read(source, **{name: loose})).get(name)) == repr(meant)
    assert list(faults(JsonSource.EXPORT, **{name: loose})) == [name]


def test_a_whole_amount_gains_no_decimal_point():
    assert repr(read(JsonSource.COMMAND, weight=5).weight) == "5"


def test_in_a_command_a_null_leaves_a_field_out():
    assert read(JsonSource.COMMAND, pockets=None, load=None) == Pack(name="Pack")


def test_in_a_file_a_null_can_only_mean_none():
    nothing = dict.fromkeys(["weight", "open", "labels", "speeds", "strap"])

    assert read(JsonSource.FILE, **nothing) == Pack(name="Pack")
    assert list(faults(JsonSource.FILE, pockets=None, load=None)) == ["pockets", "load"]


@pytest.mark.parametrize(
    ("sent", "path"),
    [
        ({"level": None}, "level"),
        ({"duration": None}, "duration"),
        ({"options": [{"option": "phased", "levels": None}]}, "options.0.levels"),
    ],
)
def test_a_null_in_a_price_file_is_not_priced_as_the_default(sent, path):
    with pytest.raises(Refusal, match=f"{path}: This cannot be null"):
        quote(sent)


def test_a_null_grade_on_a_sheet_is_not_read_as_basic():
    sheet = {"name": "Ash", "detriments": None, "abilities": [{"name": "Bow", "grade": None}]}

    with pytest.raises(Refusal) as refused:
        reading.read(json.dumps(sheet))

    assert refused.value.message == "abilities.0.grade: This cannot be null."
