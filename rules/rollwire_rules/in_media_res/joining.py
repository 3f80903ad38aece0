"""An ability that joins a framework, a prop or a group takes the terms that it does not state."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rollwire_rules.d10.abilities import Ability
from rollwire_rules.in_media_res.groups import AbilityGroups, Shared
from rollwire_rules.in_media_res.option import Option
from rollwire_rules.in_media_res.parts import options_of
from rollwire_rules.in_media_res.pricing import of_kind
from rollwire_rules.shapes.spec import fields_of

Options = tuple[Option, ...]


def on_the_groups_terms(options: Options, old: Ability | None, groups: AbilityGroups) -> Options:
    """A term at its default is not stated."""
    return tuple(_swapping(each, _terms(each, old, groups)) for each in options)


def leaving_terms_open(options: Options, old: Ability | None, groups: AbilityGroups) -> Options:
    """The reverse, for a design that waits: it will follow the group's terms if they change."""
    return tuple(
        _swapping(each, ((name, term, blank) for name, blank, term in _terms(each, old, groups)))
        for each in options
    )


def _swapping(option: Option, swaps: Iterator[tuple[str, Any, Any]]) -> Option:
    return replace(option, **{name: to for name, old, to in swaps if getattr(option, name) == old})


def _terms(
    option: Option, old: Ability | None, groups: AbilityGroups
) -> Iterator[tuple[str, Any, Any]]:
    """Each term's name, its default and the group's value, if the option newly joins a group."""
    members = groups.members.get(option.key or "") if isinstance(option, Shared) else None
    if not isinstance(option, Shared) or not members or old in members:
        return
    theirs = next(o for o in of_kind(options_of(members[0]), Shared) if o.key == option.key)
    for field in fields_of(type(option)):
        if field.name in option.agreed and not field.required:
            yield field.name, field.default, getattr(theirs, field.name)
