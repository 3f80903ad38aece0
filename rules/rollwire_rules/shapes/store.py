"""Shapes to JSON values, and back again from JSON that Rollwire wrote itself."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

import orjson

from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes.declare import Json, JsonObject, Shape
from rollwire_rules.shapes.parts import Extensible, per_shape
from rollwire_rules.shapes.spec import SCALARS, Sort, Spec, build, fields_of, spec_of

S = TypeVar("S", bound=Shape)
Builder = Callable[[Json], Any]

OPTIONS = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_NON_STR_KEYS
MEMBERS = attrgetter("_json")


class UnknownStoredData(Refusal):
    """Reading past it would lose it at the next write."""

    def __init__(self, what: str) -> None:
        message = f"The stored data has {what}, which this Rollwire does not know."
        super().__init__(message, Code.INVALID)


def encode(value: object) -> bytes:
    """The JSON of a shape, or of anything made of shapes. Fields that are None are left out."""
    return orjson.dumps(value, MEMBERS, OPTIONS)


def plain(value: object) -> Json:
    """The same as lists, dicts and scalars."""
    return value if value is None or type(value) is str else orjson.loads(encode(value))


def restore(shape: type[S], stored: Json) -> S:
    """The reverse of `plain`. It checks no value, so a tighter limit never locks stored data out."""
    member: type[S] | None = shape.members.get(stored.get(shape.family)) if shape.family else shape
    if member is None:
        raise UnknownStoredData(f"a {shape.family} of the kind {stored.get(shape.family)!r}")
    names, builders = _fields(member)
    values = dict(stored)
    values.pop(shape.family or None, None)
    if not names.issuperset(values):
        name = next(name for name in values if name not in names)
        raise UnknownStoredData(f"the field {name!r} in {member.tag or member.__name__}")
    for name, builder in builders:
        if name in values:
            values[name] = builder(values[name])
    return build(member, values)


def restore_as_is(shape: type[S], stored: JsonObject) -> S:
    """Quicker, for a shape with no family and no parts, none of whose values needs restoring."""
    try:
        return shape(**stored)
    except TypeError:
        # This names the field that is wrong.
        return restore(shape, stored)


def restorer(hint: Any) -> Builder:
    """As `restore`, for any type that a shape's field can have."""
    return _builder(spec_of(hint)) or _unchanged


@per_shape
def _fields(shape: Any) -> tuple[frozenset[str], list[tuple[str, Builder]]]:
    """The names of them all, and a builder for each whose value is not stored as it is."""
    builders = {field.name: _builder(field.spec) for field in fields_of(shape)}
    return frozenset(builders), [(name, each) for name, each in builders.items() if each]


def _builder(spec: Spec) -> Builder | None:
    parts = [_builder(part) or _unchanged for part in spec.parts]
    match spec.sort:
        case Sort.SHAPE if _holds_only_scalars(spec.source):
            return partial(restore_as_is, spec.source)
        case Sort.SHAPE | Sort.FAMILY:
            return partial(restore, spec.source)
        case Sort.LIST if parts[0] is _unchanged:
            return tuple
        case Sort.LIST:
            return lambda stored: tuple(map(parts[0], stored))
        case Sort.MAP:
            return lambda stored: {parts[0](key): parts[1](part) for key, part in stored.items()}
        case Sort.CHOICE | Sort.EITHER:
            choices = [choice for part in (spec, *spec.parts) for choice in part.choices]
            members = {choice.value: choice for choice in choices if isinstance(choice, Enum)}
            return (lambda stored: members.get(stored, stored)) if members else None
    return None


def _holds_only_scalars(shape: Any) -> bool:
    if shape.family or issubclass(shape, Extensible):
        return False
    return all(field.spec.sort in SCALARS.values() for field in fields_of(shape))


def _unchanged(stored: Json) -> Json:
    return stored
