"""Describes shapes to the page, which draws a form from each description."""

from dataclasses import replace
from enum import Enum
from inspect import cleandoc
from typing import Any

from rollwire_rules.shapes.declare import Json, Shape
from rollwire_rules.shapes.spec import Sort, Spec, fields_of
from rollwire_rules.shapes.store import plain
from rollwire_rules.words import capitalised

# A form takes a length of time in any unit, so the wire's unit would be a wrong label.
USUAL_LABELS = {"seconds": "How long"}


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
    return capitalised(str(plain(value)).replace("_", " "))


def form_key(shape: type[Shape]) -> str:
    return f"{shape.family}:{shape.tag}" if shape.tag else shape.__name__


class Forms:
    """`choices` fills in the fields that refer to something known only at run time, such as a game."""

    def __init__(self, choices: dict[str, tuple[FormChoice, ...]]) -> None:
        self.by_key: dict[str, Form] = {}
        self._choices = choices

    def describe(self, shape: Any) -> str:
        """Adds a shape's form, with those of all that it can hold, and returns its key."""
        key = form_key(shape)
        if key in self.by_key:
            return key
        title = getattr(shape, "title", None)
        if not (isinstance(title, str) and title):
            title = label_of(shape.tag or shape.__name__)
        # Entered before its fields are described, since a shape may hold its own kind.
        form = Form(title=title, about=cleandoc(shape.__doc__).strip(), fields=())
        self.by_key[key] = form
        if "members" in vars(shape):
            members = {tag: self.describe(kind) for tag, kind in sorted(shape.members.items())}
            self.by_key[key] = replace(form, key=shape.family, forms=members)
        else:
            fields = (self._field(f.spec, f.name, f.required, f.default) for f in fields_of(shape))
            self.by_key[key] = replace(form, fields=tuple(fields))
        return key

    def _field(
        self, spec: Spec, name: str | None = None, required: bool = False, default: object = None
    ) -> FormField:
        given = self._choices.get(spec.meta.refers or "")
        choices = given or tuple(
            FormChoice(value=plain(choice), label=label_of(choice))
            for choice in spec.meta.offers or spec.choices
        )
        return FormField(
            sort=Sort.CHOICE if given else spec.sort,
            name=name,
            label=spec.meta.label or (name and USUAL_LABELS.get(name, label_of(name))),
            hint=spec.meta.hint,
            required=required or None,
            nullable=spec.nullable or None,
            default=plain(default),
            low=spec.meta.min,
            high=spec.meta.max,
            refers=None if given else spec.meta.refers,
            widget=spec.meta.widget,
            correctable=spec.meta.correctable,
            choices=choices or None,
            parts=tuple(map(self._field, spec.parts)) or None,
            form=self.describe(spec.source) if spec.sort in (Sort.SHAPE, Sort.FAMILY) else None,
        )
