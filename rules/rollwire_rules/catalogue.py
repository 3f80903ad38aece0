"""All that the page needs to know of the rules and that is the same at every table."""

from collections.abc import Callable
from functools import cache

from rollwire_rules.engine.commands import Command
from rollwire_rules.engine.hooks import Hook
from rollwire_rules.engine.records import Record
from rollwire_rules.shapes import JsonObject, Shape, plain
from rollwire_rules.shapes.form import Form, describe

# A part goes into the catalogue under its function's name, typed by its return annotation.
catalogue_part: Hook[Callable[[], object]] = Hook()

# Shapes that the page draws forms for, though no command or record holds them.
extra_forms: list[type[Shape]] = []


@catalogue_part()
def forms() -> dict[str, Form]:
    described: dict[str, Form] = {}
    describe(Command, described)
    describe(Record, described)
    for shape in extra_forms:
        describe(shape, described)
    return described


@cache
def catalogue() -> JsonObject:
    return {part.__name__: plain(part()) for part in catalogue_part}
