"""JSON for people to read and pass on."""

from rollwire_rules.shapes.declare import Json, Shape
from rollwire_rules.shapes.parts import flat
from rollwire_rules.shapes.spec import fields_of
from rollwire_rules.shapes.store import plain


def sparse(value: object) -> Json:
    """As `plain`, without the fields that are at their defaults."""
    if isinstance(value, tuple):
        return [sparse(each) for each in value]
    if not isinstance(value, Shape):
        return plain(value)
    values = flat(value)
    given = (f for f in fields_of(type(value)) if f.required or values[f.name] != f.default)
    tag = {value.family: value.tag} if value.tag else {}
    return tag | {field.name: sparse(values[field.name]) for field in given}
