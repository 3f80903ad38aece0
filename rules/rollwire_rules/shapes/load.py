"""Checks JSON from outside against a shape, through a marshmallow schema derived from it."""

import math
import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any, TypeVar

import marshmallow
from marshmallow import ValidationError

from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes.declare import Json, Shape
from rollwire_rules.shapes.form import label_of
from rollwire_rules.shapes.spec import FieldSpec, Sort, Spec, fields_of, per_shape, spec_of
from rollwire_rules.shapes.store import plain
from rollwire_rules.words import listed

S = TypeVar("S", bound=Shape)

LARGEST_INTEGER = 2**53 - 1  # what a browser's JSON keeps exactly
LONGEST_TEXT = 256 * 1024
LONGEST_LIST = 1000
DEEPEST = 24
MOST_PROBLEMS = 10
UNWRITABLE = re.compile("[\x00\ud800-\udfff]")

_whole = per_shape(spec_of)


def load(shape: type[S], sent: Json) -> S:
    """Raises a refusal that names each field at fault."""
    loaded: S = load_value(_whole(shape), sent)
    return loaded


def load_value(spec: Spec, sent: Json, name: str = "") -> Any:
    if _nests_deeper(sent, DEEPEST):
        raise Refusal(f"This is nested more than {DEEPEST} levels deep.", Code.TOO_LARGE)
    try:
        return _check(spec, sent)
    except ValidationError as error:
        problems = dict(list(_problems(error.messages, name))[:MOST_PROBLEMS])
        message = " ".join(f"{at}: {why[0]}" if at else why[0] for at, why in problems.items())
        problems.pop("", None)
        raise Refusal(message, Code.INVALID, fields=problems) from None


def _nests_deeper(sent: Json, levels: int) -> bool:
    layer = [sent]
    for _ in range(levels + 1):
        layer = [
            part
            for value in layer
            if isinstance(value, (dict, list))
            for part in (value.values() if isinstance(value, dict) else value)
        ]
        if not layer:
            return False
    return True


def _problems(messages: Any, path: str) -> Iterator[tuple[str, list[str]]]:
    if not isinstance(messages, dict):
        yield path, messages
        return
    for key, inner in messages.items():
        step = UNWRITABLE.sub("?", str(key)[:60])
        yield from _problems(inner, f"{path}.{step}" if path else step)


class _Strict(marshmallow.fields.Field[Any]):
    """Marshmallow's own scalars take 1.5 for 1 and "yes" for true; these convert nothing."""

    default_error_messages = {"required": "This is required.", "null": "This cannot be null."}  # noqa: RUF012

    def __init__(self, spec: Spec, *, required: bool) -> None:
        super().__init__(required=required, allow_none=spec.nullable)
        self.check = partial(CHECKS[spec.sort], spec)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return self.check(value)


@per_shape
def _fields(shape: Any) -> dict[str, FieldSpec]:
    return {field.name: field for field in fields_of(shape)}


@lru_cache(maxsize=512)
def _schema(shape: Any, sent: frozenset[str]) -> marshmallow.Schema:
    """Of the fields that matter: a roll has forty, most of its cost, and is usually sent with three."""
    fields: dict[str, Any] = {
        field.name: _Strict(field.spec, required=field.required)
        for field in fields_of(shape)
        if field.required or field.name in sent
    }
    schema = marshmallow.Schema.from_dict(fields)()
    schema.error_messages["unknown"] = "There is no such field."
    return schema


def _check(spec: Spec, sent: Json) -> Any:
    return None if sent is None and spec.nullable else CHECKS[spec.sort](spec, sent)


def _check_each(pairs: Any) -> list[Any]:
    checked, problems = [], {}
    for key, spec, sent in pairs:
        try:
            checked.append(_check(spec, sent))
        except ValidationError as error:
            problems[key] = error.messages
    if problems:
        raise ValidationError(problems)
    return checked


def _expect(condition: bool, message: str) -> None:
    if not condition:
        raise ValidationError(message)


def _text(spec: Spec, sent: Json) -> Any:
    _expect(isinstance(sent, str), "This must be text.")
    longest = spec.meta.max or LONGEST_TEXT
    _expect(len(sent) <= longest, f"This can be at most {longest} characters long.")
    _expect(not UNWRITABLE.search(sent), "This holds a character that is not valid text.")
    if not spec.meta.min:
        return sent
    _expect(bool(sent.strip()), "This cannot be blank.")
    return sent.strip()


def _within(spec: Spec, number: float) -> Any:
    low = -LARGEST_INTEGER if spec.meta.min is None else spec.meta.min
    high = LARGEST_INTEGER if spec.meta.max is None else spec.meta.max
    _expect(low <= number <= high, f"This must be from {low} to {high}.")
    return number


def _integer(spec: Spec, sent: Json) -> Any:
    whole = type(sent) is int or (type(sent) is float and sent.is_integer())
    _expect(whole, "This must be a whole number.")
    return _within(spec, int(sent))


def _number(spec: Spec, sent: Json) -> Any:
    finite = type(sent) is int or (type(sent) is float and math.isfinite(sent))
    _expect(finite, "This must be a number.")
    return _within(spec, sent)


def _flag(spec: Spec, sent: Json) -> Any:
    _expect(type(sent) is bool, "This must be true or false.")
    return sent


def _choice(spec: Spec, sent: Json) -> Any:
    for choice in spec.choices:
        if choice == sent and isinstance(choice, bool) == isinstance(sent, bool):
            return choice
    if isinstance(sent, str) and (spelled := _spellings(spec.choices).get(_loosely(sent))):
        return spelled
    raise ValidationError(f"This must be {listed(map(str, plain(spec.choices)), 'or')}.")


def _spellings(choices: tuple[Any, ...]) -> dict[str, Any]:
    """A choice is also known by its label, and by any `aliases` that its enumeration gives it."""
    return {
        _loosely(spelling): choice
        for choice in choices
        if isinstance(choice, str)
        for spelling in (label_of(choice), *getattr(choice, "aliases", ()), choice)
    }


def _loosely(word: str) -> str:
    return "_".join(word.casefold().replace("-", " ").split())


def _list(spec: Spec, sent: Json) -> Any:
    _expect(isinstance(sent, list), "This must be a list.")
    fewest, most = spec.meta.min or 0, spec.meta.max or LONGEST_LIST
    _expect(len(sent) >= fewest, f"This needs at least {fewest}.")
    _expect(len(sent) <= most, f"This takes at most {most}.")
    return tuple(_check_each((index, spec.parts[0], item) for index, item in enumerate(sent)))


def _map(spec: Spec, sent: Json) -> Any:
    _expect(isinstance(sent, dict), "This must be an object.")
    keys = _check_each((key, spec.parts[0], key) for key in sent)
    _expect(len(set(keys)) == len(keys), "This gives one key twice, in two spellings.")
    values = _check_each((key, spec.parts[1], value) for key, value in sent.items())
    return dict(zip(keys, values, strict=True))


def _shape(spec: Spec, sent: Json) -> Any:
    if spec.nullable and isinstance(sent, bool):
        # An optional part can be switched on with its defaults, or off, as a flag is.
        return _build(spec.source, {}) if sent else None
    _expect(isinstance(sent, dict), "This must be an object.")
    return _build(spec.source, sent)


def _family(spec: Spec, sent: Json) -> Any:
    _expect(isinstance(sent, dict), "This must be an object.")
    key = spec.source.family
    tag = sent.get(key)
    if not isinstance(tag, str):
        raise ValidationError({key: ["This is required, as text."]})
    member = spec.source.members.get(tag) or spec.source.members.get(_loosely(tag))
    if member is None:
        raise ValidationError({key: [f"There is none called {tag[:60]!r}."]})
    return _build(member, sent | {key: member.tag})


def _build(shape: Any, sent: dict[str, Json]) -> Any:
    fields = _fields(shape)
    given = {
        name: value
        for name, value in sent.items()
        # A null counts as leaving out a field that can be left out.
        if value is not None or name not in fields or fields[name].required
    }
    if shape.tag and given.get(shape.family) == shape.tag:
        del given[shape.family]
    return shape(**_schema(shape, frozenset(fields.keys() & given)).load(given))


def _either(spec: Spec, sent: Json) -> Any:
    reasons = []
    for branch in spec.parts:
        try:
            return _check(branch, sent)
        except ValidationError as error:
            reasons.append(str(error).removeprefix("This ").removesuffix("."))
    raise ValidationError(f"This {', or '.join(reasons)}.")


def _json(spec: Spec, sent: Json) -> Any:
    if isinstance(sent, dict):
        return _map(Spec(Sort.MAP, parts=(Spec(Sort.TEXT), spec)), sent)
    if isinstance(sent, list):
        return _check_each((index, spec, item) for index, item in enumerate(sent))
    if isinstance(sent, bool):
        return sent
    return (_text if isinstance(sent, str) else _number)(spec, sent)


CHECKS: dict[Sort, Callable[[Spec, Json], Any]] = {
    Sort.TEXT: _text,
    Sort.INTEGER: _integer,
    Sort.NUMBER: _number,
    Sort.FLAG: _flag,
    Sort.CHOICE: _choice,
    Sort.LIST: _list,
    Sort.MAP: _map,
    Sort.SHAPE: _shape,
    Sort.FAMILY: _family,
    Sort.EITHER: _either,
    Sort.JSON: _json,
}
