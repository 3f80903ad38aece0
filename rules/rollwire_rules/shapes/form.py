"""Describes shapes to the page, which draws a form from each description."""

from enum import Enum
from inspect import cleandoc
from typing import Any

from rollwire_rules.shapes.declare import Json, Shape
from rollwire_rules.shapes.spec import Sort, Spec, fields_of
from rollwire_rules.shapes.store import plain


class FormChoice(Shape):
    value: Json
    label: str


class FormField(Shape):
    sort: Sort
    name: str | None = None
    label: str | None = None
    hint: str | None = None
    required: bool | None = None
    nullable: bool | None = None
    default: Json = None
    low: int | None = None
    high: int | None = None
    refers: str | None = None
    widget: str | None = None
    correctable: bool | None = None
    choices: tuple[FormChoice, ...] | None = None
    parts: "tuple[FormField, ...] | None" = None
    # The key of a nested shape's or family's own form.
    form: str | None = None


class Form(Shape):
    title: str
    about: str
    fields: tuple[FormField, ...]
    # For a family: the JSON key that tells its members apart, and each member's form by tag.
    key: str | None = None
    forms: dict[str, str] | None = None


def label_of(value: object) -> str:
    """An enumeration names its own members through a `label` property, where it needs to."""
    if isinstance(value, Enum) and hasattr(value, "label"):
        return str(value.label)
    words = str(plain(value)).replace("_", " ")
    return words[:1].upper() + words[1:]


def form_key(shape: type[Shape]) -> str:
    return f"{shape.family}:{shape.tag}" if shape.tag else shape.__name__


def describe(shape: Any, forms: dict[str, Form]) -> str:
    """Adds a shape's form to `forms`, with those of all that it can hold, and returns its key."""
    key = form_key(shape)
    if key in forms:
        return key
    title = getattr(shape, "title", None)
    title = title if isinstance(title, str) and title else label_of(shape.tag or shape.__name__)
    about = cleandoc(shape.__doc__).strip()
    forms[key] = Form(title=title, about=about, fields=())  # a shape may hold its own kind
    if "members" in vars(shape):
        members = {tag: describe(member, forms) for tag, member in sorted(shape.members.items())}
        forms[key] = Form(title=title, about=about, fields=(), key=shape.family, forms=members)
        return key
    fields = tuple(
        _field(field.spec, forms, field.name, field.required, field.default)
        for field in fields_of(shape)
    )
    forms[key] = Form(title=title, about=about, fields=fields)
    return key


def _field(
    spec: Spec,
    forms: dict[str, Form],
    name: str | None = None,
    required: bool = False,
    default: object = None,
) -> FormField:
    choices = (
        FormChoice(value=plain(choice), label=label_of(choice))
        for choice in spec.meta.offers or spec.choices
    )
    return FormField(
        sort=spec.sort,
        name=name,
        label=spec.meta.label or (name and label_of(name)),
        hint=spec.meta.hint,
        required=required or None,
        nullable=spec.nullable or None,
        default=plain(default),
        low=spec.meta.min,
        high=spec.meta.max,
        refers=spec.meta.refers,
        widget=spec.meta.widget,
        correctable=spec.meta.correctable,
        choices=tuple(choices) or None,
        parts=tuple(_field(part, forms) for part in spec.parts) or None,
        form=describe(spec.source, forms) if spec.sort in (Sort.SHAPE, Sort.FAMILY) else None,
    )
