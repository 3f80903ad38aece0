"""Checks that JSON has a shape's structure, so that `restore` can be trusted with it.

`load` also holds values to the limits on what people type. Play can carry a stored value past
those, and a backup that is refused for it would be a lost table.
"""

from typing import Any, TypeVar

from rollwire.transfer.file import damaged
from rollwire_rules.shapes import Json, Shape, restore
from rollwire_rules.shapes.spec import FieldSpec, Sort, Spec, fields_of, per_shape, spec_of

S = TypeVar("S", bound=Shape)

DEEPEST = 64
ANY_JSON = spec_of(Any)
TYPES: dict[Sort, tuple[str, tuple[type, ...]]] = {
    Sort.TEXT: ("text", (str,)),
    Sort.INTEGER: ("a whole number", (int,)),
    Sort.NUMBER: ("a number", (int, float)),
    Sort.FLAG: ("true or false", (bool,)),
    Sort.LIST: ("a list", (list,)),
    Sort.MAP: ("an object", (dict,)),
    Sort.SHAPE: ("an object", (dict,)),
    Sort.FAMILY: ("an object", (dict,)),
}

Place = tuple[str | int, ...]


class _Misfit(Exception):
    """Its arguments are the place and the cause."""


def restore_checked(shape: type[S], written: Json, *place: str) -> S:
    try:
        _check(_spec(shape), written, place)
    except _Misfit as misfit:
        steps, cause = misfit.args
        raise damaged(f"{'.'.join(map(str, steps))[:200]} {cause}.".strip()) from None
    return restore(shape, written)


_spec = per_shape(spec_of)


@per_shape
def _fields(shape: Any) -> dict[str, FieldSpec]:
    return {field.name: field for field in fields_of(shape)}


def _check(spec: Spec, value: Json, place: Place) -> None:
    if len(place) > DEEPEST:
        raise _Misfit(place, "is nested too deeply")
    if spec.sort in TYPES:
        words, types = TYPES[spec.sort]
        if type(value) not in types:
            raise _Misfit(place, f"must be {words}")
        if not isinstance(value, (dict, list)):
            return
    match spec.sort:
        case Sort.CHOICE if value not in spec.choices:
            raise _Misfit(place, "is not one of its choices")
        case Sort.EITHER if not any(_fits(branch, value) for branch in spec.parts):
            raise _Misfit(place, "is none of the things that it can be")
        case Sort.SHAPE | Sort.FAMILY:
            _check_shape(spec.source, value, place)
        case Sort.MAP:
            for key, part in value.items():
                _check(spec.parts[0], key, (*place, key))
                _check(spec.parts[1], part, (*place, key))
        case Sort.LIST:
            for index, part in enumerate(value):
                _check(spec.parts[0], part, (*place, index))
        case Sort.JSON if isinstance(value, (dict, list)):
            for step, part in value.items() if isinstance(value, dict) else enumerate(value):
                if isinstance(part, (dict, list)):
                    _check(ANY_JSON, part, (*place, step))


def _fits(spec: Spec, value: Json) -> bool:
    try:
        _check(spec, value, ())
    except _Misfit:
        return False
    return True


def _check_shape(shape: Any, value: dict[str, Json], place: Place) -> None:
    if shape.family:
        tag = value.get(shape.family)
        member = shape.members.get(tag) if isinstance(tag, str) else None
        if member is None or not issubclass(member, shape):
            raise _Misfit((*place, shape.family), "is not a kind that this Rollwire knows")
        shape = member
    fields = _fields(shape)
    for name, part in value.items():
        if name in fields:
            _check(fields[name].spec, part, (*place, name))
        elif name != shape.family or not name:
            raise _Misfit((*place, name), "is not a field that this Rollwire knows")
    for name, field in fields.items():
        if field.required and name not in value:
            raise _Misfit((*place, name), "is missing")
