"""Checks JSON from outside against a shape: commands, people's files and exports alike."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from marshmallow import ValidationError

from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes.declare import Json, Shape
from rollwire_rules.shapes.fields import AnyField
from rollwire_rules.shapes.schema import UNWRITABLE, JsonSource, field_for
from rollwire_rules.shapes.spec import spec_of

S = TypeVar("S", bound=Shape)

DEEPEST = 24
MOST_PROBLEMS = 10
NESTING = (dict, list)


def load(shape: type[S], sent: Json, source: JsonSource = JsonSource.COMMAND, name: str = "") -> S:
    """Raises a refusal that names each field at fault, under `name` if there is one."""
    hint: Any = shape
    loaded: S = load_value(_field_of(hint, source), sent, name, source)
    return loaded


@cache
def _field_of(shape: Any, source: JsonSource) -> AnyField:
    return field_for(spec_of(shape), source)


def load_value(
    field: AnyField, sent: Json, name: str, source: JsonSource = JsonSource.COMMAND
) -> Any:
    # An export's reader checks each line's depth once, and not again for each part of it.
    if isinstance(sent, NESTING) and source is not JsonSource.EXPORT:
        check_depth(sent, DEEPEST)
    try:
        return field.deserialize(sent)
    except ValidationError as error:
        problems = dict(islice(_problems(error.messages, name), MOST_PROBLEMS))
        message = " ".join(_sentence(at, why[0], source) for at, why in problems.items())
        problems.pop("", None)
        raise Refusal(message, Code.INVALID, fields=problems) from None


def check_depth(sent: Json, levels: int) -> None:
    layer = [sent] if isinstance(sent, NESTING) else []
    for _ in range(levels):
        layer = [
            part
            for value in layer
            for part in (value.values() if isinstance(value, dict) else value)
            if isinstance(part, NESTING) and part
        ]
        if not layer:
            return
    raise Refusal(f"This is nested more than {levels} levels deep.", Code.TOO_LARGE)


def _problems(messages: Any, path: str) -> Iterator[tuple[str, list[str]]]:
    if not isinstance(messages, dict):
        yield path, messages
        return
    for key, inner in messages.items():
        step = re.sub(f"[{UNWRITABLE}]", "?", str(key)[:60])
        yield from _problems(inner, f"{path}.{step}" if path else step)


def _sentence(path: str, problem: str, source: JsonSource) -> str:
    if not path:
        return problem
    # An export's message follows "Line 3: ", so a second colon would be hard to read.
    if source is JsonSource.EXPORT:
        return f"{path[:200]} {problem.removeprefix('This ')}"
    return f"{path}: {problem}"
