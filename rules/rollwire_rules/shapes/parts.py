"""Shapes to which a game adds fields of its own, without the shape's package knowing the game."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from rollwire_rules.shapes.declare import JsonObject, Shape

T = TypeVar("T")

_caches: list[Any] = []


def per_shape(function: Callable[..., T]) -> Callable[..., T]:
    """`cache`, for a function of a shape's class. It is emptied when a shape gains a part."""
    cached = cache(function)
    _caches.append(cached)
    return cached


class Extensible(Shape):
    """In JSON, forms and TypeScript, the fields of its parts stand flat beside its own."""

    _has_parts = True

    # Only those that differ from their defaults, in a fixed order, so that equal values are equal.
    parts: "tuple[Part, ...]" = ()

    def having(self, *parts: "Part") -> Self:
        """With these in place of the parts of the same kinds."""
        return replace(self, parts=in_order(*self.parts, *parts))

    def changing(self, kind: "type[Part]", **changes: Any) -> Self:
        return self.having(replace(kind.of(self), **changes))

    def _members(self) -> JsonObject:
        members = super()._members()
        del members["parts"]
        given = {type(part): part for part in self.parts}
        for kind in part_kinds_of(type(self)):
            members |= vars(given.get(kind, kind.default))
        return members


class Part(Shape):
    """`class Specials(Part, extends=Identity)` adds its fields to every `Identity`.

    All of a part's fields need defaults.
    """

    extends: ClassVar[type[Extensible] | None] = None
    default: ClassVar[Any]

    def __init_subclass__(cls, *, extends: type[Extensible] | None = None) -> None:
        super().__init_subclass__()
        cls.extends = extends
        if extends:
            cls.default = cls()
            _part_kinds.append(cls)
            for cached in _caches:
                cached.cache_clear()

    @classmethod
    def of(cls, whole: Extensible) -> Self:
        for part in whole.parts:
            if type(part) is cls:
                return part
        default: Self = cls.default
        return default


_part_kinds: list[type[Part]] = []


@per_shape
def part_kinds_of(shape: Any) -> tuple[type[Part], ...]:
    """In an order that does not depend on which was imported first."""
    kinds = (kind for kind in _part_kinds if kind.extends and issubclass(shape, kind.extends))
    return tuple(sorted(kinds, key=lambda kind: (kind.__module__, kind.__name__), reverse=True))


def in_order(*parts: Part) -> tuple[Part, ...]:
    """A value for `Extensible.parts`. Of two parts of one kind, the later counts."""
    latest = {type(part).__name__: part for part in parts}
    return tuple(part for _, part in sorted(latest.items()) if part != part.default)


def flat(shape: Shape) -> dict[str, Any]:
    """Every field's value by its name, those of the parts included."""
    values = _blank(type(shape)) | vars(shape)
    if isinstance(shape, Extensible):
        del values["parts"]
        for part in shape.parts:
            values |= vars(part)
    return values


@per_shape
def _blank(shape: Any) -> dict[str, Any]:
    """None for each of its own fields, and then the defaults of its parts."""
    values = dict.fromkeys(field.name for field in fields(shape))
    for kind in part_kinds_of(shape):
        values |= flat(kind.default)
    return values
