"""Applying an edit to something that may have changed since its author saw it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeVar

from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import Shape, build, encode, flat

T = TypeVar("T")

Key = tuple[object, int]


def by_key(items: Iterable[T]) -> dict[Key, T]:
    """Tells a list's items apart by id, kind, name or value. Repeats are numbered."""
    seen: Counter[object] = Counter()
    keyed = {}
    for item in items:
        tag, name = getattr(item, "tag", ""), getattr(item, "name", "")
        key = getattr(item, "id", None) or ((tag, name) if tag or name else encode(item))
        seen[key] += 1
        keyed[key, seen[key]] = item
    return keyed


def merged(was: T, wanted: T, current: T) -> T:
    """`current`, with just the changes that lead from `was` to `wanted`.

    Where both have changed one value, the edit's counts.
    """
    if wanted == was:
        return current
    if current == was:
        return wanted
    result: Any = wanted
    if isinstance(was, Shape) and type(was) is type(wanted) is type(current):
        result = build(type(was), _merged_parts(*map(flat, (was, result, current))))  # type: ignore[arg-type]
    elif isinstance(wanted, dict) and isinstance(current, dict):
        result = _merged_parts(was or {}, wanted, current)
    elif isinstance(was, tuple) and isinstance(wanted, tuple) and isinstance(current, tuple):
        result = _merged_list(by_key(was), by_key(wanted), by_key(current))
    return result  # type: ignore[no-any-return]


def _merged_parts(was: Any, wanted: dict[Any, Any], current: dict[Any, Any]) -> dict[Any, Any]:
    parts = {
        name: merged(was.get(name), wanted.get(name), current.get(name))
        for name in current | wanted
    }
    return {name: part for name, part in parts.items() if part is not None}


def _merged_list(
    was: dict[Key, Any], wanted: dict[Key, Any], current: dict[Key, Any]
) -> tuple[Any, ...]:
    order = [key for key in current if key in wanted or key not in was]
    items = dict(current)
    place = 0
    for key, item in wanted.items():
        if key in current:
            items[key] = merged(was.get(key), item, current[key])
            place = order.index(key) + 1
        elif key not in was:
            items[key] = item
            order.insert(place, key)
            place += 1
        elif item != was[key]:
            what = getattr(item, "title", "") or getattr(item, "name", "") or "something"
            raise Refusal(f"This changes {what}, which has been removed since.", Code.CONFLICT)
    return tuple(items[key] for key in order)
