"""Reads a type annotation into a description that loaders, forms and generators all work from."""

import dataclasses
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from rollwire_rules.checkpoints import checkpoint
from rollwire_rules.shapes.declare import Field, Shape
from rollwire_rules.shapes.parts import Extensible, Part, in_order, part_kinds_of
from rollwire_rules.shapes.parts import per_shape as per_shape

S = TypeVar("S", bound=Shape)


class Sort(StrEnum):
    TEXT = "text"
    INTEGER = "integer"
    NUMBER = "number"
    FLAG = "flag"
    CHOICE = "choice"
    LIST = "list"
    MAP = "map"
    SHAPE = "shape"
    FAMILY = "family"
    EITHER = "either"
    JSON = "json"


@dataclass(frozen=True)
class Spec:
    sort: Sort
    meta: Field = dataclasses.field(default_factory=Field)
    nullable: bool = False
    # A choice's values; a list's item, a map's key and value, or the branches of an either.
    choices: tuple[Any, ...] = ()
    parts: tuple["Spec", ...] = ()
    # The class behind a shape, a family or an enumeration.
    source: Any = None


@dataclass(frozen=True)
class FieldSpec:
    name: str
    spec: Spec
    required: bool
    default: Any


SCALARS = {
    str: Sort.TEXT,
    int: Sort.INTEGER,
    float: Sort.NUMBER,
    bool: Sort.FLAG,
    Any: Sort.JSON,
}


def spec_of(hint: Any) -> Spec:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        spec = spec_of(arguments[0])
        marks = {k: v for mark in arguments[1:] for k, v in vars(mark).items() if v is not None}
        return replace(spec, meta=replace(spec.meta, **marks))
    if origin in (Union, UnionType):
        branches = tuple(spec_of(branch) for branch in arguments if branch is not NoneType)
        spec = branches[0] if len(branches) == 1 else Spec(Sort.EITHER, parts=branches)
        return replace(spec, nullable=NoneType in arguments)
    if origin is Literal:
        return Spec(Sort.CHOICE, choices=arguments)
    if origin is tuple:
        return Spec(Sort.LIST, parts=(spec_of(arguments[0]),))
    if origin is dict:
        return Spec(Sort.MAP, parts=tuple(map(spec_of, arguments)))
    if hint in SCALARS:
        return Spec(SCALARS[hint], nullable=hint is Any)
    if issubclass(hint, Enum):
        return Spec(Sort.CHOICE, choices=tuple(hint), source=hint)
    if issubclass(hint, Shape):
        return Spec(Sort.FAMILY if "members" in vars(hint) else Sort.SHAPE, source=hint)
    raise TypeError(f"A shape cannot hold {hint!r}.")


@per_shape
def fields_of(shape: Any) -> tuple[FieldSpec, ...]:
    """Its own, and then those of its parts."""
    hints = get_type_hints(shape, include_extras=True)
    found = []
    for field in dataclasses.fields(shape):
        if field.name == "parts" and issubclass(shape, Extensible):
            continue
        factory = field.default_factory
        default = field.default if factory is dataclasses.MISSING else factory()
        required = default is dataclasses.MISSING
        spec = spec_of(hints[field.name])
        if spec.nullable and default is not None and spec.sort is not Sort.JSON:
            # None is left out of JSON, so any other default would come back in its place.
            raise TypeError(f"{shape.__name__}.{field.name} can be None, so must default to it.")
        found.append(FieldSpec(field.name, spec, required, None if required else default))
    for kind in part_kinds_of(shape):
        found += fields_of(kind)
    if len({field.name for field in found}) < len(found):
        raise TypeError(f"{shape.__name__} and its parts have two fields of one name.")
    return tuple(found)


def build(shape: type[S], values: dict[str, Any]) -> S:
    """From flat values, each of which goes to the part that declares it."""
    checkpoint.reached()
    owners = _owners(shape)
    if not owners or owners.keys().isdisjoint(values):
        return shape(**values)
    own: dict[str, Any] = {}
    by_part: dict[type[Part], dict[str, Any]] = {}
    for name, value in values.items():
        fields = by_part.setdefault(owners[name], {}) if name in owners else own
        fields[name] = value
    own["parts"] = in_order(*(kind(**fields) for kind, fields in by_part.items()))
    return shape(**own)


@per_shape
def _owners(shape: Any) -> dict[str, type[Part]]:
    return {field.name: kind for kind in part_kinds_of(shape) for field in fields_of(kind)}
