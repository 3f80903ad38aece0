"""The fields that an entry can have. Each is declared once, and listed by its rule set."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

from rollwire_rules.shapes import Json
from rollwire_rules.shapes.store import restorer

T = TypeVar("T")


class FactKey(Generic[T]):
    """`name` is the field's name on the wire and in the store. `kind` is what a shape can hold."""

    def __init__(self, name: str, kind: type[T]) -> None:
        self.name = name
        self.kind = kind

    @cached_property
    def restore(self) -> Callable[[Json], T]:
        return restorer(self.kind)


# One sentence. An entry can have many, and a seat is sent a list of them.
NOTICE = FactKey("notices", str)
