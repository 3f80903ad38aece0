"""Derives the marshmallow field that checks a value, from the value's `Spec`."""

from enum import StrEnum, auto
from functools import partial
from typing import Any

from marshmallow import ValidationError, fields, missing
from marshmallow.validate import Length, OneOf, Range, Regexp

from rollwire_rules.shapes.declare import Json, Shape
from rollwire_rules.shapes.fields import (
    NOT_A_CHOICE,
    AnyField,
    ByType,
    Either,
    Flag,
    Items,
    Map,
    Number,
    Object,
    Text,
)
from rollwire_rules.shapes.form import label_of
from rollwire_rules.shapes.spec import Sort, Spec, build, fields_of, per_shape
from rollwire_rules.shapes.store import plain
from rollwire_rules.words import listed

LARGEST_INTEGER = 2**53 - 1  # what a browser's JSON keeps exactly
LONGEST_TEXT = 256 * 1024
LONGEST_LIST = 1000
UNWRITABLE = "\x00\ud800-\udfff"

WRITABLE = Regexp(rf"[^{UNWRITABLE}]*\Z", error="This holds a character that is not valid text.")
NOT_BLANK = Regexp(r"\s*\S", error="This cannot be blank.")
EXPECTED = {
    Sort.TEXT: "text",
    Sort.INTEGER: "a whole number",
    Sort.NUMBER: "a number",
    Sort.FLAG: "true or false",
    Sort.LIST: "a list",
}
SCALAR_TYPES = {Sort.TEXT: str, Sort.INTEGER: int, Sort.NUMBER: float, Sort.FLAG: bool}


class JsonSource(StrEnum):
    """Where JSON comes from, which decides how strictly it is read."""

    # Held to the limits, but may be spelled loosely. A null counts as leaving a field out.
    COMMAND = auto()
    # A file that a person wrote. The same, but a null is refused unless it can mean "none".
    FILE = auto()
    # Must be exactly as Rollwire writes it, since it is stored as it is. It has no limits, since
    # play can carry a value past them, and a backup refused for that would be a lost table.
    EXPORT = auto()


def field_for(
    spec: Spec, source: JsonSource = JsonSource.COMMAND, *, required: bool = False
) -> AnyField:
    if spec.sort is Sort.JSON:
        field = fields.Raw(allow_none=True) if source is JsonSource.EXPORT else _any_json()
    else:
        field = _structure(spec, source)
    if source is not JsonSource.EXPORT:
        field.allow_none = spec.nullable
        _accept_loose_spellings(field, spec)
        _add_limits(field, spec)
    field.required = required
    wrong_type = f"This must be {EXPECTED.get(spec.sort, 'an object')}."
    field.error_messages |= dict.fromkeys(("invalid", "special", "too_large"), wrong_type)
    field.error_messages |= {"required": "This is missing.", "null": "This cannot be null."}
    return field


def _structure(spec: Spec, source: JsonSource) -> AnyField:
    parts = [field_for(part, source) for part in spec.parts]
    match spec.sort:
        case Sort.TEXT:
            return Text()
        case Sort.INTEGER:
            return fields.Integer(strict=True)
        case Sort.NUMBER:
            return Number()
        case Sort.FLAG:
            return Flag()
        case Sort.CHOICE:
            return _choice(spec)
        case Sort.LIST:
            return Items(parts[0])
        case Sort.MAP if source is JsonSource.EXPORT and spec.parts[1].sort is Sort.JSON:
            return fields.Dict()
        case Sort.MAP:
            return Map(*parts)
        case Sort.EITHER:
            return Either(parts)
    if spec.sort is Sort.FAMILY or (source is JsonSource.EXPORT and spec.source.family):
        return Object(partial(_read_member, spec.source, source))
    # Looked up when first needed, since a shape can hold others of its own kind.
    return Object(lambda sent: _reader(spec.source, source).read(sent))


def _choice(spec: Spec) -> AnyField:
    values = plain(spec.choices)
    unknown = f"{NOT_A_CHOICE} {listed(map(str, values), 'or')}."
    if spec.source:
        return fields.Enum(spec.source, by_value=True, error_messages={"unknown": unknown})
    declared = dict(zip(values, spec.choices, strict=True))
    return fields.Raw(validate=OneOf(values, error=unknown), post_load=declared.get)


def _add_limits(field: AnyField, spec: Spec) -> None:
    low, high = spec.meta.min, spec.meta.max
    if isinstance(field, Text):
        field.longest = high or LONGEST_TEXT
        too_long = "This can be at most {max} characters long."
        field.validators += [Length(max=field.longest, error=too_long), WRITABLE]
        if low:
            field.validators.append(NOT_BLANK)
            field.post_load.append(str.strip)
    elif spec.sort in (Sort.INTEGER, Sort.NUMBER):
        low = -LARGEST_INTEGER if low is None else low
        high = LARGEST_INTEGER if high is None else high
        field.validators.append(Range(low, high, error="This must be from {min} to {max}."))
    elif isinstance(field, Items):
        field.lengths.append(Length(max=high or LONGEST_LIST, error="Give no more than {max}."))
        if low:
            field.lengths.append(Length(min=low, error="Give at least {min}."))


def _accept_loose_spellings(field: AnyField, spec: Spec) -> None:
    if spec.sort is Sort.INTEGER:
        field.pre_load.append(_whole_as_integer)
    elif spec.sort is Sort.CHOICE:
        field.pre_load.append(partial(_respelled, _spellings(spec.choices)))
    elif spec.sort is Sort.SHAPE and spec.nullable:
        field.pre_load.append(_flag_as_part)


def _whole_as_integer(sent: Json) -> Json:
    return int(sent) if isinstance(sent, float) and sent.is_integer() else sent


def _flag_as_part(sent: Json) -> Json:
    """An optional part can be switched on with its defaults, or off, as a flag is."""
    if isinstance(sent, bool):
        return {} if sent else None
    return sent


def _spellings(choices: tuple[Any, ...]) -> dict[str, Any]:
    """A choice is also known by its label, and by any `aliases` that its enumeration gives it."""
    words = [choice for choice in choices if isinstance(choice, str)]
    loose = {
        _loosely(spelling): word
        for word in words
        for spelling in (label_of(word), *getattr(word, "aliases", ()), word)
    }
    return loose | {word: word for word in words}


def _respelled(spellings: dict[str, Any], sent: Json) -> Json:
    if not isinstance(sent, str):
        return sent
    return spellings.get(sent) or spellings.get(_loosely(sent), sent)


def _loosely(word: str) -> str:
    return "_".join(word.casefold().replace("-", " ").split())


def _any_json() -> AnyField:
    """Has no structure to check, but its text and numbers are held to the widest limits."""
    field = ByType()
    text, number, flag = (field_for(Spec(sort)) for sort in (Sort.TEXT, Sort.NUMBER, Sort.FLAG))
    field.by_type = {str: text, bool: flag, int: number, float: number}
    field.by_type |= {list: fields.List(field), dict: Map(text, field)}
    return field


def _read_member(root: Any, source: JsonSource, sent: dict[str, Json]) -> Shape:
    key = root.family
    tag = sent.get(key)
    if not isinstance(tag, str):
        raise ValidationError({key: ["This is required, as text."]})
    if tag not in root.members and source is not JsonSource.EXPORT:
        sent = sent | {key: _loosely(tag)}
    member = root.members.get(sent[key])
    if member is None or not issubclass(member, root):
        raise ValidationError({key: [f"This is not a kind that Rollwire knows: {tag[:60]!r}."]})
    return _reader(member, source).read(sent)


class _Reader:
    """Builds one shape from a JSON object, checking only the fields that were sent.

    A marshmallow `Schema` visits every field that it has, and a roll has forty but is sent with
    three or four. Even one cut down to those fields makes an import take twice as long.
    """

    def __init__(self, shape: Any, source: JsonSource) -> None:
        declared = fields_of(shape)
        self.shape = shape
        self.fields = {f.name: field_for(f.spec, source, required=f.required) for f in declared}
        self.required = dict.fromkeys(f.name for f in declared if f.required)
        self.left_out_if_null = {
            f.name for f in declared if not f.required and _null_is_default(f.default, source)
        }
        # With no limits to check, a scalar of the right type needs no more work.
        self.passed_as_is = {
            f.name: SCALAR_TYPES.get(f.spec.sort) for f in declared if source is JsonSource.EXPORT
        }

    def read(self, sent: dict[str, Json]) -> Shape:
        values, faults = {}, {}
        if not sent.keys() >= self.required.keys():
            sent = {name: missing for name in self.required if name not in sent} | sent
        for name, value in sent.items():
            if type(value) is self.passed_as_is.get(name):
                values[name] = value
            elif value is None and name in self.left_out_if_null:
                continue
            elif field := self.fields.get(name):
                try:
                    values[name] = field.deserialize(value)
                except ValidationError as error:
                    faults[name] = error.messages
            elif not (self.shape.tag and (name, value) == (self.shape.family, self.shape.tag)):
                faults[name] = ["This is not a field that Rollwire knows."]
        if faults:
            raise ValidationError(faults)
        built: Shape = build(self.shape, values)
        return built


_reader = per_shape(_Reader)


def _null_is_default(default: object, source: JsonSource) -> bool:
    return source is JsonSource.COMMAND or (source is JsonSource.FILE and _is_nothing(default))


def _is_nothing(value: object) -> bool:
    """None, empty, zero or false, or a shape that holds nothing else."""
    return all(map(_is_nothing, vars(value).values())) if isinstance(value, Shape) else not value
